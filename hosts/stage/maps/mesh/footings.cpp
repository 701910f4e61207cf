#include "stage/maps/mesh/footings.h"

#include <Recast.h>
#include <fmt/core.h>

#include <memory>

namespace greenroom::stage::maps {
namespace {

// The walker that the mesh is baked for, in metres. The engine allows for its width.
constexpr double kHeadroom = 1.8;
constexpr double kHighestStep = 0.4;

constexpr double kThinnestSlice = 0.05;
/// Recast numbers its spans with 24 bits.
constexpr double kMostSpans = 1 << 24;
constexpr uint32_t kNoRegion = UINT32_MAX;

/// How Recast divides the height of the mesh.
struct Slices {
    double bottom = 0;
    double thickness = 0;

    int count_in(double metres) const { return static_cast<int>(std::lround(metres / thickness)); }
};

Slices slices_for(const Mesh& mesh) {
    const Bounds bounds = bounds_of(mesh);
    const double thickness =
        std::max(kThinnestSlice, (bounds.most.z - bounds.least.z) / (RC_SPAN_MAX_HEIGHT - 2));
    // Round heights then fall in the middle of a slice, where rounding cannot move them.
    return {bounds.least.z - thickness / 2, thickness};
}

/// A few huge triangles, one over another, could otherwise take gigabytes.
void check_work(const Reading& reading, const Mesh& mesh) {
    const double cell = reading.map.cell;
    double spans = 0;
    for (const Triangle& triangle : mesh) {
        const auto [a, b, c] = triangle.corners;
        const double reach = std::max({distance(a, b), distance(b, c), distance(c, a)});
        spans += std::abs(triangle.normal().z) / 2 / (cell * cell) + reach / cell;
    }
    if (spans <= kMostSpans) return;
    reading.file().refuse(
        fmt::format("the mesh is too large to bake: its faces cover {:.0f} cells between them, and "
                    "the most is {}",
                    spans, kMostSpans));
}

/// Recast counts a face in every cell that it touches. Drawn in by a hair, and set back behind its
/// front, one that ends on a cell's edge stays out of the next, and a doorway keeps its width.
Triangle drawn_in(Triangle triangle, double cell) {
    const double hair = cell / 256;
    const Vec normal = triangle.normal();
    const Vec back = Vec{normal.x, normal.y} * (-hair / std::sqrt(dot(normal, normal)));
    const Vec centre = triangle.centre();
    for (Vec& corner : triangle.corners) {
        corner = between(corner, centre, hair / std::max(distance(corner, centre), 2 * hair));
        if (!triangle.is_level()) corner = corner + back;
    }
    return triangle;
}

bool rasterise(rcContext& context, const Mesh& mesh, const Slices& slices, int climb,
               rcHeightfield& field) {
    // Where two spans merge, the later keeps its mark, so walls must come after floors.
    for (const bool is_walkable : {true, false}) {
        for (const Triangle& triangle : mesh) {
            if (triangle.is_walkable() != is_walkable) continue;
            const Triangle inner = drawn_in(triangle, field.cs);
            float corners[3][3];
            for (size_t i = 0; i < 3; ++i) {
                corners[i][0] = static_cast<float>(inner.corners[i].x);
                corners[i][1] = static_cast<float>(inner.corners[i].z - slices.bottom);
                corners[i][2] = static_cast<float>(inner.corners[i].y);
            }
            if (!rcRasterizeTriangle(&context, corners[0], corners[1], corners[2],
                                     is_walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field, climb)) {
                return false;
            }
        }
    }
    return true;
}

void spread_region(const rcCompactHeightfield& field, Footings& footings, uint32_t first) {
    const uint32_t region = footings.region_count++;
    footings.all[first].region = region;
    for (std::vector<uint32_t> open{first}; !open.empty();) {
        const uint32_t from = open.back();
        open.pop_back();
        for (int way = 0; way < 4; ++way) {
            const int level = rcGetCon(field.spans[from], way);
            if (level == RC_NOT_CONNECTED) continue;
            const int cell = static_cast<int>(footings.all[from].cell) + rcGetDirOffsetX(way) +
                             rcGetDirOffsetY(way) * field.width;
            const uint32_t next = field.cells[cell].index + level;
            if (footings.all[next].region != kNoRegion) continue;
            footings.all[next].region = region;
            open.push_back(next);
        }
    }
}

}  // namespace

Footings find_footings(const Reading& reading, const Mesh& mesh) {
    check_work(reading, mesh);
    const Map& map = reading.map;
    const Slices slices = slices_for(mesh);
    // Across a wide cell, even a walkable slope rises by more than a step.
    const double rise = std::max(kHighestStep, map.cell + slices.thickness);
    const int climb = std::min(slices.count_in(rise), RC_SPAN_MAX_HEIGHT);
    const int headroom = std::max(slices.count_in(kHeadroom), 1);
    const float least[] = {0, 0, 0};
    const float most[] = {static_cast<float>(map.columns * map.cell),
                          static_cast<float>(RC_SPAN_MAX_HEIGHT * slices.thickness),
                          static_cast<float>(map.rows * map.cell)};
    const auto need = [&](bool worked) {
        if (!worked) reading.file().refuse("there is not enough memory to bake the mesh");
    };

    rcContext context(false);
    rcHeightfield solid;
    need(rcCreateHeightfield(&context, solid, static_cast<int>(map.columns),
                             static_cast<int>(map.rows), least, most, static_cast<float>(map.cell),
                             static_cast<float>(slices.thickness)));
    need(rasterise(context, mesh, slices, climb, solid));
    // Recast's filter of ledges is left out, as it would also trim the mesh's own edges.
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, solid);
    rcCompactHeightfield open;
    need(rcBuildCompactHeightfield(&context, headroom, climb, solid, open));

    Footings footings{.climb = (climb + 0.5) * slices.thickness};
    for (uint32_t cell = 0; cell < map.columns * map.rows; ++cell) {
        const rcCompactCell column = open.cells[cell];
        for (uint32_t i = 0; i < column.count; ++i) {
            const double height = slices.bottom + open.spans[column.index + i].y * slices.thickness;
            footings.all.push_back({cell, kNoRegion, height});
        }
    }
    // Recast counts a cell's spans in one byte.
    if (footings.all.size() != static_cast<size_t>(open.spanCount)) {
        reading.file().refuse("the mesh has more than 255 floors, one over another");
    }
    for (uint32_t i = 0; i < footings.all.size(); ++i) {
        if (footings.all[i].region == kNoRegion) spread_region(open, footings, i);
    }
    return footings;
}

}  // namespace greenroom::stage::maps
