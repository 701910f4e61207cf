#include <gtest/gtest.h>

#include <numbers>

#include "sight/world.h"

namespace gr::space {
namespace {

using Shape = Obstacle::Shape;

TEST(Lines, PassOverUnderAndRoundABox) {
    World world;
    world.add_box({4, -1, 1}, {5, 1, 2});
    world.index();
    EXPECT_FALSE(world.sightlines.is_clear({0, 0, 1.5}, {9, 0, 1.5}));
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, 0.5}, {9, 0, 0.5}));
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, 2}, {9, 0, 2}));
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, 1.5}, {9, 3, 1.5}));
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, 1.5}, {4, 0, 1.5})) << "ends on its face";
    EXPECT_TRUE(world.sightlines.is_clear({4.5, 0, 1.5}, {9, 0, 1.5})) << "starts inside";
    EXPECT_TRUE(world.sightlines.is_clear({4, 0, 1.5}, {0, 0, 1.5})) << "leaves its face";
    EXPECT_FALSE(world.sightlines.is_clear({4, 0, 1.5}, {9, 0, 1.5})) << "enters at once";
    world.scenery.obstacles[0].is_opaque = false;
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, 1.5}, {9, 0, 1.5}));
}

TEST(Lines, DoNotSlipBetweenTilesOrUnderThem) {
    World world;
    world.add_box({1, 0, 0}, {2, 1, 2});
    world.add_box({1, 1, 0}, {2, 2, 2});
    world.add_box({2, 2, 0}, {3, 3, 2});
    world.add_box({8, 0, 0}, {8, 1, 2});
    world.index();
    EXPECT_FALSE(world.sightlines.is_clear({0, 1, 1}, {4, 1, 1}));
    EXPECT_FALSE(world.sightlines.is_clear({1, 3, 1}, {3, 1, 1}));
    EXPECT_FALSE(world.sightlines.is_clear({0, 0.5, 0}, {4, 0.5, 0}));
    EXPECT_FALSE(world.sightlines.is_clear({7, 0.5, 1}, {9, 0.5, 1})) << "a wall of no thickness";
}

TEST(Lines, ReachIntoTheBayOfAConcavePrism) {
    World world;
    world.add(Shape::Prism, {{0, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}}, 3);
    world.index();
    EXPECT_TRUE(world.sightlines.is_clear({3, 10, 1}, {3, 3, 1}));
    EXPECT_DOUBLE_EQ(world.first_hit_of_all({3, 10, 1}, {3, 0, 1}).fraction, 0.8);
    EXPECT_DOUBLE_EQ(world.first_hit_of_all({1, 1, 4}, {1, 1, 0}).fraction, 0.25);
}

TEST(Lines, AreStoppedByAHillAndByLevelGround) {
    World world;
    world.index();
    const Hit floor = world.first_hit_of_all({0, 0, 1}, {8, 0, -3});
    EXPECT_EQ(floor.fraction, 0.25);
    EXPECT_EQ(floor.obstacle, kNone);
    EXPECT_TRUE(world.sightlines.is_clear({0, 0, -2}, {8, 0, -3})) << "a cellar";

    world.scenery.lattice = {.cell = 2, .columns = 3, .rows = 1};
    world.scenery.heights.append(std::array{0.0, 4.0, 0.0});
    world.index();
    EXPECT_EQ(world.sightlines.ground_at({2, 1}), 2);
    EXPECT_EQ(world.sightlines.ground_at({-50, 70}), 0);
    EXPECT_NEAR(world.first_hit_of_all({0, 1, 2}, {8, 1, 2}).fraction, 0.25, 1e-6);
    EXPECT_TRUE(world.sightlines.is_clear({0, 1, 2}, {3, 1, 4}));
    EXPECT_TRUE(world.sightlines.is_clear({1, 1, 0}, {3, 1, 4})) << "along the slope";
}

TEST(Lines, TheIndexAgreesWithTryingEveryObstacle) {
    for_each_dream(40, [](Dreamer& dreamer) {
        World world;
        dreamer.furnish(world, 150, 30);
        KnownObstacles known(world.heap);
        for (int i = 0; i < 40; ++i) known.add(dreamer.below(150));
        for (int i = 0; i < 60; ++i) {
            const Vec from = dreamer.point();
            const Vec to = i % 10 == 0 ? Vec{-kFarthest, dreamer.up_to(9), 1} : dreamer.point();
            const Hit expected = world.first_hit_of_all(from, to);
            ASSERT_EQ(world.sightlines.is_clear(from, to), expected.fraction > 1);
            ASSERT_EQ(world.sightlines.is_clear(from, to, &known),
                      world.first_hit_of_all(from, to, &known).fraction > 1);
        }
    });
}

TEST(Lines, NoneReachesWhatIsInAShadow) {
    int hidden = 0;
    for_each_dream(300, [&](Dreamer& dreamer) {
        World world;
        const Vec low = dreamer.point() - Vec{0, 0, dreamer.up_to(6)};
        const Vec high = low + Vec{dreamer.up_to(9), dreamer.up_to(9), dreamer.up_to(20)};
        world.add_box(low, high);
        const Vec eye = dreamer.point();
        Shadows shadows(eye);
        shadows.add(low, high);
        for (int i = 0; i < 30; ++i) {
            const Block thing = dreamer.block();
            if (!shadows.hide(thing)) continue;
            ++hidden;
            for (int j = 0; j < 16; ++j) {
                Vec point = nearest_on(thing, thing.position + towards(45 * j) * 100);
                point.z += j < 8 ? 0 : thing.size.z;
                ASSERT_NE(world.first_hit_of_all(eye, point).fraction, kMiss);
            }
        }
    });
    EXPECT_GT(hidden, 0);
}

// What follows checks the geometry itself, by creeping along each line. `depth(point)` is positive
// inside the shape and negative outside it.
void expect_entry(double entry, Vec from, Vec to, const std::function<double(Vec)>& depth) {
    constexpr double kDoubt = 1e-5;
    constexpr int kSteps = 60;
    if (entry <= 1) {
        ASSERT_NEAR(depth(between(from, to, entry)), 0, kDoubt);
    }
    bool has_been_outside = false;
    for (int step = 0; step < kSteps && step < entry * kSteps; ++step) {
        const double here = depth(between(from, to, 1.0 * step / kSteps));
        ASSERT_FALSE(has_been_outside && here > kDoubt) << "it was inside by step " << step;
        has_been_outside |= here < -kDoubt;
    }
}

double depth_within(double value, double low, double high) {
    return std::min(value - low, high - value);
}

// By the angle that the outline turns through.
double depth_within(std::span<const Vec> corners, Vec point) {
    double turned = 0;
    double nearest = kFarthest;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec a = corners[i];
        const Vec b = corners[(i + 1) % corners.size()];
        turned += std::atan2(flat_cross(a - point, b - point), flat_dot(a - point, b - point));
        nearest = std::min(nearest, closest_approach(a, b, point));
    }
    return std::fabs(turned) > std::numbers::pi ? nearest : -nearest;
}

// A line that has a fair chance of meeting what is at `centre`.
std::pair<Vec, Vec> line_near(Vec centre, Dreamer& dreamer) {
    const auto near = [&] {
        return centre + Vec{dreamer.up_to(8) - 3, dreamer.up_to(6) - 3, dreamer.up_to(5) - 1};
    };
    return {near(), near()};
}

TEST(Lines, EnterBlocksWhereCreepingDoes) {
    for_each_dream(200, [](Dreamer& dreamer) {
        const Block block = dreamer.block();
        const double turn = block.heading * std::numbers::pi / 180;
        const Vec ahead{std::cos(turn), std::sin(turn)};
        for (int i = 0; i < 20; ++i) {
            const auto [from, to] = line_near(block.position, dreamer);
            const double entry = entry_into(block, axis_of(block), from, to);
            ASSERT_EQ(interrupts(block, from, to), entry <= 1);
            expect_entry(entry, from, to, [&](Vec point) {
                const Vec offset = point - block.position;
                const double flat =
                    block.is_round
                        ? block.radius() - std::hypot(offset.x, offset.y)
                        : std::min(block.size.x / 2 - std::fabs(flat_dot(ahead, offset)),
                                   block.size.y / 2 - std::fabs(flat_cross(ahead, offset)));
                return std::min(flat, depth_within(offset.z, 0, block.size.z));
            });
        }
    });
}

TEST(Lines, EnterBoxesAndPrismsWhereCreepingDoes) {
    for_each_dream(150, [](Dreamer& dreamer) {
        World world;
        const Obstacle obstacle = world.scenery.obstacles[dreamer.add_obstacle(world)];
        if (obstacle.shape == Shape::Facet) return;
        const std::span<const Vec> corners = world.scenery.corners_of(obstacle);
        const Vec low = corners[0];
        const Vec high = corners[1];
        for (int i = 0; i < 20; ++i) {
            const auto [from, to] = line_near(low, dreamer);
            expect_entry(entry_into(world.scenery, obstacle, from, to), from, to, [&](Vec at) {
                if (obstacle.shape == Shape::Prism) {
                    return std::min(depth_within(corners, at),
                                    depth_within(at.z - low.z, 0, obstacle.height));
                }
                return std::min({depth_within(at.x, low.x, high.x),
                                 depth_within(at.y, low.y, high.y),
                                 depth_within(at.z, low.z, high.z)});
            });
        }
    });
}

TEST(Lines, EnterTheGroundWhereCreepingDoes) {
    for_each_dream(100, [](Dreamer& dreamer) {
        World world;
        dreamer.add_hills(world);
        world.index();
        const Lattice& lattice = world.scenery.lattice;
        ASSERT_NEAR(
            world.sightlines.ground_at(lattice.centre_of(0, static_cast<int>(lattice.rows) - 1)),
            world.scenery.heights[size_t{lattice.rows - 1} * lattice.columns], 1e-6);
        for (int i = 0; i < 30; ++i) {
            const Vec from = dreamer.point() - Vec{2, 2, 0};
            const Vec to = dreamer.point() - Vec{2, 2, 1};
            expect_entry(world.first_hit_of_all(from, to).fraction, from, to,
                         [&](Vec at) { return world.sightlines.ground_at(at) - at.z; });
        }
    });
}

TEST(Lines, FindAClosedMeshOfFacetsAsTheyDoTheSameBox) {
    for_each_dream(100, [](Dreamer& dreamer) {
        World solid;
        World mesh;
        const Vec low = dreamer.point();
        const Vec size{1 + dreamer.up_to(2), 1 + dreamer.up_to(2), 1 + dreamer.up_to(2)};
        const std::array<Vec, 3> sides{{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}};
        solid.add_box(low, low + size);
        for (size_t i = 0; i < 6; ++i) {
            const Vec start = i < 3 ? low : low + sides[i % 3];
            const Vec one = sides[(i + 1) % 3];
            const Vec other = sides[(i + 2) % 3];
            mesh.add(Shape::Facet, {start, start + one, start + one + other, start + other});
        }
        solid.index();
        mesh.index();
        for (int i = 0; i < 30; ++i) {
            const Vec from = low + Vec{-1, dreamer.up_to(9) - 3, dreamer.up_to(6)};
            const Vec to = line_near(low, dreamer).first;
            // Only a solid has a top to pass over.
            if (from.z == to.z && from.z == low.z + size.z) continue;
            ASSERT_NEAR(mesh.first_hit_of_all(from, to).fraction,
                        solid.first_hit_of_all(from, to).fraction, 1e-6);
        }
    });
}

TEST(Scenery, IsUnsoundWithAnyOneFault) {
    const std::vector<void (*)(Scenery&)> faults{
        [](Scenery& s) { s.obstacles[0].first_corner = UINT32_MAX; },
        [](Scenery& s) { s.obstacles[0].corner_count = 3; },
        [](Scenery& s) { s.obstacles[0].shape = static_cast<Shape>(3); },
        [](Scenery& s) { s.obstacles[1].corner_count = 2; },
        [](Scenery& s) { s.obstacles[1].corner_count = 4; },
        [](Scenery& s) { s.obstacles[1].height = -1; },
        [](Scenery& s) { s.corners[0].y = 2; },
        [](Scenery& s) { s.corners[1].x = kFarthest + 1; },
        [](Scenery& s) { s.corners[3].z = std::nan(""); },
        [](Scenery& s) { s.lattice.cell = 0; },
        [](Scenery& s) { s.lattice.origin.x = kFarthest; },
        [](Scenery& s) { s.heights.pop(); },
        [](Scenery& s) { s.heights[0] = HUGE_VAL; },
        [](Scenery& s) { s.heights.clear(), s.lattice.rows = 0; },
        [](Scenery& s) { s.heights.clear(), s.lattice.rows = Lattice::kMostCells + 1; }};
    for (size_t i = 0; i < faults.size(); ++i) {
        World world;
        world.add_box({0, 0, 0}, {1, 1, 1});
        world.add(Shape::Prism, {{0, 0}, {1, 0}, {0, 1}}, 1);
        world.scenery.lattice = {.columns = 2, .rows = 2};
        world.scenery.heights.grow_to(4);
        ASSERT_TRUE(world.scenery.is_sound());
        faults[i](world.scenery);
        EXPECT_FALSE(world.scenery.is_sound()) << "fault " << i;
    }
}

}  // namespace
}  // namespace gr::space
