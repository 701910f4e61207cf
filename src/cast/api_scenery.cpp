// The part of the C API that gives a cast its scenery.
#include "base/options.h"
#include "cast/appearances.h"
#include "perceive/surroundings.h"

using gr::Call;
using gr::space::Obstacle;
using gr::space::Scenery;
using gr::space::Vec;

namespace {

constexpr size_t kMostObstacles = 4'000'000;
constexpr uint32_t kMostCorners = 1000;

std::string_view problem_with(const gr_obstacle& obstacle) {
    if (static_cast<uint32_t>(obstacle.shape) > GR_FACET) return "its shape is not a gr_shape";
    if (!gr::is_unused(obstacle.reserved)) return gr::kReservedIsSet;
    if (obstacle.flags > (GR_SOLID | GR_OPAQUE)) return "its flags can be GR_SOLID and GR_OPAQUE";
    if (obstacle.shape == GR_BOX && obstacle.corner_count != 2) return "a box has 2 corners";
    if (obstacle.shape != GR_BOX &&
        (obstacle.corner_count < 3 || obstacle.corner_count > kMostCorners))
        return "a polygon has from 3 to 1000 corners";
    if (!obstacle.corners) return "its corners are a null pointer";
    for (const gr_vector corner : std::span(obstacle.corners, obstacle.corner_count)) {
        if (!gr::is_in_bounds(gr::vec_of(corner)))
            return "a corner must be finite, and within 50 km";
    }
    if (obstacle.shape == GR_BOX && obstacle.height != 0 &&
        obstacle.corners[0].z == obstacle.corners[1].z)
        return "a box is as high as its corners make it, and these are level";
    const bool has_height = obstacle.height >= 0 && obstacle.height <= gr::space::kFarthest;
    return obstacle.shape == GR_PRISM && !has_height ? "its height must be from 0 to 50 km" : "";
}

void add(const gr_obstacle& given, Scenery& scenery) {
    scenery.obstacles.push({static_cast<Obstacle::Shape>(given.shape),
                            (given.flags & GR_SOLID) != 0 && given.shape != GR_FACET,
                            (given.flags & GR_OPAQUE) != 0, given.colour, scenery.corners.size(),
                            given.corner_count, given.shape == GR_PRISM ? given.height : 0});
    for (const gr_vector corner : std::span(given.corners, given.corner_count))
        scenery.corners.push(gr::vec_of(corner));
    if (given.shape != GR_BOX) return;
    const Vec b = scenery.corners.pop();
    const Vec a = scenery.corners.pop();
    scenery.corners.push({std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)});
    scenery.corners.push({std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)});
}

gr_status take_ground(gr_cast& cast, const gr_scenery& given, Scenery& scenery) {
    constexpr uint32_t kMost = gr::space::Lattice::kMostCells;
    if (given.columns > kMost || given.rows > kMost) {
        return cast.fail(GR_OVER_LIMIT, "the scenery is ", given.columns, " by ", given.rows,
                         " cells, and can have at most ", kMost, " each way");
    }
    if ((given.columns == 0) != (given.rows == 0))
        return cast.fail(GR_BAD_ARGUMENT, "the scenery needs both columns and rows, or neither");
    if (given.cell != 0 || given.columns > 0) scenery.lattice.cell = given.cell;
    const double cell = scenery.lattice.cell;
    if (!(cell >= Scenery::kSmallestCell && cell <= gr::space::kFarthest))
        return cast.fail(GR_BAD_ARGUMENT, "a cell must be from 1 cm to 50 km wide");
    const Vec origin = gr::vec_of(given.origin);
    if (!gr::is_in_bounds(origin) ||
        !gr::is_in_bounds(origin + Vec{cell * given.columns, cell * given.rows}))
        return cast.fail(GR_BAD_ARGUMENT, "the scenery's cells must be finite, and within 50 km");
    scenery.lattice = {origin, cell, given.columns, given.rows};

    if (!given.heights) return GR_OK;
    scenery.heights.append({given.heights, size_t{given.columns} * given.rows});
    const double* bad = scenery.heights.find([](double z) {
        return !gr::is_in_bounds(Vec{0, 0, z});
    });
    if (!bad) return GR_OK;
    const auto index = static_cast<uint32_t>(bad - scenery.heights.data());
    return cast.fail(GR_BAD_ARGUMENT, "the height at column ", index % given.columns, ", row ",
                     index / given.columns, " must be finite, and within 50 km");
}

gr_status take_scenery(gr_cast& cast, const gr_scenery& given, Scenery& scenery) {
    if (const gr_status status = take_ground(cast, given, scenery)) return status;
    if (given.obstacle_count > kMostObstacles)
        return cast.fail(GR_OVER_LIMIT, "there can be at most ", kMostObstacles, " obstacles");
    if (given.obstacle_count > 0 && !given.obstacles)
        return cast.fail(GR_BAD_ARGUMENT, "the obstacles are a null pointer");
    for (const gr_obstacle& obstacle : std::span(given.obstacles, given.obstacle_count)) {
        if (const std::string_view problem = problem_with(obstacle); !problem.empty())
            return cast.fail(GR_BAD_ARGUMENT, "obstacle ", scenery.obstacles.size(), ": ", problem);
        add(obstacle, scenery);
    }
    return scenery.is_sound() ? GR_OK : cast.fail(GR_OVER_LIMIT, "the scenery is too large");
}

}  // namespace

gr_status gr_set_scenery(gr_cast* cast, const gr_scenery* scenery) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (!scenery) return cast->fail(GR_BAD_ARGUMENT, "the scenery is a null pointer");
    gr_scenery given{};
    if (const std::string_view problem = gr::take_options(*scenery, given); !problem.empty())
        return cast->fail(GR_BAD_ARGUMENT, problem);
    Scenery taken(cast->heap);
    if (const gr_status status = take_scenery(*cast, given, taken)) return status;

    gr::Surroundings& surroundings = *cast->core().surroundings();
    gr::Array<gr::Id> renumbered(cast->heap);
    surroundings.world.set_scenery(taken, renumbered);
    for (const gr::Lazy<gr::Perceiver>& perceiver : surroundings.perceivers) {
        if (perceiver) perceiver->renumber_obstacles(renumbered, surroundings.world.layout());
    }
    cast->core().note_scenery_changed();
    return cast->shared(Call::SetScenery, given);
}

gr_status gr_change_obstacle(gr_cast* cast, size_t index, uint32_t flags) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    gr::Surroundings& surroundings = *cast->core().surroundings();
    const gr::Array<Obstacle>& obstacles = surroundings.world.scenery().obstacles;
    if (index >= obstacles.size())
        return cast->fail(GR_BAD_ARGUMENT, "there is no obstacle ", index, ": the scenery has ",
                          obstacles.size());
    if (flags > (GR_SOLID | GR_OPAQUE))
        return cast->fail(GR_BAD_ARGUMENT, "an obstacle's flags can be GR_SOLID and GR_OPAQUE");

    const auto id = static_cast<gr::Id>(index);
    const bool is_solid = (flags & GR_SOLID) != 0 && obstacles[id].shape != Obstacle::Shape::Facet;
    for (const gr::Lazy<gr::Perceiver>& perceiver : surroundings.perceivers) {
        if (perceiver && is_solid != obstacles[id].is_solid) perceiver->note_obstacle(id, is_solid);
    }
    surroundings.world.change_obstacle(id, is_solid, (flags & GR_OPAQUE) != 0);
    cast->core().note_scenery_changed();
    return cast->shared(Call::ChangeObstacle, id, flags);
}
