// Going on foot: a walk finds its way among other bodies, and a move goes straight. Those others
// move too, so each is worked out a stride at a time.
#pragma once

#include <cstdint>

#include "stage/motion.h"

namespace greenroom::stage {

struct Stride {
    enum class Outcome : uint8_t { Walking, Arrived, Stuck };

    Outcome outcome = Outcome::Walking;
    Vec to;
    Index met = kNobody;  ///< Whom a move has run into.
};

void plan_walk(const Surroundings& around, Index who, const Order& order, Act& act);
/// Where the walk has got to after `elapsed` more. Updates act.way.
Stride take_stride(const Surroundings& around, Index who, Act& act, gr_time elapsed);

void plan_move(const Surroundings& around, Index who, const Order& order, Act& act);
/// Where the move has got to by now. It is stuck just short of anything solid, or of the edge.
Stride move_straight(const Surroundings& around, Index who, const Act& act);

/// `point` if there is room for `who` there, or else a spot near it where there is.
Vec free_spot_near(const Surroundings& around, Index who, Vec point);
/// Where `who` ends up when pushed straight away from `from`, which is short of anything solid.
Vec spot_when_pushed(const Surroundings& around, Index who, Vec from, double metres);

}  // namespace greenroom::stage
