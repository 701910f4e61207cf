#include "stage/maps/tiles.h"

namespace greenroom::stage::maps {

Obstacle Substance::box(Vec south_west, Vec north_east) const {
    south_west.z = base;
    north_east.z = base + height;
    return {GR_BOX, {south_west, north_east}, 0, is_solid, is_opaque, colour};
}

Obstacle Substance::prism(std::vector<Vec> footprint) const {
    for (Vec& corner : footprint) corner.z = base;
    return {GR_PRISM, std::move(footprint), height, is_solid, is_opaque, colour};
}

uint32_t Tiles::kind_of(const Substance& substance) {
    uint32_t& kind = kinds[substance];
    if (kind == 0) {
        substances.push_back(substance);
        kind = static_cast<uint32_t>(substances.size());
    }
    return kind;
}

// Each box is made as wide as it can be, and then as deep. Finding the very fewest takes a
// matching of chords, for a saving that nobody would notice.
void add_boxes(Reading& reading, const Place& place, Tiles tiles) {
    const auto point = [&](uint32_t column, uint32_t row) {
        return Vec{column * reading.map.cell, row * reading.map.cell};
    };
    for (uint32_t row = 0; row < tiles.rows; ++row) {
        for (uint32_t column = 0; column < tiles.columns; ++column) {
            const uint32_t kind = tiles.at(column, row);
            if (kind == 0) continue;
            uint32_t width = 1;
            while (column + width < tiles.columns && tiles.at(column + width, row) == kind) ++width;
            uint32_t top = row;
            for (; top < tiles.rows; ++top) {
                uint32_t* run = &tiles.at(column, top);
                if (std::any_of(run, run + width, [&](uint32_t c) { return c != kind; })) break;
                std::fill_n(run, width, 0);
            }
            const Substance& substance = tiles.substances[kind - 1];
            reading.add(place, substance.box(point(column, row), point(column + width, top)));
        }
    }
}

}  // namespace greenroom::stage::maps
