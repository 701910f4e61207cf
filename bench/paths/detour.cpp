// Recast bakes the grid into a navigation mesh of one tile, and Detour searches that.
#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

#include "paths/planner.h"

namespace bench::paths {
namespace {

using Point = std::array<float, 3>;

constexpr int kHeadroom = 2;
constexpr int kMergedArea = 400;
constexpr float kContourError = 0.1F;
constexpr int kCornersOfPolygon = 6;
constexpr int kSearchNodes = 32'768;
constexpr int kLongestPath = 4096;

void insist(bool has_worked, const char* task) {
    if (!has_worked) throw std::runtime_error(std::string("Recast could not ") + task);
}

/// The floor is the top of spans one cell deep.
Point centre_of(Cell cell) {
    return {static_cast<float>(cell.x) + 0.5F, 1, static_cast<float>(cell.y) + 0.5F};
}

void bake(const Grid& grid, rcPolyMesh& polygons) {
    rcContext context(false);
    const auto side = static_cast<float>(grid.side);
    const Point low{};
    const Point high{side, 2 * kHeadroom, side};
    rcHeightfield spans;
    insist(
        rcCreateHeightfield(&context, spans, grid.side, grid.side, low.data(), high.data(), 1, 1),
        "make a heightfield");
    for (int y = 0; y < grid.side; ++y) {
        for (int x = 0; x < grid.side; ++x) {
            if (!grid.is_reachable[grid.index_of({x, y})]) continue;
            insist(rcAddSpan(&context, spans, x, y, 0, 1, RC_WALKABLE_AREA, 0), "add a span");
        }
    }
    rcCompactHeightfield floor;
    rcContourSet contours;
    insist(rcBuildCompactHeightfield(&context, kHeadroom, 0, spans, floor) &&
               rcBuildDistanceField(&context, floor) &&
               rcBuildRegions(&context, floor, 0, 0, kMergedArea) &&
               rcBuildContours(&context, floor, kContourError, 0, contours) &&
               rcBuildPolyMesh(&context, contours, kCornersOfPolygon, polygons),
           "make polygons");
    // The default filter passes any polygon that has a flag.
    std::fill_n(polygons.flags, polygons.npolys, 1);
}

class Detour final : public Planner {
public:
    explicit Detour(const Grid& grid) : grid_(grid) {}

    void prepare() override {
        rcPolyMesh polygons;
        bake(grid_, polygons);
        dtNavMeshCreateParams tile{};
        tile.verts = polygons.verts;
        tile.vertCount = polygons.nverts;
        tile.polys = polygons.polys;
        tile.polyFlags = polygons.flags;
        tile.polyAreas = polygons.areas;
        tile.polyCount = polygons.npolys;
        tile.nvp = polygons.nvp;
        tile.walkableHeight = kHeadroom;
        tile.cs = polygons.cs;
        tile.ch = polygons.ch;
        tile.buildBvTree = true;
        dtVcopy(tile.bmin, polygons.bmin);
        dtVcopy(tile.bmax, polygons.bmax);

        unsigned char* bytes = nullptr;
        int size = 0;
        insist(dtCreateNavMeshData(&tile, &bytes, &size) &&
                   dtStatusSucceed(mesh_.init(bytes, size, DT_TILE_FREE_DATA)) &&
                   dtStatusSucceed(query_.init(&mesh_, kSearchNodes)),
               "make a mesh for Detour");
    }

    std::optional<int> find(Cell start, Cell goal) override {
        const Point from = centre_of(start);
        const Point to = centre_of(goal);
        const dtPolyRef first = polygon_at(from);
        const dtPolyRef last = polygon_at(to);
        int count = 0;
        query_.findPath(first, last, from.data(), to.data(), &filter_, corridor_.data(), &count,
                        kLongestPath);
        if (count == 0 || corridor_[count - 1] != last) return std::nullopt;

        int corners = 0;
        query_.findStraightPath(from.data(), to.data(), corridor_.data(), count, path_[0].data(),
                                nullptr, nullptr, &corners, kLongestPath);
        double length = 0;
        for (int i = 1; i < corners; ++i) length += dtVdist2D(path_[i - 1].data(), path_[i].data());
        return static_cast<int>(std::lround(length * kStraightCost));
    }

private:
    dtPolyRef polygon_at(const Point& point) const {
        constexpr Point kReach{0.5F, kHeadroom, 0.5F};
        dtPolyRef polygon = 0;
        query_.findNearestPoly(point.data(), kReach.data(), &filter_, &polygon, nullptr);
        return polygon;
    }

    const Grid& grid_;
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::array<dtPolyRef, kLongestPath> corridor_{};
    std::array<Point, kLongestPath> path_{};
};

}  // namespace

std::unique_ptr<Planner> make_detour(const Grid& grid) { return std::make_unique<Detour>(grid); }

}  // namespace bench::paths
