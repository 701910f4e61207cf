#include "routes/yard.h"

#include <gtest/gtest.h>

#include <queue>

namespace gr::space {
namespace {

bool is_left_of(Vec a, Vec b, Vec point) {
    return (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
}

double room_beside(std::span<const Vec> outline, Vec from, Vec to) {
    double room = kNoWay;
    int winding = 0;
    bool crosses = false;
    Vec a = outline.back();
    for (const Vec b : outline) {
        room = std::min({room, closest_approach(from, to, b), closest_approach(a, b, from),
                         closest_approach(a, b, to)});
        crosses = crosses || (is_left_of(a, b, from) != is_left_of(a, b, to) &&
                              is_left_of(from, to, a) != is_left_of(from, to, b) &&
                              closest_approach(from, to, a) <= distance(a, b));
        if (a.y <= from.y && b.y > from.y && is_left_of(a, b, from)) ++winding;
        if (a.y > from.y && b.y <= from.y && is_left_of(b, a, from)) --winding;
        a = b;
    }
    return crosses || winding != 0 ? -1 : room;
}

}  // namespace

Yard::Yard(uint32_t columns, uint32_t rows) {
    lattice = {.cell = 1, .columns = columns, .rows = rows};
    atlas.index();
}

void Yard::lay_lattice(Dreamer& dreamer, uint32_t most_columns, uint32_t most_rows) {
    const Vec origin = dreamer.point();
    lattice = {{origin.x, origin.y},
               std::array{0.3, 0.5, 1.0, 1.0}[dreamer.below(4)],
               most_columns - dreamer.below(most_columns * 3 / 4),
               most_rows - dreamer.below(most_rows * 3 / 4)};
}

void Yard::scatter_tiles(Dreamer& dreamer, uint32_t most_columns, uint32_t most_rows) {
    lay_lattice(dreamer, most_columns, most_rows);
    const uint32_t longest = 1 + dreamer.below(5);
    const uint32_t most = lattice.columns * lattice.rows / (2 * longest * longest);
    for (uint32_t left = dreamer.below(std::min(most, 60U) + 1); left > 0; --left) {
        const Vec low = any_centre(dreamer) - Vec{0.5, 0.5} * lattice.cell;
        const Vec size{1.0 + dreamer.below(longest), 1.0 + dreamer.below(longest), 1};
        add_box(low, low + size * lattice.cell);
    }
    atlas.index();
}

void Yard::scatter_shapes(Dreamer& dreamer) {
    lay_lattice(dreamer, 28, 28);
    const auto cells = [&](double most) { return dreamer.up_to(most) * lattice.cell; };
    for (uint32_t left = dreamer.below(lattice.columns * lattice.rows / 30); left > 0; --left) {
        const Vec at = any_point(dreamer);
        const uint32_t shape = dreamer.below(4);
        if (shape == 0) add_box(at, at + Vec{cells(5), cells(3), 1});
        if (shape == 1) add_box(at, at + Vec{0, cells(12), 1});
        if (shape == 2) {
            const Vec end = at + Vec{lattice.cell + cells(9), cells(12) - 6 * lattice.cell};
            add(Obstacle::Shape::Prism, {at, end, end + Vec{0, 0.01}}, 1);
        }
        if (shape == 3) {
            std::vector<Vec> star;
            for (int spoke = 0; spoke < 6; ++spoke) {
                star.push_back(at + towards(60.0 * spoke) * (0.1 + cells(3)));
            }
            add(Obstacle::Shape::Prism, star, 1);
        }
    }
    atlas.index();
}

Vec Yard::any_centre(Dreamer& dreamer) const {
    const auto column = static_cast<int>(dreamer.below(lattice.columns));
    return lattice.centre_of(column, static_cast<int>(dreamer.below(lattice.rows)));
}

Vec Yard::any_point(Dreamer& dreamer) const {
    return lattice.origin +
           Vec{dreamer.up_to(lattice.columns), dreamer.up_to(lattice.rows)} * lattice.cell;
}

Journey Yard::journey(Vec from, Vec to, double radius) {
    Journey journey(heap);
    journey.chart.lattice = lattice;
    journey.chart.radius = radius;
    journey.chart.known.all = true;
    journey.start = from;
    journey.marks.push({to});
    journey.is_smoothed = false;
    return journey;
}

Journey Yard::any_journey(Dreamer& dreamer) {
    const auto any_block = [&] {
        return Block{any_point(dreamer), Vec{dreamer.up_to(2), dreamer.up_to(2)} * lattice.cell,
                     dreamer.up_to(360), dreamer.below(2) == 0};
    };
    const Vec start = any_point(dreamer);
    const Vec end = any_point(dreamer);
    Journey made = journey(start, end, dreamer.up_to(1.2) * lattice.cell);
    made.aim = std::array{Aim::Reach, Aim::Reach, Aim::Flee, Aim::Seek}[dreamer.below(4)];
    made.gap = dreamer.up_to(made.aim == Aim::Reach ? 2 : 20) * lattice.cell;
    made.is_smoothed = dreamer.below(3) > 0;
    made.is_choosy = dreamer.below(5) == 0;
    while (dreamer.below(3) == 0) made.marks.push(any_block());
    while (dreamer.below(2) == 0) made.chart.blocks.push(any_block());
    while (dreamer.below(4) == 0) {
        made.forces.push({any_block(), dreamer.up_to(8), dreamer.below(2) == 0});
    }
    if (dreamer.below(2) == 0) {
        made.chart.known.all = false;
        for (Id id = 0; id < scenery.obstacles.size(); ++id) made.chart.known.add(id);
    }
    return made;
}

Progress Yard::settle(Journey& journey, const Wanted* wanted) {
    journey.progress = Progress::Fresh;
    router.advance(journey, UINT64_MAX, wanted);
    return journey.progress;
}

double Yard::room_along(Vec from, Vec to) const {
    double room = kNoWay;
    for (const Vec end : {from - lattice.origin, to - lattice.origin}) {
        room = std::min({room, end.x, end.y, lattice.columns * lattice.cell - end.x,
                         lattice.rows * lattice.cell - end.y});
    }
    for (const Obstacle& obstacle : scenery.obstacles) {
        if (!obstacle.is_solid) continue;
        const std::span<const Vec> corners = scenery.corners_of(obstacle);
        if (obstacle.shape == Obstacle::Shape::Prism) {
            room = std::min(room, room_beside(corners, from, to));
            continue;
        }
        const Vec low = corners[0];
        const Vec high = corners[1];
        if (std::min(from.x, to.x) - high.x > room || low.x - std::max(from.x, to.x) > room ||
            std::min(from.y, to.y) - high.y > room || low.y - std::max(from.y, to.y) > room) {
            continue;
        }
        const std::array outline{low, Vec{high.x, low.y}, high, Vec{low.x, high.y}};
        room = std::min(room, room_beside(outline, from, to));
    }
    return room;
}

double Yard::room_along(const Journey& journey) const {
    double room = kNoWay;
    Vec from = journey.start;
    for (const Vec to : journey.route)
        room = std::min(room, room_along(std::exchange(from, to), to));
    return room;
}

double length_of(const Journey& journey) {
    if (journey.progress != Progress::Found) return kNoWay;
    double length = 0;
    Vec from = journey.start;
    for (const Vec to : journey.route) length += distance(std::exchange(from, to), to);
    return length;
}

std::vector<Vec> points_of(const Journey& journey) {
    return {journey.route.begin(), journey.route.end()};
}

double nearest_pass(const Journey& journey, Vec point) {
    double least = distance(journey.start, point);
    Vec from = journey.start;
    for (const Vec to : journey.route) {
        least = std::min(least, closest_approach(std::exchange(from, to), to, point));
    }
    return least;
}

Costs::Costs(const Yard& yard, Vec start, double room, const Weight& weight)
    : lattice_(yard.lattice), costs_(size_t{lattice_.columns} * lattice_.rows, kNoWay) {
    const auto columns = static_cast<int>(lattice_.columns);
    const auto centre = [&](int cell) {
        return lattice_.centre_of(cell % columns, cell / columns);
    };
    // A closed cell has no weight.
    std::vector<double> weights;
    for (int cell = 0; cell < std::ssize(costs_); ++cell) {
        const bool is_open = yard.room_along(centre(cell), centre(cell)) >= room - 1e-6;
        weights.push_back(!is_open ? 0 : weight ? weight(centre(cell)) : 1);
    }
    const auto is_open = [&](int column, int row) {
        return Window::all_of(lattice_).has(column, row) && weights[row * columns + column] > 0;
    };

    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](double cost, int cell) {
        if (cost < costs_[cell]) queue.emplace(costs_[cell] = cost, cell);
    };
    if (weights[index_of(start)] > 0) offer(0, index_of(start));
    while (!queue.empty()) {
        const auto [cost, cell] = queue.top();
        queue.pop();
        if (cost > costs_[cell]) continue;
        for (int step = 0; step < 9; ++step) {
            const int column = cell % columns + step % 3 - 1;
            const int row = cell / columns + step / 3 - 1;
            if (!is_open(column, row) || !is_open(column, cell / columns)) continue;
            if (!is_open(cell % columns, row)) continue;
            const int next = row * columns + column;
            const double length = distance(centre(cell), centre(next));
            offer(cost + length * (weights[cell] + weights[next]) / 2, next);
        }
    }
}

int Costs::index_of(Vec centre) const {
    return lattice_.row_of(centre.y) * static_cast<int>(lattice_.columns) +
           lattice_.column_of(centre.x);
}

double Costs::least_where(const std::function<bool(Vec)>& is_wanted) const {
    double least = kNoWay;
    for (int row = 0; row < static_cast<int>(lattice_.rows); ++row) {
        for (int column = 0; column < static_cast<int>(lattice_.columns); ++column) {
            const Vec centre = lattice_.centre_of(column, row);
            if (to(centre) < least && is_wanted(centre)) least = to(centre);
        }
    }
    return least;
}

}  // namespace gr::space
