// What is in a body's way. The spot that a jumper is heading for counts as taken, which is why no
// two bodies ever land in each other.
#pragma once

#include <optional>
#include <span>

#include "stage/figure.h"
#include "stage/floor_index.h"
#include "stage/scenery.h"
#include "stage/terrain.h"

namespace greenroom::stage {

struct Surroundings {
    const Terrain& terrain;
    const Scenery& scenery;
    const Physics& physics;
    std::span<const Figure> figures;
    const FloorIndex& solid_figures;
    gr_time now = 0;
};

/// Whom `who` would run into by going straight from `from` to `to`, which is kNobody if it is an
/// obstacle. It may overlap another figure by `graze`.
std::optional<Index> hindrance(const Surroundings& around, Index who, Vec from, Vec to,
                               double graze = 0);
/// Whether anything solid but a body is on the way. Bodies pass each other in the air.
bool stops_a_jump(const Surroundings& around, Index who, Vec from, Vec to);
/// Whether `who` could be there without being inside anything. A thing may stand in an obstacle.
bool has_room(const Surroundings& around, Index who, Vec spot);

}  // namespace greenroom::stage
