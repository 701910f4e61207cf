// Sending actions to the body, and hearing how they went. Every one that starts ends exactly once.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

void Thinker::launch(NodeId id) {
    if (must_wait(id) || !work_out_arguments(id)) return;
    const Step& step = step_of(id);
    const Action& action = program_.actions[step.target];
    const std::span<const Value> arguments = arguments_of(id);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].is_known() || action.parameters[i].may_be_unknown) continue;
        complaint() << "'" << program_.symbols[action.parameters[i].name] << "' is unknown in ";
        describer().call(action.name, arguments);
        return end_step(id, Outcome::Failed, report(step.place));
    }

    node(id).cursor = mind_->agenda ? ticket_for(id) : new_ticket();
    if (step.rivalry == kNone) return start_action(id);
    seize(id);
    const NodeId obstacle = obstacle_to(id);
    if (obstacle == kNoNode) return start_action(id);

    // The body is told now, so that it can end the committed action in a way that leads into this.
    outrank(obstacle);
    node(id).phase = Phase::Queued;
    mind_->need_agenda().waiting.push(id);
    emit_about(id, GR_ACTION_ANNOUNCE, {}, node(obstacle).ticket());
}

void Thinker::start_action(NodeId id) {
    if (node(id).phase == Phase::Queued) stop_waiting(id);
    node(id).phase = Phase::Acting;
    node(id).clear(Node::Outranked);
    emit_about(id, GR_ACTION_START);
    touch_tree();
}

// Takes the action back from the body, leaving the node ready to send it again.
void Thinker::stop_action(NodeId id) {
    const Phase phase = node(id).phase;
    if (phase != Phase::Queued && phase != Phase::Acting) return;
    if (phase == Phase::Queued) {
        stop_waiting(id);
        emit_about(id, GR_ACTION_WITHDRAW);
    } else if (is_unstoppable(id)) {
        // It goes on under a node of its own, which keeps its channels until it ends.
        const NodeId heir = add_step(kNoNode, node(id).step, 0, {node(id).priority, 0});
        Node& orphan = node(heir);
        orphan.cursor = node(id).ticket();
        orphan.phase = Phase::Acting;
        orphan.set(Node::Orphan | (node(id).flags & Node::Holding));
        orphan.own_frame = mind_->add_frame(signature_of(step_of(id)).arity(), kNoSlot);
        std::ranges::copy(arguments_of(id), arguments_of(heir).begin());
    } else {
        emit_about(id, GR_ACTION_CANCEL);
        if (mind_->agenda) {
            mind_->agenda->nearly_done.erase_if(
                [&](Ticket ticket) { return ticket == node(id).ticket(); });
        }
    }
    node(id).phase = Phase::Entering;
    mind_->remove_notes(id, Note::Kind::AheadSensor);
    touch_tree();
}

void Thinker::take_report(const Input& input) {
    const NodeId id = find_action(input.id);
    if (id == kNoNode) return;
    if (input.kind == Input::Kind::Started) return trace(id, GR_ACTION_BEGUN);
    if (mind_->agenda) {
        mind_->agenda->nearly_done.erase_if([&](Ticket ticket) { return ticket == input.id; });
    }
    const Step& step = step_of(id);
    if (input.kind == Input::Kind::NearlyDone) {
        // What follows an action with a result cannot be foreseen without it.
        const bool answers = step.slot != kNoSlot && !node(id).has(Node::Orphan);
        if (!answers) mind_->need_agenda().nearly_done.push(input.id);
        return;
    }

    const bool done = input.kind == Input::Kind::Done;
    const Value value = done || input.value.is_known() ? input.value : reason(Reason::Failed);
    trace(id, done ? GR_ACTION_DONE : GR_ACTION_FAILED, value);
    node(id).phase = Phase::Entering;
    if (done && step.slot != kNoSlot && !node(id).has(Node::Orphan)) {
        set_local(node(id).frame, step.slot, value);
    }
    end_step(id, done ? Outcome::Succeeded : Outcome::Failed, done ? Value() : value);
}

NodeId Thinker::find_action(Ticket ticket) {
    const Node* found = mind_->nodes.find([ticket](const Node& other) {
        return other.phase == Phase::Acting && other.ticket() == ticket;
    });
    return found ? static_cast<NodeId>(found - mind_->nodes.data()) : kNoNode;
}

bool Thinker::is_unstoppable(NodeId id) {
    return node(id).phase == Phase::Acting && program_.actions[step_of(id).target].committed;
}

Ticket Thinker::new_ticket() {
    if (++mind_->last_ticket == 0) ++mind_->last_ticket;
    return mind_->last_ticket;
}

}  // namespace gr
