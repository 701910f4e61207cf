// The scenery, made ready for routes. Everyone of one size who knows it all shares one map.
#pragma once

#include "space/floor.h"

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

    const Scenery& scenery() const { return scenery_; }
    /// The map for walkers of this size. If there is none it is drawn on `spare`.
    const Floor& floor_for(double radius, Floor& spare) const;

private:
    struct Map {
        double clearance = 0;
        uint64_t last_prepared = 0;
        Floor floor;
    };

    void draw_all(Floor& floor, double clearance) const;
    std::span<const Id> obstacles_in(int column, int row) const;

    const Scenery& scenery_;
    Array<Map> maps_;
    uint64_t preparations_ = 0;

    /// Of each obstacle.
    Array<Plot> extents_;
    /// Coarse cells, each with a list of the obstacles that are solid there or could become so.
    Lattice districts_;
    Array<uint32_t> list_starts_;
    Array<Id> lists_;
};

inline bool stops_walkers(const Obstacle& obstacle) {
    return obstacle.is_solid && obstacle.shape != Obstacle::Shape::Facet;
}

}  // namespace gr::space
