// A search for a route: what is asked, and how far it has got. It is all plain data, with its own
// copy of what the walker believes, so it can be left for a later step or saved.
#pragma once

#include "space/grid.h"
#include "space/search.h"

namespace gr::space {

/// What a walker believes to be in its way.
struct Chart {
    /// Its cells. This is the scenery's, if that has any.
    Lattice lattice;
    double radius = 0;
    KnownObstacles known;
    /// Cells that it has seen to be walls. It may have none at all.
    Grid walls;
    Array<Block> blocks;

    explicit Chart(Heap& heap) : known(heap), walls(heap), blocks(heap) {}

    void visit(auto& visitor) { visitor(lattice, radius, known, walls, blocks); }
};

/// One source of a potential field, which makes the ground around it dearer or cheaper to cross.
struct Force {
    Block source;
    /// From its edge. It is felt no further off.
    double reach = 0;
    bool attracts = false;

    void visit(auto& visitor) { visitor(source, reach, attracts); }
};

struct Journey {
    enum class Aim : uint8_t {
        Reach,  // to within `gap` of whichever mark is cheapest. A mark with no size is a point
        Flee,   // to `gap` from every mark, or else as far from them as it can get
        Seek,   // to the cheapest spot that is wanted, at most `gap` of walking away
    };
    enum class Progress : uint8_t {
        Fresh,
        Searching,
        Found,
        Blocked,      // there is nowhere to stand that near any mark
        Unreachable,  // there is no way there, or no such spot
    };

    Chart chart;
    Vec start;
    Aim aim = Aim::Reach;
    Array<Block> marks;
    /// As gap_between(). For a point, from the walker's centre.
    double gap = 0;
    Array<Force> forces;
    /// Whether one that is to reach a mark goes far out of its way to keep to wanted spots.
    bool is_choosy = false;
    /// Otherwise the route keeps to the eight directions of the grid.
    bool is_smoothed = true;

    /// Set this to Fresh to begin.
    Progress progress = Progress::Fresh;
    /// Once found: each point to walk straight to, without the start. Empty if it is there already.
    Array<Vec> route;
    /// The router's own, and empty unless it has had to stop part of the way.
    Search search;

    explicit Journey(Heap& heap)
        : chart(heap), marks(heap), forces(heap), route(heap), search(heap) {}

    /// Whether one that has been loaded is safe to carry on with.
    bool is_sound() const;
    void visit(auto& visitor) {
        visitor(chart, start, aim, marks, gap, forces, is_choosy, is_smoothed, progress, route,
                search);
    }
};

}  // namespace gr::space
