#pragma once

#include "reason/grounder.h"
#include "reason/plan_search.h"

namespace gr::logic {

/// The parts of each step of a plan, as std.reasoning reads them.
enum class PlanPart : uint8_t {
    Deed,
    Before,  // what must hold for the rest of the plan to work
    During,  // the part of that which the deed does not itself change
};

/// Finds a plan for one goal: quickly first, and then for a while a cheaper one.
class Planner {
public:
    enum class Ending : uint8_t { Found, NoPlan, GaveUp };

    Planner(Heap& heap, Desk& desk, Value goal, uint64_t work_limit);

    // planner.cpp
    /// Returns false once it is over.
    bool step();
    /// Ends it with what it has.
    void stop() { phase_ = Phase::Over; }
    Ending ending() const {
        return !plan_.empty() ? Ending::Found : is_hopeless_ ? Ending::NoPlan : Ending::GaveUp;
    }

    // plan_reports.cpp
    /// A list of steps, each by PlanPart.
    Value plan();
    /// A list of what is missing, when there is no plan.
    Value lacks();

private:
    enum class Phase : uint8_t { Grounding, Searching, Doubting, Improving, Over };

    // planner.cpp
    void begin_search();
    void search();
    void take_plan();

    // plan_reports.cpp
    Value formula_for(Id id);
    Value all_of(const Array<Id>& conditions);
    bool is_out_of_reach(Id id) const;
    Id nearest_step_to(Id condition, const Array<Id>& path);
    void find_lacks(Id id, Array<Id>& path, Numbering& lacks);

    Desk& desk_;
    Formulas& formulas_;
    uint64_t work_limit_;
    Task task_;
    Phase phase_ = Phase::Grounding;
    /// The desk's work at which the search is doubted, or the improving ends.
    uint64_t phase_limit_ = 0;
    Lazy<Grounder> grounder_;
    Lazy<StateSpace> space_;
    Lazy<Estimator> estimator_;
    Lazy<PlanSearch> search_;
    Lazy<PairTest> pair_test_;
    /// Its moves, of which the last only says that the goal holds.
    Array<Id> plan_;
    bool is_hopeless_ = false;
};

}  // namespace gr::logic
