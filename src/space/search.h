// How far the search for one route has got.
#pragma once

#include "space/floor.h"
#include "space/frontier.h"

namespace gr::space {

/// The cells from which one of the marks might be reached in a last straight leg.
struct Zone {
    Id mark = 0;
    Window window;

    void visit(auto& visitor) { visitor(mark, window); }
};

/// What it takes to walk somewhere.
struct Toll {
    double cost = 0;
    /// How much of the way is over ground that the walker shuns.
    double exposure = 0;

    void visit(auto& visitor) { visitor(cost, exposure); }
};

struct Search {
    /// In order. Each goes through something by `cursor`.
    enum class Stage : uint8_t {
        Beginning,
        DrawingObstacles,
        DrawingWalls,  // by row
        DrawingBlocks,
        Zoning,     // by mark
        Exploring,  // the cursor is how many nodes there were when it last looked for a pocket
        Smoothing,  // by point of the route
    };

    Stage stage = Stage::Beginning;
    uint32_t cursor = 0;
    /// While zoning, the rows that have been tried. While smoothing, the points that are to stay.
    uint32_t done = 0;

    /// Whatever the walker knows of that is not on a shared map.
    Floor overlay;
    Array<Zone> zones;
    Frontier frontier;

    /// The best node so far at which to leave the grid, and the mark to make for from it.
    Id best = kNone;
    Id best_mark = kNone;
    uint64_t best_cost = UINT64_MAX;
    /// While smoothing, that of the way as it was found, from the last point that is to stay.
    Toll toll;

    explicit Search(Heap& heap) : overlay(heap), zones(heap), frontier(heap) {}

    void clear() {
        stage = Stage::Beginning;
        cursor = done = 0;
        overlay.reset_as_overlay({});
        zones.clear();
        frontier.clear();
        best = best_mark = kNone;
        best_cost = UINT64_MAX;
        toll = {};
    }
    void visit(auto& visitor) {
        visitor(stage, cursor, done, overlay, zones, frontier, best, best_mark, best_cost, toll);
    }
};

}  // namespace gr::space
