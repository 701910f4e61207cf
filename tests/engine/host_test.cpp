// What a game sees: the order and timing of outputs, late answers, and what it all costs.
#include <gmock/gmock.h>

#include <cstdlib>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* kWalker = R"(
channel legs
action walk(n: Number) uses legs
sensor near
fact stop
role Walker:
    goal go()
    to go():
        walk(1) until stop or near
        walk(2)
        say "there"
)";

TEST(Host, LateAndRepeatedReportsAreIgnored) {
    Play play(kWalker);
    const gr_entity ann = play.spawn("Walker", "ann");
    play.step();
    const gr_value no = greenroom::boolean(false);
    gr_set_sensor(play.cast(), ann, play.term("near"), &no, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann start walk(1)"));
    const gr_ticket first = play.last_ticket;

    gr_believe(play.cast(), ann, play.term("stop"), nullptr, GR_NOW);
    EXPECT_THAT(play.step(),
                ElementsAre("ann cancel walk(1)", "ann start walk(2)", "ann off near()"));
    gr_report(play.cast(), ann, first, GR_DONE, nullptr, GR_NOW);
    gr_report(play.cast(), ann, 12345, GR_FAILED, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), IsEmpty());

    gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann say there"));
}

TEST(Host, AFinishedActionIsNotCancelledByAnEventOfTheSameMoment) {
    Play play(R"(
channel legs
action open() uses legs
action duck() uses legs
event bang
role Porter:
    goal enter()
    to enter(): open()
    whenever bang priority 9: duck()
)");
    const gr_entity ann = play.spawn("Porter", "ann");
    play.step();
    gr_notify(play.cast(), ann, play.term("bang"), GR_NOW);
    gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann start duck()"));
}

TEST(Host, ALoopThatRanAwayOnceIsStoppedSoonerAfterwards) {
    Play play("event go\nrole Spinner:\n    var n = 0\n    whenever go: repeat: n += 1\n");
    const gr_entity ann = play.spawn("Spinner", "ann");
    for (int frame = 0; frame < 20; ++frame) {
        gr_notify(play.cast(), ann, play.term("go"), GR_NOW);
        ASSERT_THAT(play.step(GR_SECOND), ElementsAre(testing::HasSubstr("without end")));
    }
    EXPECT_LT(gr_get_statistics(play.cast())->work, 1'500'000U);
}

TEST(Host, DespawningMidGestureEndsEverythingOnce) {
    Play play(kWalker);
    const gr_entity ann = play.spawn("Walker", "ann");
    play.step();
    const gr_value no = greenroom::boolean(false);
    gr_set_sensor(play.cast(), ann, play.term("near"), &no, GR_NOW);
    play.step();

    ASSERT_EQ(gr_despawn(play.cast(), ann), GR_OK);
    EXPECT_EQ(gr_entity_index(play.spawn("Walker", "bob")), gr_entity_index(ann));
    EXPECT_EQ(gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW), GR_STALE_ID);
    EXPECT_THAT(play.step(),
                ElementsAre("(gone) cancel walk(1)", "(gone) off near()", "bob on near()"));
    EXPECT_THAT(play.step(), IsEmpty());
}

TEST(Host, OutputsCanStillBeReadAfterTheirCharacterIsDespawned) {
    Play play("role Talker:\n    when true: say \"{1 + 1} words\"\n");
    const gr_entity ann = play.spawn("Talker", "ann");
    gr_step(play.cast(), 0, GR_UNLIMITED);
    gr_despawn(play.cast(), ann);
    EXPECT_STREQ(gr_next_output(play.cast())->text, "2 words");
}

TEST(Host, APendingPreconditionIsNotFalse) {
    Play play(R"(
sensor dark
sensor cold
role Camper:
    goal camp()
    to camp() if dark and cold specificity 1: say "fire"
    to camp(): say "nothing"
)");
    const gr_entity ann = play.spawn("Camper", "ann");
    EXPECT_THAT(play.step(), ElementsAre("ann on dark()", "ann on cold()"));
    gr_set_sensor(play.cast(), ann, play.term("dark"), nullptr, GR_NOW);
    EXPECT_THAT(play.step(GR_SECOND), IsEmpty());
    gr_set_sensor(play.cast(), ann, play.term("cold"), nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann say fire", "ann off dark()", "ann off cold()"));
}

TEST(Host, AnEventWaitsForTheSensorThatItsConditionNeeds) {
    Play play(R"(
event shout(n: Number)
sensor audible(n: Number)
role Listener:
    whenever shout(?n) and audible(?n): say "heard {?n}"
)");
    const gr_entity ann = play.spawn("Listener", "ann");
    for (const int n : {1, 1, 2})
        gr_notify(play.cast(), ann, play.term("shout", {number(n)}), GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann on audible(1)"));
    gr_set_sensor(play.cast(), ann, play.term("audible", {number(1)}), nullptr, GR_NOW);
    EXPECT_THAT(play.step(), UnorderedElementsAre("ann say heard 1", "ann say heard 1",
                                                  "ann off audible(1)", "ann on audible(2)"));
    gr_set_sensor(play.cast(), ann, play.term("audible", {number(2)}), nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("ann say heard 2", "ann off audible(2)"));
}

TEST(Host, LookingAheadSwitchesOnTheSensorsThatItNeeds) {
    Play play(R"(
action hop(n: Number)
sensor gap -> Number
role Frog:
    goal cross()
    to cross():
        hop(1)
        hop(gap)
)");
    const gr_entity frog = play.spawn("Frog", "frog");
    play.step();
    const gr_ticket first = play.last_ticket;
    gr_report(play.cast(), frog, first, GR_NEARLY_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("frog on gap()"));
    const gr_value three = number(3);
    gr_set_sensor(play.cast(), frog, play.term("gap"), &three, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("frog announce hop(3)"));
    const gr_ticket announced = play.last_ticket;
    gr_report(play.cast(), frog, first, GR_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("frog start hop(3)", "frog off gap()"));
    EXPECT_EQ(play.last_ticket, announced);
}

TEST(Host, ActionsAreAnnouncedInTheOrderThatTheyStart) {
    Play play(R"(
action hop(n: Number)
role Frog:
    goal cross()
    to cross():
        hop(0)
        together:
            hop(1)
            hop(2) priority 1
)");
    const gr_entity frog = play.spawn("Frog", "frog");
    play.step();
    const gr_ticket first = play.last_ticket;
    gr_report(play.cast(), frog, first, GR_NEARLY_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("frog announce hop(2)", "frog announce hop(1)"));
    gr_report(play.cast(), frog, first, GR_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(), ElementsAre("frog start hop(2)", "frog start hop(1)"));
}

TEST(Host, AWaitCountsOnlyGameTime) {
    Play play("role Actor:\n    when true:\n        wait 5s\n        say \"cue\"\n");
    play.spawn("Actor", "ann");
    play.step(2 * GR_SECOND);
    for (int frame = 0; frame < 3600; ++frame) ASSERT_THAT(play.step(0), IsEmpty());
    EXPECT_THAT(play.step(10 * GR_SECOND), ElementsAre("ann say cue"));
    EXPECT_EQ(play.last_time, 5 * GR_SECOND);
}

TEST(Host, OutputsMergeByTimeAndThenCharacter) {
    Play play("event go\nrole Actor:\n    whenever go: say \"{now}\"\n");
    const gr_entity ann = play.spawn("Actor", "ann");
    const gr_entity bob = play.spawn("Actor", "bob");
    for (const gr_entity who : {bob, ann}) {
        for (const gr_time at : {30 * kMs, 10 * kMs})
            gr_notify(play.cast(), who, play.term("go"), at);
    }
    EXPECT_THAT(play.step(GR_SECOND),
                ElementsAre("ann say 10ms", "bob say 10ms", "ann say 30ms", "bob say 30ms"));
}

TEST(Host, ASleepingMindIsNotVisited) {
    Play play(R"(
role Sleeper:
    var a = 0
    var b = 0
    var vigour = 1 drifts to 0 halving every 1h
    whenever a > 5: say "a"
    whenever b > 5: say "b"
    whenever vigour < 0.5: say "tired"
)");
    const gr_entity ann = play.spawn("Sleeper", "ann");
    for (int i = 0; i < 99; ++i) play.spawn("Sleeper", "");
    play.step();
    const gr_statistics before = *gr_get_statistics(play.cast());
    for (int frame = 0; frame < 1000; ++frame) play.step(GR_SECOND);
    EXPECT_EQ(gr_get_statistics(play.cast())->visits, before.visits);

    const gr_value one = number(1);
    gr_set_variable(play.cast(), ann, play.term("a"), &one, GR_NOW);
    play.step(GR_SECOND);
    EXPECT_EQ(gr_get_statistics(play.cast())->visits, before.visits + 1);
    EXPECT_EQ(gr_get_statistics(play.cast())->evaluations, before.evaluations + 1);
}

struct Ledger {
    size_t allocations = 0;
    size_t bytes = 0;

    gr_cast_options options() {
        gr_cast_options result = gr_default_cast_options();
        result.allocator = {[](void* user, size_t size) {
                                ++static_cast<Ledger*>(user)->allocations;
                                static_cast<Ledger*>(user)->bytes += size;
                                return std::malloc(size);
                            },
                            [](void* user, void* memory, size_t size) {
                                static_cast<Ledger*>(user)->bytes -= size;
                                std::free(memory);
                            },
                            this};
        return result;
    }
};

TEST(Host, ASteadyStepAllocatesNothingAndAllMemoryComesBack) {
    Ledger ledger;
    {
        Play play(R"(
fact at(place: Vector, n: Number)
event moved(to: Vector)
role Wanderer:
    goal roam() persistent
    to roam():
        let spot = (random(0, 9), random(0, 9))
        forget at(?, ?)
        believe at(spot, 1)
        raise moved(spot)
        wait 50ms
    whenever moved(?to): let words = "off to {?to} at {now}"
)",
                  ledger.options());
        play.spawn("Wanderer", "ann");
        for (int frame = 0; frame < 5000; ++frame) play.step(100 * kMs);
        const size_t warmed_up = ledger.allocations;
        for (int frame = 0; frame < 4000; ++frame) gr_step(play.cast(), 100 * kMs, GR_UNLIMITED);
        EXPECT_EQ(ledger.allocations, warmed_up);
    }
    EXPECT_EQ(ledger.bytes, 0U);
}

TEST(Host, SteadyClaimsTimersAndMessagesAllocateNothing) {
    Ledger ledger;
    Play play(R"(
claim floor
event word(from: Entity, text: Text)
role Talker(other: Entity = unknown):
    timer rest = 1s
    whenever rest and known other:
        claim floor: send word(self, "at {now}") to other
        start rest
    whenever word(?from, ?) and not known other: send word(self, "yes") to ?from
)",
              ledger.options());
    const gr_argument other{play.name("other"), greenroom::entity(play.spawn("Talker", "ann"))};
    gr_entity bob{};
    ASSERT_EQ(gr_spawn(play.cast(), play.name("Talker"), "bob", &other, 1, &bob), GR_OK);
    for (int frame = 0; frame < 5000; ++frame) play.step(GR_SECOND);
    const size_t warmed_up = ledger.allocations;
    const uint64_t work = gr_get_statistics(play.cast())->work;
    for (int frame = 0; frame < 4000; ++frame) gr_step(play.cast(), GR_SECOND, GR_UNLIMITED);
    EXPECT_EQ(ledger.allocations, warmed_up);
    EXPECT_GT(gr_get_statistics(play.cast())->work, work + 40'000);
}

TEST(Host, CountsAndSumsLeaveNoGarbage) {
    Ledger ledger;
    Play play(R"(
role Clerk:
    var total = 0
    goal reckon() persistent
    to reckon():
        total = sum(?i + now / 1s where ?i in 1..50 or ?i in 40..60) + count(?i where ?i in 1..9)
)",
              ledger.options());
    play.spawn("Clerk", "ann");
    for (int frame = 0; frame < 3; ++frame) play.step(100 * kMs);
    const size_t warmed_up = ledger.allocations;
    for (int frame = 0; frame < 100; ++frame) play.step(100 * kMs);
    EXPECT_EQ(ledger.allocations, warmed_up);
}

uint64_t hash_of_a_run(uint64_t seed) {
    gr_cast_options options = gr_default_cast_options();
    options.seed = seed;
    Play play(
        "role Dice:\n    var x = 0\n    when true: repeat 9 times: x += sin(random(0, 90)) * "
        "exp(random(0, 1))\n",
        options);
    play.spawn("Dice", "d");
    play.step(GR_SECOND);
    return gr_hash(play.cast());
}

TEST(Host, TheHashCoversNamesAndCancelsStillToCome) {
    const auto hash_after = [](const char* name, bool acts) {
        Play play("action wave()\nrole Actor:\n    goal greet()\n    to greet(): wave()\n");
        play.spawn("Entity", name);
        const gr_entity bob = play.spawn("Actor", "bob");
        if (acts) play.step();
        gr_despawn(play.cast(), bob);
        return gr_hash(play.cast());
    };
    EXPECT_EQ(hash_after("ann", true), hash_after("ann", true));
    EXPECT_NE(hash_after("ann", true), hash_after("amy", true));
    EXPECT_NE(hash_after("ann", true), hash_after("ann", false));
}

TEST(Host, TheSeedDecidesTheRun) {
    EXPECT_EQ(hash_of_a_run(1), hash_of_a_run(1));
    EXPECT_NE(hash_of_a_run(1), hash_of_a_run(2));
}

}  // namespace
}  // namespace engine_test
