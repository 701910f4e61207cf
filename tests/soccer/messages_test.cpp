#include "soccer/player/messages.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pitch_recording.h"
#include "soccer/player/command.h"
#include "soccer/player/scorecard.h"
#include "soccer/player/shout.h"

namespace greenroom::soccer {
namespace {

template <typename Kind>
bool is_a(std::string_view datagram) {
    return std::holds_alternative<Kind>(parse_message(datagram));
}

TEST(SoccerMessages, ReadEveryFormOfASighting) {
    const auto sight = std::get<Sight>(parse_message(
        R"((see 7 ((f t l 10) 40.9 -3) ((F) 1 170) ((b) 10 2 -0 1e-05) ((p "Us" 1 goalie) 5 0 0 0 90 80 k))"
        R"( ((p "Them") 50 4 12 t) ((P) 2 100) ((f new) 1 1) ((l b) 30 -45)))"));
    ASSERT_EQ(sight.things.size(), 6U);
    EXPECT_EQ(sight.things[0].place, (Vec{-10, -39}));
    EXPECT_EQ(sight.things[1].direction_change, 1e-5);
    EXPECT_TRUE(sight.things[2].is_keeper && sight.things[2].has_kicked);
    EXPECT_EQ(sight.things[2].body, 90);
    EXPECT_TRUE(sight.things[3].is_tackling && !sight.things[3].has_changes);
    EXPECT_EQ(sight.things[4].team, "");
    EXPECT_EQ(sight.things[5].what, Sighting::Of::Line);
}

TEST(SoccerMessages, KeepBracketsInsideQuotes) {
    const auto heard = std::get<Hearing>(parse_message(R"x((hear 3 -20 our 9 "a)(b (("))x"));
    EXPECT_EQ(heard.number, 9);
    EXPECT_EQ(heard.text, "a)(b ((");
    const auto described =
        std::get<RulesDescribed>(parse_message(R"x((server_param (x "))")(ball_decay 0.9)))x"));
    EXPECT_EQ(described.rules.ball_decay, 0.9);
    EXPECT_FALSE(described.is_version_19);
}

TEST(SoccerMessages, TellTheUnknownFromTheMalformed) {
    EXPECT_TRUE(is_a<Unknown>("(weather (rain 1))"));
    for (const char* text :
         {"", "see", "(see", "(see 1 ((b) 1 2)", "(see x)", "(see 1 ((b) nan 2))",
          "(see 1 ((b) 1e99 2))", "(see -1)", "(init x 1)", "(sense_body 1 (speed))",
          "(think)(think)", "(server_param (ball_decay 1))", "(player_type (id 99))",
          "(change_player_type 1 99)"})
        EXPECT_TRUE(is_a<Malformed>(text)) << text;
}

TEST(SoccerMessages, AreAllReadInTheCapture) {
    size_t count = 0;
    for (const char* name : {"capture/left_1_goalie", "capture/left_10", "capture/right_10",
                             "samples/synch_mode_left_10", "samples/handshake_and_errors"}) {
        for (const auto& row : simulator::read_table(std::string(name) + ".tsv.gz", '\t')) {
            if (std::ranges::count(row, "recv") == 0) continue;
            const std::string datagram = simulator::as_datagram(row.back());
            ASSERT_FALSE(is_a<Malformed>(datagram) || is_a<Unknown>(datagram)) << datagram;
            ++count;
        }
    }
    if (count == 0) GTEST_SKIP() << "the capture is not here";
    RecordProperty("datagrams", std::to_string(count));
}

TEST(SoccerCommands, AreWrittenAsTheServerReadsThem) {
    EXPECT_EQ(write({.deed = {.kind = Deed::Kind::Steer, .power = 100, .right_power = -20},
                     .neck_turn = -30,
                     .speech = "hi"}),
              R"((dash (l 100.00 0) (r 20.00 180))(turn_neck -30)(say "hi"))");
    EXPECT_EQ(write({.deed = {.kind = Deed::Kind::Kick, .power = std::nan("")}}), "");
}

TEST(SoccerShouts, CarryTheBallInTenLetters) {
    const std::string text = spell({{-41.3, 22.2}, {2.4, 0}, {-40, 99}, true});
    ASSERT_EQ(text.size(), 10U);
    const Shout heard = read_shout(text).value();
    EXPECT_LT(distance(heard.ball, {-41.3, 22.2}), 0.04);
    EXPECT_LT(distance(heard.ball_velocity, {2.4, 0}), 0.01);
    EXPECT_LT(distance(heard.speaker, {-40, 39}), 0.1);
    EXPECT_TRUE(heard.has_kicked);
    EXPECT_FALSE(read_shout("go"));
    EXPECT_FALSE(read_shout("(((((((((("));
}

TEST(SoccerCalls, AreKnownByTheirWholeWords) {
    Scorecard card;
    card.hear(1, "goal_kick_l");
    EXPECT_EQ(card.mode, (Mode{Play::GoalKick, Side::Left}));
    card.hear(2, "free_kick_fault_r");
    EXPECT_EQ(card.mode, (Mode{Play::FreeKickFault, Side::Right}));
    card.hear(3, "goal_r_12");
    card.hear(3, "goalie_catch_ball_l");
    EXPECT_EQ(card.mode, (Mode{Play::Goal, Side::Right}));
    EXPECT_THAT(card.goals, testing::ElementsAre(0, 12));
    EXPECT_FALSE(card.hear(2, "play_on"));
}

}  // namespace
}  // namespace greenroom::soccer
