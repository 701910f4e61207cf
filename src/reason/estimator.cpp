#include "reason/estimator.h"

namespace gr::logic {

using Word = StateSpace::Word;

Estimator::Estimator(Heap& heap, Desk& desk, StateSpace& space)
    : desk_(desk),
      space_(space),
      needers_(heap),
      lists_(heap),
      free_moves_(heap),
      fresh_tallies_(heap),
      tallies_(heap),
      ways_(heap),
      queue_(heap),
      possible_(heap),
      open_(heap) {
    needers_.grow_to(space.mark_count());
    for (const StateSpace::Move& move : space.moves) {
        if (move.needs.count == 0) free_moves_.push(fresh_tallies_.size());
        fresh_tallies_.push({0, move.needs.count});
        for (const Id mark : space.listed(move.needs)) ++needers_[mark].count;
    }
    for (Run& run : needers_) {
        run.first = lists_.size();
        lists_.extend(std::exchange(run.count, 0));
    }
    for (Id id = 0; id < space.moves.size(); ++id) {
        for (const Id mark : space.listed(space.moves[id].needs))
            lists_[needers_[mark].first + needers_[mark].count++] = id;
    }
    tallies_.grow_to(space.moves.size());
    ways_.grow_to(space.mark_count());
    desk.work += lists_.size() / 4;
}

float Estimator::estimate(const Word* state, bool is_thorough) {
    std::ranges::copy(fresh_tallies_, tallies_.begin());
    queue_.clear();
    possible_ = free_moves_;
    uint32_t visits = tallies_.size() / 4 + ways_.size();
    for (Id mark = 0; mark < ways_.size(); ++mark) {
        const bool holds = space_.holds(mark, state);
        ways_[mark] = {holds ? 0 : kHopeless};
        if (!holds) continue;
        visits += needers_[mark].count;
        for (const Id move : needers_[mark].in(lists_)) {
            if (--tallies_[move].needs_left == 0) possible_.push(move);
        }
    }
    for (const Id move : possible_) make(move, state);

    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, std::greater());
        const uint64_t entry = queue_.pop();
        const auto mark = static_cast<Id>(entry);
        const auto cost = std::bit_cast<float>(static_cast<uint32_t>(entry >> 32));
        if (mark == StateSpace::kReached && !is_thorough) break;
        if (cost > ways_[mark].cost) continue;
        visits += 16 + needers_[mark].count;
        for (const Id move : needers_[mark].in(lists_)) {
            tallies_[move].cost += cost;
            if (--tallies_[move].needs_left == 0) make(move, state);
        }
    }
    desk_.work += 2 + visits / 4;
    return is_within_reach(StateSpace::kReached) ? add_up() : kHopeless;
}

void Estimator::make(Id id, const Word* state) {
    const StateSpace::Move& move = space_.moves[id];
    const float before = tallies_[id].cost;
    for (const Id mark : space_.listed(move.adds)) offer(mark, {before + move.cost, id});
    for (const Id mark : space_.listed(move.sways)) {
        if (ways_[mark].cost <= before) continue;
        const float repetitions = space_.repetitions(id, mark, state);
        if (repetitions > 0) offer(mark, {before + repetitions * move.cost, id, repetitions});
    }
}

void Estimator::offer(Id mark, const Way& way) {
    // Sums of sums can pass any bound, and must not come to look hopeless.
    constexpr float kDearest = 1e30F;
    const float cost = std::min(way.cost, kDearest);
    if (cost >= ways_[mark].cost) return;
    ways_[mark] = {cost, way.move, way.repetitions};
    queue_.push(uint64_t{std::bit_cast<uint32_t>(cost)} << 32 | mark);
    std::ranges::push_heap(queue_, std::greater());
}

// A move that serves several ends is paid for once.
float Estimator::add_up() {
    float total = 0;
    for (open_.push(StateSpace::kReached); !open_.empty();) {
        Way& way = ways_[open_.pop()];
        const Id id = std::exchange(way.move, kNone);
        if (id == kNone) continue;
        const bool was_used = tallies_[id].is_used;
        tallies_[id].is_used = true;
        total += space_.moves[id].cost * (way.repetitions - (was_used ? 1.0F : 0.0F));
        if (!was_used) open_.append(space_.listed(space_.moves[id].needs));
        ++desk_.work;
    }
    return total;
}

PairTest::PairTest(Heap& heap, Desk& desk, const StateSpace& space)
    : desk_(desk), space_(space), reached_(heap), pairs_(heap), beside_(heap) {
    reached_.append({space.initial.data(), space.bit_words()});
    pairs_.grow_to(size_t{space.bit_count()} * reached_.size());
    for (Id bit = 0; bit < space.bit_count(); ++bit) {
        if (StateSpace::has_bit(reached_.data(), bit)) std::ranges::copy(reached_, row(bit));
    }
    desk.work += pairs_.size() / 8;
}

bool PairTest::step() {
    if (idle_++ == space_.moves.size() || !is_hopeless()) return false;
    const StateSpace::Move& move =
        space_.moves[std::exchange(next_, (next_ + 1) % space_.moves.size())];
    const uint32_t words = reached_.size();
    desk_.work += 1 + (move.needs.count + move.adds.count) * words / 8;
    beside_ = reached_;
    for (const Id mark : space_.listed(move.needs)) {
        for (uint32_t i = 0; i < words && mark < space_.bit_count(); ++i)
            beside_[i] &= row(mark)[i];
    }
    for (const Id mark : space_.listed(move.needs)) {
        if (mark < space_.bit_count() && !StateSpace::has_bit(beside_.data(), mark)) return true;
    }
    for (const Id bit : space_.listed(move.deletes)) StateSpace::clear_bit(beside_.data(), bit);
    for (const Id bit : space_.listed(move.adds)) StateSpace::set_bit(beside_.data(), bit);
    for (const Id bit : space_.listed(move.adds)) {
        StateSpace::set_bit(reached_.data(), bit);
        for (uint32_t i = 0; i < words; ++i) {
            for (Word fresh = beside_[i] & ~row(bit)[i]; fresh != 0; fresh &= fresh - 1) {
                const Id other = 64 * i + static_cast<Id>(std::countr_zero(fresh));
                StateSpace::set_bit(row(bit), other);
                StateSpace::set_bit(row(other), bit);
                idle_ = 0;
                ++desk_.work;
            }
        }
    }
    return true;
}

}  // namespace gr::logic
