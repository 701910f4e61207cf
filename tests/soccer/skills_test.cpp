#include "sideline.h"

namespace greenroom::soccer {
namespace {

using testing::Contains;
using testing::Not;

// Number 11 kicks off to number 10, who then does as `then` says. The rest stay on the bench.
std::string after_kick_off(const std::string& then) {
    return R"(
    goal play()
    to play() if number < 10: wait
    to play() if number == 11:
        meanwhile shout()
        place((-1, 0))
        wait until call == kick_off
        pass((-8, 8), 0.7)
        say "passed"
    to play() if number == 10:
        place((-8, 8))
        wait until ball_in_play
        intercept()
        say "got it"
)" + then + "        say \"done\"\n";
}

class SoccerSkills : public testing::Test {
public:
    Sideline sideline;
    std::optional<Match> match;

    void begin(const std::string& ours, const std::string& theirs = "", Side side = Side::Left) {
        match.emplace(team_of(ours), theirs.empty() ? nullptr : team_of(theirs),
                      MatchOptions{.seed = 5, .side = side}, sideline);
    }
    bool comes(std::string_view what, int cycles) {
        return sideline.play_until(*match, what, cycles);
    }
    const Truth& truth() const { return match->truth(); }
    const Figure& ten() const { return truth().players[9]; }
};

TEST_F(SoccerSkills, PassInterceptDribbleAndShoot) {
    begin(after_kick_off(
        "        dribble((30, -5))\n        say \"there\"\n        shoot((52.5, 4))\n"));
    ASSERT_TRUE(comes("passed", 30));
    ASSERT_TRUE(comes("got it", 15));
    EXPECT_LT(distance(truth().ball, ten().position), 1.6);
    ASSERT_TRUE(comes("there", 65));
    EXPECT_LT(distance(truth().ball, {30, -5}), 2.5);
    ASSERT_TRUE(comes("goal_l_1", 25));
    EXPECT_NEAR(truth().ball.y, 4, 2.5);
}

TEST_F(SoccerSkills, ShieldKeepsTheBallAndTackleKnocksItAway) {
    begin(after_kick_off(R"(        shield() for 2s
        say "kept"
        face(ball)
        tackle((-8, -30))
)"));
    ASSERT_TRUE(comes("kept", 70));
    EXPECT_LT(distance(truth().ball, ten().position), 1.1);
    ASSERT_TRUE(comes("done", 10));
    EXPECT_GT(length(truth().ball_velocity), 0.8);
    EXPECT_TRUE(match->home().player(9).world().body_sense().is_frozen);
}

TEST_F(SoccerSkills, AreTheSameFromTheRight) {
    begin(R"(
    goal play()
    to play() if number != 2: wait
    to play() if number == 2:
        meanwhile look((-20, 34))
        place((-20, 5))
        wait until call != before_kick_off
        move((-30, -5))
        face(their_goal)
        wait 300ms
        say "{round(position.x / 5) * 5} {call} {call_is_ours}"
)",
          "    goal play()\n    to play(): wait\n", Side::Right);
    ASSERT_TRUE(comes("-30 kick_off false", 50)) << testing::PrintToString(sideline.lines);
    const Figure& two = truth().players[kTeamSize + 1];
    EXPECT_LT(distance(two.position, {30, 5}), 0.7);
    EXPECT_NEAR(wrap(two.body - 180), 0, 10);
    EXPECT_NEAR(wrap(two.body + two.neck - direction(Vec{20, -34} - two.position)), 0, 3);
}

TEST_F(SoccerSkills, MarkStandsGoalSide) {
    begin(R"(
    goal play()
    to play() if number < 10: wait
    to play() if number == 11:
        place((-1, 0))
        wait until call == kick_off
        pass((-9, 0))
    to play() if number == 10:
        place((-5, 20))
        wait until ball_in_play
        mark((12, 18), 2) for 3s
        say "done"
)",
          "    goal play()\n    to play(): if number == 2: place((-10, -20))\n");
    ASSERT_TRUE(comes("done", 50));
    const Vec marked{10, 20};
    EXPECT_LT(distance(ten().position, marked + unit(Vec{-52.5, 0} - marked) * 2), 0.8);
}

TEST_F(SoccerSkills, TheKeeperCatchesAndCarries) {
    begin(R"(
    goal play()
    to play() if number != 1: wait
    to play() if number == 1:
        place((-42, 3))
        catch() until ball_in_play
        if position.x > -41: say "strayed"
        catch()
        place((-20, 10))
        say "held {holding_ball}"
)",
          R"(
    goal play()
    to play(): if number == 2:
        place((-0.5, 0))
        wait until call == kick_off
        face(their_goal)
        shoot()
)",
          Side::Right);
    ASSERT_TRUE(comes("held true", 90)) << testing::PrintToString(sideline.calls);
    EXPECT_THAT(sideline.lines, Not(Contains("strayed")));
    EXPECT_THAT(sideline.calls, Contains("goalie_catch_ball_r"));
    EXPECT_THAT(sideline.calls, Not(Contains("catch_fault_r")));
    EXPECT_LT(distance(truth().ball, {37, -10}), 1);
}

TEST_F(SoccerSkills, OthersFailAndOtherSensorsAreUnknown) {
    const std::string script = R"(use std.soccer
action juggle()
sensor mood(of: Text) -> Number
role Player extends Footballer:
    goal play()
    to play():
        try: juggle()
        else ?why: say "{?why}, {known mood("fans")}"
    when referee_said(?word): say ?word
)";
    const gr_source source{"team", "team.role", script.data(), script.size()};
    match.emplace(compile({&source, 1}).program, nullptr, MatchOptions{}, sideline);
    EXPECT_TRUE(comes("a footballer has no such skill, false", 3));
    ASSERT_TRUE(comes("kick_off_l", 15));
    EXPECT_THAT(sideline.lines, Contains("kick_off_l").Times(11));
}

TEST(SoccerVocabulary, IsExactlyWhatTheScriptDeclares) {
    const SharedProgram program = team_of("    goal play()\n    to play(): wait\n");
    std::vector<std::string> declared;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program.get(), i); ++i) {
        if ((each->kind == GR_DECLARES_SENSOR || each->kind == GR_DECLARES_ACTION) && !each->innate)
            declared.emplace_back(gr_name_text(program.get(), each->name));
    }
    std::vector<std::string> provided;
    for (const Sensor& each : all_sensors()) provided.emplace_back(each.name);
    for (const Skill& each : all_skills()) provided.emplace_back(each.name);
    EXPECT_THAT(declared, testing::UnorderedElementsAreArray(provided));

    const Sensor& call = *std::ranges::find(all_sensors(), std::string_view("call"), &Sensor::name);
    for (int play = 0; play <= static_cast<int>(last_of(Play{})); ++play) {
        Player player("Us", false);
        player.hear(Welcome{Side::Left, 1, Mode{static_cast<Play>(play)}});
        std::vector<gr_value> items;
        EXPECT_TRUE(is_member(program.get(), player.read(call, {}, items).as.text, "Call")) << play;
    }
}

TEST(SoccerMatch, GoesOnTheSameFromASnapshot) {
    Sideline sideline;
    Match match(compile_chasers(), compile_chasers(), {.seed = 3}, sideline);
    const auto play = [&] {
        for (int i = 0; i < 15; ++i) match.play_cycle();
        return std::pair{gr_hash(match.home().cast()), match.truth().ball};
    };
    const auto at_first = play();
    const auto snapshot = match.snapshot();
    const auto later = play();
    match.restore(*snapshot);
    EXPECT_EQ(play(), later);
    EXPECT_NE(later.second, at_first.second);
}

TEST(SoccerMatch, TakesAnEditWithoutRestarting) {
    const auto counting = [](const std::string& rest) {
        return team_of("    var count = 0\n    goal play()\n    to play(): " + rest + R"(
    whenever number == 1 and cycle > 2: count += 1
)");
    };
    Sideline sideline;
    Match match(counting("move((0, 0))"), nullptr, {}, sideline);
    ASSERT_FALSE(sideline.play_until(match, "1", 15));
    match.home().reload(counting("say \"{count}\""));
    EXPECT_TRUE(sideline.play_until(match, "1", 2)) << testing::PrintToString(sideline.lines);
    match.play_cycle();
    EXPECT_THAT(match.home().commands(0), Not(testing::HasSubstr("dash")));
}

}  // namespace
}  // namespace greenroom::soccer
