// What a character says when asked why. The number after each sentence is its line.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::HasSubstr;

constexpr const char* kShepherd = R"(channel legs
action walk(to: Text) uses legs
committed action leap() uses legs
action eat(what: Text)
sensor heat -> Number
fact has(what: Text)
event howl(distance: Number)
event alarm
role Shepherd:
    var hunger = 0
    var fear = 0
    goal tend()
    whenever howl(?far) and ?far < 10: raise alarm
    whenever alarm: spawn flee() priority 50
    whenever hunger > 5 cooldown 60s: dine()
    whenever fear > 1 priority 9: leap()
    to tend():
        walk("the hill") while fear < 5
        if hunger > 1: snack()
        wait until heat > 30
    to flee(): walk("home")
    to dine() if has(?food) and hunger > 7: eat(?food)
    to dine() specificity -1: forage()
    to forage(): eat("berries")
    to snack(): eat("crumbs")
    to rest(): wait
)";

gr_cast_options traced() {
    gr_cast_options options = gr_default_cast_options();
    options.trace = true;
    return options;
}

class Why : public testing::Test {
protected:
    void SetUp() override { play.step(GR_SECOND); }

    void set(const char* variable, double to) {
        const gr_value value = number(to);
        gr_set_variable(play.cast(), ann, play.term(variable), &value, GR_NOW);
        play.step(GR_SECOND);
    }
    void howl(double distance) {
        gr_notify(play.cast(), ann, play.term("howl", {number(distance)}), GR_NOW);
        play.step(GR_SECOND);
    }
    void report(gr_progress progress, const gr_value* value = nullptr) {
        gr_report(play.cast(), ann, play.last_ticket, progress, value, GR_NOW);
        play.step(GR_SECOND);
    }

    Play play{kShepherd, traced()};
    gr_entity ann = play.spawn("Shepherd", "ann");
};

TEST_F(Why, GoesFromTheActionBackToTheEvent) {
    howl(3);
    EXPECT_EQ(play.why(ann), R"(
ann has been doing walk(home) since 1s. [21]
  That is a step of flee(), pursued since 1s by its only plan. [21]
  That was spawned at 1s. [14]
  That is a reaction to 'alarm', which fired at 1s. [14]
  ann raised the event alarm at 1s. [13]
  That is a reaction to 'howl(?far) and ?far < 10', which fired at 1s. [13]
  The game sent the event howl(3) at 1s.
walk(the hill) has been interrupted. [18]
  walk(home) has the channel 'legs', and wins by priority 50 to 0. [21]
  That is a step of tend(), pursued since 0s by its only plan. [17]
  That is one of the goals that a Shepherd starts with. [12]
)");
}

TEST_F(Why, NamesTheChangeThatFiredAReaction) {
    set("hunger", 6);
    EXPECT_EQ(play.why(ann, "eat"), R"(
ann has been doing eat(berries) since 1s. [24]
  That is a step of forage(), pursued since 1s by its only plan. [24]
  That is a step of dine(), pursued since 1s by the plan on line 23. [23]
  That is a reaction to 'hunger > 5', which fired at 1s. [15]
  The game set hunger to 6 at 1s.
)");
}

TEST_F(Why, NamesTheConflictThatWon) {
    set("fear", 2);
    howl(3);
    EXPECT_EQ(play.why(ann, "flee"), R"(
ann has been pursuing flee() since 2s, by its only plan. [21]
  walk(home) is waiting to begin. [21]
    leap() has the channel 'legs', and is committed, so it has to finish first. [16]
      That is a reaction to 'fear > 1', which fired at 1s. [16]
      The game set fear to 2 at 1s.
  That was spawned at 2s. [14]
  That is a reaction to 'alarm', which fired at 2s. [14]
  ann raised the event alarm at 2s. [13]
  That is a reaction to 'howl(?far) and ?far < 10', which fired at 2s. [13]
  The game sent the event howl(3) at 2s.
)");
}

TEST_F(Why, NamesThePreconditionThatWasFalseAndThePlanThatFailed) {
    gr_believe(play.cast(), ann, play.term("has", {greenroom::text("bread")}), nullptr, GR_NOW);
    set("hunger", 6);
    const gr_value sour = greenroom::text("they were sour");
    report(GR_FAILED, &sour);
    EXPECT_EQ(play.why(ann, "dine"), R"(
ann is not pursuing dine. [22]
  dine() failed at 2s, having no plan left to try. [15]
    A plan for dine failed at 2s. [23]
      forage() failed at 2s, having no plan left to try. [23]
        A plan for forage failed at 2s. [24]
          eat(berries) failed at 2s: they were sour. [24]
    A plan did not apply at 2s: 'hunger > 7' was false, as hunger was 6. [22]
  dine is a step of a reaction. [15]
    The reaction is cooling down until 62s. [15]
)");
}

TEST_F(Why, FollowsWhatHasNeverHappenedUpToItsReaction) {
    EXPECT_EQ(play.why(ann, "forage"), R"(
ann is not pursuing forage. [24]
  forage is a step of a plan for dine, which is not being pursued. [23]
    dine is a step of a reaction. [15]
      The reaction is waiting: 'hunger > 5' is false, as hunger is 0. [15]
)");
    EXPECT_EQ(play.why(ann, "flee"), R"(
ann is not pursuing flee. [21]
  flee is a step of a reaction. [14]
    The reaction is waiting for 'alarm'. [14]
      Raising alarm is a step of a reaction. [13]
        The reaction is waiting for 'howl(?far) and ?far < 10'. [13]
          Only the game sends howl.
)");
    EXPECT_EQ(play.why(ann, "rest"), R"(
ann is not pursuing rest. [26]
  No step of a Shepherd begins rest, so it would take the game or a 'pursue'.
)");
}

TEST_F(Why, SaysWhereAPlanHasGotToAndWhichWayItWent) {
    EXPECT_EQ(play.why(ann, "snack"), R"(
ann is not pursuing snack. [25]
  snack is a step of a plan for tend, which is under way. [19]
    ann has been doing walk(the hill) since 0s. [18]
)");
    report(GR_DONE);
    EXPECT_EQ(play.why(ann, "snack"), R"(
ann is not pursuing snack. [25]
  snack is a step of a plan for tend, which is under way. [19]
    The plan went another way at 1s: 'hunger > 1' was false, as hunger was 0. [19]
)");
    EXPECT_EQ(play.why(ann), R"(
A wait needs the game to send the sensor heat. [20]
  That is a step of tend(), pursued since 0s by its only plan. [17]
  That is one of the goals that a Shepherd starts with. [12]
)");
}

TEST_F(Why, NamesTheConditionThatStoppedHolding) {
    set("fear", 7);
    EXPECT_EQ(play.why(ann, "tend"), R"(
ann is not pursuing tend. [17]
  tend() failed at 1s, having no plan left to try. [12]
    A plan for tend failed at 1s. [17]
      walk(the hill) failed at 1s. [18]
        Its 'while' stopped holding: 'fear < 5' was false, as fear was 7. [18]
  tend is a starting goal, and does not start again once it has ended. [12]
)");
}

TEST_F(Why, ComesAsData) {
    howl(3);
    ASSERT_EQ(gr_why(play.cast(), ann, play.name("walk")), GR_OK);
    gr_despawn(play.cast(), ann);
    const gr_reason* reason = nullptr;
    for (size_t i = 0; (reason = gr_reason_at(play.cast(), i)); ++i) {
        if (reason->kind == GR_REASON_EVENT && reason->place.line == 0) break;
    }
    ASSERT_NE(reason, nullptr);
    EXPECT_EQ(reason->time, GR_SECOND);
    EXPECT_EQ(reason->term.name, play.name("howl"));
    ASSERT_EQ(reason->term.count, 1U);
    EXPECT_EQ(reason->term.arguments[0].as.number, 3);
    play.step();
    EXPECT_EQ(gr_reason_at(play.cast(), 0), nullptr);
}

TEST_F(Why, RefusesWhatIsNeitherAGoalNorAnAction) {
    EXPECT_EQ(gr_why(play.cast(), ann, play.name("hunger")), GR_UNKNOWN_NAME);
    EXPECT_EQ(gr_why(play.cast(), {ann.bits + 1}, 0), GR_STALE_ID);
}

TEST_F(Why, OutlastsASaveAndAnEdit) {
    howl(3);
    const std::string before = play.why(ann);
    ASSERT_EQ(gr_load(play.cast(), greenroom::bytes(greenroom::save(play.cast()))), GR_OK);
    EXPECT_EQ(play.why(ann), before);
    play.reload(std::string("\n\nfact unrelated\n") + kShepherd);
    play.step();
    EXPECT_THAT(play.why(ann), HasSubstr("ann raised the event alarm at 1s. [16]"));
}

TEST(WhyNot, RemembersWhatWentWrongInARunThatIsOver) {
    Play play(R"(action act(n: Number)
event bang
role Guard:
    var brave = true
    var n = 0
    whenever bang and not brave: flee()
    whenever bang:
        if n > 0: serve()
    whenever bang:
        let share = 1 / n
        split(share)
    goal job() on suspend fail
    goal lurk()
    conflict job, escape
    whenever bang: spawn escape() priority 9
    whenever n > 10 or not brave: act(5)
    to flee(): wait
    to serve(): wait
    to split(share: Number): wait
    to job(): wait
    to escape(): wait
    to lurk():
        wait for bang
        act(1)
)",
              traced());
    const gr_entity ann = play.spawn("Guard", "ann");
    gr_notify(play.cast(), ann, play.term("bang"), GR_SECOND);
    play.step(2 * GR_SECOND);
    EXPECT_THAT(play.why(ann, "flee"),
                HasSubstr("let an event pass at 1s: 'not brave' was false. [6]\n"
                          "      The game sent the event bang at 1s."));
    EXPECT_THAT(play.why(ann, "serve"),
                HasSubstr("another way at 1s: 'n > 0' was false, as n was 0"));
    EXPECT_THAT(play.why(ann, "split"), HasSubstr("Its last run failed at 1s: script error"));
    EXPECT_THAT(play.why(ann, "job"),
                HasSubstr("It gave way to escape() at 1s. [15]\n      That was spawned"));
    EXPECT_THAT(
        play.why(ann),
        HasSubstr("The plan waited for 'bang' until 1s. [23]\n    The game sent the event bang"));

    const gr_value many = number(20);
    const gr_value no = greenroom::boolean(false);
    gr_set_variable(play.cast(), ann, play.term("n"), &many, GR_NOW);
    gr_set_variable(play.cast(), ann, play.term("brave"), &no, GR_NOW);
    play.step();
    EXPECT_THAT(play.why(ann),
                HasSubstr("The game set brave to false at 2s.\n  The game set n to 20 at 2s."));
}

TEST(WhyUntraced, TellsHowThingsStand) {
    Play play(kShepherd);
    const gr_entity ann = play.spawn("Shepherd", "ann");
    gr_notify(play.cast(), ann, play.term("alarm"), GR_SECOND);
    play.step(2 * GR_SECOND);
    EXPECT_EQ(play.why(ann, "tend"), R"(
ann has been pursuing tend(), by its only plan. [17]
  walk(the hill) has been interrupted. [18]
    walk(home) has the channel 'legs', and wins by priority 50 to 0. [21]
      That is a step of flee(), pursued by its only plan. [21]
      That was spawned. [14]
  That is one of the goals that a Shepherd starts with. [12]
)");
    EXPECT_THAT(play.why(ann, "dine"), HasSubstr("Tracing is off"));
}

TEST(WhyOverALongLife, KeepsTheCauseOfAnOldGoalAndDoesNotGrow) {
    Play play(R"(event go
role Relay:
    whenever go:
        spawn vigil()
        spawn leg(0)
    to vigil(): wait
    to leg(n: Number):
        wait 1s
        spawn leg(n + 1)
)",
              traced());
    const gr_entity ann = play.spawn("Relay", "ann");
    gr_notify(play.cast(), ann, play.term("go"), GR_NOW);
    size_t largest = 0;
    for (int second = 0; second < 5000; ++second) {
        play.step(GR_SECOND);
        const size_t size = greenroom::save(play.cast()).size();
        if (second < 500) largest = std::max(largest, size);
        ASSERT_LT(size, largest * 5 / 4);
    }
    EXPECT_THAT(play.why(ann, "vigil"), HasSubstr("The game sent the event go at 0s."));
    EXPECT_THAT(play.why(ann, "leg"), HasSubstr("has been forgotten"));
}

}  // namespace
}  // namespace engine_test
