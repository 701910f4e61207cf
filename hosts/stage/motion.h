// How one body moves: working an order out into an act, and the pose at each moment of that act.
#pragma once

#include "stage/collision.h"

namespace greenroom::stage {

Act plan_act(const Surroundings& around, Index who, const Order& order, gr_time begins);

/// `pose`, with whatever `act` moves put where it is at `around.now`.
Pose pose_during(const Surroundings& around, const Act& act, Pose pose);

}  // namespace greenroom::stage
