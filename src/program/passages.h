// How running steps are recognised in an edited program.
#pragma once

#include <array>

#include "program/steps.h"

namespace gr {

/// A run of steps that an edit either leaves alone or replaces whole. It is known by what it says,
/// so adding, removing or moving anything else does not disturb it.
struct Passage {
    enum class Kind : uint8_t {
        Plan,
        Start,  // a role's starting goal, reaction or belief
        // These lie inside another, and may outlive an edit to it. Their own step is their last.
        Spawn,
        Cleanup,
    };

    Kind kind = Kind::Plan;
    /// kNone for a library's own copy, which is only checked and never run.
    Id role = kNone;
    /// The goal whose plan it is or lies in, if any.
    Id goal = kNone;
    Id outer = kNone;
    /// For a Cleanup, a plan with nothing but this `finally`, to stand in for one that has gone.
    Id plan = kNone;
    Id first_step = 0;
    uint32_t step_count = 0;
    /// The slots that its steps may use. Their types are a run of the program's `slot_types`.
    Id first_slot = 0;
    Slot frame_size = 0;
    /// Hashes of its words: as written, and with each name as it was before any `was`.
    std::array<uint64_t, 2> prints{};
};

/// A `was`. It is `within` a role and its heirs, an enumeration, or with zero, the top level.
struct Rename {
    Symbol within = 0;
    Symbol was = 0;
    Symbol now = 0;
};

}  // namespace gr
