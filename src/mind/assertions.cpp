// `always` and `eventually`. Each is a reaction that never fires, and so takes no further node. One
// that seems violated joins the ready queue behind every thread, and is so if it is still there
// when its turn comes.
#include "mind/thinker.h"

namespace gr {

Thinker::Finding Thinker::examine_assertion(NodeId id) {
    if (node(id).has(Node::Spent)) return {};
    if (!node(id).has(Node::Timed)) start_assertion(id);
    const Id routine = step_of(id).routine;
    const Verdict verdict = evaluate(routine, node(id).frame);
    ++evaluations_;
    if (verdict == Verdict::Fault && !node(id).has(Node::Faulty)) report(evaluator_.fault_place());
    verdict == Verdict::Fault ? node(id).set(Node::Faulty) : node(id).clear(Node::Faulty);

    const Id event = evaluator_.subject.event;
    if (annotations_of(id).asserts == Asserts::Eventually) {
        if (verdict == Verdict::Yes) decide_assertion(id);
    } else if (verdict != Verdict::No) {
        node(id).clear(verdict == Verdict::Yes ? Node::Runnable | Node::Lapsed : Node::Runnable);
        mind_->dequeue(id);
    } else if (node(id).has(Node::Lapsed)) {
        return {};
    } else if (event != kNone && !node(id).has(Node::Frozen) &&
               (program_.routines[routine].events & reads_of(read_bit::relation(event))) != 0) {
        // The event will be over before any thread has a turn.
        confirm_violation(id);
    } else {
        mind_->wake(id, Turn::Last);
    }
    return {.undecided = verdict == Verdict::Pending};
}

void Thinker::start_assertion(NodeId id) {
    node(id).set(Node::Timed);
    const Id routine = annotations_of(id).duration;
    if (routine == kNone) return;
    if (evaluate(routine, node(id).frame) != Verdict::Yes) return void(report_fault());
    const Value length = evaluator_.results()[0];
    if (!length.is_time()) {
        complaint() << "this assertion's length of time is unknown";
        return void(report(step_of(id).place));
    }
    mind_->set_timer(id, Timer::Kind::Duration, mind_->now + std::max(Time{0}, length.as_time()));
    mind_->pause_duration(id, node(id).has(Node::Frozen));
}

// It stays in the tree, since freeing its node would change the order of others in the pool.
void Thinker::decide_assertion(NodeId id) {
    node(id).set(Node::Spent);
    node(id).clear(Node::Runnable);
    mind_->dequeue(id);
    mind_->set_timer(id, Timer::Kind::Duration, kNever);
    // The review lets go of its sensors.
    mind_->mark_stale(id);
}

void Thinker::confirm_violation(NodeId id) {
    node(id).clear(Node::Runnable);
    mind_->dequeue(id);
    if (annotations_of(id).asserts == Asserts::Eventually) {
        decide_assertion(id);
        report_violation(id, ", but its time is up");
    } else if (annotations_of(id).asserts == Asserts::Always) {
        node(id).set(Node::Lapsed);
        report_violation(id, "");
    }
}

// A block's last step, or the event that ends it, may be just what was awaited.
void Thinker::close_assertion(NodeId id) {
    if (node(id).has(Node::Spent) || annotations_of(id).asserts != Asserts::Eventually) return;
    if (unsettled_) settle();
    const Evaluator::Subject subject = evaluator_.subject;
    evaluator_.subject.event = delivering_.event;
    evaluator_.subject.event_key = delivering_.key;
    const bool holds = object_to(step_of(id).routine, node(id).frame, id).clause == nullptr;
    evaluator_.subject = subject;
    if (!holds) report_violation(id, ", but its block has ended");
}

void Thinker::excuse_assertions_within(NodeId id) {
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const auto each = static_cast<NodeId>(index);
        if (node(each).is_live() && node(each).has(Node::Asserting) && mind_->is_within(each, id))
            node(each).set(Node::Spent);
    }
}

void Thinker::report_violation(NodeId id, std::string_view how) {
    const Id step = node(id).step;
    mind_->set_memo(Memo::Violations, step, mind_->memo(Memo::Violations, step) + 1);
    if (muted_) return;
    const Objection objection = object_to(step_of(id).routine, node(id).frame, id);
    const std::string_view word =
        annotations_of(id).asserts == Asserts::Always ? "always" : "eventually";
    TextBuilder& message = complaint() << "assertion violated: " << word << " "
                                       << program_.name_of_assertion(step) << how;
    if (objection.clause && objection.clause->value != kNone) {
        message << " (" << program_.symbols[objection.clause->subject] << " is ";
        describer().value(objection.value);
        message << ")";
    }
    report(step_of(id).place);
    outbox_.outputs.back().name = Names::spelled(word);
}

}  // namespace gr
