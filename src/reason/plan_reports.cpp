// Putting a plan, or the lack of one, back into formulas.
#include "reason/planner.h"

namespace gr::logic {
namespace {

constexpr uint32_t kMostLacks = 8;
constexpr uint32_t kDeepestLack = 12;
constexpr uint64_t kLongestDiagnosis = 200'000;

}  // namespace

Value Planner::formula_for(Id id) {
    const Task::Condition& condition = task_.conditions[id];
    const auto unless = [&](bool is_denied, Value formula) {
        return is_denied ? formulas_.make(Logic::Unless, {formula}) : formula;
    };
    if (task_.is_comparison(id)) return unless(!condition.is_met, condition.value);
    const Value subject = task_.subjects[condition.subject].term;
    const Value value = condition.value;
    if (!value.is_known() || value == subject)
        return unless(condition.is_met != value.is_known(),
                      formulas_.make(Logic::Known, {subject}));
    if (value.is_boolean()) {
        return unless(!condition.is_met, value.is_true() == condition.is_equality
                                             ? subject
                                             : formulas_.negation(subject));
    }
    return unless(
        !condition.is_met,
        formulas_.make(condition.is_equality ? Logic::Equal : Logic::Unequal, {subject, value}));
}

Value Planner::all_of(const Array<Id>& conditions) {
    const uint32_t opened = formulas_.open(Logic::And);
    for (const Id id : conditions) formulas_.add(formula_for(id));
    desk_.work += conditions.size();
    return formulas_.close(opened);
}

// Going backwards, a condition is assumed from the step that needs it to the one that last changes
// it. A step that rests on an answer is never taken: by then there is a better plan to be made.
Value Planner::plan() {
    Array<Value> steps(desk_.heap);
    Array<Id> assumed(desk_.heap);
    for (uint32_t i = plan_.size(); i-- > 0;) {
        const Id id = space_->moves[plan_[i]].step;
        const Task::Step& step = task_.steps[id];
        assumed.erase_if([&](Id condition) {
            return formulas_.has_op(task_.conditions[condition].value, Logic::Now) ||
                   std::ranges::any_of(task_.changes_of(id), [&](const Task::Change& change) {
                       return task_.mentions(formulas_, condition, change.subject);
                   });
        });
        const Value during = all_of(assumed);
        for (const Id need : task_.needs_of(id)) {
            if (std::ranges::count(assumed, need) == 0) assumed.push(need);
        }
        const Value before = step.is_unsure ? formulas_.make(Logic::Or, {}) : all_of(assumed);
        if (step.deed.is_known()) steps.push(formulas_.list(std::array{step.deed, before, during}));
    }
    std::ranges::reverse(steps);
    // The end of a very long plan is left off, to be found again when the rest is done.
    Value plan = formulas_.list(steps);
    for (; !plan.is_known(); plan = formulas_.list(steps)) steps.truncate(steps.size() / 2);
    return plan;
}

bool Planner::is_out_of_reach(Id id) const {
    const Id mark = space_->mark_of(id);
    if (mark != kNone) return !estimator_->is_within_reach(mark);
    const Task::Condition& condition = task_.conditions[id];
    return !condition.passes(task_.subjects[condition.subject].initial);
}

// The one with the fewest needs that are out of reach, of those that do not go round in a circle.
Id Planner::nearest_step_to(Id condition, const Array<Id>& path) {
    Id nearest = kNone;
    ptrdiff_t fewest = PTRDIFF_MAX;
    for (Id id = 0; id < task_.steps.size(); ++id, ++desk_.work) {
        const std::span<const Id> needs = task_.needs_of(id);
        if (!task_.serves(formulas_, id, condition) ||
            std::ranges::find_first_of(needs, path) != needs.end())
            continue;
        const ptrdiff_t count =
            std::ranges::count_if(needs, [this](Id need) { return is_out_of_reach(need); });
        if (count < std::exchange(fewest, std::min(fewest, count))) nearest = id;
    }
    return nearest;
}

void Planner::find_lacks(Id id, Array<Id>& path, Numbering& lacks) {
    if (lacks.size() >= kMostLacks || desk_.work > phase_limit_) return;
    const Task::Condition condition = task_.conditions[id];
    const Value subject =
        condition.subject == kNone ? Value() : task_.subjects[condition.subject].term;
    const bool is_unknown = subject.is_known() &&
                            !task_.subjects[condition.subject].initial.is_known() &&
                            !condition.value.is_boolean() && condition.progress != Task::kNearest;
    path.push(id);
    const bool looks_further = !task_.is_comparison(id) && path.size() < kDeepestLack &&
                               condition.progress != Task::kNearest &&
                               !(is_unknown && condition.value == subject);
    const Id step = looks_further ? nearest_step_to(id, path) : kNone;
    const uint32_t before = lacks.size();
    for (const Id need : step == kNone ? std::span<const Id>() : task_.needs_of(step)) {
        if (is_out_of_reach(need)) find_lacks(need, path, lacks);
    }
    path.pop();
    if (lacks.size() > before || (step != kNone && before > 0)) return;
    if (is_unknown) return void(lacks.number(formulas_.make(Logic::Known, {subject})));
    if (condition.obstacle.is_known() || id != Task::kGoal)
        lacks.number(condition.obstacle.is_known() ? condition.obstacle : formula_for(id));
}

Value Planner::lacks() {
    Numbering lacks(desk_.heap);
    Array<Id> path(desk_.heap);
    phase_limit_ = desk_.work + kLongestDiagnosis;
    const bool is_hopeless =
        estimator_->estimate(space_->initial.data(), true) == Estimator::kHopeless;
    if (is_hopeless) find_lacks(Task::kGoal, path, lacks);
    if (lacks.size() == 0) lacks.number(desk_.question);
    // Each part could be had by itself, but not all together or in time. Some other way might do.
    for (Id id = 1; !is_hopeless && id < task_.conditions.size() && lacks.size() < kMostLacks;
         ++id) {
        const Task::Condition& condition = task_.conditions[id];
        if (condition.is_wanted && is_out_of_reach(id)) {
            find_lacks(id, path, lacks);
        } else if (condition.obstacle.is_known()) {
            lacks.number(condition.obstacle);
        }
    }
    const uint32_t opened = formulas_.open_list();
    for (Id id = 0; id < lacks.size(); ++id) formulas_.add(lacks[id]);
    return formulas_.close_list(opened);
}

}  // namespace gr::logic
