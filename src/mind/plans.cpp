// Hap's plan arbiter.
#include "mind/thinker.h"

namespace gr {

void Thinker::choose_plan(NodeId id) {
    if (step_of(id).rivalry != kNone && must_wait(id)) return;
    const Goal& goal = program_.goals[step_of(id).target];

    open_attempt(id);
    Id chosen = kNone;
    uint32_t candidates = 0;
    bool pending = false;
    for (Id plan = goal.first_plan; plan < goal.first_plan + goal.plan_count; ++plan) {
        if (chosen != kNone && program_.plans[plan].tier != program_.plans[chosen].tier) break;
        // A pending plan does not stop the search, so that all the sensors come on together.
        const Verdict verdict = plan_applies(id, plan);
        pending |= verdict == Verdict::Pending;
        if (verdict != Verdict::Yes) continue;
        if (++candidates > 1 && evaluator_.subject.random->below(candidates) != 0) continue;
        chosen = plan;
        scratch_.clear();
        if (const uint32_t count = bindings_of(program_.plans[plan]); count > 0) {
            const Array<Value>& matches = evaluator_.matches();
            scratch_.append(
                parts_of(matches[evaluator_.subject.random->below(matches.size())], count));
        }
    }
    close_attempt(id, pending);
    if (pending) return;

    if (chosen != kNone) return adopt_plan(id, chosen);
    if (chronicler_) chronicler_.exhausted();
    const Note* last_failure = mind_->find_note(id, Note::Kind::Reason);
    end_step(id, Outcome::Failed, last_failure ? last_failure->value : reason(Reason::NoPlan));
}

Verdict Thinker::plan_applies(NodeId id, Id plan_id) {
    const Plan& plan = program_.plans[plan_id];
    if (mind_->find_note(id, Note::Kind::FailedPlan, plan_id)) return Verdict::No;
    if (plan.cooldown != kNone && mind_->memo(Memo::PlanReadyAt, plan_id) > mind_->now) {
        if (chronicler_) chronicler_.weighed(plan_id, Happening::Kind::CoolingDown);
        return Verdict::No;
    }
    if (chronicler_) chronicler_.weighed(plan_id, Happening::Kind::True);
    if (plan.applies == kNone) return Verdict::Yes;

    const Random dice = *evaluator_.subject.random;
    const Verdict verdict = bindings_of(plan) > 0 ? evaluate_all(plan.applies, node(id).own_frame)
                                                  : evaluate(plan.applies, node(id).own_frame);
    if (verdict == Verdict::Fault) {
        mind_->add_note({id, Note::Kind::FailedPlan, plan_id});
        mind_->remove_notes(id, Note::Kind::Reason);
        mind_->add_note({id, Note::Kind::Reason, kNone, report_fault()});
        if (chronicler_) chronicler_.weighed(plan_id, Happening::Kind::PlanFailed);
    } else if (chronicler_ && verdict == Verdict::No) {
        chronicler_.weighed(plan_id, Happening::Kind::False,
                            object_to(plan.applies, node(id).own_frame, kNoNode, &dice));
    }
    return verdict;
}

// The precondition's bindings are in `scratch_`.
void Thinker::adopt_plan(NodeId id, Id plan_id) {
    const Goal& goal = program_.goals[step_of(id).target];
    const Plan& plan = program_.plans[plan_id];
    Value* frame = mind_->cells.data() + node(id).own_frame;
    std::fill(frame + goal.arity(), frame + goal.frame_size, Value());
    if (plan.applies != kNone) bind(node(id).own_frame, plan.applies, scratch_);

    node(id).plan = plan_id;
    node(id).cursor = plan.body.first;
    node(id).phase = Phase::Running;
    // Only now are others displaced: a goal with no plan to offer interrupts nobody.
    seize(id);
    trace(id, GR_GOAL_PLANNED);
    touch_tree();
    if (chronicler_) chronicler_.weighed(plan_id, Happening::Kind::Chosen);
    if (plan.context != kNone) {
        mind_->remove_notes_if(id, [](const Note& note) {
            return note.kind == Note::Kind::Clock && note.id >= kFirstPlanClock;
        });
        mind_->mark_stale(id);
    }
    hand_to(id);
}

}  // namespace gr
