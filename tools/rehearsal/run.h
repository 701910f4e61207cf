// One run of a rehearsal. It is a pure function of the programme and its number.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rehearsal/faults/failures.h"
#include "rehearsal/programme.h"
#include "rehearsal/progress.h"
#include "rehearsal/shown.h"

namespace greenroom::rehearsal {

struct Cost {
    gr_cost_kind kind = GR_COST_WATCH;
    Place place;
    std::string name;
    uint64_t evaluations = 0;
    uint64_t work = 0;
};

struct Outcome {
    gr_time length = 0;
    bool has_curtain = false;
    std::vector<Incident> incidents;
    std::vector<Record> records;
    std::vector<bool> reached;  ///< By each landmark's `index`.
    std::vector<Cost> costs;
    ShownValues shown;
};

/// Gives nothing if Ctrl-C cuts it short.
std::optional<Outcome> play_run(const Programme& programme, size_t run, Progress& progress);

/// Plays it again as far as `until`, into a recording. Returns false if Ctrl-C cuts it short, and
/// throws a Refusal if the file cannot be written.
bool record_run(const Programme& programme, size_t run, gr_time until, const std::string& path,
                Progress& progress);

}  // namespace greenroom::rehearsal
