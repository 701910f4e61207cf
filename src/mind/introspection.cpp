// What a condition can see of the mind that it belongs to.
#include "mind/thinker.h"

namespace gr {
namespace {

// A spawned goal is pursued from the moment it is spawned, though it has not had a turn yet.
bool is_pursued(const Node& node) {
    return node.kind == StepKind::Goal && node.is_live() && node.phase != Phase::Resting &&
           node.has(Node::Begun | Node::FixedArguments);
}

}  // namespace

const Facts* Thinker::facts() {
    if (draft_has_facts_) return &draft_facts_;
    return real_->knowledge ? &real_->knowledge->facts : nullptr;
}

bool Thinker::inspect(Inspection what, Symbol name, Id& cursor, std::span<Value> arguments) {
    if (what > Inspection::Announced) return witness_->recall(what, name, cursor, arguments);
    if (what == Inspection::Sensing) {
        while (mind_->agenda && cursor < mind_->agenda->sensors.id_limit()) {
            const auto& sensor = mind_->agenda->sensors[cursor++];
            if (!sensor.payload.switched_on || program_.relations[sensor.relation].name != name) {
                continue;
            }
            split_key(&terms(), sensor.key, arguments);
            return true;
        }
        return false;
    }
    while (what == Inspection::InState) {
        if (cursor >= mind_->nodes.size()) return false;
        const auto id = static_cast<NodeId>(cursor++);
        if (node(id).kind != StepKind::Block || node(id).phase != Phase::Running) continue;
        const Symbol state = program_.bodies[step_of(id).target].state;
        arguments[0] = Value::symbol(state);
        if (state != 0) return true;
    }
    if (inspect_nodes(what, name, cursor, arguments)) return true;

    // Forecasts are numbered on from the nodes.
    while (what == Inspection::Announced && mind_->agenda &&
           cursor - mind_->nodes.size() < mind_->agenda->forecasts.size()) {
        const Forecast& forecast = mind_->agenda->forecasts[cursor++ - mind_->nodes.size()];
        if (signature_of(program_.steps[forecast.step]).name != name) continue;
        split_key(&terms(), forecast.key, arguments);
        return true;
    }
    return false;
}

bool Thinker::inspect_nodes(Inspection what, Symbol name, Id& cursor, std::span<Value> arguments) {
    const auto qualifies = [&](NodeId id) {
        const Node& candidate = node(id);
        if (what >= Inspection::Doing)
            return candidate.phase == (what == Inspection::Doing ? Phase::Acting : Phase::Queued);
        if (!is_pursued(candidate)) return false;
        const bool is_policy = program_.goals[step_of(id).target].form == Goal::Form::Policy;
        switch (what) {
            case Inspection::Adopted: return is_policy && !is_spent_policy(id);
            case Inspection::Following: return candidate.phase == Phase::Running;
            default:
                return (name != 0 || !is_policy) &&
                       (what == Inspection::Pursuing || candidate.has(Node::Frozen));
        }
    };
    while (cursor < mind_->nodes.size()) {
        const auto id = static_cast<NodeId>(cursor++);
        if (!qualifies(id)) continue;
        if (name == 0) {
            arguments[0] = goal_value_of(id);
            return true;
        }
        if (signature_of(step_of(id)).name != name) continue;
        std::ranges::copy(arguments_of(id), arguments.begin());
        if (what == Inspection::Following)
            arguments.back() = Value::symbol(program_.plans[node(id).plan].label);
        return true;
    }
    return false;
}

Value Thinker::goal_value_of(NodeId id) {
    parts_.clear();
    parts_.push(Value::symbol(signature_of(step_of(id)).name));
    parts_.append(arguments_of(id));
    return terms().make(TermKind::Goal, parts_);
}

Value Thinker::rank_of(Value goal, Builtin which) {
    const std::span<const Value> wanted = terms().items(goal);
    if (wanted.empty() || !wanted[0].is_symbol()) return {};
    std::optional<Rank> highest;
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto id = static_cast<NodeId>(index);
        if (!is_pursued(node(id)) || signature_of(step_of(id)).name != wanted[0].id() ||
            !std::ranges::equal(arguments_of(id), wanted.subspan(1))) {
            continue;
        }
        const Rank rank = which == Builtin::Priority ? node(id).priority : node(id).importance;
        highest = std::max(rank, highest.value_or(rank));
    }
    return highest ? Value::number(*highest / kRankScale) : Value();
}

Objection Thinker::object_to(Id routine, Slot frame, NodeId watcher, const Random* dice) {
    const Evaluator::Subject subject = evaluator_.subject;
    const Dependencies dependencies = evaluator_.dependencies;
    const uint64_t work = evaluator_.work;
    const NodeId outer_watcher = std::exchange(watcher_, watcher);
    const bool followed = std::exchange(evaluator_.foresight.follows, false);
    peeking_ = true;
    const auto peek = [&](Id part) {
        Random same_dice = dice ? *dice : mind_->random;
        evaluator_.subject.random = &same_dice;
        return evaluate(part, frame);
    };

    Objection objection;
    for (const Clause& clause : program_.clauses_of(routine)) {
        const Verdict verdict =
            dice && clause.so_far == routine ? Verdict::No : peek(clause.so_far);
        if (verdict == Verdict::Yes) continue;
        objection = {&clause, {}, verdict == Verdict::Pending};
        if (clause.value != kNone && peek(clause.value) == Verdict::Yes)
            objection.value = evaluator_.results()[0];
        break;
    }

    peeking_ = false;
    watcher_ = outer_watcher;
    evaluator_.foresight.follows = followed;
    evaluator_.work = work;
    evaluator_.dependencies = dependencies;
    evaluator_.subject = subject;
    return objection;
}

}  // namespace gr
