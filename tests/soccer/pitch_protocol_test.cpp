// Joining the practice pitch, and what it makes of the datagrams that follow.
#include <array>
#include <cmath>

#include "soccer/drill.h"
#include "soccer/pitch/pitch.h"

namespace greenroom::soccer::simulator {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using PitchProtocol = Drill;

const Texts kNoPlace{"(error no_more_player_or_goalie_or_illegal_client_version)"};
const Texts kBadForm{"(error illegal_command_form)"};

TEST_F(PitchProtocol, WelcomesAPlayerWithTheRulesAndEighteenTypes) {
    const Texts burst = ask(7, "(init Home (version 18))");
    ASSERT_EQ(burst.size(), 22U);
    EXPECT_EQ(burst[0], "(init l 1 before_kick_off)");
    EXPECT_THAT(burst[1], StartsWith("(server_param (audio_cut_dist 50)(back_dash_rate 0.7)"));
    EXPECT_THAT(burst[2], HasSubstr("(player_types 18)"));
    EXPECT_THAT(burst[3], StartsWith("(player_type (id 0)(player_speed_max 1.05)"));
    EXPECT_THAT(burst[20], StartsWith("(player_type (id 17)"));
    EXPECT_EQ(burst[21], "(ok synch_see)");
    EXPECT_EQ(ask(8, "(init Away (version 19))")[0], "(init r 1 before_kick_off)");
    EXPECT_THAT(ground.players[kTheirKeeper].position, is_at(3, -37));
}

TEST_F(PitchProtocol, RefusesThoseWhoCannotJoin) {
    join_three_a_side();
    EXPECT_EQ(ask(99, "(init Third (version 19))"), Texts{"(error no_more_team)"});
    EXPECT_EQ(ask(99, "(init Home (version 19) (goalie))"), kNoPlace);
    EXPECT_EQ(ask(99, "(init Home (version 20))"), kNoPlace);
    EXPECT_EQ(ask(99, "(init Home (version 17))"), kNoPlace);
    EXPECT_EQ(ask(99, "(init Home (version))"), kBadForm);
    EXPECT_EQ(ask(99, "(init SixteenLettersLo (version 19))"),
              Texts{"(error illegal_teamname_or_too_long_teamname)"});
    EXPECT_EQ(ask(99, "(turn 5)"), Texts{"(error unknown_command)"});
    for (size_t client = 3; client < kTeamSize; ++client) send(client, "(init Home (version 19))");
    EXPECT_EQ(ask(99, "(init Home (version 19))"), kNoPlace);
}

TEST_F(PitchProtocol, KeepsThePlaceOfOneWhoLeavesUntilPlayStops) {
    start_quietly();
    EXPECT_THAT(ask(kAnn, "(bye)(jump)"), IsEmpty());
    EXPECT_FALSE(truth_of(ground).players[kAnn].is_present);
    EXPECT_EQ(ask(99, "(reconnect Home 2)"), Texts{"(error cannot_reconnect_while_playon)"});
    call(ground, {Play::KickIn, Side::Right}, {0, 34});
    EXPECT_EQ(ask(99, "(reconnect Home 9)"), Texts{"(error no_such_team_or_player)"});
    EXPECT_EQ(ask(98, "(init Home (version 19))")[0], "(init l 4 kick_in_r)");
    EXPECT_EQ(ask(99, "(reconnect Home 2)")[0], "(reconnect l kick_in_r)");
    EXPECT_TRUE(truth_of(ground).players[kAnn].is_present);
}

TEST_F(PitchProtocol, HandsOutTypesAtTheFirstKickOff) {
    ground.rules.kick_off_wait = 1;
    join_three_a_side();
    wait();
    EXPECT_EQ(take(kAnn, "(change_player_type"),
              (Texts{"(change_player_type 2 1)", "(change_player_type 3 2)",
                     "(change_player_type 2)", "(change_player_type 3)"}));
    EXPECT_EQ(ground.players[kBob].effort, ground.types[2].effort_max);
    EXPECT_THAT(ask(99, "(init Home (version 19))"), Contains("(change_player_type 3 2)"));
}

TEST_F(PitchProtocol, DrawsTypesThatPayForWhatTheyGain) {
    for (const PlayerType& type : ground.types) {
        const double speed = 100 * type.dash_power_rate * type.effort_max / (1 - type.player_decay);
        EXPECT_NEAR(speed, 0.9, 0.15);
        EXPECT_NEAR(type.inertia_moment, 5 + 25 * (type.player_decay - 0.4), 1e-9);
        EXPECT_NEAR(type.kick_rand, type.kickable_margin - 0.6, 1e-9);
    }
    EXPECT_NE(ground.types[1].player_decay, lay_out({}, 2).types[1].player_decay);
}

TEST_F(PitchProtocol, AnswersEachMistakeWithOneError) {
    join_three_a_side();
    for (const char* wrong : {"",
                              "turn 5",
                              "(turn)",
                              "(turn 5",
                              "(turn 1 2)",
                              "(turn nan)",
                              "(turn 10.)",
                              "(turn 1,5)",
                              "(jump)",
                              "(kick 5)",
                              "(dash)",
                              "(dash (l 50))",
                              "(dash (l 5 0) (l 5 0))",
                              "(dash (x 5 0))",
                              "(tackle 0 maybe)",
                              "(catch)",
                              "(move 1)",
                              "(change_view huge)",
                              "(change_view wide sharp)",
                              "(change_focus 1)",
                              "(say \"a,b\")",
                              "(say \"\")",
                              "(pointto 5)",
                              "(attentionto our)",
                              "(attentionto our 1.5)",
                              "(ear on)",
                              "(clang (ver 7))",
                              "(done 1)",
                              "(init Home (version 19))"}) {
        EXPECT_EQ(ask(kAnn, wrong), kBadForm) << wrong;
    }
}

TEST_F(PitchProtocol, TakesGoodCommandsWithoutAWord) {
    join_three_a_side();
    for (const char* right :
         {"(turn 1e-05)", "(dash 50)", "(dash -5 -180)", "(dash (r 5 0))", "(tackle 0 on)",
          "(dash (r 5 0) (l 5 0))", "(change_view wide high)", "(pointto off)", "(done)",
          "(attentionto Away 2)", "(attentionto off)", "(ear (on opp partial))", "(say \"a)b(\")",
          " ( turn 5 ) (turn_neck 5) "}) {
        EXPECT_THAT(ask(kAnn, right), IsEmpty()) << right;
    }
}

TEST_F(PitchProtocol, ObeysUpToAMistake) {
    start_quietly();
    act(kAnn, "(turn_neck 5)(jump)(turn 5)");
    EXPECT_EQ(ground.players[kAnn].neck, 5);
    EXPECT_EQ(ground.players[kAnn].body, 0);
}

TEST_F(PitchProtocol, WarnsOfAMissingNulAndStillObeys) {
    start_quietly();
    ground.score = {1, 2};
    receive(ground, kRival, "(score)");
    EXPECT_EQ(take(kRival), (Texts{"(warning message_not_null_terminated)", "(score 0 2 1)"}));
}

TEST_F(PitchProtocol, SaysThinkLastInSynchronousMode) {
    join_three_a_side();
    wait(2);
    EXPECT_THAT(take(kAnn, "(think"), IsEmpty());
    ground.rules.synch_mode = 1;
    wait(2);
    EXPECT_EQ(take(kAnn).back(), "(think)");
}

std::string random_command(gr::Random& random) {
    constexpr std::array kForms{"(dash {} {})",    "(dash (l {} {}) (r 100 0))",
                                "(kick {} {})",    "(turn {})(turn_neck {})",
                                "(move {} {})",    "(tackle {} on)(say {})",
                                "(pointto {} {})", "(catch {})(attentionto our {})",
                                "(dash 100 {})",   "(change_focus {} {})(gaussian_see)"};
    constexpr std::array kNumbers{"0",  "-0",  "1",     "-1",     "2",
                                  "45", "100", "1e308", "-1e308", "1e-320"};
    const char* first = kNumbers[random.below(kNumbers.size())];
    const char* second = kNumbers[random.below(kNumbers.size())];
    return fmt::format(fmt::runtime(kForms[random.below(kForms.size())]), first, second) + '\0';
}

std::string damaged(std::string text, gr::Random& random) {
    const size_t place = random.below(static_cast<uint32_t>(text.size()));
    if (random.below(2) == 0) return text.substr(0, place);
    return text.insert(place, random.below(50) == 0 ? 9000 : 1, static_cast<char>(random.next()));
}

// Ten players crowd the centre spot and do anything at all. Gives everything they were sent.
std::string riot(Pitch& pitch, uint64_t seed, int steps) {
    gr::Random random{seed};
    std::string heard;
    for (int i = 0; i < steps; ++i) {
        for (size_t client = 0; client < 10; ++client) {
            const std::string text = random.below(10) > 0
                                         ? random_command(random)
                                         : fmt::format("(init T{} (version 19))(bye)", client % 2);
            pitch.receive(client, random.below(4) == 0 ? damaged(text, random) : text);
        }
        pitch.step();
        for (const Letter& letter : pitch.take_mail()) heard += letter.datagram;
    }
    return heard;
}

TEST(PitchRiot, IsSurvivedWithEverybodyOnTheGround) {
    for (uint64_t seed = 0; seed < 4; ++seed) {
        Pitch pitch({.half_time = 5, .kick_off_wait = 40}, seed);
        const std::string heard = riot(pitch, seed, 200);
        EXPECT_THAT(heard, HasSubstr("half_time)"));
        EXPECT_EQ(heard.find("nan "), std::string::npos);
        EXPECT_EQ(heard.find("inf "), std::string::npos);
        for (const Figure& figure : pitch.truth().players)
            EXPECT_LT(length(figure.position) + std::abs(figure.body), 70 + 180);
    }
}

TEST(PitchRiot, GoesTheSameWayInACopy) {
    Pitch pitch({.kick_off_wait = 30}, 5);
    riot(pitch, 1, 50);
    Pitch copy = pitch;
    EXPECT_TRUE(riot(pitch, 2, 50) == riot(copy, 2, 50));
    Pitch one({}, 5);
    Pitch another({}, 6);
    EXPECT_FALSE(riot(one, 2, 20) == riot(another, 2, 20));
}

}  // namespace
}  // namespace greenroom::soccer::simulator
