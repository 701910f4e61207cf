// A Tiled map while it is being read: what its layers of tiles and of objects both need.
#pragma once

#include "stage/maps/tiled/layers.h"
#include "stage/maps/tiled/tilesets.h"

namespace greenroom::stage::maps {

struct Sheet {
    Reading& reading;
    /// The size of a tile, in pixels.
    Vec grid;
    bool is_infinite = false;
    Library library{reading, grid};
    Palette palette;
    /// The map's corner, in tiles from Tiled's origin.
    Vec top_left;
    /// How many have been gone through so far.
    int64_t tile_count = 0;

    Place place_of(const Layer& layer, const Element& part) const {
        return part.in(reading.file()).within(layer.title);
    }
    Vec in_tiles(Vec pixels) const { return {pixels.x / grid.x, pixels.y / grid.y}; }
    Vec in_metres(Vec pixels) const {
        const Vec tiles = in_tiles(pixels) - top_left;
        return Vec{tiles.x, reading.map.rows - tiles.y} * reading.map.cell;
    }
    /// A fault on a layer that does not block spoils only the picture, so it is only warned of.
    void complain(const Layer& layer, const Place& place, std::string_view what) {
        if (layer.blocks()) place.refuse(what);
        reading.warn(place, what);
    }
    /// Complains if there is no such tile.
    std::optional<Stamp> stamp_of(const Layer& layer, const Place& place, const Palette& among,
                                  uint32_t number);
};

// tile_layer.cpp
/// Widens `used`, which is in tiles, to take in the layer's.
void measure_tiles(Sheet& sheet, const Layer& layer, Bounds& used);
void add_tiles(Sheet& sheet, const Layer& layer);

// object_layer.cpp
void measure_objects(Sheet& sheet, const Layer& layer, Bounds& used);
void add_objects(Sheet& sheet, const Layer& layer);

}  // namespace greenroom::stage::maps
