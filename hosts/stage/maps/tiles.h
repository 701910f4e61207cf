// Turns a grid of blocked tiles into a few boxes.
#pragma once

#include <map>

#include "stage/maps/reading.h"

namespace greenroom::stage::maps {

/// What an obstacle is made of, whatever its outline.
struct Substance {
    double height = 0;
    bool is_solid = true;
    bool is_opaque = true;
    uint32_t colour = Obstacle().colour;
    /// The height of its underside.
    double base = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the code made for this.
    auto operator<=>(const Substance&) const = default;
    Obstacle box(Vec south_west, Vec north_east) const;
    Obstacle prism(std::vector<Vec> footprint) const;
};

struct Tiles {
    uint32_t columns = 0;
    uint32_t rows = 0;
    std::vector<Substance> substances;
    std::map<Substance, uint32_t> kinds;
    /// Row by row from the south: zero if it is clear, or else one more than its substance's index.
    std::vector<uint32_t> cells;

    Tiles(uint32_t column_count, uint32_t row_count)
        : columns(column_count), rows(row_count), cells(size_t{columns} * rows) {}

    uint32_t& at(uint32_t column, uint32_t row) { return cells[size_t{row} * columns + column]; }
    /// What a cell of that substance holds.
    uint32_t kind_of(const Substance& substance);
};

/// Covers the tiles with boxes that do not overlap.
void add_boxes(Reading& reading, const Place& place, Tiles tiles);

}  // namespace greenroom::stage::maps
