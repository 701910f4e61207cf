// Success tests, context conditions and reactions' conditions. A node is reviewed only when
// something that its last review read has changed, and reviewing it again changes nothing.
#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {

void Thinker::review(NodeId id) {
    Node& subject = node(id);
    subject.clear(Node::Stale);
    if (!subject.is_live() || subject.phase == Phase::Resting || subject.has(Node::Orphan)) return;
    if (subject.has(Node::Bereft)) return end_step(id, Outcome::Failed, reason(Reason::Gone));
    if (subject.has(Node::Culled)) return end_step(id, Outcome::Failed, reason(Reason::RanAway));
    if (subject.has(Node::Yielding)) {
        const bool restarts = annotations_of(id).on_suspend == OnSuspend::Restart;
        if (chronicler_) chronicler_.yielding();
        return end_step(id, restarts ? Outcome::Restarted : Outcome::Failed,
                        reason(Reason::Interrupted));
    }

    // An event that came while the node was undecided is shown to it again, until it can decide.
    const Note* missed = mind_->find_note(id, Note::Kind::Missed);
    const bool catching_up = missed != nullptr;
    evaluator_.subject.event = missed ? missed->id : delivering_.event;
    evaluator_.subject.event_key = missed ? missed->value : delivering_.key;
    evaluator_.dependencies.reads = 0;
    evaluator_.dependencies.expires = kNever;
    evaluator_.dependencies.sampled = false;
    sensed_.clear();
    watcher_ = id;
    const bool looks_far = subject.has(Node::Sampled) || subject.kind == StepKind::Compete;
    const Finding finding = looks_far ? examine_with_foresight(id) : examine(id);
    watcher_ = kNoNode;
    evaluator_.subject.event = kNone;

    keep_dependencies(id, finding.undecided);
    if (catching_up && !finding.undecided) {
        bool first = true;
        mind_->remove_notes_if(id, [&](const Note& note) {
            return note.kind == Note::Kind::Missed && std::exchange(first, false);
        });
        mind_->mark_stale(id);
    }

    switch (finding.kind) {
        case Finding::Kind::Nothing: break;
        case Finding::Kind::Succeed: cut_short(id); break;
        case Finding::Kind::FailStep: end_step(id, Outcome::Failed, finding.why); break;
        case Finding::Kind::FailPlan: fail_body(id, finding.why); break;
        case Finding::Kind::React: react(id); break;
        case Finding::Kind::Decide: decide(id); break;
        case Finding::Kind::Steer:
            steer(program_.variables[step_of(id).target], evaluator_.results()[0],
                  evaluator_.results()[1]);
            break;
    }
}

// Following a run costs more than the run, so that is done only when time alone has woken the mind.
Thinker::Finding Thinker::examine_with_foresight(NodeId id) {
    Foresight& sight = evaluator_.foresight;
    sight.open(mind_->now, setting_.beat);
    sight.follows =
        node(id).has(Node::Sampled) && mind_->agenda && mind_->agenda->alarm <= mind_->now;
    const Finding finding = examine(id);
    Time& expires = evaluator_.dependencies.expires;
    expires = std::min(expires, sight.close(mind_->now, setting_.beat));
    return finding;
}

Thinker::Finding Thinker::examine(NodeId id) {
    const Node& subject = node(id);
    Finding finding;
    const auto judge = [&](Id routine, Slot frame, Verdict decisive, Finding::Kind then,
                           Finding::Kind on_fault) {
        const Verdict verdict = evaluate(routine, frame);
        ++evaluations_;
        if (verdict == decisive && chronicler_) {
            chronicler_.judged(id, then == Finding::Kind::FailPlan ? subject.plan : kNone,
                               verdict == Verdict::No
                                   ? object_to(routine, frame, id, &mind_->random)
                                   : Objection{});
        }
        finding.undecided |= verdict == Verdict::Pending;
        if (verdict == decisive) finding = {then, reason(Reason::NoLongerHolds)};
        if (verdict == Verdict::Fault) finding = {on_fault, report_fault()};
        return finding.kind != Finding::Kind::Nothing;
    };
    using enum Finding::Kind;

    if (subject.kind == StepKind::Reaction) {
        if (subject.has(Node::Asserting)) [[unlikely]]
            return examine_assertion(id);
        // Or all that an avatar had seen would be acted on at once, long afterwards.
        if (subject.has(Node::Spent) || (subject.has(Node::Frozen) && mind_->is_set_aside(id)))
            return finding;
        const Verdict verdict = evaluate_all(step_of(id).routine, subject.frame);
        if (verdict == Verdict::Fault && evaluator_.ran_away()) return {FailStep, report_fault()};
        // Any other fault counts as no match, and is reported once until the condition recovers.
        if (verdict == Verdict::Fault) {
            evaluator_.matches().clear();
            if (!subject.has(Node::Faulty)) report_fault();
        }
        if (verdict == Verdict::Pending) return {.undecided = true};
        verdict == Verdict::Fault ? node(id).set(Node::Faulty) : node(id).clear(Node::Faulty);
        ++evaluations_;
        if (chronicler_ && verdict == Verdict::No && delivering_.event != kNone) {
            chronicler_.declined(id,
                                 object_to(step_of(id).routine, subject.frame, id, &mind_->random));
            evaluator_.matches().clear();
        }
        return {React};
    }

    const Annotations& annotations = annotations_of(id);
    if (annotations.until != kNone &&
        judge(annotations.until, subject.frame, Verdict::Yes, Succeed, FailStep)) {
        if (finding.kind == Succeed) bind(subject.frame, annotations.until, evaluator_.results());
        return finding;
    }
    if (annotations.context != kNone &&
        judge(annotations.context, subject.frame, Verdict::No, FailStep, FailStep)) {
        return finding;
    }
    if (subject.kind == StepKind::Goal && subject.has(Node::Begun)) {
        const Id achieved = program_.goals[step_of(id).target].achieved;
        if (achieved != kNone &&
            judge(achieved, subject.own_frame, Verdict::Yes, Succeed, FailStep))
            return finding;
    }
    if (subject.kind > StepKind::Together && subject.phase == Phase::Running) {
        if (subject.kind == StepKind::Drift) return examine_drift(id);
        const Verdict verdict = weigh_contest(id);
        if (verdict == Verdict::Fault) return {FailStep, report_fault()};
        return {verdict == Verdict::Yes ? Decide : Nothing,
                {},
                finding.undecided || verdict == Verdict::Pending};
    }
    if (subject.plan != kNone && subject.phase == Phase::Running) {
        if (const Id context = program_.plans[subject.plan].context; context != kNone) {
            judge(context, subject.body_frame(), Verdict::No, FailPlan, FailPlan);
        }
    }
    return finding;
}

void Thinker::keep_dependencies(NodeId id, bool undecided) {
    Node& subject = node(id);
    subject.reads = evaluator_.dependencies.reads & ~reads_of(read_bit::kNothing);
    if (undecided) {
        subject.reads |= events_mentioned(id);
        subject.set(Node::Undecided);
        if (delivering_.event != kNone &&
            std::ranges::find(missed_delivery_, id) == missed_delivery_.end()) {
            missed_delivery_.push(id);
        }
    } else if (subject.has(Node::Undecided)) {
        subject.clear(Node::Undecided);
        const bool is_choosing = subject.phase == Phase::Entering &&
                                 subject.kind == StepKind::Goal &&
                                 program_.goals[step_of(id).target].achieved != kNone;
        if (subject.phase == Phase::Fresh || is_choosing) mind_->wake(id, Turn::Last);
    }
    mind_->watched |= subject.reads;
    evaluator_.dependencies.sampled ? subject.set(Node::Sampled) : subject.clear(Node::Sampled);

    if (subject.has(Node::HasNotes) || !sensed_.empty()) {
        hold_sensed(id, Note::Kind::WatchSensor);
        mind_->remove_notes_if(id, [&](Note& note) {
            if (note.kind == Note::Kind::WatchSensor) {
                return std::ranges::find(sensed_, note.id) == sensed_.end();
            }
            // A held condition that was not found true has had its break.
            return note.kind == Note::Kind::Clock && !std::exchange(note.confirmed, false) &&
                   !undecided;
        });
    }
    if (subject.has(Node::HasTimers) || evaluator_.dependencies.expires != kNever) {
        mind_->set_timer(id, Timer::Kind::Recheck, evaluator_.dependencies.expires);
    }
}

Reads Thinker::events_mentioned(NodeId id) {
    const auto events = [&](Id routine) {
        return routine == kNone ? 0 : program_.routines[routine].events;
    };
    if (node(id).kind == StepKind::Reaction) return events(step_of(id).routine);
    const Id plan = node(id).plan;
    return events(annotations_of(id).until) | events(annotations_of(id).context) |
           events(plan == kNone ? kNone : program_.plans[plan].context);
}

// An event is true for one round of reviews, and then its readers look again.
void Thinker::finish_delivery() {
    const Reads event = reads_of(read_bit::relation(delivering_.event));
    for (const NodeId id : missed_delivery_) {
        if (!node(id).has(Node::Undecided) || (events_mentioned(id) & event) == 0) continue;
        if (mind_->agenda->notes.size() >= limits::kQueued) {
            complaint() << "events are piling up behind a sensor that the game has not answered";
            report(step_of(id).place);
            continue;
        }
        mind_->add_note({id, Note::Kind::Missed, delivering_.event, delivering_.key});
        mind_->add_note({id, Note::Kind::Missed});
    }
    missed_delivery_.clear();
    delivering_ = {};
    if (chronicler_) chronicler_.delivering(kNone, {}, false);
    mind_->touch(event);
}

Time Thinker::held_since(Id site, Value key) {
    if (watcher_ == kNoNode) return mind_->now;
    Note* clock = mind_->need_agenda().notes.find([&](const Note& note) {
        return note.node == watcher_ && note.kind == Note::Kind::Clock && note.id == site &&
               note.value == key;
    });
    if (peeking_) return clock ? clock->number : mind_->now;
    if (!clock) {
        mind_->add_note({watcher_, Note::Kind::Clock, site, key, mind_->now});
        clock = &mind_->agenda->notes.back();
    }
    clock->confirmed = true;
    return clock->number;
}

}  // namespace gr
