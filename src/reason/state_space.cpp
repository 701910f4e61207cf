#include "reason/state_space.h"

#include <cmath>

namespace gr::logic {

StateSpace::StateSpace(Heap& heap, Desk& desk, const Task& task)
    : moves(heap),
      initial(heap),
      desk_(desk),
      formulas_(desk.formulas),
      task_(task),
      marks_(heap),
      conditions_(heap),
      positions_(heap),
      lists_(heap),
      trial_(heap) {
    Array<bool> is_changed(heap);
    is_changed.grow_to(task.subjects.size());
    for (const Task::Change& change : task.changes) is_changed[change.subject] = true;
    marks_.grow_to(task.conditions.size(), kNone);
    for (const bool wants_comparisons : {false, true}) {
        bit_count_ = conditions_.size();
        for (Id id = 0; id < task.conditions.size(); ++id) {
            const Task::Condition& condition = task.conditions[id];
            const bool matters = id == Task::kGoal ||
                                 (condition.is_wanted &&
                                  (condition.subject == kNone || is_changed[condition.subject]));
            if (!matters || task.is_comparison(id) != wants_comparisons) continue;
            marks_[id] = conditions_.size();
            conditions_.push(id);
        }
    }

    initial.grow_to(bit_words());
    for (Id bit = 1; bit < bit_count_; ++bit) {
        const Task::Condition& condition = task.conditions[conditions_[bit]];
        if (condition.passes(task.subjects[condition.subject].initial))
            set_bit(initial.data(), bit);
    }
    for (const Task::Subject& subject : task.subjects) {
        positions_.push(subject.is_quantity ? initial.size() : kNone);
        if (subject.is_quantity) initial.push(subject.initial.bits());
    }
    trial_.grow_to(width());
    for (Id step = 0; step < task.steps.size(); ++step) add_move(step);
    desk.work += (task.conditions.size() + task.needs.size() + lists_.size()) / 4;
}

void StateSpace::add_move(Id step) {
    const auto listing = [this](auto fill) {
        const uint32_t first = lists_.size();
        fill();
        return Run{first, lists_.size() - first};
    };
    const auto bits_set_to = [&](bool truth) {
        for (const Task::Change& change : task_.changes_of(step)) {
            for (Id id = task_.subjects[change.subject].first_condition;
                 id != kNone && !change.is_update; id = task_.conditions[id].next) {
                if (marks_[id] != kNone && task_.conditions[id].passes(change.value) == truth)
                    lists_.push(marks_[id]);
            }
        }
        if (truth && task_.serves(formulas_, step, Task::kGoal)) lists_.push(kReached);
    };
    for (const Id id : task_.needs_of(step)) {
        const Task::Condition& condition = task_.conditions[id];
        if (marks_[id] == kNone && !condition.passes(task_.subjects[condition.subject].initial))
            return;
    }
    Move move{.step = step, .cost = static_cast<float>(task_.steps[step].cost)};
    move.needs = listing([&] {
        for (const Id id : task_.needs_of(step)) {
            if (marks_[id] != kNone) lists_.push(marks_[id]);
        }
    });
    move.adds = listing([&] { bits_set_to(true); });
    move.deletes = listing([&] { bits_set_to(false); });
    move.sways = listing([&] {
        for (Id mark = bit_count_; mark < mark_count(); ++mark, ++desk_.work) {
            if (task_.serves(formulas_, step, conditions_[mark])) lists_.push(mark);
        }
    });
    moves.push(move);
}

bool StateSpace::can_apply(Id move, const Word* state) const {
    return std::ranges::all_of(listed(moves[move].needs),
                               [&](Id mark) { return holds(mark, state); });
}

void StateSpace::apply(Id move, const Word* before, Word* after) const {
    std::copy_n(before, width(), after);
    for (const Id bit : listed(moves[move].deletes)) clear_bit(after, bit);
    for (const Id bit : listed(moves[move].adds)) set_bit(after, bit);
    if (width() == bit_words()) return;
    for (const Task::Change& change : task_.changes_of(moves[move].step)) {
        if (positions_[change.subject] != kNone)
            after[positions_[change.subject]] = evaluate(change.value, before).bits();
    }
}

Value StateSpace::evaluate(Value formula, const Word* state) const {
    const Logic op = formulas_.op(formula);
    if (op == Logic::None) return formula;
    ++desk_.work;
    if (!is_arithmetic(op) && !is_comparison(op)) {
        const Id subject = task_.terms.find(formula);
        if (subject == kNone || positions_[subject] == kNone) return {};
        return std::bit_cast<Value>(state[positions_[subject]]);
    }
    const Value left = evaluate(formulas_.part(formula, 0), state);
    const Value right = evaluate(formulas_.part(formula, 1), state);
    return is_arithmetic(op) ? calculate(op, left, right) : compare(op, left, right);
}

bool StateSpace::is_compared_so(Id mark, const Word* state) const {
    const Task::Condition& condition = task_.conditions[conditions_[mark]];
    return evaluate(condition.value, state).is_true() == condition.is_met;
}

double StateSpace::gap_of(Id mark, const Word* state) const {
    const Task::Condition& condition = task_.conditions[conditions_[mark]];
    const Logic op = formulas_.op(condition.value);
    const double excess = size_of(evaluate(formulas_.part(condition.value, 0), state)) -
                          size_of(evaluate(formulas_.part(condition.value, 1), state));
    const double gap = op <= Logic::Unequal  ? std::fabs(excess) * (op == Logic::Equal ? 1 : -1)
                       : op <= Logic::AtMost ? excess
                                             : -excess;
    return condition.is_met ? gap : -gap;
}

float StateSpace::repetitions(Id move, Id mark, const Word* state) {
    constexpr double kMostRepetitions = 1e6;
    apply(move, state, trial_.data());
    if (is_compared_so(mark, trial_.data())) return 1;
    const double gap = gap_of(mark, state);
    const double after = gap_of(mark, trial_.data());
    if (after < gap)
        return static_cast<float>(
            std::clamp(std::ceil(gap / (gap - after)), 2.0, kMostRepetitions));

    // What is of no help now may be later, if it is not a plain gain or loss in a plain comparison.
    const Value comparison = task_.conditions[conditions_[mark]].value;
    const auto is_plain = [&](const Task::Change& change) {
        return positions_[change.subject] == kNone ||
               (formulas_.op(change.value) == Logic::Add &&
                formulas_.part(change.value, 0) == task_.subjects[change.subject].term &&
                formulas_.op(formulas_.part(change.value, 1)) == Logic::None);
    };
    const bool is_hopeless = formulas_.op(comparison) > Logic::Unequal &&
                             !formulas_.has_op(comparison, Logic::Multiply) &&
                             !formulas_.has_op(comparison, Logic::Divide) &&
                             std::ranges::all_of(task_.changes_of(moves[move].step), is_plain);
    return is_hopeless ? 0 : 2;
}

}  // namespace gr::logic
