// Dropping top-level goals. A policy is one whose plan is a single reaction.
#include <algorithm>

#include "mind/thinker.h"

namespace gr {

bool Thinker::is_spent_policy(NodeId id) {
    const NodeId child = node(id).first_child;
    return child != kNoNode && node(child).has(Node::Spent) && step_of(child).duty == Duty::Awaited;
}

void Thinker::drop_goals(Id goal, std::span<const Value> arguments) {
    if (goal == kNone) {
        const std::span<const Value> call = terms().items(arguments[0]);
        if (call.empty() || !call[0].is_symbol()) return;
        goal = program_.roles[mind_->role].find(call[0].id()).goal;
        // Ending a goal may make terms, and move these.
        scratch_.clear();
        scratch_.append(call.subspan(1));
        arguments = scratch_;
    }
    const auto is_any = [](Value wanted) { return wanted == Value::index(0); };
    const auto matches = [&](Value wanted, Value had) { return is_any(wanted) || wanted == had; };
    evaluator_.work += mind_->node_count / 8U;
    for (NodeId id = mind_->first_root; id != kNoNode;) {
        const NodeId root = std::exchange(id, node(id).next_sibling);
        if (node(root).kind != StepKind::Goal || step_of(root).target != goal ||
            !node(root).is_live())
            continue;
        if (node(root).own_frame == kNoSlot
                ? std::ranges::all_of(arguments, is_any)
                : std::ranges::equal(arguments, arguments_of(root), matches)) {
            drop_root(root);
        }
    }
}

// A policy stops firing at once, but what it has set going is left to finish. So it can drop
// itself.
void Thinker::drop_root(NodeId id) {
    const NodeId reaction = node(id).first_child;
    if (reaction == kNoNode || node(reaction).kind != StepKind::Reaction ||
        step_of(reaction).duty != Duty::Awaited || node(reaction).first_child == kNoNode) {
        return end_step(id, Outcome::Dropped);
    }
    node(reaction).set(Node::Spent);
    mind_->remove_notes(reaction, Note::Kind::Firing);
    mind_->mark_stale(reaction);
    touch_tree();
}

}  // namespace gr
