// Bodies that something other than the stage is moving.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "stage/show.h"

namespace greenroom::stage {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kErrand = R"(
use std.body
action count() -> Number
sensor warmth -> Number
role Runner plays Body:
    goal run()
    to run():
        try slide((10, 2))
        else ?reason: say "No: {?reason}."
        let sum = count()
        say "Counted {sum}."
    whenever warmth > 5: say "Hot."
    whenever not known warmth: say "Numb."
role Watcher plays Body:
    whenever slid(?who, ?speed): say "{?who} slides."
    whenever ?who in other_bodies and distance_to(?who) < 2: say "Hello, {?who}."
)";
constexpr const char* kErrandStage = R"(
cast ann: Runner at (2, 2), bob: Watcher at (10, 8)
assume count gives 7
)";
constexpr Index kAnn = 0;

class Lending : public testing::Test {
protected:
    Stage& stage() { return show.stage(); }
    gr_ticket ticket() { return stage().deeds_of(kAnn).at(0).ticket; }
    Vec place() { return stage().world()[kAnn].pose.position; }
    static std::vector<std::string> said(const Show& by, const std::string& words) {
        std::vector<std::string> lines = by.lines;
        std::erase_if(
            lines, [&](const std::string& line) { return line.find(words) == std::string::npos; });
        return lines;
    }

    Show show{kErrand, kErrandStage};
};

TEST_F(Lending, LeavesActionsToTheBorrowerAndEndsEachOnce) {
    ASSERT_TRUE(stage().lend_body(kAnn));
    show.play(20 * GR_SECOND);
    EXPECT_EQ(place(), (Vec{2, 2}));
    EXPECT_THAT(said(show, "ann slides."), SizeIs(1));

    const gr_ticket slide = ticket();
    stage().place_body(kAnn, {10, 7}, 90);
    stage().report_for_body({kAnn, slide, GR_DONE});
    stage().report_for_body({kAnn, slide, GR_FAILED, Value::of_text("late")});
    show.play(GR_SECOND);
    EXPECT_THAT(said(show, "Hello, ann."), SizeIs(1));
    stage().report_for_body({kAnn, ticket(), GR_DONE, Value::of(3.0)});
    show.play(GR_SECOND);
    EXPECT_THAT(said(show, "Counted"), ElementsAre(EndsWith("Counted 3.")));
    EXPECT_THAT(show.times_of(GR_ACTION_DONE), SizeIs(2));
    EXPECT_THAT(show.times_of(GR_ACTION_FAILED), IsEmpty());
}

TEST_F(Lending, TakesOverWhatIsUnderWayAndTheStageFinishesIt) {
    show.play(GR_SECOND);
    ASSERT_TRUE(stage().lend_body(kAnn));
    show.play(10 * GR_SECOND);
    EXPECT_NEAR(place().x, 4, 1e-6);

    stage().place_body(kAnn, {6, 2, 3}, 0);
    EXPECT_EQ(place().z, 3);
    stage().take_back_body(kAnn);
    EXPECT_EQ(place(), (Vec{6, 2, 0}));
    show.play(10 * GR_SECOND);
    EXPECT_EQ(place(), (Vec{10, 2, 0}));
    EXPECT_THAT(said(show, "Counted"), ElementsAre(EndsWith("Counted 7.")));
    EXPECT_THAT(show.times_of(GR_ACTION_BEGUN), SizeIs(2));
    EXPECT_THAT(show.times_of(GR_ACTION_DONE), SizeIs(2));
}

TEST_F(Lending, ASaveMadeMeanwhilePlaysOnWithNoBorrower) {
    stage().lend_body(kAnn);
    show.play(GR_SECOND);
    stage().place_body(kAnn, {10, 8}, 0);  // Inside bob.

    Show later(show.program(),
               "cast cy: Watcher at (18, 18), bob: Watcher, ann: Runner\n"
               "assume count gives 7",
               no_files, stage().save());
    later.play(20 * GR_SECOND);
    EXPECT_FALSE(later.stage().is_lent(2));
    EXPECT_THAT(later.stage().deeds_of(2), IsEmpty());
    EXPECT_THAT(said(later, "Counted 7."), SizeIs(1));
}

TEST_F(Lending, SensorsReadWhatTheBorrowerSaysUntilItGoes) {
    stage().lend_body(kAnn);
    show.play(GR_SECOND);
    const Term warmth{gr_find_name(show.program(), "warmth")};
    EXPECT_THAT(stage().sensors_of(kAnn), ElementsAre(warmth));
    EXPECT_FALSE(stage().sense_for_body(1, warmth, Value::of(9.0)));
    EXPECT_TRUE(stage().sense_for_body(kAnn, warmth, Value::of(9.0)));
    show.play(GR_SECOND);
    EXPECT_THAT(said(show, "Hot."), SizeIs(1));
    EXPECT_THAT(said(show, "Numb."), SizeIs(1));

    stage().take_back_body(kAnn);
    show.play(GR_SECOND);
    EXPECT_THAT(said(show, "Numb."), SizeIs(2));
}

TEST_F(Lending, KeepsTheBodyOnTheStage) {
    stage().place_body(kAnn, {5, 5}, 0);
    EXPECT_EQ(place(), (Vec{2, 2}));
    stage().lend_body(kAnn);
    stage().place_body(kAnn, {-100, 1e9, -4}, 450);
    EXPECT_EQ(place(), (Vec{0.5, 19.5, 0}));
    EXPECT_EQ(stage().world()[kAnn].pose.heading, 90);
}

TEST(Playing, PassesOverWhatTheStageFileHasThatBodyDo) {
    Show show("use std.body",
              "cast you: Body at (2, 2)\nat 1s: you slide((4, 2))\nat 5s: you slide((2, 4))");
    show.stage().set_played(0, true);
    show.play(4 * GR_SECOND);
    EXPECT_EQ(show.stage().world()[0].pose.position, (Vec{2, 2}));
    show.stage().set_played(0, false);
    show.play(4 * GR_SECOND);
    EXPECT_EQ(show.stage().world()[0].pose.position, (Vec{2, 4}));
}

}  // namespace
}  // namespace greenroom::stage
