// What a run's transcript holds beyond the outputs of its cast, and how its stage or pitch looked,
// kept so that a replay reads and looks the same.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <tuple>

#include "recording/match_tableau.h"
#include "recording/tableau.h"
#include "stage/geometry.h"
#include "transcript.h"

namespace greenroom::tools {

/// Identifies a step of the cast, as both a run and its replay can count them.
struct Step {
    gr_time time = 0;
    uint32_t round = 0;  ///< How many steps have ended at this time.

    Step next(gr_time now) const { return {now, now == time ? round + 1 : 1}; }
    auto fields() const { return std::tie(time, round); }
    bool operator==(const Step&) const = default;
    bool operator<(const Step& other) const { return fields() < other.fields(); }
};

/// Where the stage stood at one time.
struct Mark {
    gr_time clock = 0;
    uint64_t stage_hash = 0;

    auto fields() const { return std::tie(clock, stage_hash); }
};

struct Whereabouts {
    bool has_body = false;
    stage::Vec point;

    std::optional<stage::Vec> position() const {
        return has_body ? std::optional(point) : std::nullopt;
    }
    auto fields() const { return std::tie(has_body, point); }
};

template <typename T>
struct Noted {
    Step after;
    T note;

    auto fields() const { return std::tie(after, note); }
};

struct Notes {
    std::deque<Noted<Whereabouts>> positions;  ///< One for each output that has_position().
    std::deque<Noted<Aside>> asides;
    std::deque<Noted<Mark>> marks;
    std::deque<Tableau> tableaux;
    std::deque<MatchTableau> cycles;

    auto fields() const { return std::tie(positions, asides, marks, tableaux, cycles); }
};

}  // namespace greenroom::tools
