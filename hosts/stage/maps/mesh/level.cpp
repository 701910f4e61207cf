#include "stage/maps/mesh/level.h"

#include <fmt/core.h>

namespace greenroom::stage::maps {
namespace {

/// In square metres. Anything smaller is furniture, or the top of a wall, and not worth a warning.
constexpr double kSmallestFloor = 16;

/// Some footings, for telling the author where they are.
struct Patch {
    size_t count = 0;
    Bounds bounds;

    void add(const Map& map, const Footing& footing) {
        const uint32_t row = footing.cell / map.columns;
        const Vec corner{footing.cell % map.columns * map.cell, row * map.cell, footing.height};
        bounds.include(corner);
        bounds.include(corner + Vec{map.cell, map.cell});
        ++count;
    }
    std::string where() const {
        return fmt::format("between ({:g}, {:g}) and ({:g}, {:g})", bounds.least.x, bounds.least.y,
                           bounds.most.x, bounds.most.y);
    }
};

struct Region {
    Patch patch;
    /// How many of its cells also hold the main region.
    size_t shared_count = 0;
    /// Whether it anywhere comes down to the height of the main region near by.
    bool is_low = false;

    /// A walled garden or an island is ground. A roof, a table top or a sealed cellar is not.
    bool is_ground() const { return is_low && 2 * shared_count <= patch.count; }
};

/// The one that is lowest in the most cells, so that a floor beats the wider roof over it.
uint32_t main_region(const Footings& footings) {
    std::vector<size_t> counts(footings.region_count);
    for (size_t i = 0; i < footings.all.size(); ++i) {
        const Footing& footing = footings.all[i];
        if (i == 0 || footings.all[i - 1].cell != footing.cell) ++counts[footing.region];
    }
    return static_cast<uint32_t>(std::ranges::max_element(counts) - counts.begin());
}

/// Leaves the main region's own entry empty.
std::vector<Region> other_regions(const Map& map, const Footings& footings, uint32_t main,
                                  const Level& main_level) {
    const std::vector<double> near_by = filled_in(map, main_level);
    std::vector<Region> regions(footings.region_count);
    for (const Footing& footing : footings.all) {
        if (footing.region == main) continue;
        Region& region = regions[footing.region];
        region.patch.add(map, footing);
        region.shared_count += main_level[footing.cell].has_value();
        region.is_low |= footing.height <= near_by[footing.cell] + footings.climb;
    }
    return regions;
}

void warn_of_roofs(Reading& reading, const std::vector<Region>& regions) {
    const double cell_area = reading.map.cell * reading.map.cell;
    const Patch* largest = nullptr;
    size_t count = 0;
    for (const Region& region : regions) {
        const Patch& patch = region.patch;
        if (region.is_ground() || static_cast<double>(patch.count) * cell_area < kSmallestFloor) {
            continue;
        }
        ++count;
        if (largest == nullptr || patch.count > largest->count) largest = &patch;
    }
    if (largest == nullptr) return;
    reading.warn(
        reading.file(),
        fmt::format("there is no way to the level at a height of {:.1f} m {}{}; the ground "
                    "is kept, and that is left out as a roof would be",
                    largest->bounds.least.z, largest->where(),
                    count > 1 ? fmt::format(", nor to {} more", count - 1) : ""));
}

}  // namespace

Level choose_level(Reading& reading, const Footings& footings) {
    const Map& map = reading.map;
    Level level(size_t{map.columns} * map.rows);
    Patch lost_above;
    Patch lost_below;
    const auto offer = [&](const Footing& footing) {
        std::optional<double>& kept = level[footing.cell];
        if (kept) (footing.height > *kept ? lost_above : lost_below).add(map, footing);
        if (!kept) kept = footing.height;
    };

    // The main region goes first, so a bridge is kept if there is no way down to what it crosses.
    const uint32_t main = main_region(footings);
    for (const Footing& footing : footings.all) {
        if (footing.region == main) offer(footing);
    }
    const std::vector<Region> regions = other_regions(map, footings, main, level);
    for (const Footing& footing : footings.all) {
        if (regions[footing.region].is_ground()) offer(footing);
    }

    const auto warn = [&](const Patch& lost, std::string_view kept) {
        if (lost.count == 0) return;
        reading.warn(reading.file(),
                     fmt::format("there is more than one level to walk on {}; only the {} is kept",
                                 lost.where(), kept));
    };
    warn(lost_above, "lower");
    warn(lost_below, "upper");
    warn_of_roofs(reading, regions);
    return level;
}

std::vector<double> filled_in(const Map& map, Level level) {
    std::vector<uint32_t> queue;
    for (uint32_t cell = 0; cell < level.size(); ++cell) {
        if (level[cell]) queue.push_back(cell);
    }
    std::vector<double> heights(level.size());
    for (size_t i = 0; i < queue.size(); ++i) {
        const uint32_t cell = queue[i];
        heights[cell] = *level[cell];
        for_each_neighbour(map, cell, [&](uint32_t next) {
            if (level[next]) return;
            level[next] = level[cell];
            queue.push_back(next);
        });
    }
    return heights;
}

}  // namespace greenroom::stage::maps
