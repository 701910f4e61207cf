#include "stage/file/map_reader.h"

#include <fmt/core.h>

#include <utility>

#include "stage/file/scenery_reader.h"

namespace greenroom::stage {
namespace {

const std::string& read_text(Cursor& cursor, std::string_view what) {
    if (cursor.peek().value.type != GR_TEXT)
        throw cursor.unexpected(what, "it goes between quotes");
    return cursor.take().value.text;
}

MapOptions read_options(Cursor& cursor) {
    MapOptions options;
    Words given;
    while (!cursor.at_end()) {
        const std::string_view option = cursor.fresh_choice({"scale", "height", "layers"}, given);
        if (option == "scale") {
            options.scale = cursor.number("the scale", kSmallestSize, kLongestSide);
        } else if (option == "height") {
            options.wall_height = cursor.number("the height", kSmallestSize, kLongestSide);
        } else {
            do {
                options.layers.push_back(read_text(cursor, "the name of a layer"));
            } while (cursor.accept(","));
        }
    }
    return options;
}

}  // namespace

std::vector<Obstacle> read_map_line(Cursor& cursor, const FileSource& files, Layout& layout,
                                    Mistakes& warnings) {
    const Span span = cursor.peek().span;
    const std::string& path = read_text(cursor, "the name of a file");
    const MapOptions options = read_options(cursor);

    MapReading reading = read_map(path, options, files);
    for (std::string& warning : reading.warnings) warnings.push_back({span, std::move(warning)});
    if (!reading.map) throw Mistake{span, reading.error};

    Map& map = *reading.map;
    layout.terrain.size = {map.columns * map.cell, map.rows * map.cell};
    layout.terrain.relief = {map.cell, map.columns, std::move(map.heights)};
    layout.has_map = true;
    layout.planning_cell = map.cell;
    layout.marks = std::move(map.marks);
    return std::move(map.obstacles);
}

}  // namespace greenroom::stage
