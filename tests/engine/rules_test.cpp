// Rules as a game sees them: the trace, why, saves, edits and limits.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string kScript = R"(fact edge(a: Number, b: Number)
fact reach(a: Number, b: Number)
fact closed(a: Number)
fact open(a: Number)
fact flooded(a: Number)
fact exits(a: Number) -> Number
fact hub(a: Number)
event rain(a: Number)
rule reach(?x, ?z) if edge(?x, ?z)
rule reach(?x, ?z) if edge(?x, ?y) and reach(?y, ?z)
rule open(?z) if reach(1, ?z) and not closed(?z)
rule not open(?z) if flooded(?z)
rule exits(?x) = count(?y where edge(?x, ?y)) if edge(?x, ?)
rule hub(?x) if exits(?x) > 1
role Guide:
    believe edge(1, 2)
    whenever open(?z) and ?z > 2: say "to {?z}"
    whenever rain(?z): believe flooded(?z)
)";

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    return text.replace(text.find(old), old.size(), with);
}

gr_cast_options tracing(bool on) {
    gr_cast_options options = gr_default_cast_options();
    options.trace = on;
    return options;
}

class Rules : public testing::Test {
protected:
    void SetUp() override { start(kScript); }

    void start(const std::string& script, bool trace = false) {
        play = std::make_unique<Play>(script, tracing(trace));
        ann = play->spawn("Guide", "ann");
        bob = play->spawn("Entity", "bob");
        play->step(GR_SECOND);
    }
    gr_term term(const char* name, const std::vector<double>& key) {
        std::vector<gr_value> arguments;
        for (const double part : key) arguments.push_back(number(part));
        return play->term(name, arguments);
    }
    void believe(const char* name, const std::vector<double>& key) {
        ASSERT_EQ(gr_believe(play->cast(), ann, term(name, key), nullptr, GR_NOW), GR_OK);
    }
    void forget(const char* name, const std::vector<double>& key) {
        ASSERT_EQ(gr_forget(play->cast(), ann, term(name, key), GR_NOW), GR_OK);
    }
    size_t count(const char* name) {
        size_t result = 0;
        EXPECT_EQ(gr_count_facts(play->cast(), ann, play->name(name), &result), GR_OK);
        return result;
    }
    std::string why(const char* name, const std::vector<double>& key) {
        const uint64_t hash = gr_hash(play->cast());
        EXPECT_EQ(gr_why_fact(play->cast(), ann, term(name, key)), GR_OK);
        EXPECT_EQ(gr_hash(play->cast()), hash);
        std::string text;
        for (size_t i = 0; const gr_reason* reason = gr_reason_at(play->cast(), i); ++i) {
            text += std::string(size_t{2} * reason->depth, ' ') + reason->text + " " +
                    std::to_string(reason->place.line) + "\n";
        }
        return text;
    }
    /// Steps, and gives the beliefs that the trace reports, such as "+reach(1, 3)".
    Lines step_for_beliefs() {
        Lines lines;
        gr_step(play->cast(), 0, GR_UNLIMITED);
        while (const gr_output* output = gr_next_output(play->cast())) {
            if (output->kind < GR_FACT_BELIEVED || output->kind > GR_FACT_CONTRADICTED) continue;
            std::string line(1, "+-!"[output->kind - GR_FACT_BELIEVED]);
            line += gr_name_text(gr_program_of(play->cast()), output->term.name);
            for (uint32_t i = 0; i < output->term.count; ++i)
                line += " " + std::to_string(static_cast<int>(output->term.arguments[i].as.number));
            lines.push_back(line);
        }
        return lines;
    }

    std::unique_ptr<Play> play;
    gr_entity ann{};
    gr_entity bob{};
};

TEST_F(Rules, TheTraceHasOnlyNetChanges) {
    start(kScript, true);
    believe("edge", {2, 3});
    play->step();
    believe("edge", {1, 3});
    forget("edge", {1, 2});
    EXPECT_THAT(step_for_beliefs(), ElementsAre("+edge 1 3", "-edge 1 2", "-reach 1 2", "-open 2"));
    believe("flooded", {3});
    EXPECT_THAT(step_for_beliefs(), ElementsAre("+flooded 3", "-open 3", "!open 3"));
}

TEST_F(Rules, WhyGoesDownToWhatWasPerceivedToldOrGiven) {
    believe("edge", {2, 3});
    believe("edge", {3, 1});
    ASSERT_EQ(gr_tell(play->cast(), ann, bob, term("edge", {3, 4}), nullptr, GR_NOW), GR_OK);
    play->step();
    EXPECT_EQ(
        why("open", {4}),
        R"(ann concluded open(4) at 1s, by the rule 'open(?z) if reach(1, ?z) and not closed(?z)'. 11
  ann concluded reach(1, 4) at 1s, by the rule 'reach(?x, ?z) if edge(?x, ?y) and reach(?y, ?z)'. 10
    ann started out believing edge(1, 2). 16
    ann concluded reach(2, 4) at 1s, by the rule 'reach(?x, ?z) if edge(?x, ?y) and reach(?y, ?z)'. 10
      ann perceived edge(2, 3) at 1s. 0
      ann concluded reach(3, 4) at 1s, by the rule 'reach(?x, ?z) if edge(?x, ?z)'. 9
        ann was told edge(3, 4) by bob at 1s. 0
  'not closed(4)' holds. 11
)");
}

TEST_F(Rules, WhyShowsWhatWasComparedAndCounted) {
    believe("edge", {1, 3});
    play->step();
    EXPECT_EQ(why("hub", {1}),
              R"(ann concluded hub(1) at 1s, by the rule 'hub(?x) if exits(?x) > 1'. 14
  'exits(1) > 1' holds, as exits(1) is 2. 14
    ann concluded exits(1) = 2 at 1s, by the rule 'exits(?x) = count(?y where edge(?x, ?y)) if edge(?x, ?)'. 13
      ann started out believing edge(1, 2). 16
      'count(?y where edge(1, ?y))' is 2. 13
        ann started out believing edge(1, 2). 16
        ann perceived edge(1, 3) at 1s. 0
)");
    EXPECT_THAT(play->why(ann, "reach"), HasSubstr("ann concluded reach(1, 3) at 1s"));
    EXPECT_THAT(play->why(ann, "closed"), HasSubstr("ann believes nothing about closed."));
}

TEST_F(Rules, WhySaysWhatKeepsEachRuleFromConcluding) {
    believe("closed", {2});
    play->step();
    EXPECT_EQ(why("open", {2}), R"(ann does not believe open(2). 4
  The rule 'open(?z) if reach(1, ?z) and not closed(?z)' does not apply: 'not closed(2)' does not hold. 11
  The rule 'not open(?z) if flooded(?z)' does not apply: 'flooded(2)' does not hold. 12
)");
    EXPECT_THAT(why("hub", {1}), HasSubstr("'exits(1) > 1' does not hold, as exits(1) is 1."));
    EXPECT_THAT(why("closed", {7}), HasSubstr("no rule could conclude it"));
}

TEST_F(Rules, WhyShowsBothSidesOfAContradiction) {
    start(kScript, true);
    gr_notify(play->cast(), ann, term("rain", {2}), GR_NOW);
    play->step();
    EXPECT_EQ(
        why("open", {2}),
        R"(ann does not believe open(2), as rules of equal specificity contradict each other. 4
  The rule 'open(?z) if reach(1, ?z) and not closed(?z)' gives open(2). 11
    ann concluded reach(1, 2) at 0s, by the rule 'reach(?x, ?z) if edge(?x, ?z)'. 9
      ann started out believing edge(1, 2). 16
    'not closed(2)' holds. 11
  The rule 'not open(?z) if flooded(?z)' gives not open(2). 12
    ann came to believe flooded(2) at 1s. 18
      That is a reaction to 'rain(?z)', which fired at 1s. 18
      The game sent the event rain(2) at 1s. 0
)");
    believe("open", {2});
    play->step();
    EXPECT_THAT(why("open", {2}),
                HasSubstr("gives not open(2), but no rule overrules what is given. 12"));
}

TEST_F(Rules, AReactionToAConclusionHasItAsItsCause) {
    start(kScript, true);
    believe("edge", {2, 3});
    play->step();
    EXPECT_THAT(play->why(ann), testing::ContainsRegex("said \"to 3\".*ann concluded open\\(3\\) "
                                                       "at 1s.*ann perceived edge\\(2, 3\\)"));
}

TEST_F(Rules, BadQuestionsAndSpeakersAreRefused) {
    EXPECT_EQ(gr_tell(play->cast(), ann, {}, term("closed", {1}), nullptr, GR_NOW),
              GR_BAD_ARGUMENT);
    EXPECT_THAT(play->error(), HasSubstr("the speaker is nobody"));
    EXPECT_EQ(gr_tell(play->cast(), ann, {12345}, term("closed", {1}), nullptr, GR_NOW),
              GR_BAD_ARGUMENT);
    EXPECT_NE(gr_why_fact(play->cast(), ann, term("rain", {1})), GR_OK);
    EXPECT_THAT(play->error(), HasSubstr("a fact"));
    EXPECT_EQ(gr_why_fact(play->cast(), ann, term("reach", {1})), GR_BAD_ARGUMENT);
}

TEST_F(Rules, WhyNamesOnlyTheDenialThatARuleFound) {
    start(kScript + "fact gap\nrule gap if known not closed(?)\n", false);
    const gr_value no = greenroom::boolean(false);
    believe("closed", {7});
    ASSERT_EQ(gr_believe(play->cast(), ann, term("closed", {8}), &no, GR_NOW), GR_OK);
    play->step();
    EXPECT_THAT(why("gap", {}), HasSubstr("\n  ann perceived not closed(8)"));
    EXPECT_THAT(why("gap", {}), Not(HasSubstr("closed(7)")));
}

TEST_F(Rules, ASaveKeepsSourcesDisputesAndQueuedHearsay) {
    gr_tell(play->cast(), ann, bob, term("edge", {2, 3}), nullptr, GR_NOW);
    believe("flooded", {3});
    play->step();
    gr_tell(play->cast(), ann, bob, term("closed", {2}), nullptr, 5 * GR_SECOND);
    const std::string before = why("open", {3});
    const uint64_t hash = gr_hash(play->cast());
    const std::string saved = greenroom::save(play->cast());

    play = std::make_unique<Play>(kScript);
    ASSERT_EQ(gr_load(play->cast(), greenroom::bytes(saved)), GR_OK) << play->error();
    EXPECT_EQ(gr_hash(play->cast()), hash);
    EXPECT_EQ(why("open", {3}), before);
    play->reload(kScript + "fact other\n");
    play->step(5 * GR_SECOND);
    EXPECT_EQ(why("closed", {2}), "ann was told closed(2) by bob at 5s. 0\n");
}

TEST_F(Rules, ASmallBudgetNeverLeavesThemHalfSettled) {
    for (int i = 2; i < 40; ++i) believe("edge", {i + 0.0, i + 1.0});
    play->step(0, 1);
    EXPECT_EQ(count("reach"), 40 * 39 / 2);
}

TEST_F(Rules, AnUnrelatedEditChangesNothing) {
    believe("edge", {2, 3});
    EXPECT_THAT(play->step(GR_SECOND), ElementsAre(HasSubstr("to 3")));
    const std::string before = why("open", {3});
    play->reload(kScript + "fact other\nrule other if edge(?, 3)\n");
    EXPECT_THAT(play->step(GR_SECOND), IsEmpty());
    EXPECT_EQ(why("open", {3}), before);
    EXPECT_EQ(count("other"), 1);
}

TEST_F(Rules, AnEditedRuleIsConcludedAfresh) {
    believe("edge", {2, 3});
    believe("flooded", {3});
    EXPECT_THAT(play->step(), IsEmpty());
    const std::string edited = replaced(kScript, "rule not open(?z) if flooded(?z)", "");
    play->reload(edited);
    EXPECT_THAT(play->step(), ElementsAre(HasSubstr("to 3")));
    EXPECT_THAT(why("open", {3}), Not(HasSubstr("contradict")));

    play->reload(replaced(replaced(edited, "rule reach(?x, ?z) if edge(?x, ?z)", ""),
                          "rule reach(?x, ?z) if edge(?x, ?y) and reach(?y, ?z)", ""));
    play->step();
    EXPECT_EQ(count("reach") + count("open"), 0);
    EXPECT_EQ(count("edge"), 2);
}

TEST_F(Rules, LookingAheadConcludesOnACopy) {
    start(R"(action walk(to: Number)
fact at(place: Number)
fact next(place: Number)
rule next(?p + 1) if at(?p)
role Guide:
    goal tour()
    to tour():
        walk(1)
        believe at(1)
        if next(?p): walk(?p)
)");
    gr_report(play->cast(), ann, play->last_ticket, GR_NEARLY_DONE, nullptr, GR_NOW);
    EXPECT_THAT(play->step(), ElementsAre(HasSubstr("walk(2)")));
    EXPECT_EQ(count("next"), 0);
}

std::string counting_to(int last) {
    return "fact go\nfact n(i: Number)\nrole Guide:\n    rule n(0) if go\n"
           "    rule n(?i + 1) if n(?i) and ?i < " +
           std::to_string(last) + "\n";
}

TEST_F(Rules, OneThatInventsTooMuchIsOffUntilAnEdit) {
    start(counting_to(100'000));
    believe("go", {});
    EXPECT_THAT(play->step(), IsEmpty());
    EXPECT_EQ(count("n"), 100'001);

    start(counting_to(100'001));
    believe("go", {});
    EXPECT_THAT(play->step(), ElementsAre(HasSubstr("the rule for 'n(?i + 1)' has run away")));
    EXPECT_EQ(count("n"), 1);
    believe("n", {7});
    EXPECT_THAT(play->step(), IsEmpty());
    EXPECT_THAT(why("n", {8}), HasSubstr("is switched off. 5"));
    play->reload(counting_to(10));
    play->step();
    EXPECT_EQ(count("n"), 11);
}

TEST_F(Rules, OneThatNeverFinishesIsStopped) {
    start(
        "fact go\nfact odd\nrole Guide:\n    rule odd if go and ?i in 1..1000000000 and ?i < 0\n");
    believe("go", {});
    EXPECT_THAT(play->step(), ElementsAre(HasSubstr("more than 30000000 units of work")));
    start(
        "fact t(x: Text)\nfact go\nrole Guide:\n    rule t(\"a\") if go\n    rule t(?x + \"a\") if "
        "t(?x)\n");
    believe("go", {});
    EXPECT_THAT(play->step(), ElementsAre(HasSubstr("has run away")));
    EXPECT_EQ(count("t"), 1);
}

TEST_F(Rules, OneThatFillsTheMindIsStopped) {
    start(
        "fact go\nfact pair(a: Number, b: Number)\nrole Guide:\n"
        "    rule pair(?a, ?b) if go and ?a in 1..1000 and ?b in 1..1000\n");
    believe("go", {});
    EXPECT_THAT(play->step(), Contains(HasSubstr("already holds 1000000 facts")));
    EXPECT_EQ(count("pair"), 0);
}

const std::string kFacts = R"(fact a(x: Number)
fact b(x: Number)
fact c(x: Number)
fact size(x: Number) -> Number
sensor heat -> Number
event bell
)";

void expect_error(const std::string& script, const std::string& words) {
    const greenroom::Compiled compiled = compile(kFacts + script + "\nrole Anyone\nrole Another\n");
    EXPECT_THAT(rendered(compiled), HasSubstr(words)) << script;
    EXPECT_EQ(gr_diagnostic_at(compiled.diagnostics.get(), 1), nullptr) << rendered(compiled);
}

TEST(RuleDiagnostics, ShowTheCircle) {
    expect_error("rule a(?x) if c(?x) and not b(?x)\nrule b(?x) if a(?x)",
                 "7:29: error: 'a' depends on itself through 'not': a -> b -> a [E015]");
    expect_error("rule a(1) if count(?x where a(?x)) < 3", "through an aggregate: a -> a");
    expect_error("rule a(1) if all(b(?x) where a(?x))", "'a' depends on itself");
    expect_error("rule a(?x) if b(?x) and contradicted a(?x)", "through 'contradicted'");
    expect_error("function f(x: Number) = a(x)\nrule a(?x) if b(?x) and f(?x)",
                 "through a function");
    expect_error("rule size(?x) = (if known size(1) then 1 else 2) if a(?x)",
                 "through 'if ... then'");
    expect_error("rule a(?x) if a(?y) and size(?y) == ?x\nrule not a(?x) if b(?x) specificity 1",
                 "cannot differ in specificity");
}

TEST(RuleDiagnostics, NameTheUnboundPattern) {
    for (const char* rule : {"rule a(?x) if b(?y)", "rule a(?x) if not b(?x)", "rule a(?x)",
                             "rule a(?x) if b(?x) or c(?y)", "rule a(1) if b(?y) and ?x > ?y",
                             "rule a(?y) if ?y == ?x", "rule a(?x) if count(?x where b(?x)) > 0"}) {
        expect_error(rule, "'?x' has no value in this rule [E022]");
    }
}

TEST(RuleDiagnostics, RefuseWhatChangesByItself) {
    expect_error("rule a(1) if heat > 3", "'heat' depends on a sensor, which a rule cannot");
    expect_error("function hot() = heat > 3\nrule a(1) if hot()", "'hot()' depends on a sensor");
    expect_error("rule a(1) if now > 3s", "depends on the time");
    expect_error("rule a(1) if chance(0.5)", "depends on chance");
    expect_error("rule a(1) if bell", "have a reaction 'believe'");
    expect_error("rule a(1) if b(1) for 2s", "have a reaction 'believe'");
    expect_error("role R:\n    var v = 1 drifts to 0 by 1/s\n    rule a(1) if v > 0",
                 "a variable that drifts");
}

TEST(RuleDiagnostics, CatchSlips) {
    expect_error("rule heat if a(1)", "'heat' is a sensor, not a fact");
    expect_error("rule a(?x) if bb(?x)", "nothing is called 'bb'");
    expect_error("rule size(?x) if a(?x)", "needs a value");
    expect_error("rule a(?x) when b(?x)", "expected 'if'");
    expect_error("rule a(?x) if b(?x): wait", "a rule takes no steps");
    expect_error("rule a(?x) if any of:", "this block is empty");
    expect_error("rule a(?x) from self if b(?x)", "nobody tells a conclusion");
    expect_error("rule a(1) if b(1) specificity size(1)", "must be a fixed number");
    expect_error("rule a(1) if contradicted bell", "not a fact");
}

TEST(RuleDiagnostics, KeepToTheLimits) {
    const auto expect_limit = [](int limit, const std::string& start, const std::string& piece,
                                 const std::string& end = "") {
        std::string rule = start;
        for (int i = 2; i <= limit + 1; ++i) {
            if (i > limit) {
                EXPECT_EQ(rendered(compile(kFacts + rule + end + "\nrole R\n")), "");
            }
            rule += piece + std::to_string(i) + ")";
        }
        expect_error(rule + end, "[E007]");
    };
    expect_limit(100, "rule a(1) if b(1)", " or b(");
    expect_limit(32, "rule a(1) if b(1)", " and b(");
    expect_limit(64, "rule a(1) if not (b(?x1)", " and b(?x", ")");
}

}  // namespace
}  // namespace engine_test
