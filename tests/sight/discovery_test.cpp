#include <gtest/gtest.h>

#include "sight/world.h"

namespace gr::space {
namespace {

using Ids = std::vector<Id>;
using Shape = Obstacle::Shape;

Ids discovered(World& world, const Reach& reach, const Block& senser = person(0, 0)) {
    world.figures = {{senser}};
    world.index();
    KnownObstacles known(world.heap);
    const bool is_any_new = world.lookout(0, {&reach, 1}).discover(known);
    EXPECT_FALSE(world.lookout(0, {&reach, 1}).discover(known));
    Ids ids;
    for (Id id = 0; id < world.scenery.obstacles.size(); ++id) {
        if (known.has(id)) ids.push_back(id);
    }
    EXPECT_EQ(is_any_new, !ids.empty());
    return ids;
}

TEST(Discovery, FindsALongWallByOneEnd) {
    World world;
    world.add_box({-900, 5, 0}, {4, 6, 3});
    world.add_box({-900, -6, 0}, {2, -5, 3});
    EXPECT_EQ(discovered(world, kVision), Ids{0});
    EXPECT_EQ(discovered(world, {.range = 50, .needs_sound = true}), Ids{});
}

TEST(Discovery, FindsWhatItTouchesOrStandsOn) {
    World world;
    world.add_box({-1, -1, 0}, {-0.25, 1, 3});
    world.add_box({-1, 0.3, 0}, {1, 1, 3});
    world.add_box({-90, -90, 0}, {90, 90, 0});
    world.add(Shape::Facet, {{-90, -90, 0}, {90, -90, 0}, {0, 90, 0}});
    EXPECT_EQ(discovered(world, {.range = 0}), (Ids{0, 2, 3}));
}

TEST(Discovery, FindsAPondAndWhatIsBehindAFenceOrALowWall) {
    World world;
    world.add_box({2, -1, 0}, {3, 1, 0});
    world.scenery.obstacles[world.add_box({4, -9, 0}, {4.1, 9, 3})].is_opaque = false;
    world.add_box({6, -30, 0}, {7, 30, 2});
    world.add_box({8, -1, 0}, {9, 1, 1.9});
    world.add_box({12, -1, 0}, {13, 1, 6});
    EXPECT_EQ(discovered(world, kVision), (Ids{0, 1, 2, 4}));
}

TEST(Discovery, FindsAWallThroughADoorway) {
    World world;
    world.add_box({3, -30, 0}, {3.2, -0.5, 3});
    world.add_box({3, 0.5, 0}, {3.2, 30, 3});
    world.add_box({3, -0.5, 2}, {3.2, 0.5, 3});
    world.add_box({9, -300, 0}, {9.2, 200, 9});
    EXPECT_EQ(discovered(world, kVision), (Ids{0, 1, 2, 3}));
}

TEST(Discovery, FindsOnlyTheTilesThatLineARoom) {
    World world;
    Ids lining;
    for (int x = -6; x < 6; ++x) {
        for (int y = -6; y < 6; ++y) {
            const double across = std::fabs(x + 0.5);
            const double along = std::fabs(y + 0.5);
            if (across < 3 && along < 3) continue;
            const Id id = world.add_box({x + 0.0, y + 0.0, 0}, {x + 1.0, y + 1.0, 2});
            if (std::max(across, along) < 4 && std::min(across, along) < 3) lining.push_back(id);
        }
    }
    for (const Block& senser : {person(0, 0), person(0.5, 0.5), person(-2, 1.3)}) {
        EXPECT_EQ(discovered(world, {.range = 20, .needs_sight = true}, senser), lining);
    }
}

// Points all over it, or round its sides.
std::vector<Vec> points_of(const Scenery& scenery, const Obstacle& obstacle) {
    const auto [low, high] = bounds_of(scenery, obstacle);
    const std::span<const Vec> given = scenery.corners_of(obstacle);
    std::vector<Vec> corners(given.begin(), given.end());
    if (obstacle.shape == Shape::Box) corners = {low, {high.x, low.y}, high, {low.x, high.y}};
    std::vector<Vec> points;
    for (size_t i = 0; i < corners.size(); ++i) {
        for (int step = 0; step < 20; ++step) {
            const Vec point = between(corners[i], corners[(i + 1) % corners.size()], step / 20.0);
            if (obstacle.shape == Shape::Facet) {
                points.push_back(point);
                continue;
            }
            for (const double z : {low.z, (low.z + high.z) / 2, high.z}) {
                points.push_back({point.x, point.y, z});
            }
        }
    }
    return points;
}

// Between these two extremes, it depends on which points are tried.
TEST(Discovery, FindsWhatIsInPlainViewAndNothingOutOfReach) {
    for_each_dream(100, [](Dreamer& dreamer) {
        World world;
        dreamer.furnish(world, 12, 1);
        Block senser = dreamer.block();
        senser.size = {0.5, 0.5, senser.size.z};
        const Reach reach{dreamer.up_to(40), dreamer.up_to(400), dreamer.below(3) > 0};
        const Ids found = discovered(world, reach, senser);
        const Cone cone(senser, reach);
        const Cone wider(senser, {.angle = reach.angle + 60});
        for (Id id = 0; id < world.scenery.obstacles.size(); ++id) {
            const bool was_opaque = std::exchange(world.scenery.obstacles[id].is_opaque, false);
            bool is_in_reach = false;
            bool is_nearly_in_reach = false;
            bool is_unhidden = true;
            for (const Vec point : points_of(world.scenery, world.scenery.obstacles[id])) {
                const double gap = distance(senser.position, point) - senser.radius();
                is_in_reach |= gap < reach.range - 1e-6 && cone.contains(point);
                is_nearly_in_reach |= gap < 3 || (gap < reach.range + 1 && wider.contains(point));
                is_unhidden = is_unhidden && world.sightlines.is_clear(senser.eye(), point);
            }
            world.scenery.obstacles[id].is_opaque = was_opaque;
            const bool is_found = std::find(found.begin(), found.end(), id) != found.end();
            ASSERT_FALSE(is_found && !is_nearly_in_reach) << id;
            ASSERT_FALSE(!is_found && is_in_reach && (is_unhidden || !reach.needs_sight)) << id;
        }
    });
}

TEST(Discovery, FindsNothingOutsideAClosedRoom) {
    for_each_dream(60, [](Dreamer& dreamer) {
        World world;
        const Vec centre = dreamer.point();
        for (const double side : {-1.0, 0.9}) {
            world.add_box(centre + Vec{side, -1, -9}, centre + Vec{side + 0.1, 1, 99});
            world.add_box(centre + Vec{-1, side, -9}, centre + Vec{1, side + 0.1, 99});
        }
        dreamer.furnish(world, 120, 1);
        const Block senser{centre, {0.5, 0.5, 1.8}};
        for (const Id id : discovered(world, {.range = 99, .needs_sight = true}, senser)) {
            const auto [low, high] = bounds_of(world.scenery, world.scenery.obstacles[id]);
            ASSERT_TRUE(low.x < centre.x + 1 && high.x > centre.x - 1 && low.y < centre.y + 1 &&
                        high.y > centre.y - 1)
                << id;
        }
    });
}

}  // namespace
}  // namespace gr::space
