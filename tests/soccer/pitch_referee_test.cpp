// The laws of the game, as the practice pitch applies them.
#include "soccer/drill.h"

namespace greenroom::soccer::simulator {
namespace {

using testing::Contains;
using testing::HasSubstr;

class PitchClock : public Drill {
public:
    PitchClock() {
        ground.rules.half_time = 2;
        ground.rules.extra_half_time = 1;
        ground.rules.kick_off_wait = 5;
    }
};

TEST_F(PitchClock, WaitsForTheFirstPlayerButNotForOpponents) {
    wait(20);
    send(kKeeper, "(init Home (version 19))");
    wait(4);
    EXPECT_EQ(calls(), Texts{});
    wait();
    EXPECT_EQ(calls(), Texts{"kick_off_l"});
    wait(50);
    EXPECT_EQ(calls(), (Texts{"half_time", "before_kick_off", "kick_off_r",
                              "time_up_without_a_team", "time_over"}));
    EXPECT_EQ(ground.cycle, 40U);
}

TEST_F(PitchClock, ALevelMatchGoesToExtraTime) {
    ground.rules.penalty_shoot_outs = 0;
    join_three_a_side();
    wait(100);
    EXPECT_EQ(calls(), (Texts{"kick_off_l", "half_time", "before_kick_off", "kick_off_r",
                              "time_extended", "before_kick_off", "kick_off_l", "time_extended",
                              "before_kick_off", "kick_off_r", "time_up", "time_over"}));
    EXPECT_EQ(ground.cycle, 60U);
}

TEST_F(PitchClock, AMatchThatIsWonEndsAtFullTimeAndNothingMovesAfter) {
    join_three_a_side();
    ground.score = {1, 0};
    wait(60);
    EXPECT_EQ(ground.cycle, 40U);
    stand(kAnn, {5, 5});
    act(kAnn, "(dash 100)");
    EXPECT_THAT(ground.players[kAnn].position, is_at(5, 5));
}

TEST_F(PitchClock, HalfTimeRestoresStamina) {
    join_three_a_side();
    wait(24);
    ground.players[kAnn].stamina = 0;
    wait(5);
    EXPECT_EQ(ground.mode, (Mode{Play::KickOff, Side::Right}));
    EXPECT_EQ(ground.players[kAnn].stamina, 8000);
    EXPECT_EQ(ground.players[kAnn].recovery, 1);
}

class PitchReferee : public Drill {
public:
    PitchReferee() {
        start_quietly();
        stand(kKeeper, {-50, 0});
        stand(kTheirKeeper, {50, 20});
        stand(kAnn, {-5, 10});
    }

    Texts after_rolling(Vec from, Vec velocity) {
        roll(from, velocity);
        wait();
        return calls();
    }

    Texts after_catching(Vec place) {
        stand(kKeeper, place - Vec{1, 0});
        roll(place);
        send(kKeeper, "(catch 0)");
        return calls();
    }

    /// Ann takes it, at `place`.
    void restart(Play play, Vec place) {
        call(ground, {play, Side::Left}, place);
        stand(kAnn, place - Vec{0.5, 0});
        act(kAnn, "(kick 1 0)");
        calls();
    }

    /// The rival tackles Ann from behind as she runs at his goal.
    void foul(Vec place, const std::string& tackle) {
        stand(kRival, place);
        stand(kAnn, place + Vec{0.4, 0});
        roll(place + Vec{0.8, 0});
        send(kAnn, "(dash 1)");
        send(kRival, tackle);
    }

    void expect_pause_then(const std::string& word) {
        const uint32_t cycle = ground.cycle;
        wait(30);
        EXPECT_EQ(ground.cycle, cycle);
        EXPECT_EQ(calls(), Texts{});
        wait();
        EXPECT_EQ(calls(), Texts{word});
        EXPECT_EQ(ground.cycle, cycle + 1);
    }
};

TEST_F(PitchReferee, AGoalStopsTheClockAndThoseWhoConcededKickOff) {
    EXPECT_EQ(after_rolling({52, 6.5}, {2, 0.9}), Texts{"goal_l_1"});
    stand(kAnn, {30, 20});
    stand(kBob, {-1, 0});
    wait(50);
    EXPECT_EQ(ground.cycle, 1U);
    wait();
    EXPECT_EQ(calls(), Texts{"kick_off_r"});
    EXPECT_EQ(truth_of(ground).score, (std::array{1U, 0U}));
    EXPECT_THAT(ground.players[kAnn].position, is_at(-0.3, 20));
    EXPECT_THAT(ground.players[kBob].position, is_at(-9.45, 0));
}

TEST_F(PitchReferee, AKickInGoesAgainstTheLastToTouch) {
    tap(kAnn);
    EXPECT_EQ(after_rolling({10, 33}, {0, 1.08}), Texts{});
    EXPECT_EQ(after_rolling({10, 33}, {0, 1.09}), Texts{"kick_in_r"});
    EXPECT_THAT(ground.ball.position, is_at(10, 34));
}

TEST_F(PitchReferee, TheStrongerOfTwoKicksIsTheLastTouch) {
    stand(kAnn, {-0.5, 33.5});
    stand(kRival, {0.5, 33.5});
    roll({0, 33.5});
    send(kRival, "(kick 100 90)");
    act(kAnn, "(kick 10 90)");
    EXPECT_EQ(calls(), Texts{"kick_in_l"});
}

TEST_F(PitchReferee, GivesACornerOffADefender) {
    tap(kAnn);
    EXPECT_EQ(after_rolling({-52, -20}, {-1, 0}), Texts{"corner_kick_r"});
    EXPECT_THAT(ground.ball.position, is_at(-51.5, -33));
}

TEST_F(PitchReferee, AGoalKickIsInPlayWhenItLeavesTheArea) {
    EXPECT_EQ(after_rolling({-52, 20}, {-1, 0}), Texts{"goal_kick_l"});
    EXPECT_THAT(ground.ball.position, is_at(-47, 9.16));
    stand(kRival, {-40, -5});
    stand(kKeeper, {-47.5, 9.16});
    act(kKeeper, "(kick 100 0)");
    EXPECT_THAT(ground.players[kRival].position, is_at(-35.7, -5));
    EXPECT_EQ(calls(), Texts{});
    wait(4);
    EXPECT_EQ(calls(), Texts{"play_on"});
}

TEST_F(PitchReferee, KeepsOpponentsFromARestartAndOnTheGround) {
    stand(kRival, {1, 34});
    stand(kOtherRival, {-1, 38});
    stand(kAnn, {0, 33});
    call(ground, {Play::KickIn, Side::Left}, {0, 34});
    EXPECT_THAT(ground.players[kRival].position, is_at(9.45, 34));
    EXPECT_THAT(ground.players[kOtherRival].position, is_at(-8.0189, 39));
    EXPECT_THAT(ground.players[kAnn].position, is_at(0, 33));
}

TEST_F(PitchReferee, DropsTheBallWhenNobodyTakesARestart) {
    call(ground, {Play::GoalKick, Side::Left}, {-47, 9.16});
    wait(99);
    EXPECT_EQ(calls(), Texts{"goal_kick_l"});
    wait();
    EXPECT_EQ(calls(), (Texts{"drop_ball", "play_on"}));
    EXPECT_THAT(ground.ball.position, is_at(-36, 20.16));
}

TEST_F(PitchReferee, DropsABallThatIsStuck) {
    stand(kAnn, {-1, 0});
    wait(100);
    EXPECT_EQ(calls(), (Texts{"drop_ball", "play_on"}));
    EXPECT_THAT(ground.players[kAnn].position, is_at(-9.45, 0));
}

TEST_F(PitchReferee, CallsOffsideWhenTheMarkedPlayerGetsTheBall) {
    stand(kRival, {20, -20});
    stand(kBob, {25, 5});
    tap(kAnn);
    EXPECT_EQ(calls(), Texts{});
    roll({25.5, 5});
    send(kBob, "(kick 50 0)");
    EXPECT_EQ(calls(), Texts{"offside_l"});
    EXPECT_THAT(ground.ball.position, is_at(20, 5));
    expect_pause_then("free_kick_r");
    EXPECT_LT(ground.players[kBob].position.x, 11);
}

TEST_F(PitchReferee, CallsOffsideForANearMiss) {
    stand(kBob, {25, 5});
    tap(kAnn);
    roll({27.6, 5});
    act(kBob, "(kick 50 0)");
    EXPECT_EQ(calls(), Texts{});
    roll({27.4, 5});
    act(kBob, "(kick 50 0)");
    EXPECT_EQ(calls(), Texts{"offside_l"});
}

TEST_F(PitchReferee, NobodyIsOffsideWhoWasLevelOrFromAKickInOrAnOpponent) {
    stand(kRival, {25, -20});
    stand(kBob, {25, 5});
    tap(kAnn);
    stand(kBob, {30, 5});
    tap(kBob);
    tap(kAnn);
    tap(kRival);
    tap(kBob);
    EXPECT_EQ(calls(), Texts{});
    restart(Play::KickIn, {0, 34});
    tap(kBob);
    EXPECT_EQ(calls(), Texts{});
}

TEST_F(PitchReferee, TheTakerMayKickAgainOnlyIfSheHasNotRun) {
    restart(Play::FreeKick, {-20, 0});
    tap(kAnn);
    act(kAnn, "(dash 1 90)");
    EXPECT_EQ(calls(), Texts{});
    send(kAnn, "(kick 1 0)");
    EXPECT_EQ(calls(), Texts{"free_kick_fault_l"});
    expect_pause_then("free_kick_r");
}

TEST_F(PitchReferee, AnIndirectKickNeedsASecondTouchToScore) {
    restart(Play::IndirectFreeKick, {40, 0});
    EXPECT_EQ(after_rolling({52, 0}, {2, 0}), Texts{"goal_kick_r"});
    stand(kBob, {30, 0});
    restart(Play::IndirectFreeKick, {40, 0});
    tap(kBob);
    EXPECT_EQ(after_rolling({52, 0}, {2, 0}), Texts{"goal_l_1"});
}

TEST_F(PitchReferee, AKeeperMayNotCatchABackPass) {
    tap(kAnn);
    EXPECT_EQ(after_catching({-50, 3}), (Texts{"goalie_catch_ball_l", "back_pass_l"}));
    EXPECT_THAT(ground.ball.position, is_at(-47, 3));
    expect_pause_then("indirect_free_kick_r");
}

TEST_F(PitchReferee, AKeeperMayCatchAShotThatHeHasStoppedWithHisFeet) {
    stand(kRival, {-30, 0});
    tap(kRival);
    tap(kKeeper);
    EXPECT_EQ(after_catching({-50, 3}), (Texts{"goalie_catch_ball_l", "free_kick_l"}));
}

TEST_F(PitchReferee, AKeeperMayNotCatchOutsideHisArea) {
    EXPECT_EQ(after_catching({-35, 3}), (Texts{"goalie_catch_ball_l", "catch_fault_l"}));
    expect_pause_then("free_kick_r");
}

TEST_F(PitchReferee, AKeeperMayNotCarryTheBallOut) {
    after_catching({-45, 3});
    wait();
    act(kKeeper, "(move -30 0)");
    EXPECT_EQ(calls(), Texts{"catch_fault_l"});
}

TEST_F(PitchReferee, AFoulInTheAreaGivesAnIndirectKick) {
    ground.rules.foul_detect_probability = 1;
    foul({49, 0}, "(tackle 0)");
    EXPECT_EQ(calls(), Texts{"foul_charge_r"});
    EXPECT_THAT(ground.ball.position, is_at(47, 0));
    expect_pause_then("indirect_free_kick_l");
}

TEST_F(PitchReferee, AFoulThatIsNotSeenStillFloorsItsVictim) {
    ground.rules.foul_detect_probability = 0;
    foul({}, "(tackle 0 on)");
    wait();
    EXPECT_EQ(calls(), Texts{});
    EXPECT_THAT(take(kAnn), Contains(HasSubstr("(foul (charged 4)")));
    EXPECT_TRUE(ground.players[kRival].can_act());
}

TEST_F(PitchReferee, SendsOffForASecondDeliberateFoul) {
    ground.rules.foul_detect_probability = 1;
    foul({}, "(tackle 0 on)");
    EXPECT_EQ(calls(), (Texts{"foul_charge_r", "yellow_card_r_2"}));
    expect_pause_then("free_kick_l");
    play_on(ground);
    foul({}, "(tackle 0 on)");
    EXPECT_EQ(calls(), (Texts{"play_on", "foul_charge_r", "red_card_r_2"}));
    EXPECT_EQ(ask(kRival, "(reconnect Away 2)"), Texts{"(error red_carded_player)"});
}

}  // namespace
}  // namespace greenroom::soccer::simulator
