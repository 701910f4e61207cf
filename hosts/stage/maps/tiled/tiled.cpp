// Makes a map from Tiled's layers of tiles and objects.
#include <fmt/core.h>

#include "stage/maps/tiled/sheet.h"

namespace greenroom::stage::maps {
namespace {

Vec grid_of(Reading& reading, const Place& place, const Element& map) {
    if (!map.has("orientation") && !map.has("tilewidth")) {
        place.refuse("it is not a Tiled map: it has no 'orientation' or 'tilewidth'");
    }
    if (map.has("orientation") && map["orientation"] != "orthogonal") {
        place.refuse(fmt::format("the orientation {} is not supported, only 'orthogonal'",
                                 quote(map["orientation"])));
    }
    const Vec grid{map.number(place, "tilewidth"), map.number(place, "tileheight")};
    const std::string size = fmt::format("its tiles are {} by {} pixels", grid.x, grid.y);
    if (grid.x < 1 || grid.y < 1) place.refuse(size + ", and must be at least 1 by 1");
    if (grid.x != grid.y) reading.warn(place, size + ", but are stretched into squares");
    return grid;
}

/// An infinite map ends where its tiles and objects do, however it was cut into chunks.
Bounds used_by(Sheet& sheet, const std::vector<Layer>& layers) {
    Bounds used;
    for (const Layer& layer : layers) {
        (layer.holds_tiles() ? measure_tiles : measure_objects)(sheet, layer, used);
    }
    used.least = {std::floor(used.least.x), std::floor(used.least.y)};
    used.most = {std::ceil(used.most.x), std::ceil(used.most.y)};
    sheet.tile_count = 0;
    return used;
}

}  // namespace

std::optional<Stamp> Sheet::stamp_of(const Layer& layer, const Place& place, const Palette& among,
                                     uint32_t number) {
    const std::optional<Stamp> stamp = among.find(number);
    if (stamp) return stamp;
    complain(layer, place, fmt::format("no tileset has the tile {}", number & Stamp::kIdBits));
    return std::nullopt;
}

void read_tiled(Reading& reading, std::string_view text) {
    const Element map = parse_tiled(reading.file(), text, "map");
    const Place place = map.in(reading.file());
    Sheet sheet{reading, grid_of(reading, place, map), map.is_set("infinite")};
    sheet.palette = sheet.library.palette_of(reading.path, map);
    const std::vector<Layer> layers = layers_of(reading, map);

    const Bounds used = sheet.is_infinite ? used_by(sheet, layers) : Bounds();
    Vec size = used.most - used.least;
    if (size.x > 0 && size.y > 0) {
        sheet.top_left = used.least;
    } else {
        size = map.whole_pair(place, "width", "height");
    }
    reading.set_size(place, size.x, size.y, reading.options.scale);

    for (const Layer& layer : layers) (layer.holds_tiles() ? add_tiles : add_objects)(sheet, layer);
    if (reading.map.obstacles.empty() && std::ranges::none_of(layers, &Layer::blocks)) {
        reading.warn(reading.file(),
                     "nothing blocks, as no layer has a name such as 'collision' or 'walls'; " +
                         list_layers(layers));
    }
}

}  // namespace greenroom::stage::maps
