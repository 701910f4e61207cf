// How one body moves: working an order out into an act, and the pose at each moment of that act.
#pragma once

#include <span>

#include "stage/figure.h"
#include "stage/terrain.h"

namespace greenroom::stage {

struct Surroundings {
    const Terrain& terrain;
    const Physics& physics;
    std::span<const Figure> figures;
    gr_time now = 0;
};

Act plan_act(const Surroundings& around, Index who, const Order& order, gr_time begins);

/// `pose`, with whatever `act` moves put where it is at `around.now`.
Pose pose_during(const Surroundings& around, const Act& act, Pose pose);

/// Whom `who` would run into by going straight from `from` to `to`, or kNobody. The spot that a
/// jumper is heading for counts as taken, which is why no two bodies ever land in each other.
Index obstacle(const Surroundings& around, Index who, Vec from, Vec to);

}  // namespace greenroom::stage
