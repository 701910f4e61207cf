#include "paths/scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <sstream>

#include "paths/walker.h"
#include "stage/maps/reading.h"

namespace bench::paths {
namespace {

namespace maps = greenroom::stage::maps;
using greenroom::stage::Map;

struct Row {
    Cell start;
    Cell goal;
};

/// The bucket, the map's name and size, the start and the goal. The answer after them is not read.
Row read_row(std::string_view line, const maps::Place& place, const Map& map) {
    const auto take = [&](std::string_view what) {
        const std::string_view word = maps::take_word(line);
        if (word.empty()) place.refuse(fmt::format("the row ends before its {}", what));
        return word;
    };
    const auto take_coordinate = [&](std::string_view what, uint32_t limit) {
        const std::string_view word = take(what);
        const std::optional<double> number = maps::number_in(word);
        if (!number || *number != std::floor(*number) || *number < 0 || *number >= limit) {
            place.refuse(fmt::format("the {} is {}, not a whole number from 0 to {}", what,
                                     maps::quote(word), limit - 1));
        }
        return static_cast<int>(*number);
    };
    for (const char* skipped : {"bucket", "map", "width", "height"}) take(skipped);
    return {{take_coordinate("start's x", map.columns), take_coordinate("start's y", map.rows)},
            {take_coordinate("goal's x", map.columns), take_coordinate("goal's y", map.rows)}};
}

std::vector<Row> read_rows(const std::string& text, const maps::Place& file, const Map& map) {
    std::vector<Row> rows;
    maps::Lines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->empty() || (rows.empty() && maps::lower_case(*line).starts_with("version"))) {
            continue;
        }
        rows.push_back(read_row(*line, file.at_line(lines.number()), map));
    }
    return rows;
}

/// A character may walk out of a wall that it finds itself in, but to this suite there is no path.
bool is_blocked(const Map& map, Cell cell) {
    const double x = cell.x + 0.5;
    const double y = map.rows - cell.y - 0.5;
    return std::ranges::any_of(map.obstacles, [&](const auto& box) {
        return box.corners[0].x < x && x < box.corners[1].x && box.corners[0].y < y &&
               y < box.corners[1].y;
    });
}

std::string text_of(maps::Reading& reading) {
    std::optional<std::string> text = reading.load(reading.path);
    if (!text) reading.file().refuse("it cannot be read");
    return std::move(*text);
}

std::string lengths_of(const std::vector<Row>& rows, const Map& map) {
    Walker walker(map);
    walker.prepare();
    std::string lines;
    for (const Row& row : rows) {
        const std::optional<Moves> moves =
            is_blocked(map, row.start) ? std::nullopt : walker.find(row.start, row.goal);
        lines +=
            moves ? fmt::format("{:.5f}\n", moves->straight + std::numbers::sqrt2 * moves->diagonal)
                  : "none\n";
    }
    return lines;
}

}  // namespace

std::optional<std::string> read_from_disk(const std::string& path) {
    std::error_code ignored;
    const std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path, ignored)) return std::nullopt;
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::string run_scenario(const std::string& map_path, const std::string& scenario_path,
                         const greenroom::stage::FileSource& files) {
    const greenroom::stage::MapOptions options;
    maps::Reading layout{map_path, options, files};
    maps::Reading scenario{scenario_path, options, files};
    try {
        maps::read_moving_ai(layout, text_of(layout));
        return lengths_of(read_rows(text_of(scenario), scenario.file(), layout.map), layout.map);
    } catch (const maps::Refusal& refusal) {
        throw std::runtime_error(refusal.message);
    }
}

}  // namespace bench::paths
