// Proofs and plans as a game meets them: asking, why, budgets, saves, edits and mistakes.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kScholar = R"(use std.reasoning
fact link(from: Number, to: Number)
fact path(from: Number, to: Number)
fact counted(n: Number)
fact far_end -> Number
fact wet
fact raining
fact sprinkled
fact has_key
fact is_open
fact is_inside
event poked
action unlock():
    needs has_key
    makes is_open
action enter():
    needs is_open
    makes is_inside
role Scholar extends Reasoner:
    axiom path(?x, ?y) if link(?x, ?y)
    axiom path(?x, ?z) if path(?x, ?y) and link(?y, ?z)
    axiom counted(?n + 1) if counted(?n)
    axiom far_end == ?n if link(2, ?n)
    axiom wet if raining
    axiom wet if sprinkled
    believe link(1, 2)
    believe link(2, 3)
    believe counted(0)
    whenever poked: say "Ouch."
    to wonder(what: Formula):
        let verdict = prove(what)
        say "{verdict}"
    to trace(): wonder(that path(1, 3))
    to count_up(): wonder(that counted(?n) and ?n >= 9000)
    to count_down(): wonder(that counted(?n) and ?n < 0)
    to look_out():
        learn(that raining or sprinkled)
        wonder(that wet)
    to go_in(): achieve is_inside
)";

class Reasoning : public testing::Test {
protected:
    void SetUp() override { play.step(); }

    Lines pursue(const char* goal, uint64_t budget = GR_UNLIMITED) {
        gr_add_goal(play.cast(), ann, play.term(goal), 0, 0, GR_NOW);
        return play.step(0, budget);
    }
    void believe(const char* fact, std::vector<gr_value> arguments = {}) {
        gr_believe(play.cast(), ann, play.term(fact, std::move(arguments)), nullptr, GR_NOW);
    }
    std::string ask(const char* fact, std::vector<gr_value> arguments = {},
                    uint64_t budget = GR_UNLIMITED) {
        gr_value value{};
        const gr_status status =
            gr_ask(play.cast(), ann, play.term(fact, std::move(arguments)), budget, &value);
        return status == GR_OK ? greenroom::format(play.cast(), value) : play.error();
    }

    Play play{kScholar};
    gr_entity ann = play.spawn("Scholar", "ann");
};

TEST_F(Reasoning, AGameIsAnsweredYesNoOrUnknownAndNothingChanges) {
    const uint64_t hash = gr_hash(play.cast());
    EXPECT_EQ(ask("path", {number(1), number(3)}), "true");
    EXPECT_EQ(ask("path", {number(3), number(1)}), "unknown");
    EXPECT_EQ(ask("far_end"), "3");
    EXPECT_THAT(ask("poked"), HasSubstr("a fact"));
    EXPECT_EQ(gr_hash(play.cast()), hash);

    const gr_value no = greenroom::boolean(false);
    gr_believe(play.cast(), ann, play.term("wet"), &no, GR_NOW);
    play.step();
    EXPECT_EQ(ask("raining"), "false");
}

TEST_F(Reasoning, AnAnswerDoesNotOutliveWhatItRestsOn) {
    EXPECT_EQ(ask("path", {number(1), number(4)}), "unknown");
    believe("link", {number(3), number(4)});
    play.step();
    EXPECT_EQ(ask("path", {number(1), number(4)}), "true");
    gr_forget(play.cast(), ann, play.term("link", {number(2), number(3)}), GR_NOW);
    play.step();
    EXPECT_EQ(ask("path", {number(1), number(4)}), "unknown");
}

TEST_F(Reasoning, AQuestionIsCarriedOnFromOneBudgetToTheNext) {
    int calls = 1;
    while (ask("counted", {number(500)}, 200) == "the character is still thinking") ++calls;
    EXPECT_GT(calls, 5);
    EXPECT_EQ(ask("counted", {number(500)}, 200), "true");
}

TEST_F(Reasoning, OneMindsHardProblemDelaysNobodysReactions) {
    const gr_entity bob = play.spawn("Scholar", "bob");
    EXPECT_THAT(pursue("count_down", 500), IsEmpty());
    for (int frame = 0; frame < 5; ++frame) {
        gr_notify(play.cast(), bob, play.term("poked"), GR_NOW);
        EXPECT_THAT(play.step(16 * kMs, 500), ElementsAre("bob say Ouch."));
    }
    EXPECT_THAT(play.step(20 * GR_SECOND), ElementsAre("ann say unknown"));
}

TEST_F(Reasoning, AThoughtIsSavedHalfWayAndEndsAtTheSameMoment) {
    EXPECT_THAT(pursue("count_up"), IsEmpty());
    EXPECT_THAT(play.why(ann), HasSubstr("ann is still thinking about prove("));
    const std::string saved = greenroom::save(play.cast());
    EXPECT_THAT(play.step(5 * GR_SECOND), ElementsAre("ann say true"));
    const gr_time finished = play.last_time;
    const uint64_t hash = gr_hash(play.cast());

    ASSERT_EQ(gr_load(play.cast(), greenroom::bytes(saved)), GR_OK);
    EXPECT_THAT(play.step(5 * GR_SECOND), ElementsAre("ann say true"));
    EXPECT_EQ(play.last_time, finished);
    EXPECT_EQ(gr_hash(play.cast()), hash);
}

TEST_F(Reasoning, AThoughtBeginsAgainUnderEditedAxioms) {
    pursue("count_down");
    std::string edited = kScholar;
    play.reload(edited.replace(edited.find("?n + 1"), 6, "?n - 1"));
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann say true"));
}

TEST_F(Reasoning, APlanIsMadeAgainWhenAnEditTakesOneOfItsDeeds) {
    believe("has_key");
    EXPECT_THAT(pursue("go_in"), ElementsAre("ann start unlock()"));
    std::string edited = kScholar;
    play.reload(edited.replace(edited.find("enter"), 5, "step_in"));
    gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann start step_in()"));
}

TEST_F(Reasoning, WhyGivesADirectProof) {
    pursue("trace");
    EXPECT_EQ(play.why(ann, "prove"), R"(
ann proved 'path(1, 3)' at 0s. [31]
  'link(1, 2)' is believed: ann started out believing 'link(1, 2)'.
  So 'path(1, 2)', by 'path(?x, ?y) if link(?x, ?y)'. [20]
  'link(2, 3)' is believed: ann started out believing 'link(2, 3)'.
  So 'path(1, 3)', by 'path(?x, ?z) if path(?x, ?y) and link(?y, ?z)'. [21]
)");
}

TEST_F(Reasoning, WhyGivesAProofByCases) {
    pursue("look_out");
    EXPECT_EQ(play.why(ann, "prove"), R"(
ann proved 'wet' at 0s. [31]
  Suppose 'not wet'.
    So 'not sprinkled', by 'wet if sprinkled'. [25]
    So 'not raining', by 'wet if raining'. [24]
    That contradicts 'raining or sprinkled', as it is given.
  So 'wet'.
)");
}

TEST_F(Reasoning, WhyGivesWhatIsLackingAndThenThePlan) {
    pursue("go_in");
    EXPECT_EQ(play.why(ann, "lacks"), R"(
ann can find no plan for 'is_inside'.
  It would need 'has_key'.
)");
    believe("has_key");
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann start unlock()"));
    EXPECT_EQ(play.why(ann, "intends"), R"(
ann has found a plan for 'is_inside'.
  Now 'ann does unlock'. [13]
  Then 'ann does enter'. [16]
)");
}

TEST(ReasoningMistakes, AreNamed) {
    const std::string world = R"(use std.reasoning
kind Door
fact open(door: Door)
fact width(door: Door) -> Number never changes
sensor dark
)";
    const std::vector<std::pair<const char*, const char*>> cases{
        {"role R:\n    to g(d: Door): prove(open(d))", "put 'that' before it"},
        {"role R:\n    to g(): prove(that 3)", "this is only a value"},
        {"role R:\n    to g(): prove(that dark)", "is a sensor of the game's"},
        {"role R:\n    to g(f: Formula): wait until f", "write holds(f)"},
        {"axiom ?x == ?y", "nothing says what '?x' ranges over"},
        {"action push(d: Door):\n    needs open(d)", "this makes nothing"},
        {"action plane(d: Door):\n    makes width(d) = 1", "'width' never changes"},
        {"action push(d: Door):\n    makes open(?)", "an effect must say what it changes"},
        {"action push(d: Door):\n    makes open(d)\n    costs 1\n    costs 2", "is given twice"},
        {"role R:\n    to g(d: Door):\n        wait 1s\n        makes open(d)",
         "comes before a plan's steps"},
        {"action push(d: Door):\n    makes open(d) and open(d)", "put commas between effects"},
        {"axiom if open(?d) then width(?d) > 0", "the conclusion comes first"},
        {"fact old with memory", "'with history'"},
        {"enum believes: yes\nrole R:\n    when believes(self, true): wait", "'believes' is"},
    };
    for (const auto& [script, words] : cases)
        EXPECT_THAT(rendered(compile(world + script + "\n")), HasSubstr(words)) << script;
    EXPECT_THAT(rendered(compile("fact f\naxiom f\n")), HasSubstr("add 'use std.logic'"));
}

}  // namespace
}  // namespace engine_test
