#include <gtest/gtest.h>

#include <numbers>

#include "sight/world.h"

namespace gr::space {
namespace {

// Whether the first figure senses the second.
bool senses(World& world, const Reach& reach) {
    world.index();
    world.lookout(0, {&reach, 1}).sense(32);
    return !world.scratch.sensed.empty() && world.scratch.sensed[0].figure == 1;
}

bool takes_in_openly(const Block& senser, const Reach& reach, const Block& thing) {
    return takes_in(senser, reach, thing, 0, [](Vec, Vec) { return true; });
}

TEST(Sensing, RangeRunsFromEdgeToEdge) {
    EXPECT_TRUE(takes_in_openly(person(0, 0), kVision, person(20.5, 0)));
    EXPECT_FALSE(takes_in_openly(person(0, 0), kVision, person(20.51, 0)));
    EXPECT_TRUE(takes_in_openly(person(0, 0), {.range = 0}, person(0.5, 0)));
    EXPECT_FALSE(takes_in_openly(person(0, 0), {.range = -1}, person(0, 0)));
    EXPECT_TRUE(takes_in_openly({{0.1, 0.2}}, {.range = 0}, {{0.3, 0.1}, {2, 2, 2}, 33}));
}

TEST(Sensing, AConeHasItsEdgesAndWhateverTouchesTheSenser) {
    const Reach quarter{.range = 20, .angle = 90};
    EXPECT_TRUE(takes_in_openly(person(0, 0), quarter, {{5, 5}}));
    EXPECT_FALSE(takes_in_openly(person(0, 0), quarter, {{5, 5.01}}));
    EXPECT_TRUE(takes_in_openly(person(0, 0), quarter, person(5, 5.3)));
    EXPECT_TRUE(takes_in_openly(person(0, 0), quarter, person(-0.5, 0)));
    EXPECT_FALSE(takes_in_openly(person(0, 0), {.range = 20, .angle = 0}, person(-3, 0)));
}

TEST(Sensing, AHeadShowsAboveAWall) {
    for (const double height : {1.7, 1.9}) {
        World world;
        world.add(person(0, 0));
        world.add(person(6, 0));
        world.add_box({5, -5, 0}, {5.2, 5, height});
        EXPECT_EQ(senses(world, kVision), height < 1.8);
    }
}

TEST(Sensing, AShoulderShowsRoundACornerAndATrunkUnderARoof) {
    World corner;
    corner.add(person(0, 0));
    corner.add(person(6, 0));
    corner.add_box({5, -5, 0}, {5.2, 0.1, 3});
    EXPECT_TRUE(senses(corner, kVision));

    World porch;
    porch.add(person(0, 0));
    porch.add({{6, 0}, {1, 1, 6}, 0, true});
    porch.add_box({-1, -5, 2.6}, {4, 5, 2.7});
    EXPECT_TRUE(senses(porch, kVision));
}

TEST(Sensing, ABarnIsSeenOnlyByTheEndThatIsInTheCone) {
    World world;
    world.add(person(0, 0));
    world.add({{-10, 6}, {30, 2, 4}});
    EXPECT_TRUE(senses(world, kVision));
    world.add_box({0.5, 2, 0}, {9, 2.2, 5});
    EXPECT_FALSE(senses(world, kVision));
}

TEST(Sensing, OnlyAnOpaqueFigureHidesAnother) {
    World world;
    world.add(person(0, 0));
    world.add(person(6, 0));
    world.add(person(3, 0));
    EXPECT_TRUE(senses(world, kVision));
    world.figures[2].is_opaque = true;
    EXPECT_FALSE(senses(world, kVision));
}

TEST(Sensing, SoundCarriesByItsLoudnessAndThroughWalls) {
    World world;
    world.add(person(0, 0));
    world.add(person(-30, 0));
    world.add_box({-6, -5, 0}, {-5, 5, 3});
    const Reach hearing{.range = 25, .needs_sound = true};
    for (const double loudness : {0.0, 1.0, 2.0}) {
        world.figures[1].loudness = loudness;
        EXPECT_EQ(senses(world, hearing), loudness == 2);
    }
    EXPECT_FALSE(senses(world, {.range = 25, .needs_sight = true, .needs_sound = true}));
    EXPECT_FALSE(senses(world, {.range = 25, .angle = 90, .needs_sound = true}));
}

TEST(Sensing, AConeMeetsWhatTheAnglesOfItsOutlineSay) {
    for_each_dream(1500, [](Dreamer& dreamer) {
        const Block senser = dreamer.block();
        const Block thing = dreamer.block();
        if (gap_between(senser, thing) == 0) return;
        const auto angle_to = [&](Vec point) {
            const Vec offset = point - senser.position;
            return std::atan2(offset.y, offset.x) * 180 / std::numbers::pi;
        };
        // How far it extends to either side of its centre.
        const double centre = angle_to(thing.position);
        double left = 0;
        double right = 0;
        if (thing.is_round) {
            const double sine = thing.radius() / distance(senser.position, thing.position);
            left = std::asin(sine) * 180 / std::numbers::pi;
            right = -left;
        }
        for (int corner = 0; corner < 4 && !thing.is_round; ++corner) {
            const Vec point = thing.position +
                              towards(thing.heading) * (thing.size.x * (corner < 2 ? 0.5 : -0.5)) +
                              towards(thing.heading + 90) * (thing.size.y * (corner % 2 - 0.5));
            left = std::max(left, wrap(angle_to(point) - centre));
            right = std::min(right, wrap(angle_to(point) - centre));
        }
        const double off = std::fabs(wrap(centre + (left + right) / 2 - senser.heading));
        const double angle = dreamer.up_to(360);
        const double to_spare = angle / 2 + (left - right) / 2 - off;
        if (std::fabs(to_spare) < 1e-5) return;
        ASSERT_EQ(takes_in_openly(senser, {1e6, angle, false}, thing), to_spare > 0);
        ASSERT_EQ(takes_in_openly(senser, {1e6, angle, true}, thing), to_spare > 0);
    });
}

void expect_as_all_pairs(World& world, Id senser, std::span<const Reach> reaches,
                         uint32_t attention) {
    const Block& body = world.figures[senser].block;
    std::vector<std::tuple<double, Id, uint32_t>> nearest_first;
    for (Id id = 0; id < world.figures.size(); ++id) {
        const Figure& other = world.figures[id];
        const auto is_clear = [&](Vec a, Vec b) { return world.is_clear_of_all(a, b, senser, id); };
        uint32_t bits = 0;
        for (size_t i = 0; i < reaches.size() && id != senser; ++i) {
            if (takes_in(body, reaches[i], other.block, other.loudness, is_clear)) bits |= 1U << i;
        }
        if (bits != 0) nearest_first.emplace_back(gap_between(body, other.block), id, bits);
    }
    std::sort(nearest_first.begin(), nearest_first.end());
    const bool is_too_much = nearest_first.size() > attention;
    const double left_out = is_too_much ? std::get<0>(nearest_first[attention]) : HUGE_VAL;
    if (is_too_much) nearest_first.resize(attention);
    std::vector<std::pair<Id, uint32_t>> expected;
    for (const auto& [gap, id, bits] : nearest_first) expected.emplace_back(id, bits);
    std::sort(expected.begin(), expected.end());

    ASSERT_EQ(world.lookout(senser, reaches).sense(attention), left_out);
    std::vector<std::pair<Id, uint32_t>> found;
    for (const Sensed each : world.scratch.sensed) found.emplace_back(each.figure, each.senses);
    ASSERT_EQ(found, expected) << "senser " << senser;
}

TEST(Survey, AgreesWithAllPairs) {
    for_each_dream(48, [](Dreamer& dreamer) {
        World world;
        dreamer.furnish(world, dreamer.below(4) == 0 ? 150 : 15, 150);
        for (int i = 0; i < 6; ++i) {
            std::vector<Reach> reaches(dreamer.below(30) == 0 ? 32 : dreamer.below(5));
            for (Reach& reach : reaches) reach = dreamer.reach();
            const Id senser = dreamer.below(static_cast<uint32_t>(world.figures.size()));
            const std::array attentions{0U, 1U, 5U, 32U, UINT32_MAX};
            expect_as_all_pairs(world, senser, reaches, attentions[dreamer.below(5)]);
            world.figures[senser].block = dreamer.block();
            world.survey.index(world.figures);
        }
    });
}

TEST(Survey, WhatIsImaginedAgreesWithTryingEverything) {
    for_each_dream(48, [](Dreamer& dreamer) {
        World world;
        dreamer.furnish(world, dreamer.below(4) == 0 ? 150 : 15, 60);
        const auto count = static_cast<uint32_t>(world.figures.size());
        const Id senser = dreamer.below(count);
        const std::array reaches{dreamer.reach(), dreamer.reach()};
        Lookout lookout = world.lookout(senser, reaches);
        // What it gathers to see these serves for only some of the lines that follow.
        lookout.sense(dreamer.below(8));
        for (int i = 0; i < 40; ++i) {
            const Block thing = dreamer.block();
            const Id except = dreamer.below(count);
            const uint32_t reach = dreamer.below(2);
            const auto is_clear = [&](Vec a, Vec b) {
                return world.is_clear_of_all(a, b, senser, except);
            };
            ASSERT_EQ(lookout.would_take_in(1U << reach, thing, except),
                      takes_in(world.figures[senser].block, reaches[reach], thing, 0, is_clear));
        }
    });
}

TEST(Survey, AttentionGoesToTheLowerOfEqualFigures) {
    World world;
    for (int i = 0; i < 300; ++i) world.add(person(i == 0 ? 0 : 3, 0));
    world.index();
    EXPECT_EQ(world.lookout(0, {&kVision, 1}).sense(2), 2.5);
    ASSERT_EQ(world.scratch.sensed.size(), 2U);
    EXPECT_EQ(world.scratch.sensed[0].figure, 1U);
    EXPECT_EQ(world.scratch.sensed[1].figure, 2U);
}

TEST(Survey, AllocatesNothingOnceWarm) {
    int allocations = 0;
    gr_allocator counting{};
    counting.user = &allocations;
    counting.allocate = [](void* count, size_t size) {
        ++*static_cast<int*>(count);
        return std::malloc(size);
    };
    World world(counting);
    Dreamer(3).furnish(world, 40, 200);
    for (int beat = 0; beat < 2; ++beat) {
        allocations = 0;
        world.survey.index(world.figures);
        for (Id id = 0; id < world.figures.size(); ++id) {
            world.lookout(id, {&kVision, 1}).sense(32);
        }
        EXPECT_EQ(allocations == 0, beat > 0);
    }
}

}  // namespace
}  // namespace gr::space
