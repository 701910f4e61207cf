#include "space/atlas.h"

namespace gr::space {
namespace {

/// The least lately wanted makes way for another, so a body that grows does not use up memory.
constexpr uint32_t kMostMaps = 64;
/// Districts are made coarser until an obstacle is in no more than this many, on average.
constexpr uint64_t kMostListings = 8;

bool could_stop_walkers(const Obstacle& obstacle) {
    return obstacle.shape != Obstacle::Shape::Facet;
}

/// Whether the walker ends up no further over any edge than it began.
bool keeps_to(const Lattice& lattice, Vec from, Vec to, double radius) {
    if (lattice.columns == 0) return true;
    const auto keeps_between = [&](double start, double end, double low, uint32_t cells) {
        const double high = low + cells * lattice.cell;
        return end >= std::min(low + radius, start) - kSlack &&
               end <= std::max(high - radius, start) + kSlack;
    };
    return keeps_between(from.x, to.x, lattice.origin.x, lattice.columns) &&
           keeps_between(from.y, to.y, lattice.origin.y, lattice.rows);
}

template <typename Visit>
void for_each_cell(const Window& window, Visit visit) {
    for (int row = window.rows.first; row <= window.rows.last; ++row) {
        for (int column = window.columns.first; column <= window.columns.last; ++column) {
            visit(column, row);
        }
    }
}

}  // namespace

Atlas::Atlas(Heap& heap, const Scenery& scenery)
    : scenery_(scenery), maps_(heap), extents_(heap), list_starts_(heap), lists_(heap) {}

void Atlas::index() {
    maps_.clear();
    extents_.clear();
    list_starts_.clear();
    lists_.clear();
    districts_ = {};

    Plot all;
    uint32_t count = 0;
    for (const Obstacle& obstacle : scenery_.obstacles) {
        const Plot extent = extents_.push(Footprint(scenery_, obstacle).extent());
        if (!could_stop_walkers(obstacle)) continue;
        all = count++ == 0 ? extent : all.with(extent.low).with(extent.high);
    }
    if (count == 0) return;

    const auto for_each_obstacle = [&](auto visit) {
        for (Id id = 0; id < extents_.size(); ++id) {
            if (!could_stop_walkers(scenery_.obstacles[id])) continue;
            visit(id, Window::under(districts_, extents_[id]));
        }
    };
    const Vec size = all.high - all.low;
    double side = std::max(
        {std::sqrt(size.x * size.y / count), (size.x + size.y) / count, Scenery::kSmallestCell});
    for (uint64_t listings = UINT64_MAX; listings > kMostListings * count; side *= 2) {
        districts_ = {all.low, side, static_cast<uint32_t>(size.x / side) + 1,
                      static_cast<uint32_t>(size.y / side) + 1};
        listings = 0;
        for_each_obstacle([&](Id, const Window& window) { listings += window.area(); });
    }

    // Each list is counted, and then filled from its end.
    const auto for_each_listing = [&](auto visit) {
        for_each_obstacle([&](Id id, const Window& window) {
            for_each_cell(window, [&](int column, int row) {
                visit(id, list_starts_[row * districts_.columns + column]);
            });
        });
    };
    list_starts_.grow_to(size_t{districts_.columns} * districts_.rows + 1);
    for_each_listing([](Id, uint32_t& length) { ++length; });
    uint32_t total = 0;
    for (uint32_t& start : list_starts_) start = total += start;
    lists_.grow_to(total);
    for_each_listing([&](Id id, uint32_t& start) { lists_[--start] = id; });
}

std::span<const Id> Atlas::obstacles_in(int column, int row) const {
    const uint32_t district = row * districts_.columns + column;
    return {lists_.data() + list_starts_[district], lists_.data() + list_starts_[district + 1]};
}

void Atlas::draw_all(Floor& floor, double clearance) const {
    const Lattice& lattice = scenery_.lattice;
    floor.reset(lattice, clearance);
    for (const Obstacle& obstacle : scenery_.obstacles) {
        if (!stops_walkers(obstacle)) continue;
        floor.draw(Footprint(scenery_, obstacle), lattice, clearance, Window::all_of(lattice));
    }
}

void Atlas::prepare(double radius) {
    if (scenery_.lattice.columns == 0) return;
    const double clearance = clearance_for(scenery_.lattice, radius);
    Map* map = maps_.find([&](const Map& each) { return each.clearance == clearance; });
    if (!map) {
        map = maps_.size() < kMostMaps ? &maps_.push({.floor = Floor(maps_.heap())})
                                       : std::ranges::min_element(maps_, {}, &Map::last_prepared);
        map->clearance = clearance;
        draw_all(map->floor, clearance);
    }
    map->last_prepared = ++preparations_;
}

const Floor& Atlas::floor_for(double radius, Floor& spare) const {
    const double clearance = clearance_for(scenery_.lattice, radius);
    for (const Map& map : maps_) {
        if (map.clearance == clearance) return map.floor;
    }
    draw_all(spare, clearance);
    return spare;
}

void Atlas::redraw(Id obstacle) {
    if (!could_stop_walkers(scenery_.obstacles[obstacle])) return;
    const Lattice& lattice = scenery_.lattice;
    for (Map& map : maps_) {
        const double reach = map.clearance + 4 * kSlack;
        const Plot changed = extents_[obstacle].widened(reach);
        const Window window = Window::inside(lattice, changed);
        map.floor.erase(window);

        const Plot nearby = changed.widened(reach);
        const Window districts = Window::under(districts_, nearby);
        for_each_cell(districts, [&](int column, int row) {
            for (const Id id : obstacles_in(column, row)) {
                const Obstacle& other = scenery_.obstacles[id];
                if (!other.is_solid || !extents_[id].meets(nearby)) continue;
                // One that is in several of these districts is drawn from the first.
                const Window own = Window::under(districts_, extents_[id]);
                if (column != std::max(own.columns.first, districts.columns.first)) continue;
                if (row != std::max(own.rows.first, districts.rows.first)) continue;
                map.floor.draw(Footprint(scenery_, other), lattice, map.clearance, window);
            }
        });
    }
}

bool Atlas::is_clear(Vec from, Vec to, double radius, const KnownObstacles& known) const {
    if (!keeps_to(scenery_.lattice, from, to, radius)) return false;
    const Plot swept = Plot::between(from, to).widened(radius);
    return !any_cell_along(districts_, from, to, radius, [&](int column, int row) {
        return std::ranges::any_of(obstacles_in(column, row), [&](Id id) {
            const Obstacle& obstacle = scenery_.obstacles[id];
            return extents_[id].meets(swept) && obstacle.is_solid && known.has(id) &&
                   Footprint(scenery_, obstacle).is_in_the_way(from, to, radius);
        });
    });
}

}  // namespace gr::space
