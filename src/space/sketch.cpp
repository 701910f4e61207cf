#include "space/sketch.h"

#include "space/window.h"

namespace gr::space {
namespace {

// Cells that are left around what has been seen, so that the sketch seldom has to grow.
constexpr int kMargin = 8;
// Nothing further off is sketched, so that all that is seen at once fits with room to spare.
constexpr int kMostCellsSeen = Sketch::kMostCells / 4;
// Nothing is rubbed out from so far off that a wall this thick could slip between two columns.
constexpr double kThinnest = 0.15;

/// Columns or rows, counted from the first of a lattice.
struct Span {
    int first = 0;
    int end = 0;

    bool operator==(const Span&) const = default;
    uint32_t size() const { return std::max(end - first, 0); }
    Span within(Span other) const {
        return {std::max(first, other.first), std::min(end, other.end)};
    }
};

int nearest_whole(double number) { return static_cast<int>(std::round(number)); }

// Whether the columns round a point show floor there and beyond it. Two are asked on each side,
// since the point was rounded and may be just off a wall's corner.
bool is_seen_through(Vec point, double cell, const Lens& lens, const Recogniser& seen) {
    const double depth = distance(lens.eye(), point);
    if (depth * lens.spread() > kThinnest) return false;
    const uint32_t right = lens.columns_left_of(point);
    if (!lens.is_all_round() && (right < 2 || right + 2 > lens.columns())) return false;
    const auto shows_floor = [&](uint32_t column) {
        return std::ranges::any_of(seen.floor_along(column % lens.columns()), [&](auto stretch) {
            return stretch.from < depth && stretch.to > depth + cell / 2;
        });
    };
    const uint32_t first = right + 2 * lens.columns() - 2;
    return std::ranges::all_of(std::array{first, first + 1, first + 2, first + 3}, shows_floor);
}

}  // namespace

bool Sketch::add(const Lattice& world, const Lens& lens, const Recogniser& seen) {
    bool has_changed = false;
    if (world != world_) {
        has_changed = !cells_.empty();
        begin(world);
    }
    const double range = std::min(lens.range(), kMostCellsSeen * lattice_.cell);
    const auto is_in_range = [&](Vec point) { return distance(lens.eye(), point) <= range; };

    Vec low = lens.eye();
    Vec high = low;
    const auto include = [&](Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    };
    for (uint32_t column = 0; column < lens.columns(); ++column) {
        const auto floor = seen.floor_along(column);
        if (!floor.empty()) include(lens.along(column, std::min(floor.back().to, range)));
    }
    for (const Vec wall : seen.walls()) {
        if (is_in_range(wall)) include(wall);
    }

    has_changed |= cover(lens.eye(), low, high);
    has_changed |= add_floor(lens, seen, range);
    for (const Vec wall : seen.walls()) {
        if (is_in_range(wall)) has_changed |= add_wall(wall);
    }
    return has_changed;
}

void Sketch::begin(const Lattice& world) {
    world_ = world;
    lattice_ = {world.origin, world.cell * std::ceil(kSmallestCell / world.cell)};
    cells_.clear();
}

// Makes the lattice take in a rectangle, as far as the world goes. Returns whether it had to move.
bool Sketch::cover(Vec centre, Vec low, Vec high) {
    const double cell = lattice_.cell;
    const auto fit = [&](uint32_t count, double origin, double world_origin, uint32_t world_count,
                         double middle, double least, double most) {
        const auto cell_of = [&](double at) {
            return static_cast<int>(std::floor((at - origin) / cell));
        };
        Span allowed{cell_of(middle) - kMostCells / 2, cell_of(middle) + kMostCells / 2};
        if (world_count > 0) {
            const int first = nearest_whole((world_origin - origin) / cell);
            const int per_cell = nearest_whole(cell / world_.cell);
            const int cells = (static_cast<int>(world_count) + per_cell - 1) / per_cell;
            allowed = allowed.within({first, first + cells});
        }
        const Span old{0, static_cast<int>(count)};
        const Span needed{cell_of(least) - kMargin, cell_of(most) + 1 + kMargin};
        const Span possible = needed.within(allowed);
        if (possible.size() == 0 || possible.within(old) == possible) return old;
        Span grown{needed.first - kMargin, needed.end + kMargin};
        if (count > 0) grown = {std::min(grown.first, 0), std::max(grown.end, old.end)};
        return grown.size() <= kMostCells && world_count == 0 ? grown : grown.within(allowed);
    };
    const Vec origin = lattice_.origin;
    const Span columns =
        fit(lattice_.columns, origin.x, world_.origin.x, world_.columns, centre.x, low.x, high.x);
    const Span rows =
        fit(lattice_.rows, origin.y, world_.origin.y, world_.rows, centre.y, low.y, high.y);
    if (columns == Span{0, static_cast<int>(lattice_.columns)} &&
        rows == Span{0, static_cast<int>(lattice_.rows)}) {
        return false;
    }

    Array<uint8_t> cells(cells_.heap());
    cells.reserve(size_t{columns.size()} * rows.size());
    for (int row = rows.first; row < rows.end; ++row) {
        for (int column = columns.first; column < columns.end; ++column) {
            cells.push(contains(column, row) ? cells_[index_of(column, row)] : 0);
        }
    }
    cells_.swap(cells);
    const Vec moved{columns.first * cell, rows.first * cell};
    lattice_ = {origin + moved, cell, columns.size(), rows.size()};
    return true;
}

bool Sketch::add_floor(const Lens& lens, const Recogniser& seen, double range) {
    bool has_changed = false;
    // Counted in cells, with steps of half a one, which miss only corners.
    const double scale = 1 / lattice_.cell;
    const Vec eye = (lens.eye() - lattice_.origin) * scale;
    for (uint32_t ray = 0; ray < lens.columns(); ++ray) {
        const Vec direction = lens.direction(ray);
        for (const Recogniser::Stretch stretch : seen.floor_along(ray)) {
            const double end = std::min(stretch.to, range) * scale;
            for (double depth = stretch.from * scale; depth < end; depth += 0.5) {
                const Vec point = eye + direction * depth;
                const int column = static_cast<int>(point.x);
                const int row = static_cast<int>(point.y);
                if (point.x < 0 || point.y < 0 || !contains(column, row)) continue;
                uint8_t& cell = cells_[index_of(column, row)];
                if (cell == static_cast<uint8_t>(Cell::Floor)) continue;
                if (kind_of(cell) == Cell::Unseen || has_gone(column, row, lens, seen)) {
                    cell = static_cast<uint8_t>(Cell::Floor);
                    has_changed = true;
                }
            }
        }
    }
    return has_changed;
}

bool Sketch::add_wall(Vec point) {
    const int column = lattice_.column_of(point.x);
    const int row = lattice_.row_of(point.y);
    if (!contains(column, row)) return false;
    const Vec offset = (point - lattice_.centre_of(column, row)) * (1 / lattice_.cell);
    // The outermost parts are on the cell's very edges, where most walls are.
    const auto part = [](double from_centre) {
        return std::clamp(nearest_whole((from_centre + 0.5) * (kParts - 1)), 0, kParts - 1);
    };
    const auto wall = static_cast<uint8_t>(kFirstWall + part(offset.y) * kParts + part(offset.x));
    uint8_t& cell = cells_[index_of(column, row)];
    const bool is_new = kind_of(cell) != Cell::Wall;
    // A spot at the corner of a cell may be where a gate meets its post, and never be seen through.
    if (is_new || distance({}, offset_of(wall)) < distance({}, offset_of(cell))) cell = wall;
    return is_new;
}

Vec Sketch::offset_of(uint8_t wall) {
    const int parts = wall - kFirstWall;
    const auto from_centre = [](int part) { return part / (kParts - 1.0) - 0.5; };
    return {from_centre(parts % kParts), from_centre(parts / kParts)};
}

bool Sketch::has_gone(int column, int row, const Lens& lens, const Recogniser& seen) const {
    const Vec spot =
        lattice_.centre_of(column, row) + offset_of(cells_[index_of(column, row)]) * lattice_.cell;
    const auto is_in_the_cell = [&](Vec wall) {
        return lattice_.column_of(wall.x) == column && lattice_.row_of(wall.y) == row;
    };
    return is_seen_through(spot, lattice_.cell, lens, seen) &&
           std::ranges::none_of(seen.walls(), is_in_the_cell);
}

// A few cells that every ray happened to miss are not worth a walk, nor is the inside of a wall.
bool Sketch::is_unexplored(Vec spot) const {
    const int column = lattice_.column_of(spot.x);
    const int row = lattice_.row_of(spot.y);
    if (at(column, row) != Cell::Unseen) return false;
    int unseen = 0;
    for (int y = row - 1; y <= row + 1; ++y) {
        for (int x = column - 1; x <= column + 1; ++x) unseen += at(x, y) == Cell::Unseen;
    }
    return unseen >= 4;
}

bool Sketch::is_wall_in_the_way(int column, int row, Vec from, Vec to, double radius) const {
    return at(column, row) == Cell::Wall &&
           Footprint(extent_of(lattice_, {column, column}, row)).is_in_the_way(from, to, radius);
}

bool Sketch::bars(Vec from, Vec to, double radius) const {
    return any_cell_along(lattice_, from, to, radius, [&](int column, int row) {
        return is_wall_in_the_way(column, row, from, to, radius);
    });
}

bool Sketch::hides(Vec from, Vec to) const {
    return any_cell_along(lattice_, from, to, 0, [&](int column, int row) {
        const auto holds = [&](Vec end) {
            return lattice_.column_of(end.x) == column && lattice_.row_of(end.y) == row;
        };
        return is_wall_in_the_way(column, row, from, to, 0) && !holds(from) && !holds(to);
    });
}

void Sketch::copy_walls(const Lattice& lattice, Grid& walls) const {
    walls.reset(lattice.columns, lattice.rows);
    // A little short of the cell's edges, so that cells which only touch it are left out.
    const double half = 0.499 * lattice_.cell;
    for (int row = 0; row < static_cast<int>(lattice_.rows); ++row) {
        for (int column = 0; column < static_cast<int>(lattice_.columns); ++column) {
            if (at(column, row) != Cell::Wall) continue;
            const Vec centre = lattice_.centre_of(column, row);
            const Span across =
                Span{lattice.column_of(centre.x - half), lattice.column_of(centre.x + half) + 1}
                    .within({0, static_cast<int>(lattice.columns)});
            const Span up =
                Span{lattice.row_of(centre.y - half), lattice.row_of(centre.y + half) + 1}.within(
                    {0, static_cast<int>(lattice.rows)});
            for (int y = up.first; y < up.end; ++y) {
                for (int x = across.first; x < across.end; ++x) walls.set(x, y);
            }
        }
    }
}

bool Sketch::is_sound() const {
    // A world may begin at one extreme and have cells as large as any size.
    const auto is_near = [](Vec point) { return distance({}, point) <= 100 * kFarthest; };
    return lattice_.cell >= kSmallestCell / 2 && lattice_.cell <= kFarthest &&
           is_near(lattice_.origin) && lattice_.cell >= world_.cell &&
           lattice_.columns <= kMostCells && lattice_.rows <= kMostCells &&
           cells_.size() == lattice_.columns * lattice_.rows;
}

}  // namespace gr::space
