// `when` and `whenever`: firing once for each match that was not there before.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

// The evaluator has just found all the condition's matches.
void Thinker::react(NodeId id) {
    const Array<Value>& matches = evaluator_.matches();
    const Note* note = mind_->find_note(id, Note::Kind::Matched);
    if (!note && matches.empty()) return;
    const Value before = note ? note->value : Value();
    const Value after = terms().make(TermKind::List, matches);
    if (after == before) return;
    if (!after.is_known()) {
        complaint() << "this reaction has too many matches to keep track of";
        report(step_of(id).place);
        return;
    }
    mind_->remove_notes(id, Note::Kind::Matched);
    if (matches.empty()) return;
    mind_->add_note({id, Note::Kind::Matched, kNone, after});

    sorted_.clear();
    if (before.is_known()) {
        for (const Value key : terms().items(before)) sorted_.push(key.bits());
    }
    std::ranges::sort(sorted_);
    // Firing may evaluate other things, so the matches are read back from the list.
    for (size_t i = 0; i < terms().items(after).size(); ++i) {
        const Value key = terms().items(after)[i];
        const size_t position = std::ranges::lower_bound(sorted_, key.bits()) - sorted_.begin();
        if (position < sorted_.size() && sorted_[position] == key.bits()) continue;
        // A condition may find one match in several ways.
        sorted_.push(key.bits());
        std::rotate(sorted_.begin() + position, sorted_.end() - 1, sorted_.end());
        fire(id, key);
    }
}

void Thinker::fire(NodeId id, Value key) {
    if (node(id).has(Node::Spent)) return;
    if (is_cooling_down(node(id).step)) return;
    const NodeId run = node(id).first_child;
    const OnOverlap on_overlap = annotations_of(id).on_overlap;
    if (run != kNoNode && on_overlap == OnOverlap::Drop) return;
    if (on_overlap == OnOverlap::Restart) mind_->remove_notes(id, Note::Kind::Firing);
    if (mind_->agenda->notes.size() >= limits::kQueued) {
        complaint() << "this reaction fires faster than it can run; try 'on overlap drop'";
        report(step_of(id).place);
        return;
    }

    mind_->add_note({id, Note::Kind::Firing, kNone, key});
    if (chronicler_) chronicler_.fired(id, key);
    if (step_of(id).once) {
        node(id).set(Node::Spent);
        mind_->mark_stale(id);
        if (step_of(id).duty == Duty::Awaited) touch_tree();
    }
    if (run == kNoNode) {
        start_next_run(id);
    } else if (on_overlap == OnOverlap::Restart) {
        end_step(run, Outcome::Dropped);
    }
}

void Thinker::start_next_run(NodeId id) {
    Value key;
    bool found = false;
    mind_->remove_notes_if(id, [&](const Note& note) {
        if (found || note.kind != Note::Kind::Firing) return false;
        key = note.value;
        return found = true;
    });
    if (!found) return;

    const Step& step = step_of(id);
    bind(node(id).frame, step.routine, parts_of(key, program_.routines[step.routine].results));
    if (chronicler_) chronicler_.running(id, key);
    const NodeId run = add_step(id, step.target, node(id).frame, {node(id).priority, 0});
    mind_->wake(run, running_ ? Turn::First : Turn::Last);
    if (step.is_contingency) interrupt(id, run);
}

void Thinker::run_ended(NodeId id) {
    if (step_of(id).is_contingency) let_main_line_retry(id);
    if (node(id).has(Node::Spent)) return end_step(id, Outcome::Succeeded);
    const Annotations& annotations = annotations_of(id);
    // A run that was cut short to restart has not earned a rest.
    const bool restarting = annotations.on_overlap == OnOverlap::Restart &&
                            mind_->find_note(id, Note::Kind::Firing) != nullptr;
    if (annotations.cooldown != kNone && !restarting) {
        start_cooldown(Memo::StepReadyAt, node(id).step, annotations.cooldown, node(id).frame);
        mind_->remove_notes(id, Note::Kind::Firing);
    }
    start_next_run(id);
}

}  // namespace gr
