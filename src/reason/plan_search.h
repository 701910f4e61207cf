#pragma once

#include <array>
#include <tuple>

#include "reason/estimator.h"

namespace gr::logic {

/// One search through the states. A state is estimated only when it is taken up, and until then
/// waits under the estimate of the one before it.
class PlanSearch {
public:
    /// With no plan to beat it is greedy, and prefers states that have something new about them.
    /// Otherwise it also counts what has been paid, and looks only for a cheaper plan.
    PlanSearch(Heap& heap, Desk& desk, StateSpace& space, Estimator& estimator,
               float cost_to_beat = Estimator::kHopeless);

    /// Returns false once it has found a plan, or has nowhere left to look.
    bool step();
    /// Adds its moves, or nothing if there is none.
    void write_plan(Array<Id>& plan) const;

private:
    using Word = StateSpace::Word;

    struct Visit {
        Id parent = kNone;
        Id move = kNone;
        float paid = 0;
    };
    struct Lead {
        uint64_t rank = 0;
        Id parent = kNone;
        Id move = kNone;

        bool operator>(const Lead& other) const {
            return std::tie(rank, parent, move) > std::tie(other.rank, other.parent, other.move);
        }
    };
    enum Queue : uint8_t { Helpful, Every };

    bool is_greedy() const { return cost_to_beat_ == Estimator::kHopeless; }
    Word* state_of(Id visit) { return states_.data() + size_t{visit} * space_.width(); }
    /// For the state just past the last. Returns kNone if it is no better than an earlier visit.
    Id enter(const Visit& visit);
    void expand(Id id);
    bool is_novel(const Word* state, float estimate);
    void add_lead(Queue queue, const Lead& lead);

    Desk& desk_;
    StateSpace& space_;
    Estimator& estimator_;
    float cost_to_beat_;
    Array<Visit> visits_;
    Array<Word> states_;
    Index index_;
    std::array<Array<Lead>, 2> queues_;
    /// How far the helpful leads are ahead in turns taken.
    int64_t turns_ahead_ = 0;
    float best_estimate_ = Estimator::kHopeless;
    /// For each whole estimate, the bits that have been set in any state with it.
    Array<Word> seen_;
    Id found_ = kNone;
};

/// Leaves out each move that the plan does not need, with any that only followed from it.
void shorten(Desk& desk, const StateSpace& space, Array<Id>& plan);

}  // namespace gr::logic
