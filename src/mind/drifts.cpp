// Drifts that are not the same for ever, or for every key.
#include <tuple>

#include "belief/drift.h"
#include "mind/thinker.h"

namespace gr {

Value Thinker::half_life_of(const Variable& variable, Key key) {
    if (variable.half_life == kNone ||
        evaluator_.first(variable.half_life, mind_->cells.data(), key.data()) != Verdict::Yes) {
        return {};
    }
    const Value length = evaluator_.results()[0];
    if (length.is_time() && length.as_time() > 0) return length;
    complaint() << "the half-life of ";
    describer().call(variable.name, key);
    evaluator_.fault() << " must be known, and more than zero";
    evaluator_.fault_place() = variable.place;
    return {};
}

Thinker::Finding Thinker::examine_drift(NodeId id) {
    const Step& step = step_of(id);
    if (steersman_of(step.target) != id) return {};
    const Verdict verdict = evaluate(step.routine, node(id).frame);
    ++evaluations_;
    if (verdict == Verdict::Pending) return {.undecided = true};
    if (verdict == Verdict::Fault) return {Finding::Kind::FailStep, report_fault()};
    const std::span<const Value> settings = evaluator_.results();
    if (settings[0].is_number() && size_of(settings[1]) >= 0) return {Finding::Kind::Steer};
    complaint() << "'" << program_.symbols[program_.variables[step.target].name]
                << (size_of(settings[1]) < 0 ? "' drifts at a negative rate"
                                             : "' drifts to, or by, what is unknown");
    return {Finding::Kind::FailStep, report(step.place)};
}

// The most critical, then the innermost, then the last written.
NodeId Thinker::steersman_of(Id variable) {
    const auto rank = [this](NodeId id) {
        return std::tuple(node(id).priority, node(id).depth, node(id).step);
    };
    NodeId best = kNoNode;
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto id = static_cast<NodeId>(index);
        if (node(id).kind != StepKind::Drift || node(id).phase != Phase::Running ||
            node(id).has(Node::Frozen) || step_of(id).target != variable)
            continue;
        if (best == kNoNode || rank(id) > rank(best)) best = id;
    }
    return best;
}

void Thinker::steer(const Variable& variable, Value target, Value rate) {
    Value* cells = mind_->cells.data();
    Value* settings = cells + variable.drift_cell();
    target = within_bounds(variable, cells, target);
    if (settings[1] == target && settings[2] == rate) return;
    cells[variable.cell] =
        value_at(mind_->now, variable, cells, written_value(variable, cells, nullptr, {}));
    std::ranges::copy(std::array{Value::time(mind_->now), target, rate}, settings);
    touch(reads_of(variable.read_bit));
}

// Whichever step is next in line takes over when it is reviewed.
void Thinker::let_go_of(Id variable) {
    if (const NodeId next = steersman_of(variable); next != kNoNode) return mind_->mark_stale(next);
    const Value* usual = mind_->cells.data() + program_.variables[variable].usual_drift_cell();
    steer(program_.variables[variable], usual[0], usual[1]);
}

}  // namespace gr
