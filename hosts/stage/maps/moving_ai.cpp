// The grids of the Moving AI pathfinding benchmarks: a short header, then a letter for each cell.
#include <fmt/core.h>

#include "stage/maps/tiles.h"

namespace greenroom::stage::maps {
namespace {

constexpr uint32_t kTreeColour = 0x2e6b34;
constexpr uint32_t kWaterColour = 0x3a6ea5;

void read_header(Reading& reading, Lines& lines) {
    std::optional<double> width;
    std::optional<double> height;
    while (std::optional<std::string_view> line = lines.next()) {
        if (line->empty()) continue;
        const Place place = reading.file().at_line(lines.number());
        const std::string_view written = take_word(*line);
        const std::string word = lower_case(written);
        const std::string_view value = trimmed(*line);
        if (word == "map") {
            if (!width || !height) place.refuse("'height' and 'width' must come before 'map'");
            reading.set_size(place, *width, *height, reading.options.scale);
            return;
        }
        if (word == "width" || word == "height") {
            const std::optional<double> size = number_in(value);
            if (!size || *size != std::floor(*size)) {
                place.refuse(fmt::format("the {} is {}, not a whole number", word, quote(value)));
            }
            (word == "width" ? width : height) = size;
        } else if (word != "type") {
            place.refuse(fmt::format(
                "a Moving AI map begins with 'type', 'height', 'width' and 'map', not with {}",
                quote(written)));
        } else if (lower_case(value) != "octile") {
            place.refuse(fmt::format("the type {} is not supported, only 'octile'", quote(value)));
        }
    }
    reading.file().refuse("it ends before the line 'map'");
}

/// Goes by value, so that the rows can be counted before any room is made for them.
void check_rows(const Reading& reading, Lines lines) {
    const Map& map = reading.map;
    uint32_t count = 0;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->empty()) continue;
        const Place place = reading.file().at_line(lines.number());
        if (++count > map.rows) {
            place.refuse(fmt::format("there are more rows than the height of {}", map.rows));
        }
        if (line->size() != map.columns) {
            place.refuse(fmt::format("this row has {} cells, but the width is {}", line->size(),
                                     map.columns));
        }
    }
    if (count < map.rows) {
        reading.file()
            .at_line(lines.number())
            .refuse(fmt::format("it ends after {} rows, but the height is {}", count, map.rows));
    }
}

}  // namespace

void read_moving_ai(Reading& reading, std::string_view text) {
    Lines lines(text);
    read_header(reading, lines);
    check_rows(reading, lines);

    Tiles tiles(reading.map.columns, reading.map.rows);
    const uint32_t wall = tiles.kind_of({.height = reading.options.wall_height});
    const uint32_t tree =
        tiles.kind_of({.height = reading.options.wall_height, .colour = kTreeColour});
    const uint32_t water = tiles.kind_of({.is_opaque = false, .colour = kWaterColour});
    for (uint32_t row = tiles.rows; row > 0;) {
        const std::string_view line = *lines.next();
        if (line.empty()) continue;
        --row;
        for (uint32_t column = 0; column < tiles.columns; ++column) {
            switch (line[column]) {
                case '.':
                case 'G':
                case 'S': break;
                case '@':
                case 'O': tiles.at(column, row) = wall; break;
                case 'T': tiles.at(column, row) = tree; break;
                case 'W': tiles.at(column, row) = water; break;
                default:
                    reading.file()
                        .at_line(lines.number())
                        .refuse(fmt::format("cell {} is {}, which is none of . G S @ O T W",
                                            column + 1, quote(line.substr(column, 1))));
            }
        }
    }
    add_boxes(reading, reading.file(), std::move(tiles));
}

}  // namespace greenroom::stage::maps
