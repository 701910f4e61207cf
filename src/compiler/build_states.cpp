// `states` and `go to`, and the steps by which a state, or any block, changes a drift.
#include "compiler/plan_builder.h"

namespace gr::compiler {
namespace {

using Kind = syntax::Statement::Kind;

// Its `on`s and drifts hold throughout, wherever they are written. With any of those to live for,
// it stays when its steps are done.
syntax::Block steps_of_state(const syntax::Statement& state) {
    syntax::Block block = state.body;
    std::stable_partition(block.begin(), block.end(), [](const syntax::Statement& each) {
        return each.is_of_state || each.kind == Kind::Drift;
    });
    const auto keeps_it = [](const syntax::Statement& each) {
        return runs_beside(each) && each.kind != Kind::Always && each.kind != Kind::Eventually;
    };
    if (std::ranges::any_of(block, keeps_it)) block.push_back({Kind::Wait, state.span});
    return block;
}

size_t position_of(const syntax::Block& states, std::string_view name) {
    const auto is_it = [name](const syntax::Statement& state) { return state.name.text == name; };
    return std::ranges::find_if(states, is_it) - states.begin();
}

}  // namespace

Id PlanBuilder::states(const Statement& statement) {
    machines_.push_back({&statement, passage_});
    std::vector<Id> blocks;
    for (const Statement& state : statement.body) {
        if (const size_t first = position_of(statement.body, state.name.text);
            state.name && first < blocks.size())
            compilation_.report_duplicate(state.name, statement.body[first].span);
        machines_.back().present = blocks.size();
        blocks.push_back(as_block(steps_of_state(state), state.span));
        program_.bodies[step(blocks.back()).target].state = compilation_.symbol(state.name.text);
    }
    const std::vector<Machine::Move> moves = std::move(machines_.back().moves);
    machines_.pop_back();
    const Id machine = block_step({blocks.empty() ? kNone : blocks[0]}, statement.span);

    std::vector<std::vector<size_t>> ways_out(blocks.size());
    for (const Machine::Move& move : moves) {
        program_.step_lists[move.way] = {machine, blocks[move.to]};
        ways_out[move.from].push_back(move.to);
    }
    std::vector<bool> is_reached(blocks.size());
    for (std::vector<size_t> left(blocks.empty() ? 0 : 1); !left.empty();) {
        const size_t state = left.back();
        left.pop_back();
        if (is_reached[state]) continue;
        is_reached[state] = true;
        left.insert(left.end(), ways_out[state].begin(), ways_out[state].end());
    }
    for (size_t i = 0; i < blocks.size() && !compilation_.diagnostics.has_errors(); ++i) {
        const syntax::Name name = statement.body[i].name;
        if (is_reached[i]) continue;
        checker_.error(Code::NoEffect, name.span,
                       fmt::format("the state '{}' can never be reached", name.text),
                       fmt::format("it starts in '{}', and no 'go to' leads from there to here",
                                   statement.body[0].name.text));
    }
    return machine;
}

Id PlanBuilder::go_to(const Statement& statement) {
    const syntax::Name name = statement.name;
    const auto way = static_cast<Id>(program_.step_lists.size());
    program_.step_lists.emplace_back();
    const Id id = new_step({.kind = StepKind::GoTo, .target = way}, statement.span);
    std::vector<std::string_view> known;
    for (size_t depth = machines_.size(); depth-- > 0;) {
        Machine& machine = machines_[depth];
        const syntax::Block& states = machine.written->body;
        for (const Statement& state : states) known.push_back(state.name.text);
        const size_t to = position_of(states, name.text);
        if (to == states.size()) continue;
        if (machine.passage != passage_) {
            checker_.error(Code::Misplaced, statement.span,
                           "a 'finally' cannot go to another state", "it runs on the way to one");
        }
        compilation_.note(name, states[to].name);
        machine.moves.push_back({machine.present, to, way});
        return id;
    }
    if (machines_.empty()) {
        checker_.error(Code::Misplaced, statement.span, "'go to' belongs inside a state",
                       "from another plan, 'raise' an event that a state has an 'on' for");
    } else if (!compilation_.diagnostics.is_excused(name.text)) {
        checker_.error(
            Code::UnknownName, name.span, fmt::format("no state here is called '{}'", name.text),
            suggest(name.text, known,
                    "it can go to a state beside this one, or beside one that this is in"));
    }
    return id;
}

Id PlanBuilder::drift(const Statement& statement) {
    const syntax::Name name = statement.target.name;
    allow(statement.annotations, {}, "a drift");
    const Found found = checker_.find(name, {Found::Kind::Variable}, "a variable");
    const std::vector<Typed> settings = checker_.drift(statement.drift[0]);
    for (const Typed& each : settings)
        checker_.forbid(each, effect::kRandom, "in a drift that is a step");
    if (found.kind == Found::Kind::Variable &&
        program_.variables[found.id].drift != Drift::Steered) {
        const Variable& variable = program_.variables[found.id];
        checker_.error(Code::Misplaced, name.span,
                       variable.is_parameter ? "a parameter of the role cannot drift"
                       : variable.arity() > 0
                           ? "a step cannot change the drift of a variable that has a key"
                       : variable.result != kNumber ? "only a Number can drift"
                                                    : "only a role's own plans can change a drift");
    }
    return new_step({.kind = StepKind::Drift,
                     .duty = Duty::Background,
                     .target = found.id,
                     .routine = values(settings)},
                    statement.span);
}

}  // namespace gr::compiler
