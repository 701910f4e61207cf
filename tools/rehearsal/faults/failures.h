// How each goal has fared in one run, so that those which fail in every run can be found.
#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "rehearsal/faults/log.h"
#include "rehearsal/programme.h"

namespace greenroom::rehearsal {

/// One of the author's goals, with the place of its first plan; or one of the standard library's,
/// with the place where the author calls on it.
using GoalKey = std::pair<gr_name, Place>;

struct Record {
    GoalKey goal;
    size_t failures = 0;
    /// Whether it has succeeded, or been going on until something else ended it.
    bool has_ended_well = false;
    Incident first_failure;
    GoalKey cause;  ///< The goal beneath it whose failure was its first, if any.
};

/// Whether a goal that fails for this reason has only been stopped, or kept from starting.
bool is_only_stopped(std::string_view reason);

class Failures {
public:
    /// Keeps both.
    Failures(const Programme& programme, Log& log) : programme_(programme), log_(log) {}

    void hear(stage::Index who, const gr_output& output);
    std::vector<Record> records() const;

private:
    struct Latest {
        const Record* record = nullptr;
        stage::Index who = stage::kNobody;
        gr_time time = 0;
        uint32_t depth = 0;
    };

    Record* record_for(const gr_output& output);

    const Programme& programme_;
    Log& log_;
    std::map<GoalKey, Record> records_;
    Latest latest_;
};

}  // namespace greenroom::rehearsal
