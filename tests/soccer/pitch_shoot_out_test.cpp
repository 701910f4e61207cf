// Penalties after a level match on the practice pitch.
#include "soccer/drill.h"

namespace greenroom::soccer::simulator {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::StartsWith;

class PitchShootOut : public Drill {
public:
    PitchShootOut() {
        ground.rules.half_time = 0.1;
        ground.rules.nr_normal_halfs = 1;
        ground.rules.nr_extra_halfs = 0;
        start_quietly();
        wait();
    }

    /// Cuts the present wait short.
    void hurry() {
        ground.steps_in_mode = 1000;
        wait();
    }

    /// Ann is to take the first kick, at the right goal.
    void begin_with_ann() {
        ground.shoot_out.end = Side::Right;
        call(ground, {Play::PenaltySetup, Side::Left}, {10, 0});
        stand(kAnn, {9.5, 0});
        stand(kTheirKeeper, {45, 0}, 180);
        hurry();
        calls();
    }

    /// Plays kicks that score where there is an 'o', and gives the referee's last word.
    std::string after_kicks(std::string_view results) {
        begin_with_ann();
        for (const char result : results) {
            if (ground.mode.play != Play::PenaltyReady) {
                hurry();
                hurry();
            }
            ground.mode.play = Play::PenaltyTaken;
            roll({52, result == 'o' ? 5.0 : 9.0}, {1, 0});
            wait();
        }
        return calls().back();
    }
};

TEST_F(PitchShootOut, FollowsALevelMatchAndAKickThatIsNotTakenIsMissed) {
    EXPECT_THAT(calls(), ElementsAre(StartsWith("penalty_onfield_"), StartsWith("penalty_setup_")));
    const Side first = ground.mode.side;
    wait(70);
    EXPECT_EQ(ground.mode, (Mode{Play::PenaltyReady, first}));
    wait(11);
    EXPECT_EQ(ground.mode, (Mode{Play::PenaltyMiss, first}));
    wait(11);
    EXPECT_EQ(ground.mode, (Mode{Play::PenaltySetup, other(first)}));
}

TEST_F(PitchShootOut, PutsEverybodyInPlace) {
    begin_with_ann();
    EXPECT_THAT(ground.players[kAnn].position, is_at(9.5, 0));
    EXPECT_NEAR(length(ground.players[kBob].position), 8.85, 1e-6);
    EXPECT_NEAR(length(ground.players[kRival].position), 8.85, 1e-6);
    EXPECT_GT(ground.players[kKeeper].position.x, 52);
}

TEST_F(PitchShootOut, TheTakerMayDribbleAndTheKeeperMayCatch) {
    begin_with_ann();
    act(kAnn, "(kick 5 0)");
    act(kAnn, "(dash 10)");
    act(kAnn, "(kick 5 0)");
    roll({44, 0});
    act(kTheirKeeper, "(catch 0)");
    EXPECT_EQ(calls(), (Texts{"penalty_taken_l", "penalty_miss_l"}));
}

TEST_F(PitchShootOut, ACatchOutsideTheAreaIsAGoal) {
    begin_with_ann();
    act(kAnn, "(kick 5 0)");
    stand(kTheirKeeper, {30, 0}, 180);
    roll({29, 0});
    act(kTheirKeeper, "(catch 0)");
    EXPECT_EQ(calls(), (Texts{"penalty_taken_l", "penalty_foul_r", "penalty_score_l"}));
}

TEST_F(PitchShootOut, NobodyMayTakeASecondBeforeTheOthersHaveHadOne) {
    begin_with_ann();
    act(kAnn, "(kick 5 0)");
    begin_with_ann();
    stand(kAnn, {9.5, 0});
    send(kAnn, "(kick 5 0)");
    EXPECT_EQ(calls(), (Texts{"penalty_foul_l", "penalty_miss_l"}));
}

TEST_F(PitchShootOut, EndsWhenOneSideCannotCatchUp) {
    EXPECT_EQ(after_kicks("oxoxox"), "penalty_winner_l");
    wait();
    EXPECT_THAT(calls(), Contains("time_over"));
}

TEST_F(PitchShootOut, GoesOnInPairsAfterFiveEach) {
    EXPECT_EQ(after_kicks("ooooooooooooxo"), "penalty_winner_r");
}

TEST_F(PitchShootOut, IsDrawnInTheEnd) {
    EXPECT_EQ(after_kicks("xxxxxxxxxxxxxxxxxxxxo"), "penalty_draw");
}

}  // namespace
}  // namespace greenroom::soccer::simulator
