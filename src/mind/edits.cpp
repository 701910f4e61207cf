// Getting a mind going again after its scripts have changed under it.
#include "mind/thinker.h"

namespace gr {

void Thinker::recover_from_edit() {
    // Outer ones go first and take along what is beneath them, as in any other ending.
    constexpr uint32_t kFlags = Node::Outdated | Node::PlanOutdated;
    const auto outermost = [&] {
        NodeId best = kNoNode;
        for (uint32_t id = 0; id < mind_->nodes.size(); ++id) {
            const Node& candidate = mind_->nodes[id];
            if (candidate.has(kFlags) && (best == kNoNode || candidate.depth < node(best).depth))
                best = static_cast<NodeId>(id);
        }
        return best;
    };
    const bool any_outdated = outermost() != kNoNode;
    for (NodeId id = outermost(); id != kNoNode; id = outermost()) {
        const bool goes = node(id).has(Node::Outdated);
        node(id).clear(kFlags);
        excuse_assertions_within(id);
        goes ? end_step(id, Outcome::Dropped) : fail_body(id, {});
    }

    for (const Role::Initialiser& each : program_.roles[mind_->role].initialisers) {
        if (program_.variables[each.variable].drift == Drift::Steered) let_go_of(each.variable);
    }

    // Any function, bit of a read mask, or conflict may now be different.
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto id = static_cast<NodeId>(index);
        if (node(id).has(Node::Holding) && step_of(id).rivalry == kNone)
            node(id).clear(Node::Holding);
        if (!node(id).is_live()) continue;
        mind_->mark_stale(id);
        if (node(id).has(Node::Starved)) mind_->wake(id, Turn::Last);
        if (step_of(id).rivalry != kNone) compete_again(id);
    }
    if (!mind_->agenda) return;
    for (const NodeId id : mind_->agenda->waiting) {
        // Trying again for no reason could break a deadlock the other way.
        if (node(id).has(Node::InQueue) || (!any_outdated && is_contested(id))) continue;
        const NodeId rival = node(id).has(Node::Displaced) ? blocker_of(id) : obstacle_to(id);
        if (rival == kNoNode) mind_->enqueue(id, Turn::Last);
    }
}

bool Thinker::is_contested(NodeId id) {
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto other = static_cast<NodeId>(index);
        if (node(other).has(Node::Holding) && !is_unstoppable(other) && clash(id, other))
            return true;
    }
    return false;
}

void Thinker::compete_again(NodeId id) {
    const Node& subject = node(id);
    const bool has_got_going = subject.phase == Phase::Running || subject.phase == Phase::Queued ||
                               subject.phase == Phase::Acting || subject.has(Node::Holding);
    if (is_unstoppable(id)) node(id).set(Node::Holding);
    if (!has_got_going || subject.has(Node::Frozen) || is_unstoppable(id)) return;

    if (subject.has(Node::Holding) && !is_contested(id)) return;
    node(id).clear(Node::Holding);
    const NodeId blocker = blocker_of(id);
    blocker == kNoNode ? seize(id) : displace(id, blocker);
}

}  // namespace gr
