#pragma once

#include <limits>

#include "reason/state_space.h"

namespace gr::logic {

/// Guesses what is left to pay from a state, by solving the task as if nothing were ever undone.
/// This is the heuristic of "The FF Planning System", by Hoffmann and Nebel.
class Estimator {
public:
    static constexpr float kHopeless = std::numeric_limits<float>::max();

    Estimator(Heap& heap, Desk& desk, StateSpace& space);

    /// Unless it `is_thorough`, it stops at the goal, and what lies further seems out of reach.
    float estimate(const StateSpace::Word* state, bool is_thorough = false);

    // These are about the state last estimated.
    std::span<const Id> possible_moves() const { return possible_; }
    bool is_helpful(Id move) const { return tallies_[move].is_used; }
    bool is_within_reach(Id mark) const { return ways_[mark].cost != kHopeless; }

private:
    struct Tally {
        float cost = 0;
        uint32_t needs_left = 0;
        bool is_used = false;
    };
    struct Way {
        float cost = kHopeless;
        Id move = kNone;
        float repetitions = 1;
    };

    void make(Id id, const StateSpace::Word* state);
    void offer(Id mark, const Way& way);
    float add_up();

    Desk& desk_;
    StateSpace& space_;
    /// By mark, the moves that need it.
    Array<Run> needers_;
    Array<Id> lists_;
    Array<Id> free_moves_;
    Array<Tally> fresh_tallies_;

    Array<Tally> tallies_;
    Array<Way> ways_;
    /// A heap of costs, each with its mark.
    Array<uint64_t> queue_;
    Array<Id> possible_;
    Array<Id> open_;
};

/// Shows a task to be hopeless, if it can, by finding which conditions can ever hold two at a time.
class PairTest {
public:
    static constexpr uint32_t kMostBits = 4096;

    PairTest(Heap& heap, Desk& desk, const StateSpace& space);

    /// Returns false once it is over.
    bool step();
    bool is_hopeless() const { return !StateSpace::has_bit(reached_.data(), StateSpace::kReached); }

private:
    StateSpace::Word* row(Id bit) { return pairs_.data() + size_t{bit} * reached_.size(); }

    Desk& desk_;
    const StateSpace& space_;
    Array<StateSpace::Word> reached_;
    Array<StateSpace::Word> pairs_;
    Array<StateSpace::Word> beside_;
    Id next_ = 0;
    /// How many moves in a row have shown nothing new.
    uint32_t idle_ = 0;
};

}  // namespace gr::logic
