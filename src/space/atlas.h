// The scenery, made ready for routes. Everyone of one size who knows it all shares one map.
#pragma once

#include "space/scenery.h"

namespace gr::space {

/// Any number of threads may read it at once. No route depends on when anything here was prepared.
class Atlas {
public:
    /// `scenery` is kept.
    Atlas(Heap& heap, const Scenery& scenery);
    /// After the scenery has been replaced.
    void index();
    /// Makes sure that there is a map for walkers of this size. It is quick if there already is.
    void prepare(double radius);
    /// After an obstacle has become solid, or has ceased to be.
    void redraw(Id obstacle);

    /// Whether a walker could go straight there without meeting a known obstacle or the edge. What
    /// it is already touching does not count if it is moving away.
    bool is_clear(Vec from, Vec to, double radius, const KnownObstacles& known) const;
};

}  // namespace gr::space
