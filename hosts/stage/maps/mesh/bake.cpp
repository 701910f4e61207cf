// Makes a map from a mesh: ground where it can be walked on, and facets for the rest.
#include <fmt/core.h>

#include "stage/maps/mesh/level.h"
#include "stage/maps/tiles.h"

namespace greenroom::stage::maps {
namespace {

/// Moves the mesh's south-west corner to the origin, and lays cells over it.
void lay_out(Reading& reading, Mesh& mesh) {
    // Rooms need fine cells for their doorways. Open country would be slow to bake and to search.
    constexpr double kFinestCell = 0.125;
    constexpr double kLongestFineSide = 64;
    constexpr double kMostCells = 1024;
    constexpr double kWidestQuietCell = 0.5;

    const Bounds bounds = bounds_of(mesh);
    for (Triangle& triangle : mesh) {
        for (Vec& corner : triangle.corners) corner = corner - Vec{bounds.least.x, bounds.least.y};
    }
    const Vec size = bounds.most - bounds.least;
    const double longest = std::max(size.x, size.y);
    double cell = longest <= kLongestFineSide ? kFinestCell : 2 * kFinestCell;
    while (longest > kMostCells * cell) cell *= 2;
    const auto cells_in = [&](double length) { return std::max(std::ceil(length / cell), 1.0); };
    reading.set_size(reading.file(), cells_in(size.x), cells_in(size.y), cell);
    if (cell <= kWidestQuietCell) return;
    reading.warn(reading.file(),
                 fmt::format("the mesh is {:g} m across, so its cells are {} m wide; if its units "
                             "are not metres, give a scale",
                             longest, cell));
}

/// Visits each cell whose centre a level triangle is over or under, with its height there.
void for_each_sample(const Map& map, const Triangle& triangle, const auto& visit) {
    const auto first = [&](double metres) {
        return static_cast<uint32_t>(std::max(std::ceil(metres / map.cell - 0.5), 0.0));
    };
    const Vec normal = triangle.normal();
    const auto [a, b, c] = triangle.corners;
    const double top = std::max({a.y, b.y, c.y});
    for (uint32_t row = first(std::min({a.y, b.y, c.y})); row < map.rows; ++row) {
        const double y = (row + 0.5) * map.cell;
        if (y > top) break;
        Bounds crossings;
        for (size_t i = 0; i < 3; ++i) {
            Vec from = triangle.corners[i];
            Vec to = triangle.corners[(i + 1) % 3];
            // Triangles that share a side must agree on it to the last bit, or leave a crack.
            if (from.y > to.y) std::swap(from, to);
            if (from.y == to.y || y < from.y || y > to.y) continue;
            crossings.include(between(from, to, (y - from.y) / (to.y - from.y)));
        }
        if (crossings.is_empty()) continue;
        for (uint32_t column = first(crossings.least.x); column < map.columns; ++column) {
            const double x = (column + 0.5) * map.cell;
            if (x > crossings.most.x) break;
            const double rise = (normal.x * (a.x - x) + normal.y * (a.y - y)) / normal.z;
            visit(row * map.columns + column, a.z + rise);
        }
    }
}

/// Recast's heights are rounded up, so they only tell which faces to take the true ones from.
std::vector<double> true_heights(const Map& map, const Mesh& mesh, const Level& level,
                                 double climb) {
    Level exact(level.size());
    for (const Triangle& triangle : mesh) {
        if (!triangle.is_walkable()) continue;
        bool is_ground = false;
        for_each_sample(map, triangle, [&](uint32_t cell, double height) {
            if (!level[cell] || std::abs(height - *level[cell]) > climb) return;
            exact[cell] = std::max(exact[cell].value_or(height), height);
            is_ground = true;
        });
        if (!is_ground) continue;
        // The ground runs on under whatever stands on it.
        for_each_sample(map, triangle, [&](uint32_t cell, double height) {
            if (!level[cell]) exact[cell] = std::min(exact[cell].value_or(height), height);
        });
    }
    if (std::ranges::none_of(exact, [](const auto& height) { return height.has_value(); })) {
        exact = level;  // Every face is too small to reach a cell's centre.
    }
    return filled_in(map, std::move(exact));
}

/// Blocks where there is nothing to stand on, and the brink of each drop.
void add_bounds(Reading& reading, const Level& level, double climb) {
    const Map& map = reading.map;
    Tiles tiles(map.columns, map.rows);
    for (uint32_t cell = 0; cell < level.size(); ++cell) {
        bool is_blocked = !level[cell];
        for_each_neighbour(map, cell, [&](uint32_t next) {
            is_blocked = is_blocked || (level[next] && *level[cell] - *level[next] > climb);
        });
        if (!is_blocked) continue;
        // To the nearest step, so that on a slope they still merge.
        constexpr double kBaseStep = 0.25;
        const double base = std::round(map.heights[cell] / kBaseStep) * kBaseStep;
        tiles.cells[cell] = tiles.kind_of({.is_opaque = false, .base = base});
    }
    add_boxes(reading, reading.file(), std::move(tiles));
}

/// A level face that is no higher than the ground hides nothing that the ground does not.
bool stands_out(const Map& map, const Triangle& triangle, double climb) {
    if (!triangle.is_level()) return true;
    const Vec centre = triangle.centre();
    const uint32_t column = std::min(static_cast<uint32_t>(centre.x / map.cell), map.columns - 1);
    const uint32_t row = std::min(static_cast<uint32_t>(centre.y / map.cell), map.rows - 1);
    bool is_above = centre.z > map.heights[row * map.columns + column] + climb;
    for_each_sample(map, triangle, [&](uint32_t cell, double height) {
        is_above |= height > map.heights[cell] + climb;
    });
    return is_above;
}

}  // namespace

void read_obj(Reading& reading, std::string_view text) {
    Mesh mesh = parse_obj(reading, text);
    lay_out(reading, mesh);
    const Footings footings = find_footings(reading, mesh);
    if (footings.all.empty()) {
        reading.file().refuse(
            "none of the mesh can be walked on; y must be upwards, and the ground's corners "
            "must go anticlockwise as seen from above");
    }
    const Level level = choose_level(reading, footings);

    Map& map = reading.map;
    map.heights = true_heights(map, mesh, level, footings.climb);
    add_bounds(reading, level, footings.climb);
    const Place file = reading.file();
    for (const Triangle& triangle : mesh) {
        if (!stands_out(map, triangle, footings.climb)) continue;
        reading.add(file, {.shape = GR_FACET,
                           .corners = {triangle.corners.begin(), triangle.corners.end()},
                           .is_solid = false,
                           .colour = triangle.colour});
    }
    if (std::ranges::all_of(map.heights, [](double height) { return height == 0; })) {
        map.heights.clear();
    }
}

}  // namespace greenroom::stage::maps
