#include <gtest/gtest.h>

#include "camera/studio.h"

namespace gr::space {
namespace {

bool is_inside(const Studio& studio, Vec eye) {
    const auto holds = [&](Bounds bounds) {
        bounds = {bounds.low - Vec{0.1, 0.1}, bounds.high + Vec{0.1, 0.1}};
        return eye.x >= bounds.low.x && eye.x <= bounds.high.x && eye.y >= bounds.low.y &&
               eye.y <= bounds.high.y;
    };
    for (const Obstacle& obstacle : studio.scenery.obstacles) {
        if (holds(bounds_of(studio.scenery, obstacle))) return true;
    }
    return std::ranges::any_of(studio.figures, [&](const Figure& figure) {
        return distance(eye, figure.block.position) < 2 * figure.block.radius() + 0.1;
    });
}

TEST(Camera, ShowsWhatARayForEachPixelWouldHit) {
    int pixels_of_things = 0;
    for_each_dream(40, [&](Dreamer& dreamer) {
        Studio studio;
        for (int i = 0; i < 8; ++i) {
            studio.scenery.obstacles[dreamer.add_obstacle(studio)].is_opaque = true;
            studio.add(dreamer.block());
        }
        studio.index();
        // A little off the tidy worlds' lines, along which a ray may go either way.
        const Vec spot = dreamer.point();
        const Block viewer = person(spot.x + 0.0137, spot.y + 0.0071, dreamer.up_to(360) + 0.3);
        if (is_inside(studio, viewer.eye())) return;
        studio.look(viewer, {.range = 30, .angle = dreamer.below(2) ? 360.0 : 140.0}, 40, 16);

        const Lens& lens = studio.image.lens;
        for (uint32_t column = 0; column < lens.columns(); ++column) {
            for (uint32_t row = 0; row < lens.rows(); ++row) {
                const Vec end =
                    lens.along(column, lens.range()) + Vec{0, 0, lens.slope(row) * lens.range()};
                double fraction = studio.first_hit_of_all(lens.eye(), end).fraction;
                for (const Figure& figure : studio.figures) {
                    const Block& block = figure.block;
                    fraction =
                        std::min(fraction, entry_into(block, axis_of(block), lens.eye(), end));
                }
                const size_t pixel = studio.image.index_of(column, row);
                const double expected = fraction > 1 ? 0 : fraction * lens.range();
                const double depth = studio.image.depths[pixel];
                const bool is_floor = studio.image.colours[pixel] == Image::kFloor;
                pixels_of_things += depth > 0 && !is_floor;
                if (std::abs(depth - expected) < 1e-3) continue;

                // Otherwise it is an obstacle that fell between this row and the next one down.
                ASSERT_TRUE(depth > 0 && (expected == 0 || depth < expected) && !is_floor)
                    << column << ", " << row << ": " << depth << " for " << expected;
                ASSERT_EQ(studio.image.figures[pixel], kNone);
                const auto lies_between_rows = [&](const Obstacle& obstacle) {
                    const Bounds bounds = bounds_of(studio.scenery, obstacle);
                    return bounds.high.z <= lens.eye().z + lens.slope(row) * depth + 1e-3 &&
                           (row + 1 == lens.rows() ||
                            bounds.low.z >= lens.eye().z + lens.slope(row + 1) * depth - 1e-3);
                };
                ASSERT_TRUE(std::ranges::any_of(studio.scenery.obstacles, lies_between_rows));
            }
        }
    });
    EXPECT_GT(pixels_of_things, 500);
}

TEST(Camera, DrawsInFlatColourWithTheLeftOfTheViewOnTheLeft) {
    Studio studio;
    studio.scenery.obstacles[studio.add_box({-9, 5}, {0, 6, 3})].colour = 0x884422;
    studio.figures[studio.add(person(2, 4))].colour = 0xff0000;
    studio.index();
    studio.look(person(0, 0, 90), {.range = 10, .angle = 90}, 30, 15);

    const Image& image = studio.image;
    const uint32_t level = image.lens.rows_above(0);
    EXPECT_EQ(image.colours[image.index_of(14, level)], 0x884422U);
    EXPECT_NEAR(image.depths[image.index_of(14, level)], 5, 0.01);
    EXPECT_EQ(image.colours[image.index_of(23, level)], 0xff0000U);
    EXPECT_EQ(image.figures[image.index_of(23, level)], 0U);
    EXPECT_EQ(image.colours[image.index_of(17, 14)], Image::kFloor);
    EXPECT_EQ(image.depths[image.index_of(17, 0)], 0);
}

TEST(Camera, KeepsTheFloorsColourForTheFloor) {
    Studio studio;
    studio.scenery.obstacles[studio.add_box({3, -9}, {4, 9, 3})].colour = Image::kFloor;
    studio.index();
    studio.look(person(0, 0));
    EXPECT_EQ(studio.sketch.at({3.25, 0.25}), Sketch::Cell::Wall);
}

TEST(Camera, SeesOverWaterButNotOverAHill) {
    Studio studio;
    studio.add(person(9.5, 1.5));
    studio.build({"           ", "    ~      ", "           "});
    studio.look(person(0.5, 1.5));
    EXPECT_EQ(studio.recogniser.sightings().size(), 1U);
    EXPECT_EQ(studio.sketch.at({4.25, 1.25}), Sketch::Cell::Wall);
    EXPECT_EQ(studio.sketch.at({7.25, 1.25}), Sketch::Cell::Floor);

    for (uint32_t cell = 0; cell < 22 * 6; ++cell) {
        studio.scenery.heights.push(std::max(0.0, 3 - std::abs(cell % 22 - 13.0)));
    }
    studio.index();
    studio.look(person(0.5, 1.5));
    EXPECT_TRUE(studio.recogniser.sightings().empty());
}

TEST(Camera, PutsUpWithAnyReachAndAnyWorld) {
    for_each_dream(30, [](Dreamer& dreamer) {
        Studio studio;
        dreamer.furnish(studio, 12, 8);
        for (int i = 0; i < 3; ++i) {
            studio.look(dreamer.block(), dreamer.reach(), 1 + dreamer.below(9),
                        1 + dreamer.below(9));
            ASSERT_TRUE(studio.sketch.is_sound());
            ASSERT_TRUE(studio.rooms.is_sound());
            for (const Sighting& seen : studio.recogniser.sightings()) {
                ASSERT_TRUE(std::isfinite(seen.block.position.x + seen.block.size.x));
                ASSERT_GE(seen.block.size.z, 0);
            }
        }
    });
}

TEST(Camera, AllocatesNothingOnceWarm) {
    int allocations = 0;
    const auto allocate = [](void* count, size_t size) {
        ++*static_cast<int*>(count);
        return std::malloc(size);
    };
    Studio studio({.allocate = allocate, .release = nullptr, .user = &allocations});
    studio.add(person(4, 2));
    studio.build({"#######", "#     #", "#     #", "#     #", "#######"});
    studio.look_around(2, 2);
    allocations = 0;
    studio.look_around(2, 2);
    studio.finder.find(studio.sketch, studio.rooms);
    EXPECT_EQ(allocations, 0);
}

}  // namespace
}  // namespace gr::space
