// Sending actions to the body, and hearing how they went. Every one that starts ends exactly once.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

void Thinker::launch(NodeId id) {
    const Step& step = step_of(id);
    if (!step.called.is_plain && program_.actions[step.target].innate != Innate::None &&
        mind_->find_note(id, Note::Kind::Search)) [[unlikely]]
        return perform_innately(id);
    if (step.rivalry != kNone && must_wait(id)) return;
    if (!(step.called.is_plain && gather_arguments(node(id), step)) && !prepare_action(id)) return;
    node(id).cursor = mind_->agenda ? ticket_for(id) : new_ticket();
    if (step.rivalry == kNone || take_channels(id)) start_action(id);
}

bool Thinker::prepare_action(NodeId id) {
    if (!work_out_arguments(id)) return false;
    const Step& step = step_of(id);
    const Action& action = program_.actions[step.target];
    const std::span<const Value> arguments = arguments_of(id);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].is_known() || action.parameters[i].may_be_unknown) continue;
        complaint() << "'" << program_.symbols[action.parameters[i].name] << "' is unknown in ";
        describer().call(action.name, arguments);
        end_step(id, Outcome::Failed, report(step.place));
        return false;
    }
    if (action.innate != Innate::None) {
        perform_innately(id);
    } else if (action.is_described && is_impossible(id)) {
        end_step(id, Outcome::Failed, make_text(program_, terms(), "not possible"));
    } else {
        return true;
    }
    return false;
}

bool Thinker::take_channels(NodeId id) {
    seize(id);
    const NodeId obstacle = obstacle_to(id);
    if (obstacle == kNoNode) return true;

    // The body is told now, so that it can end the committed action in a way that leads into this.
    if (chronicler_) chronicler_.won(id);
    outrank(obstacle);
    node(id).phase = Phase::Queued;
    mind_->need_agenda().waiting.push(id);
    emit_about(id, GR_ACTION_ANNOUNCE, {}, node(obstacle).ticket());
    return false;
}

void Thinker::start_action(NodeId id) {
    Node& action = node(id);
    action.phase = Phase::Acting;
    action.clear(Node::Outranked);
    emit_about(id, GR_ACTION_START);
    if (!step_of(id).called.is_plain || chronicler_) follow_start(id);
    touch_tree();
}

void Thinker::follow_start(NodeId id) {
    if (program_.has_logic) note_beginning(id);
    if (step_of(id).target == program_.speech) {
        Output& line = emit(GR_OUTPUT_LINE, 0, step_of(id).place, {}, arguments_of(id)[0]);
        line.ticket = node(id).ticket();
        line.depth = setting_.trace ? goals_around(id) : uint8_t{0};
        reach(Profile::Step, node(id).step);
    }
    if (chronicler_) chronicler_.began(id);
}

// Takes the action back from the body, leaving the node ready to send it again.
void Thinker::stop_action(NodeId id) {
    if (mind_->thoughts) [[unlikely]]
        drop_thought(id);
    const Phase phase = node(id).phase;
    if (phase != Phase::Queued && phase != Phase::Acting) return;
    if (phase == Phase::Queued) {
        stop_waiting(id);
        emit_about(id, GR_ACTION_WITHDRAW);
    } else if (is_unstoppable(id)) {
        // It goes on under a node of its own, which keeps its channels until it ends.
        if (chronicler_) chronicler_.orphaning(id);
        const NodeId heir = add_step(kNoNode, node(id).step, 0, {node(id).priority, 0});
        Node& orphan = node(heir);
        orphan.cursor = node(id).ticket();
        orphan.phase = Phase::Acting;
        orphan.set(Node::Orphan | (node(id).flags & Node::Holding));
        orphan.own_frame = mind_->add_frame(step_of(id).called.arity, kNoSlot);
        std::ranges::copy(arguments_of(id), arguments_of(heir).begin());
        if (const Note* began = mind_->find_note(id, Note::Kind::Began))
            mind_->add_note({.node = heir, .kind = Note::Kind::Began, .number = began->number});
    } else {
        emit_about(id, GR_ACTION_CANCEL);
        mind_->forget_nearly_done(node(id).ticket());
    }
    node(id).phase = Phase::Entering;
    mind_->remove_notes(id, Note::Kind::AheadSensor);
    mind_->remove_notes(id, Note::Kind::Began);
    touch_tree();
}

void Thinker::take_report(const Input& input) {
    const NodeId id = find_action(input.id);
    if (id == kNoNode) return;
    const Step& step = step_of(id);
    if (input.kind != Input::Kind::Done || step.annotations != 0 || step.slot != kNoSlot ||
        node(id).has(~uint32_t{Node::Begun | Node::Holding})) {
        return take_unusual_report(id, input);
    }
    // As most are, it is only an action: there is nothing to stop, clean up or start again.
    mind_->forget_nearly_done(input.id);
    trace(id, GR_ACTION_DONE, input.value);
    if (chronicler_) chronicler_.ended(id, Outcome::Succeeded, {});
    if (node(id).has(Node::Holding)) release(id);
    touch_tree();
    if (!pass_node_on(id)) leave(id, Outcome::Succeeded, {});
}

void Thinker::take_unusual_report(NodeId id, const Input& input) {
    if (input.kind == Input::Kind::Started) return trace(id, GR_ACTION_BEGUN);
    mind_->forget_nearly_done(input.id);
    const Step& step = step_of(id);
    const bool answers = step.slot != kNoSlot && !node(id).has(Node::Orphan);
    if (input.kind == Input::Kind::NearlyDone) {
        // What follows an action with a result cannot be foreseen without it.
        if (!answers) mind_->need_agenda().nearly_done.push(input.id);
        return;
    }

    const bool done = input.kind == Input::Kind::Done;
    const Value value = done || input.value.is_known() ? input.value : reason(Reason::Failed);
    trace(id, done ? GR_ACTION_DONE : GR_ACTION_FAILED, value);
    node(id).phase = Phase::Entering;
    if (done && answers) set_local(node(id).frame, step.slot, value);
    end_step(id, done ? Outcome::Succeeded : Outcome::Failed, done ? Value() : value);
}

// When one plain action follows another, the first's node becomes the second's, and waits its turn
// just where the plan would have, if anything is ahead of it. That saves waking the plan to make a
// node like the one it lost.
bool Thinker::pass_node_on(NodeId id) {
    Node& action = node(id);
    const Step& ended = step_of(id);
    if (action.parent == kNoNode || ended.duty != Duty::Awaited) return false;
    Node& parent = node(action.parent);
    Id next_id = parent.cursor;
    if (next_id != kNone && program_.steps[next_id].kind == StepKind::Again)
        next_id = program_.steps[next_id].next;
    if (next_id == kNone || parent.has(Node::Outranked)) return false;
    const Step& next = program_.steps[next_id];
    if (next.kind != StepKind::Action || next.duty != Duty::Awaited || next.annotations != 0)
        return false;

    if (ended.called.arity != next.called.arity)
        mind_->remove_frame(std::exchange(action.own_frame, kNoSlot), ended.called.arity);
    parent.cursor = next.next;
    action.step = next_id;
    action.cursor = kNone;
    action.flags = 0;
    action.phase = Phase::Fresh;
    if (mind_->first_ready != kNoNode || input_is_due() || !has_the_floor(id)) {
        mind_->wake(id, Turn::Last);
        return true;
    }
    running_ = true;
    ++evaluator_.work;
    begin(id);
    running_ = false;
    return true;
}

NodeId Thinker::find_action(Ticket ticket) {
    NodeId id = 0;
    for (const Node& each : mind_->nodes) {
        if (each.ticket() == ticket && each.phase == Phase::Acting) return id;
        ++id;
    }
    return kNoNode;
}

bool Thinker::is_unstoppable(NodeId id) {
    return node(id).phase == Phase::Acting && program_.actions[step_of(id).target].committed;
}

Ticket Thinker::new_ticket() {
    if (++mind_->last_ticket == 0) ++mind_->last_ticket;
    return mind_->last_ticket;
}

}  // namespace gr
