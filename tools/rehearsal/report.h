// What all the runs of a rehearsal come to.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "rehearsal/run.h"

namespace greenroom::rehearsal {

/// The incidents that are alike.
struct Finding {
    Incident first;
    size_t run = 0;  ///< That the first is from.
    /// Each run that it came up in, and when it first did.
    std::vector<std::pair<size_t, gr_time>> occasions;
    std::set<std::string> others;  ///< Whom else it happened to.
    bool is_expected = false;
    std::string recording;  ///< Empty if there is none.

    bool is_fault() const { return first.is_fault && !is_expected; }
    bool has_moment() const { return first.kind != Kind::Warning; }
};

struct Reach {
    const Landmark* landmark = nullptr;
    size_t runs = 0;
    size_t runs_needed = 0;  ///< How many had been played when it was first reached.
    bool is_expected = false;

    bool is_missed() const { return runs == 0 && !is_expected; }
};

struct RunSummary {
    size_t run = 0;
    gr_time length = 0;
    bool has_curtain = false;
    size_t faults = 0;
};

struct Report {
    const Programme& programme;
    std::vector<RunSummary> runs;
    std::vector<Finding> findings;  ///< Faults first, and then by kind and place.
    std::vector<Reach> reaches;
    std::vector<Cost> costs;  ///< Dearest first.
    ShownValues shown;

    size_t faults() const;
    size_t missed() const;
    uint64_t total_work() const;
    bool has_failed() const {
        return faults() > 0 || (programme.command.needs_all_reached && missed() > 0);
    }
};

/// Takes the runs in order, so that the report does not depend on which finished first.
class Tally {
public:
    /// Keeps it.
    explicit Tally(const Programme& programme);

    /// Holds it back until those before it have come.
    void add(size_t run, Outcome outcome);
    /// Covers whatever has been added, even with gaps.
    Report finish();

private:
    struct Career {
        Record record;  ///< Over all the runs.
        Finding finding;
    };

    void take(size_t run, const Outcome& outcome);
    void take(size_t run, const Record& record);
    void find_goals_that_always_fail();

    Report report_;
    size_t next_run_ = 0;
    std::map<size_t, Outcome> early_;
    std::map<std::tuple<Kind, Place, std::string>, Finding> findings_;
    std::map<GoalKey, Career> careers_;
    std::map<std::pair<Place, gr_cost_kind>, Cost> costs_;
};

}  // namespace greenroom::rehearsal
