#include "stage/stage.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "stage/show.h"
#include "stage/vocabulary.h"

namespace greenroom::stage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* kRomp = R"(
use std.body
role Romper plays Body:
    goal romp() persistent
    to romp():
        wait 0s..300ms
        for some friend in other_bodies:
            together:
                meanwhile track(friend)
                one of:
                    jump(landing_of(friend))
                    jump((random(0, 20), random(0, 20)))
                    slide((random(0, 20), random(0, 20)), 5) until distance_to(friend) > 6
    whenever bumped(?who): say "Mind out, {?who}."
)";
constexpr const char* kRompers = "cast a: Romper, b: Romper, c: Romper\nat 7777ms: remove c";

TEST(Stage, HonoursEveryActionAndSensorOfTheStandardLibrary) {
    Show show("use std.theatre\nrole Idle:\n    to rest(): wait", "");
    const Stage& stage = show.stage();
    const Senses senses(stage.world(), stage.company());
    int checked = 0;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(show.program(), i); ++i) {
        if (each->kind != GR_DECLARES_ACTION && each->kind != GR_DECLARES_SENSOR) continue;
        EXPECT_TRUE(senses.knows(each->name) || body_action_for(show.program(), each->name))
            << gr_name_text(show.program(), each->name);
        ++checked;
    }
    EXPECT_GT(checked, 30);
}

TEST(Stage, TakesWhatIsOverspentOutOfLaterBudgets) {
    // Each count is some hundreds of units of work, which no budget can cut short.
    const auto counts_in_a_second = [](uint64_t budget) {
        Show show(
            "role Clerk:\n when true:\n  repeat:\n"
            "   say \"{count([?i where ?i in 1..300])}\"\n   wait 1ms\n",
            "", {.budget = budget});
        show.play(GR_SECOND);
        return std::pair(show.lines.size(), gr_get_statistics(show.stage().company().cast())->work);
    };
    const auto [counts, work] = counts_in_a_second(100);
    EXPECT_GT(counts, 10U);
    EXPECT_LT(work, 15'000U) << "a hundred ticks' budgets, and what a unit a step can begin";
    EXPECT_GT(counts_in_a_second(GR_UNLIMITED).first, 10 * counts);
}

TEST(Stage, RunsTheSameHoweverTimeIsSliced) {
    Show whole(kRomp, kRompers);
    whole.play(21 * GR_SECOND);
    ASSERT_GT(whole.times_of(GR_ACTION_DONE).size(), 10);
    for (const gr_time slice : {700 * kMs, 7 * kMs, gr_time{16'800}}) {
        Show sliced(kRomp, kRompers);
        while (sliced.stage().now() < 21 * GR_SECOND) sliced.play(slice);
        EXPECT_EQ(sliced.outputs, whole.outputs);
        EXPECT_EQ(sliced.stage().hash(), whole.stage().hash());
    }
}

TEST(Stage, HashesTheSeedAndTheBodies) {
    const auto hash = [](const char* stage_file, uint64_t seed) {
        return Show(kRomp, stage_file, {seed}).play(GR_SECOND).stage().hash();
    };
    EXPECT_NE(hash(kRompers, 1), hash(kRompers, 2));
    EXPECT_NE(hash("cast p: Body facing 1", 1), hash("cast p: Body facing 2", 1));
}

TEST(Stage, AsksForTheNextJumpOneLeadEarlyAndGainsByIt) {
    Show show(R"(
use std.body
role Hopper plays Body:
    goal hop()
    to hop():
        jump((4, 1))
        jump((7, 1))
)",
              "lead 125ms\ncast h: Hopper at (1, 1)");
    const std::vector<gr_time> ends = show.play(5 * GR_SECOND).times_of(GR_ACTION_DONE);
    ASSERT_EQ(ends.size(), 2);
    EXPECT_THAT(show.times_of(GR_ACTION_ANNOUNCE), ElementsAre(ends[0] - 125 * kMs));
    EXPECT_THAT(show.times_of(GR_ACTION_BEGUN), ElementsAre(0, ends[0]));
    EXPECT_EQ(ends[1] - ends[0], ends[0] - 200 * kMs);
}

TEST(Stage, DatesAnActFromTheMomentItWasAskedFor) {
    Show show(R"(
use std.body
role Puffer plays Body:
    goal swell()
    to swell():
        wait 1234ms
        puff(over: 111ms)
        say "{puff_of(self)}"
)",
              "");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines, ElementsAre("1345 1"));
}

TEST(Stage, TellsAScriptWhyItsSlideFailed) {
    Show show(R"(
use std.body
role Slider plays Body:
    goal go()
    to go():
        try: slide((10, 1), 2)
        else ?reason: say ?reason
role Bystander plays Body:
    whenever bumped(?who): say "Ouch, {?who}."
)",
              "cast a: Slider at (1, 1), b: Bystander at (4.01, 1), c: Bystander at (4, 4)");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines,
                UnorderedElementsAre("1010 blocked", "1010 Ouch, a."));
}

TEST(Stage, ShowsThoseNearbyEnoughToRecogniseAThreat) {
    Show show(R"(
use std.body
role Guardian(ward: Body) plays Body:
    goal watch() persistent
    to watch():
        wait until slid(?bully, ?speed) and ?speed > 4
        wait until distance_between(?bully, ward) < 2 and is_facing(ward, ?bully) within 2s
        wait for puffed(?bully) within 2s
        say "{self} sees {?bully}"
)",
              "cast:\n"
              "    shrimp: Body at (5, 5) facing 0\n"
              "    player: Body at (6.5, 10)\n"
              "    near: Guardian(shrimp) at (1, 1)\n"
              "    far: Guardian(shrimp) at (19, 19)\n"
              "at 1s: player slide((6.5, 5), speed: 5)\n"
              "at 2505ms: player puff()\n");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines, ElementsAre("2505 near sees player"));
}

TEST(Stage, UpdatesSensesBeforeTellingOfAnEvent) {
    Show show(R"(
use std.body
role Spotter(of: Body) plays Body:
    whenever distance_to(of) > 99: say "This keeps the sensor on."
    whenever landed(of): say "{distance_to(of)}"
)",
              "cast s: Spotter(p) at (1, 1), p: Body at (3, 1)\nat 0s: p jump((6, 1))");
    EXPECT_THAT(show.play(2 * GR_SECOND).lines, ElementsAre(testing::EndsWith(" 5")));
}

TEST(Stage, KeepsListsUpToDateAndOfTheirDeclaredKind) {
    Show show(R"(
use std.body
role Counter plays Body:
    whenever count(other_bodies) == 1: say "{other_bodies} {all_places}"
role Ghost:
    to haunt(): wait
)",
              "cast c: Counter, g: Ghost, p: Body, q: Body, well: Place\nat 1s: remove p");
    EXPECT_THAT(show.play(2 * GR_SECOND).lines, ElementsAre("1000 [q] [well]"));
}

TEST(Stage, LeavesMindsAsleepWhileNothingChanges) {
    Show show(
        "use std.body\nrole Sentry(of: Body) plays Body:\n"
        "    whenever distance_to(of) < 1.5: say \"Halt.\"",
        "cast s: Sentry(p), p: Body");
    const auto visits = [&] { return gr_get_statistics(show.stage().company().cast())->visits; };
    show.play(GR_SECOND);
    const uint64_t before = visits();
    show.play(60 * GR_SECOND);
    EXPECT_EQ(visits(), before);
}

TEST(Stage, GivesCuesAtTheirTimes) {
    Show show(R"(
event thunder
fact tired
sensor warmth -> Number
role Camper:
    var logs = 0
    whenever thunder: say "thunder"
    whenever tired: say "tired"
    whenever warmth > 5: say "warm"
    whenever logs == 2: say "logs"
    to sing(verse: Number):
        finally: say "hush"
        say "verse {verse}"
        wait
)",
              "cast c: Camper\ngive c tired\nat 1001ms: give c thunder\nat 2s: give c warmth = 6\n"
              "at 3s: give c logs = 2\nat 4s: give c goal sing(3)\nat 5s: give c not goal sing(3)\n"
              "at 6s: give c not tired\nat 7s: give c tired");
    EXPECT_THAT(show.play(9 * GR_SECOND).lines,
                ElementsAre("0 tired", "1001 thunder", "2000 warm", "3000 logs", "4000 verse 3",
                            "5000 hush", "7000 tired"));
    EXPECT_THAT(show.warnings, IsEmpty());
}

constexpr const char* kErrands = R"(
action knock()
action ask_price() -> Number
role Shopper:
    goal shop()
    to shop():
        try: knock()
        else ?reason: say ?reason
        let price = ask_price()
        say "{price}"
)";

TEST(Stage, StandsInForActionsThatNoBodyPerforms) {
    Show show(kErrands, "");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines, ElementsAre("2000 unknown"));
    EXPECT_THAT(show.times_of(GR_ACTION_ANNOUNCE), ElementsAre(900 * kMs));
    EXPECT_THAT(show.warnings, ElementsAre(HasSubstr("'ask_price'")));
}

TEST(Stage, StandsInAsTheStageFileAssumes) {
    Show show(kErrands,
              "cast s: Shopper\nassume knock takes 255ms\nassume knock fails with \"shut\"\n"
              "assume ask_price gives 4");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines, ElementsAre("255 shut", "1255 4"));
    EXPECT_THAT(show.warnings, IsEmpty());
}

TEST(Stage, AnswersToAScriptsOwnDeclarationsAndWarnsOnceOfOthers) {
    Show show(R"(
action slide(to: Vector)
action jump(height: Number)
sensor my_position -> Vector
sensor raining
role Loner:
    goal go()
    to go():
        slide((12, 10))
        repeat 2 times:
            if not raining: jump(1)
        say "{my_position.x}"
)",
              "");
    EXPECT_THAT(show.play(5 * GR_SECOND).lines, ElementsAre("3000 12"));
    EXPECT_THAT(show.warnings, UnorderedElementsAre(HasSubstr("'raining'"), HasSubstr("'jump'")));
}

TEST(Stage, LetsAFrontEndMoveABodyWithNoMind) {
    Show show(kRomp, "cast player: Body at (1, 1), a: Romper at (19, 19)");
    Stage& stage = show.stage();
    const gr_name jump = gr_find_name(show.program(), "jump");
    EXPECT_FALSE(stage.perform(1, {jump, {Value::of(Vec{2, 2})}}));
    EXPECT_FALSE(stage.perform(9, {jump, {Value::of(Vec{2, 2})}}));
    EXPECT_FALSE(stage.perform(0, {jump, {Value::of(2.0)}}));
    EXPECT_FALSE(stage.perform(0, {jump, {Value::of(Vec{std::nan(""), 2})}}));
    EXPECT_TRUE(stage.perform(0, {jump, {Value::of(Vec{2, 2})}}));
    stage.advance(2 * GR_SECOND);
    EXPECT_EQ(stage.world()[0].pose.position, (Vec{2, 2}));
}

TEST(Stage, CastsEachLeafRoleThatNeedsNothingWhenThereIsNoFile) {
    Show show(R"(
role Animal:
    to rest(): wait
role SheepDog extends Animal:
    to rest(): wait
role Cat(lives = 9) extends Animal:
    to rest(): wait
role Pet(owner: Animal):
    to rest(): wait
)",
              "");
    std::vector<std::string> names;
    for (const Member& member : show.stage().layout().members) names.push_back(member.name);
    EXPECT_THAT(names, UnorderedElementsAre("sheepdog", "cat"));
}

}  // namespace
}  // namespace greenroom::stage
