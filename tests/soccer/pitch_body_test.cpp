// What commands do to bodies and to the ball on the practice pitch.
#include <numbers>

#include "soccer/drill.h"

namespace greenroom::soccer::simulator {
namespace {

using testing::Contains;
using testing::HasSubstr;

class PitchBody : public Drill {
public:
    PitchBody() {
        start_quietly();
        stand(kAnn, {});
        roll({20, 20});
    }

    Footballer& ann = ground.players[kAnn];
};

TEST_F(PitchBody, DashesMoreWeaklySidewaysAndBackwards) {
    act(kAnn, "(dash 500)");
    EXPECT_THAT(ann.position, is_at(0.6, 0));
    EXPECT_THAT(ann.velocity, is_at(0.24, 0));
    EXPECT_EQ(ann.stamina, 8000 - 100 + 45);
    stand(kAnn, {});
    act(kAnn, "(dash 100 90.4)");
    EXPECT_THAT(ann.position, is_at(0, 0.24));
    stand(kAnn, {});
    act(kAnn, "(dash 100 180)");
    EXPECT_THAT(ann.position, is_at(-0.42, 0));
}

TEST_F(PitchBody, TurnsAsItRunsWhenTheLegsDiffer) {
    act(kAnn, "(dash (l 100 0) (r 50 0))");
    EXPECT_THAT(ann.position, is_at(0.45, 0));
    EXPECT_NEAR(ann.body, 0.5 * 180 / std::numbers::pi, 1e-9);
    EXPECT_EQ(ann.stamina, 8000 - 75 + 45);
    EXPECT_EQ(ann.counts.dash, 1);
}

TEST_F(PitchBody, DoesNotTurnOnTheRightLegAlone) {
    act(kAnn, "(dash (r 100 0))");
    EXPECT_THAT(ann.position, is_at(0.3, 0));
    EXPECT_EQ(ann.body, 0);
}

TEST_F(PitchBody, TakesOnlyTheFirstBodyCommandOfACycle) {
    act(kAnn, "(turn 30)(turn 50)(dash 100)(dash (l 9 0) (r 9 0))(turn_neck 120)(turn_neck -9)");
    EXPECT_EQ(ann.body, 30);
    EXPECT_EQ(ann.neck, 90);
    EXPECT_THAT(ann.position, is_at(0, 0));
}

TEST_F(PitchBody, TurnsLessAtSpeed) {
    ann.velocity = {0.4, 0};
    act(kAnn, "(turn 900)");
    EXPECT_DOUBLE_EQ(ann.body, 60);
}

TEST_F(PitchBody, VeersAndWeakensWhenSpent) {
    ann.stamina = 0;
    act(kAnn, "(dash 100)");
    EXPECT_THAT(ann.position, is_at(0.35, 0));
    EXPECT_LT(ann.body, -9);
    EXPECT_DOUBLE_EQ(ann.effort, 0.995);
    EXPECT_DOUBLE_EQ(ann.stamina, 45 * 0.998);
}

TEST_F(PitchBody, RecoversEffortButNoMoreStaminaThanItsCapacity) {
    ann.stamina = 5000;
    ann.effort = 0.7;
    ann.capacity = 50;
    wait(3);
    EXPECT_EQ(ann.stamina, 5050);
    EXPECT_NEAR(ann.effort, 0.73, 1e-9);
}

TEST_F(PitchBody, KicksWithinReachAndLessWellBehind) {
    roll({1.09, 0});
    act(kAnn, "(kick 100 0)");
    EXPECT_EQ(ann.counts.kick, 0);
    roll({-0.735, 0});
    act(kAnn, "(kick 100 90)");
    EXPECT_THAT(ground.ball.position, is_at(-0.735, 2.7 * (1 - 0.25 - 0.125)));
    EXPECT_TRUE(truth_of(ground).players[kAnn].has_kicked);
    wait();
    EXPECT_FALSE(truth_of(ground).players[kAnn].has_kicked);
}

TEST_F(PitchBody, CannotDriveTheBallPastItsTopSpeed) {
    roll({0.4, 0}, {2, 0});
    act(kAnn, "(kick 100 0)");
    EXPECT_THAT(ground.ball.velocity, is_at(3 * 0.94, 0));
}

TEST_F(PitchBody, LiesDownForTenCyclesAfterATackle) {
    roll({0.5, 0});
    act(kAnn, "(tackle 90)");
    EXPECT_THAT(ground.ball.position, is_at(0.5, 1.35));
    for (int i = 0; i < 10; ++i) act(kAnn, "(turn 10)");
    EXPECT_EQ(ann.counts.turn, 1);
}

TEST_F(PitchBody, CannotTackleABallBehindOrFarOff) {
    for (const double x : {-0.5, 2.01}) {
        roll({x, 0});
        send(kAnn, "(tackle 0)");
        wait(10);
        EXPECT_THAT(ground.ball.position, is_at(x, 0));
    }
    EXPECT_EQ(ann.counts.tackle, 2);
}

TEST_F(PitchBody, BouncesOffOthers) {
    stand(kRival, {1, 0});
    act(kAnn, "(dash 100)");
    EXPECT_THAT(ann.position, is_at(0.5, 0));
    EXPECT_THAT(ground.players[kRival].position, is_at(1.1, 0));
    EXPECT_THAT(ann.velocity, is_at(-0.024, 0));
    EXPECT_THAT(take(kAnn), Contains(HasSubstr("(collision (player))")));
}

TEST_F(PitchBody, StopsABallThatEndsAStepOnItButNotOneThatPassesThrough) {
    roll({-1, 0}, {2, 0});
    wait();
    EXPECT_THAT(ground.ball.position, is_at(1, 0));
    roll({-1, 0}, {0.8, 0});
    wait();
    EXPECT_THAT(ground.ball.position, is_at(-0.2925, 0));
    EXPECT_THAT(ground.ball.velocity, is_at(-0.0752, 0));
}

TEST_F(PitchBody, APostTurnsBackTheBallAndAPlayer) {
    roll({51.295, 7.07}, {2, 0});
    stand(kAnn, {-51.8, -7.07}, 180);
    act(kAnn, "(dash 100)");
    EXPECT_THAT(ground.ball.position, is_at(51.295, 7.07));
    EXPECT_THAT(ground.ball.velocity, is_at(-1.88, 0));
    EXPECT_THAT(take(kAnn), Contains(HasSubstr("(collision (post))")));
}

TEST_F(PitchBody, StaysOnTheGround) {
    stand(kAnn, {57.4, 0});
    act(kAnn, "(dash 100)");
    EXPECT_THAT(ann.position, is_at(57.5, 0));
}

TEST_F(PitchBody, MovesOnlyBeforeAKickOffAndInItsTeamsCoordinates) {
    act(kAnn, "(move -9 9)(turn 5)");
    EXPECT_THAT(ann.position, is_at(0, 0));
    EXPECT_EQ(ann.body, 5);
    call(ground, {Play::BeforeKickOff}, {});
    act(kRival, "(move -20 5)");
    act(kRival, "(dash 100)");
    EXPECT_THAT(ground.players[kRival].position, is_at(20, -5));
    EXPECT_EQ(ask(kAnn, "(move 5 5)"), Texts{"(warning moving_to_opponent_field)"});
    wait();
    EXPECT_LE(ann.position.x, 0);
}

TEST_F(PitchBody, OnlyAKeeperCatchesAndNotTwiceInFiveCycles) {
    stand(kKeeper, {-50, 0});
    stand(kAnn, {-49, 1}, -90);
    roll({-49, 0});
    send(kAnn, "(catch 0)");
    act(kKeeper, "(catch 90)");
    for (int i = 0; i < 4; ++i) act(kKeeper, "(catch 0)");
    EXPECT_EQ(calls(), Texts{});
    act(kKeeper, "(catch 0)");
    EXPECT_EQ(calls(), (Texts{"goalie_catch_ball_l", "free_kick_l"}));
}

TEST_F(PitchBody, AKeeperAtFullStretchMayParry) {
    ground.types[0].catchable_area_l_stretch = 1.25;
    stand(kKeeper, {-50, 0});
    roll({-48.5001, 0}, {-1, 0.2});
    act(kKeeper, "(catch 0)");
    EXPECT_THAT(ground.ball.velocity, is_at(0.94, 0.188));
}

TEST_F(PitchBody, AKeeperCarriesTheBallForTwoMoves) {
    stand(kKeeper, {-50, 0});
    roll({-49, 0});
    act(kKeeper, "(catch 0)");
    act(kKeeper, "(move -45 5)");
    act(kKeeper, "(move -40 10)");
    EXPECT_THAT(ground.ball.position, is_at(-39.615, 10));
    EXPECT_EQ(ask(kKeeper, "(move -45 5)"), Texts{"(error too_many_moves)"});
}

}  // namespace
}  // namespace greenroom::soccer::simulator
