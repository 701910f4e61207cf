// Channels and declared conflicts: who gives way, and how they pick up again.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

bool Thinker::clash(NodeId a, NodeId b) {
    const Id first = step_of(a).rivalry;
    const Id second = step_of(b).rivalry;
    if (first == kNone || second == kNone) return false;
    const Rivalry& mine = program_.rivalries[first];
    const Rivalry& theirs = program_.rivalries[second];
    if ((mine.channels & theirs.channels) == 0 &&
        !std::ranges::binary_search(mine.rivals, theirs.name)) {
        return false;
    }
    // A goal is never in the way of its own steps.
    return !mind_->is_within(a, b) && !mind_->is_within(b, a);
}

// Whether the holder is itself waiting for a goal that the challenger is part of. If neither gave
// way, both would wait for ever.
bool Thinker::is_stuck_behind(NodeId holder, NodeId challenger) {
    if (!mind_->agenda) return false;
    for (const NodeId waiter : mind_->agenda->waiting) {
        if (!node(waiter).has(Node::Displaced) || !mind_->is_within(waiter, holder)) continue;
        for (NodeId above = node(challenger).parent; above != kNoNode; above = node(above).parent) {
            if (node(above).has(Node::Holding) && clash(waiter, above)) return true;
        }
    }
    return false;
}

NodeId Thinker::blocker_of(NodeId id) {
    if (step_of(id).is_main_line) return interrupter_of(id);
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto other = static_cast<NodeId>(index);
        const Node& holder = node(other);
        if (!holder.has(Node::Holding) || !clash(id, other)) continue;
        if (is_unstoppable(other)) {
            // An action can queue behind it, but a goal may not so much as begin.
            if (node(id).kind == StepKind::Goal) return other;
            if (holder.has(Node::Frozen | Node::Orphan)) continue;
        }
        if (holder.priority >= node(id).priority && !is_stuck_behind(other, id)) return other;
    }
    return kNoNode;
}

NodeId Thinker::obstacle_to(NodeId id) {
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto other = static_cast<NodeId>(index);
        if (is_unstoppable(other) && clash(id, other)) return other;
    }
    return kNoNode;
}

bool Thinker::must_wait(NodeId id) {
    if (node(id).has(Node::Holding)) return false;
    const NodeId blocker = blocker_of(id);
    if (blocker == kNoNode) return false;

    node(id).set(Node::Runnable | Node::Frozen | Node::Displaced);
    mind_->need_agenda().waiting.push(id);
    mind_->pause_duration(id, true);
    if (node(id).has(Node::Outranked)) node(id).set(Node::Interrupted);
    node(id).clear(Node::Outranked);
    trace_waiting(id, blocker);
    touch_tree();
    return true;
}

void Thinker::trace_waiting(NodeId id, NodeId blocker) {
    if (!setting_.trace || node(id).kind > StepKind::Action) return;
    const Value name = blocker == kNoNode ? make_text(program_, terms(), "the player")
                       : node(blocker).kind == StepKind::Compete ? leader_name(blocker)
                       : node(blocker).kind > StepKind::Action
                           ? reason(Reason::Contingency)
                           : Value::symbol(signature_of(step_of(blocker)).name);
    if (node(id).kind == StepKind::Goal) return trace(id, GR_GOAL_SUSPENDED, name);
    // An action's arguments are not worked out until it can be sent.
    Output& output =
        emit(GR_ACTION_WAITING, signature_of(step_of(id)).name, step_of(id).place, {}, name);
    output.priority = node(id).priority;
    output.depth = goals_around(id);
}

void Thinker::seize(NodeId id) {
    if (step_of(id).rivalry == kNone || node(id).has(Node::Holding)) return;
    // Outer goals go first, and take what is beneath them along.
    for (;;) {
        NodeId loser = kNoNode;
        for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
            const auto other = static_cast<NodeId>(index);
            if (!node(other).has(Node::Holding) || is_unstoppable(other) || !clash(id, other))
                continue;
            if (loser == kNoNode || node(other).depth < node(loser).depth) loser = other;
        }
        if (loser == kNoNode) break;
        displace(loser, id);
    }
    node(id).set(Node::Holding);
}

void Thinker::displace(NodeId id, NodeId winner) {
    // What is left of it is clean-up, whose actions compete for themselves.
    if (node(id).phase == Phase::Ending) return release(id);
    if (chronicler_) chronicler_.won(winner);
    freeze(id, winner);
    node(id).set(Node::Displaced | Node::Interrupted);
    mind_->need_agenda().waiting.push(id);
    touch_tree();
    if (node(id).kind == StepKind::Action) trace_waiting(id, winner);
    yield_nearest(id);
}

// A committed action goes on, but what was to follow it has been interrupted all the same.
void Thinker::outrank(NodeId committed) {
    if (node(committed).has(Node::Frozen | Node::Orphan)) return;
    node(committed).set(Node::Outranked);
    yield_nearest(awaiting(committed));
}

// The steps that await one that is held up are held up too, and the nearest that minds may say so.
void Thinker::yield_nearest(NodeId id) {
    for (NodeId above = id; above != kNoNode; above = awaiting(above)) {
        if (annotations_of(above).on_suspend == OnSuspend::Resume) continue;
        if (node(above).is_live()) yield(above);
        break;
    }
}

// The parent, unless it is not waiting for this step.
NodeId Thinker::awaiting(NodeId id) {
    const NodeId parent = node(id).parent;
    if (parent == kNoNode || node(parent).kind == StepKind::Reaction) return kNoNode;
    return step_of(id).duty == Duty::Awaited ? parent : kNoNode;
}

// Ending it at once would pull the tree apart under the search for losers.
void Thinker::yield(NodeId id) {
    node(id).set(Node::Yielding);
    mind_->mark_stale(id);
}

void Thinker::freeze(NodeId id, NodeId winner) {
    const NodeId handler = resume_handler_of(id);
    const bool was_going =
        !node(handler == kNoNode ? id : handler).has(Node::Frozen) && node(id).has(Node::Begun);
    const bool unstoppable = is_unstoppable(id);
    if (node(id).kind == StepKind::Action && node(id).has(Node::Begun) && node(id).is_live() &&
        !unstoppable) {
        stop_action(id);
        node(id).set(Node::Runnable);
    }
    stop_waiting(id);
    mind_->dequeue(id);
    mind_->pause_duration(id, true);
    node(id).set(Node::Frozen);
    node(id).clear(Node::Interrupted);
    if (node(id).kind == StepKind::Drift) let_go_of(step_of(id).target);
    if (node(id).kind == StepKind::Compete) mind_->mark_stale(id);
    if (node(id).has(Node::Holding)) {
        release(id);
        // A committed action keeps its channels, though others may now queue behind it.
        if (unstoppable) node(id).set(Node::Holding);
    }

    if (was_going && node(id).is_live()) {
        if (node(id).kind == StepKind::Goal) trace_waiting(id, winner);
        if (annotations_of(id).on_suspend != OnSuspend::Resume && !unstoppable) yield(id);
    }
    for (NodeId child = node(id).first_child; child != kNoNode; child = node(child).next_sibling) {
        if (step_of(child).duty != Duty::Finally) freeze(child, winner);
    }
}

void Thinker::retry(NodeId id) {
    if (blocker_of(id) != kNoNode) return;
    stop_waiting(id);
    // One that has not got going takes hold in its own time, once it knows it can proceed.
    if (node(id).phase != Phase::Entering || node(id).has(Node::Interrupted)) seize(id);
    resume(id);
}

NodeId Thinker::resume_handler_of(NodeId id) {
    NodeId child = node(id).first_child;
    while (child != kNoNode && step_of(child).duty != Duty::OnResume)
        child = node(child).next_sibling;
    return child;
}

// The node stays frozen while its `on resume` runs, as a child that is not.
void Thinker::resume(NodeId id) {
    if (node(id).kind == StepKind::Goal && node(id).has(Node::Begun) && node(id).is_live()) {
        trace(id, GR_GOAL_RESUMED);
    }
    if (const NodeId running = resume_handler_of(id); running != kNoNode) return thaw(running);

    const auto handler_of = [&](NodeId candidate) {
        const Body* body = node(candidate).phase == Phase::Running ? body_of(candidate) : nullptr;
        return body ? body->on_resume : kNone;
    };
    NodeId owner = id;
    while (handler_of(owner) == kNone && node(id).has(Node::Interrupted) &&
           awaiting(owner) != kNoNode) {
        owner = awaiting(owner);
    }
    node(id).clear(Node::Interrupted);
    const Id handler = handler_of(owner);
    const Slot frame = node(owner).body_frame();
    // Two steps of one plan may resume together, and the handler itself may be interrupted.
    const auto is_that_handler = [&](const Node& other) {
        return other.step == handler && other.frame == frame;
    };
    if (handler == kNone || node(id).depth >= limits::kTreeDepth ||
        std::ranges::any_of(mind_->nodes, is_that_handler)) {
        return thaw(id);
    }
    mind_->wake(add_step(id, handler, frame, {node(id).priority, 0}), Turn::First);
}

void Thinker::thaw(NodeId id) {
    node(id).clear(Node::Frozen);
    mind_->pause_duration(id, false);
    if (node(id).has(Node::Runnable)) mind_->wake(id, Turn::First);
    if (node(id).kind == StepKind::Compete || node(id).kind == StepKind::Drift)
        mind_->mark_stale(id);
    touch_tree();
    thaw_children(id);
}

void Thinker::thaw_children(NodeId parent) {
    for (NodeId child = mind_->first_child(parent); child != kNoNode;
         child = node(child).next_sibling) {
        if (node(child).has(Node::Frozen) && !node(child).has(Node::Displaced | Node::Benched))
            thaw_child(child);
    }
}

void Thinker::thaw_child(NodeId id) {
    const Node& child = node(id);
    const bool has_rivals =
        step_of(id).is_main_line ? interrupter_of(id) != kNoNode : step_of(id).rivalry != kNone;
    if (!has_rivals || !child.has(Node::Begun) || !child.is_live() || child.has(Node::Holding))
        return resume(id);
    node(id).set(Node::Displaced);
    mind_->need_agenda().waiting.push(id);
    mind_->enqueue(id, Turn::Last);
}

void Thinker::thaw_if_free(NodeId id) {
    const Node& subject = node(id);
    if (!subject.has(Node::Frozen) || subject.has(Node::Displaced | Node::Benched)) return;
    if (subject.parent == kNoNode ? !mind_->is_set_aside(id)
                                  : !node(subject.parent).has(Node::Frozen))
        thaw(id);
}

void Thinker::release(NodeId id) {
    node(id).clear(Node::Holding);
    if (!mind_->agenda) return;
    for (const NodeId waiter : mind_->agenda->waiting) {
        if (!node(waiter).has(Node::InQueue) && clash(waiter, id)) {
            mind_->enqueue(waiter, Turn::Last);
        }
    }
}

void Thinker::stop_waiting(NodeId id) {
    if (!node(id).has(Node::Displaced) && node(id).phase != Phase::Queued) return;
    node(id).clear(Node::Displaced);
    mind_->dequeue(id);
    mind_->agenda->waiting.erase_if([id](NodeId waiter) { return waiter == id; });
}

}  // namespace gr
