// Whether anything stands between two points. rays.h says what counts as being in the way.
#pragma once

#include "space/box_tree.h"
#include "space/ground.h"

namespace gr::space {

/// Whether the straight line passes through the block. One that starts inside it does not.
bool interrupts(const Block& block, Vec from, Vec to);

Bounds bounds_of(const Scenery& scenery, const Obstacle& obstacle);

/// The scenery, indexed for sight. Any number of threads may ask at once.
class Sightlines {
public:
    /// `scenery` is kept. Whether an obstacle is opaque may change without a new index.
    Sightlines(Heap& heap, const Scenery& scenery);
    void index();

    /// Whether neither the ground nor an opaque obstacle is in the way. With `known`, only those
    /// obstacles count.
    bool is_clear(Vec from, Vec to, const KnownObstacles* known = nullptr) const;
    double ground_at(Vec point) const { return ground_.height_at(point); }

    // For those who test many lines together.
    const Scenery& scenery() const { return scenery_; }
    const Ground& ground() const { return ground_; }
    const BoxTree& obstacles() const { return obstacles_; }
    bool is_stopped_by(Id obstacle, Vec from, Vec to) const {
        return entry(obstacle, from, to) != kMiss;
    }

private:
    double entry(Id id, Vec from, Vec to) const {
        const Obstacle& obstacle = scenery_.obstacles[id];
        return obstacle.is_opaque ? entry_into(scenery_, obstacle, from, to) : kMiss;
    }

    const Scenery& scenery_;
    Ground ground_;
    BoxTree obstacles_;
};

}  // namespace gr::space
