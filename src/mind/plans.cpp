// Hap's plan arbiter.
#include "mind/thinker.h"

namespace gr {

void Thinker::choose_plan(NodeId id) {
    const Goal& goal = program_.goals[step_of(id).target];
    if (node(id).has(Node::Undecided) && goal.achieved != kNone) return;
    if (step_of(id).rivalry != kNone && must_wait(id)) return;
    Value label;
    if (step_of(id).annotations != 0 && annotations_of(id).by != kNone) {
        if (evaluate(annotations_of(id).by, node(id).frame) != Verdict::Yes)
            return end_step(id, Outcome::Failed, report_fault());
        // An unknown label is that of no plan.
        label = evaluator_.results()[0].is_known() ? evaluator_.results()[0] : Value::index(0);
    }

    open_attempt(id);
    Id chosen = kNone;
    double best = 0;
    uint32_t candidates = 0;
    bool pending = false;
    for (Id plan = goal.first_plan; plan < goal.first_plan + goal.plan_count; ++plan) {
        if (chosen != kNone && program_.plans[plan].tier != program_.plans[chosen].tier) break;
        if (label.is_known() && label != Value::symbol(program_.plans[plan].label)) continue;
        // A pending plan does not stop the search, so that all the sensors come on together.
        Verdict verdict = plan_applies(id, plan);
        double utility = 0;
        if (verdict == Verdict::Yes && program_.plans[plan].utility != kNone) [[unlikely]]
            verdict = rate_plan(id, plan, utility);
        pending |= verdict == Verdict::Pending;
        if (verdict != Verdict::Yes || (chosen != kNone && utility < best)) continue;
        if (std::exchange(best, utility) < utility) candidates = 0;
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

    if (chosen != kNone) return adopt_plan(id, chosen, best);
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
        bar_faulty_plan(id, plan_id);
    } else if (chronicler_ && verdict == Verdict::No) {
        chronicler_.weighed(plan_id, Happening::Kind::False,
                            object_to(plan.applies, node(id).own_frame, kNoNode, &dice));
    }
    return verdict;
}

Verdict Thinker::rate_plan(NodeId id, Id plan_id, double& utility) {
    const Plan& plan = program_.plans[plan_id];
    const Slot frame = node(id).own_frame;
    rows_.clear();
    bindings_of(plan) > 0 ? rows_.append(evaluator_.matches()) : void(rows_.push({}));
    uint32_t kept = 0;
    bool pending = false;
    for (const Value match : rows_) {
        lend(frame, plan.applies, match);
        const Verdict verdict = evaluate(plan.utility, frame);
        if (verdict == Verdict::Fault) {
            bar_faulty_plan(id, plan_id);
            return verdict;
        }
        pending |= verdict == Verdict::Pending;
        if (verdict != Verdict::Yes || !evaluator_.results()[0].is_number()) continue;
        const double rating = evaluator_.results()[0].as_number();
        if (kept > 0 && rating < utility) continue;
        if (std::exchange(utility, rating) < rating) kept = 0;
        rows_[kept++] = match;
    }
    if (pending) return Verdict::Pending;
    if (chronicler_) chronicler_.rated(plan_id, kept > 0 ? Value::number(utility) : Value());
    evaluator_.matches().clear();
    evaluator_.matches().append({rows_.data(), kept});
    return kept > 0 ? Verdict::Yes : Verdict::No;
}

void Thinker::bar_faulty_plan(NodeId id, Id plan_id) {
    mind_->add_note({id, Note::Kind::FailedPlan, plan_id});
    mind_->remove_notes(id, Note::Kind::Reason);
    mind_->add_note({id, Note::Kind::Reason, kNone, report_fault()});
    if (chronicler_) chronicler_.weighed(plan_id, Happening::Kind::PlanFailed);
}

// The precondition's bindings are in `scratch_`.
void Thinker::adopt_plan(NodeId id, Id plan_id, double utility) {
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
    if (profile_) [[unlikely]]
        profile_plan(id);
    touch_tree();
    if (chronicler_) chronicler_.chose(plan_id, utility);
    // Its contest has been counting on the best plan, which this may not be.
    if (const NodeId parent = node(id).parent;
        parent != kNoNode && node(parent).kind == StepKind::Compete)
        mind_->mark_stale(parent);
    if (plan.context != kNone) {
        mind_->remove_notes_if(id, [](const Note& note) {
            return note.kind == Note::Kind::Clock && note.id >= kFirstPlanClock;
        });
        mind_->mark_stale(id);
    }
    hand_to(id);
}

}  // namespace gr
