// Whether anything stands between two points.
#pragma once

#include "space/scenery.h"

namespace gr::space {

/// Whether the straight line passes through the block. One that starts inside it does not.
bool interrupts(const Block& block, Vec from, Vec to);

/// The scenery, indexed for sight. Any number of threads may ask at once.
class Sightlines {
public:
    /// `scenery` is kept. Whether an obstacle is opaque may change without a new index.
    Sightlines(Heap& heap, const Scenery& scenery);
    void index();

    /// Whether neither the ground nor an opaque obstacle is in the way. With `known`, only those
    /// obstacles count.
    bool is_clear(Vec from, Vec to, const KnownObstacles* known = nullptr) const;
    double ground_at(Vec point) const;
};

}  // namespace gr::space
