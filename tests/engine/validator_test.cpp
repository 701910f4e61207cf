// Programs that no compiler of ours would make, in files whose checksums are right.
#include <gmock/gmock.h>

#include <cmath>

#include "engine/play.h"
#include "fuzz/scripts.h"
#include "program/program.h"

namespace engine_test {
namespace {

using gr::Builtin;
using gr::Id;
using gr::Innate;
using gr::kNone;
using gr::Op;
using gr::Operand;
using gr::Space;
using gr::StepKind;
using gr::Value;

constexpr const char* kScript = R"(kind Thing
channel legs
action walk(to: Vector) uses legs
committed action jump() uses legs
sensor range(what: Thing) -> Number
fact seen(what: Thing, times: Number)
event called(what: Thing)
function twice(n: Number) = n * 2
role Dog(pace: Number = 1):
    var tired = 0 in 0..1 drifts to 0 by 0.1/s
    var debt(what: Thing) = 0
    believe seen(unknown, 0)
    goal play(3) priority 2
    whenever called(?what) and range(?what) < pace:
        spawn play(1) until seen(?what, ?)
    to play(rounds: Number) if tired < 1 and not doing jump:
        finally: say "done"
        for each n in 1..rounds:
            let far = twice(n)
            together:
                walk((far, 0))
                wait 1s
            one of:
                jump()
                tired += random(0, 1)
        if pursuing play(2): fail "busy"
role Cat:
    var lives = 9
    to nap(): lives -= count(?what where seen(?what, ?))
    rule seen(?what, 1) if seen(?what, ?times) and ?times > lives
    rule familiar(?what) if seen(?what, 1)
fact familiar(what: Thing)
test "a dog walks":
    cast rex: Dog
    expect rex started walk
)";

template <typename T, typename Field>
T& first(std::vector<T>& table, Field T::*field, Field wanted, size_t skip = 0) {
    const auto found = std::ranges::find(table.begin() + skip, table.end(), wanted, field);
    return table.at(found - table.begin());
}

/// A compiled program, open to damage.
struct Victim {
    explicit Victim(const std::string& script) : program(compile(script).program), it(*program) {}

    gr::Instruction& op(Op wanted) { return first(it.code, &gr::Instruction::op, wanted); }
    gr::Step& step(StepKind wanted) {
        const auto is_wanted = [&](const gr::Step& step) {
            return step.kind == wanted && step.passage != kNone;
        };
        return it.steps.at(std::ranges::find_if(it.steps, is_wanted) - it.steps.begin());
    }
    gr::Passage& passage(gr::Passage::Kind wanted) {
        return first(it.passages, &gr::Passage::kind, wanted);
    }
    Id id(const gr::Step& step) const { return static_cast<Id>(&step - it.steps.data()); }
    Id id(const gr::Instruction& now) const { return static_cast<Id>(&now - it.code.data()); }
    gr::Relation& innate(Innate word) { return it.relations[it.innate(word)]; }
    gr::Relation& percept() { return it.relations[it.percept_fields[0]]; }
    gr::Routine& routine(StepKind of) { return it.routines[step(of).routine]; }

    greenroom::Program program;
    gr::Program& it;
};

struct Damage {
    const char* complaint;
    void (*inflict)(Victim& v);
};

void expect_refused(std::initializer_list<Damage> damages, const char* script = kScript) {
    ASSERT_NE(greenroom::load_program(fuzz::saved(Victim(script).program.get())), nullptr);
    for (const Damage& damage : damages) {
        Victim victim(script);
        damage.inflict(victim);
        gr_error error{};
        EXPECT_EQ(greenroom::load_program(fuzz::saved(victim.program.get()), &error), nullptr);
        EXPECT_THAT(error.message, testing::HasSubstr(damage.complaint));
    }
}

TEST(Validator, RefusesBadRules) {
    using V = Victim;
    static constexpr auto kBook = [](V& v) -> gr::Rulebook& { return v.it.roles[1].rulebook; };
    expect_refused({
        {"rules out of order", [](V& v) { kBook(v).rules[1].stratum = 9; }},
        {"rules out of order",
         [](V& v) { kBook(v).rules[1].relation = kBook(v).rules[0].relation; }},
        {"confuses a fact", [](V& v) { kBook(v).rules[0].relation = 0; }},
        {"cannot be contradicted", [](V& v) { v.it.relations[1].dispute = kNone; }},
        {"concludes nothing", [](V& v) { kBook(v).rules[0].specificity = {}; }},
        {"right number of values", [](V& v) { kBook(v).rules[0].check = kBook(v).rules[0].whole; }},
        {"outside its frame", [](V& v) { kBook(v).rules[0].whole = kBook(v).triggers[0].routine; }},
        {"not there", [](V& v) { kBook(v).triggers[0].rule = 2; }},
        {"not there", [](V& v) { kBook(v).rules[0].premises[0].alone = kNone; }},
        {"columns that it lacks", [](V& v) { v.it.relations[1].indexes[0] = 8; }},
        {"an index that is not there", [](V& v) { v.op(Op::NextFact).b.bits = 9; }},
    });
}

TEST(Validator, RefusesBadSenses) {
    using V = Victim;
    expect_refused(
        {
            {"declares a name twice", [](V& v) { v.it.senses[1].name = v.it.senses[0].name; }},
            {"range, angle or interval", [](V& v) { v.it.senses[0].range = std::nan(""); }},
            {"range, angle or interval", [](V& v) { v.it.senses[0].range = 50'001; }},
            {"range, angle or interval", [](V& v) { v.it.senses[0].angle = -1; }},
            {"an image that", [](V& v) { v.it.senses.back().columns = 257; }},
            {"an image that", [](V& v) { v.it.senses.back().rows = 0; }},
            {"an image that", [](V& v) { v.it.senses.back().needs_sight = false; }},
            {"too many senses",
             [](V& v) {
                 while (v.it.senses.size() <= gr::kMostSenses)
                     v.it.senses.push_back(
                         {v.it.symbols.intern(std::to_string(v.it.senses.size()))});
             }},
            {"a sense that is not there", [](V& v) { v.percept().carriers = 1U << 20; }},
            {"a percept's field", [](V& v) { v.percept().parameters.clear(); }},
            {"a percept's field", [](V& v) { v.percept().result = {gr::Type::Base::Goal}; }},
            {"a percept's field", [](V& v) { v.percept().name = v.it.symbols.intern("mood"); }},
            {"text that is not there",
             [](V& v) { v.percept().name = v.it.symbols.intern("seen.q"); }},
            {"as its innate word", [](V& v) { v.innate(Innate::Age).innate = Innate::Gap; }},
            {"as its innate word", [](V& v) { v.innate(Innate::Age).innate = Innate{200}; }},
            {"as its innate word", [](V& v) { v.innate(Innate::Age).capacity = 1; }},
            {"as its innate word", [](V& v) { v.innate(Innate::Seen).parameters[0].type.id = 0; }},
            {"as its innate word", [](V& v) { v.innate(Innate::Sensing).parameters.pop_back(); }},
            {"as its innate word", [](V& v) { v.it.actions[0].committed = true; }},
            {"as its innate word", [](V& v) { v.it.actions[0].innate = Innate::Seen; }},
            {"only some of the innate", [](V& v) { v.innate(Innate::Gap).innate = Innate::None; }},
            {"only senses can tell",
             [](V& v) {
                 gr::Rule& rule = v.it.roles[0].rulebook.rules[0];
                 v.innate(Innate::Seen).dispute = v.it.relations[rule.relation].dispute;
                 rule.relation = v.it.innate(Innate::Seen);
             }},
        },
        "use std.senses\nsense vision rendered 8 by 4\nfact met(what: Thing)\n"
        "role R:\n    rule met(?x) if seen(?x)\n");
}

TEST(Validator, RefusesBadDeclarations) {
    using V = Victim;
    expect_refused({
        {"lacks the kind Entity", [](V& v) { v.it.kinds.clear(); }},
        {"are not empty", [](V& v) { v.it.bodies[gr::kVacant].first = 1; }},
        {"constant 0 is not a value", [](V& v) { v.it.constants[0] = Value::term(0); }},
        {"is not a value", [](V& v) { v.it.constants[0] = Value::entity(1); }},
        {"is not a value", [](V& v) { v.it.constants[0] = std::bit_cast<Value>(-0.0); }},
        {"text that is not there", [](V& v) { v.it.constants[0] = Value::symbol(9999); }},
        {"place that is not there", [](V& v) { v.it.actions[0].place = 9999; }},
        {"a name that is empty", [](V& v) { v.it.goals[0].name = 0; }},
        {"declares a name twice", [](V& v) { v.it.actions[1].name = v.it.actions[0].name; }},
        {"a type that there cannot be", [](V& v) { v.it.relations[0].parameters[0].type.id = 99; }},
        {"too many parameters",
         [](V& v) { v.it.actions[0].parameters.assign(101, {v.it.actions[0].name}); }},
        {"wrong ancestors", [](V& v) { v.it.kinds[1].ancestors.clear(); }},
        {"another kind's role", [](V& v) { v.it.kinds[1].role = 0; }},
        {"read bit", [](V& v) { v.it.variables[0].read_bit = 64; }},
        {"does not agree with its relation", [](V& v) { v.it.variables[2].relation = 0; }},
        {"wrong cells", [](V& v) { v.it.variables[1].bounded = false; }},
        {"wrong number of cells", [](V& v) { --v.it.roles[0].cell_count; }},
        {"never set up", [](V& v) { v.it.roles[1].initialisers.clear(); }},
        {"of that name", [](V& v) { v.it.roles[0].members[0].variable = 1; }},
        {"member of another role",
         [](V& v) { v.it.roles[1].members.push_back(v.it.roles[0].members.back()); }},
        {"variable for a parameter", [](V& v) { v.it.roles[0].parameter_variables[0] = 3; }},
    });
}

TEST(Validator, RefusesBadCode) {
    using V = Victim;
    expect_refused({
        {"a place for each instruction", [](V& v) { v.it.code_places.pop_back(); }},
        {"no code of its own", [](V& v) { v.it.routines[1].entry = v.it.routines[0].entry; }},
        {"runs off its end", [](V& v) { v.it.code.back().op = Op::Now; }},
        {"unknown instruction", [](V& v) { v.op(Op::Move).op = static_cast<Op>(200); }},
        {"more registers", [](V& v) { v.op(Op::NextNumber).result += 50; }},
        {"more registers", [](V& v) { v.op(Op::Collect).count = 50; }},
        {"aggregate of nothing", [](V& v) { v.op(Op::Reduce).count = 0; }},
        {"unknown aggregate", [](V& v) { v.op(Op::Reduce).target = 50; }},
        {"more registers", [](V& v) { v.op(Op::Multiply).a = Operand::in(Space::Register, 50); }},
        {"is not there", [](V& v) { v.op(Op::Multiply).b = Operand::in(Space::Constant, 999); }},
        {"reads a plan's slots", [](V& v) { v.op(Op::Multiply).a = Operand::in(Space::Local, 0); }},
        {"cell that its role lacks",
         [](V& v) { v.op(Op::Multiply).a = Operand::in(Space::Variable, 50); }},
        {"jumps out", [](V& v) { v.op(Op::Jump).target = 0; }},
        {"loop that does no work", [](V& v) { v.op(Op::Jump).target = v.id(v.op(Op::Jump)); }},
        {"misuses a built-in", [](V& v) { v.op(Op::Apply).a.bits = 1; }},
        {"not a function", [](V& v) { v.op(Op::Call).target = 0; }},
        {"both as a function", [](V& v) { v.op(Op::Yield).op = Op::Return; }},
        {"wrong number of values", [](V& v) { v.op(Op::Sense).count = 0; }},
        {"wrong number of values", [](V& v) { v.op(Op::NextFact).count = 0; }},
        {"confuses a fact", [](V& v) { v.op(Op::Sense).op = Op::Fact; }},
        {"clauses that are not there", [](V& v) { v.it.clauses.pop_back(); }},
        {"only a test may ask",
         [](V& v) { v.op(Op::NextSeen).a.bits = static_cast<Id>(gr::Inspection::Started); }},
        {"action that is not there",
         [](V& v) { v.op(Op::NextSeen).b.bits = v.it.actions[0].name; }},
        {"another role's code",
         [](V& v) {
             v.it.roles[1].initialisers[0].routine = v.it.roles[0].initialisers[0].routine;
         }},
        {"condition that is random",
         [](V& v) {
             v.op(Op::Sense) = {Op::Apply, 1, 0, {1}, {}, static_cast<Id>(Builtin::Chance)};
         }},
    });
}

TEST(Validator, RefusesBadSteps) {
    using V = Victim;
    using enum StepKind;
    using Passage = gr::Passage::Kind;
    expect_refused({
        {"of no known kind", [](V& v) { v.step(Wait).kind = static_cast<StepKind>(99); }},
        {"is not there", [](V& v) { v.step(Action).target = 99; }},
        {"another role's goal", [](V& v) { v.step(Goal).target = 1; }},
        {"another role's variable", [](V& v) { v.step(Assign).target = 3; }},
        {"another's conflicts", [](V& v) { v.step(Wait).rivalry = 0; }},
        {"writes a slot outside", [](V& v) { v.step(Let).slot = 99; }},
        {"writes a slot outside", [](V& v) { v.routine(Collect).first_binding = 99; }},
        {"reads a slot outside",
         [](V& v) { v.it.code[v.routine(Say).entry].a = Operand::in(Space::Local, 99); }},
        {"right number of values", [](V& v) { v.step(Let).routine = v.step(Collect).routine; }},
        {"right number of values", [](V& v) { v.step(Believe).routine = v.step(Goal).routine; }},
        {"not in its own sequence", [](V& v) { v.step(Let).next = v.id(v.step(Say)); }},
        {"nothing would stop", [](V& v) { v.step(Again).kind = Wait; }},
        {"nothing to choose from", [](V& v) { v.it.step_lists[v.step(Choose).target].clear(); }},
        {"takes no time",
         [](V& v) { v.it.step_lists[v.step(Together).target][0] = v.id(v.step(Let)); }},
        {"a plan that it is not in", [](V& v) { v.step(Fail).target = kNone; }},
        {"not a plain block", [](V& v) { v.step(Reaction).target = v.id(v.step(Reaction)); }},
        {"not just inside its own", [](V& v) { v.step(Spawn).target = v.id(v.step(Goal)); }},
        {"frame of the wrong size", [](V& v) { v.step(Reaction).frame_size = 0; }},
        {"names the wrong passage", [](V& v) { v.step(Let).passage = kNone; }},
        {"steps that are not there", [](V& v) { v.passage(Passage::Plan).step_count = 999; }},
        {"passage around it", [](V& v) { ++v.passage(Passage::Spawn).frame_size; }},
        {"its goal's frame", [](V& v) { --v.it.goals[0].frame_size; }},
        {"does not agree with its plan", [](V& v) { v.passage(Passage::Cleanup).plan = 0; }},
        {"not its own", [](V& v) { ++v.it.goals[0].plan_count; }},
        {"lacks a plain step", [](V& v) { v.it.goals[0].plain_step = gr::kVacant; }},
        {"each committed action", [](V& v) { v.it.roles[0].action_steps.clear(); }},
        {"not one of its starting steps",
         [](V& v) { v.it.roles[1].first_steps = v.it.roles[0].first_steps; }},
        {"belongs to no role",
         [](V& v) { v.it.roles[0].first_steps.erase(v.it.roles[0].first_steps.begin()); }},
    });
}

// A variable of each type, which is also its cell, and then `rest`.
constexpr uint32_t kTypes = 12;
std::string with_every_type(const std::string& rest) {
    return R"(fact link(from: Number, to: Number)
role Mixer:
    var number = -2.5
    var nothing: Number = unknown
    var instant = 0s
    var span = 3s
    var truth = true
    var word = "a word"
    var made = "more than three times eight bytes, {number}"
    var place = (1, 2, 3)
    var none: List of Number = []
    var words = ["a", "b", "c"]
    var aim = goal mix()
    var who = self
    believe link(1, 2)
    goal mix()
)" + rest;
}

Operand cell(uint32_t index) { return Operand::in(Space::Variable, index); }

/// What it says, or "error" for each fault. Empty if it is refused.
Lines heard_from(const Victim& victim) {
    const greenroom::Program program = greenroom::load_program(fuzz::saved(victim.program.get()));
    if (!program) return {};
    const greenroom::Cast cast = greenroom::make_cast(program.get());
    gr_entity who{};
    if (gr_spawn(cast.get(), gr_find_name(program.get(), "Mixer"), "mo", nullptr, 0, &who) != GR_OK)
        return {"error"};
    gr_step(cast.get(), 2 * GR_SECOND, GR_UNLIMITED);
    Lines lines;
    while (const gr_output* output = gr_next_output(cast.get()))
        lines.emplace_back(output->kind == GR_OUTPUT_LINE ? output->text : "error");
    return lines;
}

TEST(WrongTypes, EveryBuiltInGivesAValueOrAFault) {
    Victim victim(with_every_type("    to mix(): say \"{clamp(number, number, number)}\"\n"));
    gr::Instruction* const code = &victim.it.code[victim.routine(StepKind::Say).entry];
    for (Id builtin = 0; builtin <= static_cast<Id>(Builtin::Importance); ++builtin) {
        uint32_t run = 0;
        for (uint32_t count = 0; count <= 3; ++count) {
            code[3] = {Op::Apply, 0, 0, {count}, {}, builtin};
            for (uint32_t pair = 0; pair < kTypes * kTypes; ++pair) {
                code[0].a = cell(pair % kTypes);
                code[1].a = code[2].a = cell(pair / kTypes);
                const Lines lines = heard_from(victim);
                if (lines.empty() && pair == 0) break;
                EXPECT_EQ(lines.size(), 1U) << builtin << " of " << pair;
                ++run;
            }
        }
        EXPECT_GT(run, 0U) << builtin;
    }
}

TEST(WrongTypes, ASearchGoesOnFromAnyCursorThroughAnything) {
    for (const char* search : {"?x in words", "?x in 1..3", "link(?x, ?)", "pursuing mix"}) {
        Victim victim(with_every_type(std::string("    to mix():\n        if ") + search +
                                      ": let y = 1\n        say \"through\"\n"));
        // What it searches is moved into registers, and then the cursor is.
        gr::Instruction* const code = &victim.it.code[victim.routine(StepKind::Branch).entry];
        for (uint32_t pair = 0; pair < kTypes * kTypes; ++pair) {
            for (gr::Instruction* now = code; now->op == Op::Move; ++now)
                now->a = cell(gr::is_search(now[1].op) ? pair % kTypes : pair / kTypes);
            EXPECT_EQ(heard_from(victim), Lines{"through"}) << search << ", " << pair;
        }
    }
}

TEST(WrongTypes, AVariableWithSenselessSettingsStandsStill) {
    Victim victim(
        with_every_type("    var heat = 5 drifts to 0 halving every 1s\n"
                        "    to mix():\n        wait 1s\n        say \"{heat}\"\n"));
    ASSERT_EQ(heard_from(victim), Lines{"2.5"});
    gr::Instruction& target =
        victim.it
            .code[victim.it.routines[victim.it.roles[0].initialisers.back().routine].entry + 1];
    for (uint32_t type = 1; type < kTypes; ++type) {
        target.a = cell(type);
        EXPECT_THAT(heard_from(victim), testing::ElementsAre(testing::AnyOf("5", "error"))) << type;
    }
}

TEST(WrongTypes, ARegisterThatWasNeverWrittenIsUnknown) {
    Victim victim(
        with_every_type("    to mix():\n        say \"{words}\"\n        say \"{number}\"\n"));
    victim.it
        .code[victim.it.routines[victim.it.steps[victim.step(StepKind::Say).next].routine].entry]
        .a = Operand::in(Space::Register, 0);
    EXPECT_EQ(heard_from(victim), (Lines{"[a, b, c]", "unknown"}));
}

}  // namespace
}  // namespace engine_test
