#include <gtest/gtest.h>

#include "camera/studio.h"

namespace gr::space {
namespace {

constexpr Reach kAllRound{.range = 20};

TEST(Recogniser, JudgesPlaceAndSizeToWithinAPixelOrTwo) {
    for_each_dream(60, [](Dreamer& dreamer) {
        Studio studio;
        const double away = 2 + dreamer.up_to(8);
        const double width = 0.6 + dreamer.up_to(0.6);
        const Block thing{towards(dreamer.up_to(360)) * away, {width, width, 1.2}, 0, true};
        studio.add(thing);
        studio.index();
        studio.look(person(0, 0, dreamer.up_to(360)), kAllRound, 180, 32);

        ASSERT_EQ(studio.recogniser.sightings().size(), 1U);
        const Sighting& seen = studio.recogniser.sightings()[0];
        const double pixel = away * studio.image.lens.spread();
        EXPECT_TRUE(seen.is_whole);
        EXPECT_LT(distance(seen.block.position, thing.position), 1.5 * pixel);
        EXPECT_NEAR(seen.block.position.z, 0, 1e-4);
        EXPECT_NEAR(seen.block.size.x, width, 1.5 * pixel);
        EXPECT_NEAR(seen.block.size.z, 1.2, 2 * pixel);
    });
}

TEST(Recogniser, JoinsTheHalvesOfWhatIsRightBehindIt) {
    Studio studio;
    studio.add(person(-3, 0));
    studio.index();
    studio.look(person(0, 0), kAllRound, 180, 16);
    ASSERT_EQ(studio.recogniser.sightings().size(), 1U);
    EXPECT_LT(distance(studio.recogniser.sightings()[0].block.position, {-3, 0}), 0.1);
}

TEST(Recogniser, KnowsWhenItSeesOnlyPartOfSomething) {
    Studio studio;
    studio.add_box({3, 0}, {3.2, 4, 3});
    studio.add(person(5, 0));
    studio.add(person(5, 2));
    studio.add(person(5, -2));
    studio.index();
    studio.look(person(0, 0));
    const auto sightings = studio.recogniser.sightings();
    ASSERT_EQ(sightings.size(), 2U);
    EXPECT_EQ(sightings[0].figure, 0U);
    EXPECT_FALSE(sightings[0].is_whole);
    EXPECT_EQ(sightings[1].figure, 2U);
    EXPECT_TRUE(sightings[1].is_whole);
}

TEST(Recogniser, TakesALintelForNoWall) {
    Studio studio;
    studio.add_box({3, -2, 2.3}, {3.5, 2, 3});
    studio.index();
    studio.look(person(0, 0));
    EXPECT_TRUE(studio.recogniser.walls().empty());
    EXPECT_EQ(studio.sketch.at({3.25, 0.25}), Sketch::Cell::Floor);
}

TEST(InnerEye, ExpectsOnlyWhatTheImageDoesShow) {
    int expected = 0;
    for_each_dream(60, [&](Dreamer& dreamer) {
        Studio studio;
        for (int i = 0; i < 4; ++i) {
            const Vec corner{dreamer.up_to(20) - 10, dreamer.up_to(20) - 10};
            studio.add_box(corner, corner + Vec{dreamer.up_to(3), dreamer.up_to(3), 2});
        }
        std::vector<Block> blocks;
        for (int i = 0; i < 12; ++i) {
            const double width = dreamer.up_to(1);
            blocks.push_back({towards(30 * i + dreamer.up_to(9)) * (2 + dreamer.up_to(20)),
                              {width, width, dreamer.up_to(2)},
                              dreamer.up_to(90),
                              i % 2 == 0});
            studio.add(blocks.back());
        }
        studio.index();
        studio.look(person(0, 0, dreamer.up_to(360)));
        for (Id id = 0; id < blocks.size(); ++id) {
            if (!would_show(studio.image, blocks[id])) continue;
            ++expected;
            EXPECT_NE(std::ranges::count(studio.image.figures, id), 0) << id;
        }
    });
    EXPECT_GT(expected, 10);
}

TEST(InnerEye, MissesAThingOnlyFromWhereItWouldBePlain) {
    Studio studio;
    studio.add_box({0, 1}, {9, 2, 3});
    studio.index();
    const Block apple{{6, 0}, {0.2, 0.2, 0.2}, 0, true};
    const auto is_missed_by = [&](const Block& viewer) {
        studio.look(viewer);
        return would_show(studio.image, apple);
    };
    EXPECT_TRUE(is_missed_by(person(4.5, 0)));
    EXPECT_FALSE(is_missed_by(person(-6, 0))) << "too far to cover a pixel";
    EXPECT_FALSE(is_missed_by(person(4.5, 0, 180))) << "facing away";
    EXPECT_FALSE(is_missed_by(person(6, 2.3, -90))) << "behind the wall";
}

}  // namespace
}  // namespace gr::space
