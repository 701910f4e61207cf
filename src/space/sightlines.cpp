#include "space/sightlines.h"

namespace gr::space {

bool interrupts(const Block& block, Vec from, Vec to) {
    // Most blocks are well clear of the line, and need not be turned.
    const Vec run = to - from;
    const double aside = flat_cross(run, block.position - from);
    const double width = block.size.x + block.size.y;
    if (aside * aside > width * width * flat_dot(run, run)) return false;
    return entry_into(block, axis_of(block), from, to) != kMiss;
}

Bounds bounds_of(const Scenery& scenery, const Obstacle& obstacle) {
    const std::span<const Vec> corners = scenery.corners_of(obstacle);
    Bounds bounds{corners[0], corners[0]};
    for (const Vec corner : corners) bounds.include(corner);
    if (obstacle.shape == Obstacle::Shape::Prism) {
        bounds.low.z = corners[0].z;
        bounds.high.z = corners[0].z + obstacle.height;
    }
    return bounds;
}

Sightlines::Sightlines(Heap& heap, const Scenery& scenery)
    : scenery_(scenery), ground_(scenery), obstacles_(heap) {}

void Sightlines::index() {
    ground_.index();
    obstacles_.build(scenery_.obstacles.size(),
                     [&](Id id) { return extent_of(bounds_of(scenery_, scenery_.obstacles[id])); });
}

bool Sightlines::is_clear(Vec from, Vec to, const KnownObstacles* known) const {
    const auto stops = [&](Id id) {
        return (!known || known->has(id)) && is_stopped_by(id, from, to);
    };
    return !obstacles_.any(Along(from, to), stops) && ground_.entry(from, to) == kMiss;
}

}  // namespace gr::space
