#include "reason/plan_search.h"

namespace gr::logic {
namespace {

// After progress, helpful moves have this many turns to themselves.
constexpr int64_t kHeadStart = 200;
// An estimate is trusted this much more than what has been paid.
constexpr float kWeight = 1.25F;
constexpr float kMostEstimates = 1023;

uint64_t rank_of(float cost) { return std::bit_cast<uint32_t>(cost); }

}  // namespace

PlanSearch::PlanSearch(Heap& heap, Desk& desk, StateSpace& space, Estimator& estimator,
                       float cost_to_beat)
    : desk_(desk),
      space_(space),
      estimator_(estimator),
      cost_to_beat_(cost_to_beat),
      visits_(heap),
      states_(heap),
      index_(heap),
      queues_{Array<Lead>(heap), Array<Lead>(heap)},
      seen_(heap) {
    states_.append(space.initial);
    expand(enter({}));
}

bool PlanSearch::step() {
    if (found_ != kNone || queues_[Every].empty()) return false;
    const bool is_helpful = !queues_[Helpful].empty() && turns_ahead_ <= 0;
    if (!queues_[Helpful].empty()) turns_ahead_ += is_helpful ? 1 : -1;
    Array<Lead>& queue = queues_[is_helpful ? Helpful : Every];
    std::ranges::pop_heap(queue, std::greater());
    const Lead lead = queue.pop();
    desk_.work += 6 + space_.width() / 2;

    states_.grow_to(size_t{visits_.size() + 1} * space_.width());
    space_.apply(lead.move, state_of(lead.parent), state_of(visits_.size()));
    const Id id =
        enter({lead.parent, lead.move, visits_[lead.parent].paid + space_.moves[lead.move].cost});
    if (id != kNone)
        space_.holds(StateSpace::kReached, state_of(id)) ? void(found_ = id) : expand(id);
    return true;
}

Id PlanSearch::enter(const Visit& visit) {
    const std::span<const Word> state(state_of(visits_.size()), space_.width());
    uint64_t hash = 0;
    for (const Word word : state) hash = mix(hash, word);
    const Id earlier = index_.find(
        hash, [&](Id id) { return std::equal(state.begin(), state.end(), state_of(id)); });
    if (earlier == kNone) {
        index_.add(hash, visits_.size());
        visits_.push(visit);
        return visits_.size() - 1;
    }
    if (is_greedy() || visits_[earlier].paid <= visit.paid) return kNone;
    visits_[earlier] = visit;
    return earlier;
}

void PlanSearch::expand(Id id) {
    const float estimate = estimator_.estimate(state_of(id));
    if (estimate == Estimator::kHopeless) return;
    if (estimate < std::exchange(best_estimate_, std::min(best_estimate_, estimate)))
        turns_ahead_ -= kHeadStart;
    const uint64_t staleness = !is_greedy() || is_novel(state_of(id), estimate) ? 0 : 1;
    for (const Id move : estimator_.possible_moves()) {
        const bool is_helpful = estimator_.is_helpful(move);
        if (is_greedy()) {
            const Lead lead{staleness << 32 | rank_of(estimate), id, move};
            add_lead(Every, lead);
            if (is_helpful) add_lead(Helpful, lead);
            continue;
        }
        const float cost = space_.moves[move].cost;
        const float paid = visits_[id].paid + cost;
        const float left = std::max(0.0F, estimate - cost);
        // An estimate can be too high, so it is not taken at its word.
        if (paid + left / 2 < cost_to_beat_)
            add_lead(Every, {rank_of(paid + kWeight * (is_helpful ? left : estimate)), id, move});
    }
}

bool PlanSearch::is_novel(const Word* state, float estimate) {
    const uint32_t words = space_.bit_words();
    const size_t first = static_cast<size_t>(std::min(estimate, kMostEstimates)) * words;
    seen_.grow_to(first + words);
    Word fresh = 0;
    for (uint32_t i = 0; i < words; ++i)
        fresh |= state[i] & ~std::exchange(seen_[first + i], seen_[first + i] | state[i]);
    return fresh != 0;
}

void PlanSearch::add_lead(Queue queue, const Lead& lead) {
    queues_[queue].push(lead);
    std::ranges::push_heap(queues_[queue], std::greater());
    desk_.work += 2;
}

void PlanSearch::write_plan(Array<Id>& plan) const {
    const uint32_t first = plan.size();
    for (Id id = found_; id != kNone && id != 0; id = visits_[id].parent)
        plan.push(visits_[id].move);
    std::reverse(plan.begin() + first, plan.end());
}

void shorten(Desk& desk, const StateSpace& space, Array<Id>& plan) {
    // It takes time as the square of the length.
    constexpr uint32_t kLongestShortened = 300;
    Array<StateSpace::Word> state(desk.heap);
    Array<StateSpace::Word> next(desk.heap);
    Array<Id> kept(desk.heap);
    next.grow_to(space.width());
    for (uint32_t left_out = 0; left_out + 1 < plan.size() && plan.size() <= kLongestShortened;) {
        state = space.initial;
        kept.clear();
        for (uint32_t i = 0; i < plan.size(); ++i) {
            if (i == left_out || !space.can_apply(plan[i], state.data())) continue;
            space.apply(kept.push(plan[i]), state.data(), next.data());
            state.swap(next);
        }
        desk.work += plan.size();
        space.holds(StateSpace::kReached, state.data()) ? plan.swap(kept) : void(++left_out);
    }
}

}  // namespace gr::logic
