#include "reason/planner.h"

namespace gr::logic {
namespace {

// For each move of the task, before it is asked whether there can be any plan.
constexpr uint64_t kWorkBeforeDoubt = 2000;
// Improving takes at least this, which is enough to try everything in a small task, and otherwise
// so many times what the first plan took.
constexpr uint64_t kLeastImproving = 10'000;
constexpr uint64_t kImprovingShare = 3;

}  // namespace

Planner::Planner(Heap& heap, Desk& desk, Value goal, uint64_t work_limit)
    : desk_(desk), formulas_(desk.formulas), work_limit_(work_limit), task_(heap), plan_(heap) {
    grounder_.need(heap, desk, task_, goal);
}

bool Planner::step() {
    if (++desk_.work >= work_limit_) stop();
    switch (phase_) {
        case Phase::Grounding:
            if (!grounder_->step()) begin_search();
            break;
        case Phase::Searching: search(); break;
        case Phase::Doubting:
            if (pair_test_->step()) break;
            is_hopeless_ = pair_test_->is_hopeless();
            phase_ = is_hopeless_ ? Phase::Over : Phase::Searching;
            break;
        case Phase::Improving: desk_.work < phase_limit_ ? search() : stop(); break;
        case Phase::Over: break;
    }
    return phase_ != Phase::Over;
}

void Planner::begin_search() {
    grounder_ = {};
    StateSpace& space = space_.need(desk_.heap, desk_, task_);
    search_.need(desk_.heap, desk_, space, estimator_.need(desk_.heap, desk_, space));
    phase_ = Phase::Searching;
    phase_limit_ = desk_.work + kWorkBeforeDoubt * space.moves.size();
}

void Planner::search() {
    if (!search_->step()) return take_plan();
    if (phase_ == Phase::Searching && desk_.work >= phase_limit_ && !pair_test_ &&
        space_->bit_count() <= PairTest::kMostBits) {
        pair_test_.need(desk_.heap, desk_, *space_.get());
        phase_ = Phase::Doubting;
    }
}

void Planner::take_plan() {
    Array<Id> found(desk_.heap);
    search_->write_plan(found);
    search_ = {};
    is_hopeless_ = found.empty() && plan_.empty();
    if (found.empty()) return stop();
    shorten(desk_, *space_.get(), found);
    plan_.swap(found);

    if (std::exchange(phase_, Phase::Improving) != Phase::Improving)
        phase_limit_ = desk_.work + std::max(kLeastImproving, kImprovingShare * desk_.work);
    float cost = 0;
    for (const Id move : plan_) cost += space_->moves[move].cost;
    // Rounding must not make the same plan seem cheaper.
    constexpr float kClearlyLess = 0.9999F;
    search_.need(desk_.heap, desk_, *space_.get(), *estimator_.get(), cost * kClearlyLess);
}

}  // namespace gr::logic
