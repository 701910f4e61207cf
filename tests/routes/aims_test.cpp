// Routes through potential fields, away from things, and to spots that are wanted.
#include <gtest/gtest.h>

#include "routes/yard.h"

namespace gr::space {
namespace {

/// Of a route that keeps to the grid.
double cost_of(const Journey& journey, const Weight& weight) {
    double cost = 0;
    Vec from = journey.start;
    for (const Vec to : journey.route) {
        const double longer = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
        const auto steps = static_cast<int>(std::lround(longer / journey.chart.lattice.cell));
        const Vec step = (to - from) * (1.0 / steps);
        for (int left = steps; left > 0; --left, from = from + step) {
            cost += distance({}, step) * (weight(from) + weight(from + step)) / 2;
        }
    }
    return cost;
}

TEST(Fields, AreCrossedAsCheaplyAsByDijkstra) {
    for_each_dream(30, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_tiles(dreamer, 24, 24);
        const Vec start = yard.any_centre(dreamer);
        const Vec goal = yard.any_centre(dreamer);
        if (yard.room_along(start, start) < 0) return;
        Journey journey = yard.journey(start, goal);
        for (uint32_t left = 1 + dreamer.below(5); left > 0; --left) {
            journey.forces.push({{yard.any_point(dreamer)}, 1 + dreamer.up_to(8), left % 2 == 0});
        }
        const Weight weight = [&](Vec spot) {
            double pull = 0;
            double push = 0;
            for (const Force& force : journey.forces) {
                const double away = distance(spot, force.source.position);
                (force.attracts ? pull : push) += std::max(1 - away / force.reach, 0.0);
            }
            return 1 - 0.75 * std::min(pull, 1.0) + 15 * push;
        };
        const double least = Costs(yard, start, yard.lattice.cell / 2, weight).to(goal);
        ASSERT_EQ(yard.settle(journey) == Progress::Found, least < kNoWay);
        // A weight is kept in sixty-fourths.
        if (least < kNoWay) {
            EXPECT_NEAR(cost_of(journey, weight), least, kHair + length_of(journey) / 64);
        }
    });
}

TEST(Fields, BendASmoothRouteWideOfTheDogAndPastTheHedge) {
    Yard yard(40, 30);
    const Vec dog{12, 15.5};
    const Vec hedge{28, 19};
    Journey journey = yard.journey({1.5, 15.5}, {38.5, 15.5}, 0.3);
    journey.is_smoothed = true;
    yard.settle(journey);
    EXPECT_EQ(journey.route.size(), 1);

    journey.forces.push({{dog}, 5});
    journey.forces.push({{hedge}, 8, true});
    ASSERT_EQ(yard.settle(journey), Progress::Found);
    EXPECT_GT(nearest_pass(journey, dog), 4.5);
    EXPECT_LT(nearest_pass(journey, hedge), 1);
}

TEST(Fields, DoNotCloseTheOnlyWay) {
    Yard yard(30, 3);
    Journey journey = yard.journey({0.5, 1.5}, {29.5, 1.5});
    journey.forces.push({{{15, 1.5}}, 10});
    EXPECT_EQ(yard.settle(journey), Progress::Found);
}

TEST(Fleeing, GetsAsFarAsAskedOrAsItCanWithoutPassingTheThreat) {
    for_each_dream(40, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_tiles(dreamer, 24, 24);
        const Vec start = yard.any_centre(dreamer);
        if (yard.room_along(start, start) < 0) return;
        Journey journey = yard.journey(start, yard.any_point(dreamer));
        while (dreamer.below(2) == 0) journey.marks.push({yard.any_point(dreamer)});
        journey.aim = Aim::Flee;
        journey.gap = dreamer.up_to(25) * yard.lattice.cell;
        const auto gap_at = [&](Vec spot) {
            double least = kNoWay;
            for (const Block& mark : journey.marks) {
                least = std::min(least, distance(spot, mark.position));
            }
            return least;
        };
        ASSERT_EQ(yard.settle(journey), Progress::Found);

        const double too_near = gap_at(start) / 2;
        for (const Block& mark : journey.marks) {
            EXPECT_GT(nearest_pass(journey, mark.position), too_near - yard.lattice.cell);
        }
        const double reached = gap_at(journey.route.empty() ? start : journey.route.back());
        if (reached >= journey.gap) return;
        const Costs costs(yard, start, yard.lattice.cell / 2,
                          [&](Vec spot) { return gap_at(spot) > too_near + kHair ? 1 : 0; });
        EXPECT_EQ(costs.least_where([&](Vec spot) { return gap_at(spot) > reached + 0.01; }),
                  kNoWay);
    });
}

TEST(Fleeing, StaysPutWhenCornered) {
    Yard yard(20, 1);
    Journey journey = yard.journey({0.5, 0.5}, {3.5, 0.5});
    journey.aim = Aim::Flee;
    journey.gap = 10;
    yard.settle(journey);
    EXPECT_EQ(length_of(journey), 0);
}

TEST(Seeking, EndsAtTheNearestWantedSpotWithinItsLimit) {
    for_each_dream(40, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_tiles(dreamer, 24, 24);
        const Vec start = yard.any_centre(dreamer);
        if (yard.room_along(start, start) < 0) return;
        const std::array dens{yard.any_centre(dreamer), yard.any_centre(dreamer)};
        const Spots wanted([&](Vec spot) {
            return std::min(distance(spot, dens[0]), distance(spot, dens[1])) < 1.1;
        });
        const double least = Costs(yard, start, yard.lattice.cell / 2).least_where(wanted.test);
        Journey journey = yard.journey(start, start);
        journey.aim = Aim::Seek;
        journey.gap = least + 0.01;
        yard.settle(journey, &wanted);
        EXPECT_NEAR(length_of(journey), least, kHair);
        journey.gap = least - 0.01;
        if (least > 0) {
            EXPECT_EQ(yard.settle(journey, &wanted), Progress::Unreachable);
        }
    });
}

TEST(Routes, OfTheChoosyKeepToCoverIfThereIsAny) {
    Yard yard(30, 20);
    const Vec lamp{15, 3};
    const Spots shadows([&](Vec spot) { return distance(spot, lamp) > 8; });
    Journey journey = yard.journey({1.5, 2.5}, {28.5, 2.5});
    journey.is_choosy = journey.is_smoothed = true;
    ASSERT_EQ(yard.settle(journey, &shadows), Progress::Found);
    EXPECT_GT(nearest_pass(journey, lamp), 7.3);

    const Spots none([](Vec) { return false; });
    yard.settle(journey, &none);
    EXPECT_EQ(length_of(journey), 27);
}

TEST(Routes, OfEveryKindMeetNothingAndEndWithinTheGap) {
    for_each_dream(50, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        const Vec den = yard.any_point(dreamer);
        const Spots wanted([&](Vec spot) { return distance(spot, den) < 2; });
        for (int trip = 0; trip < 5; ++trip) {
            Journey journey = yard.any_journey(dreamer);
            const double radius = journey.chart.radius;
            if (yard.room_along(journey.start, journey.start) < radius + kHair) continue;
            if (yard.settle(journey, &wanted) != Progress::Found || journey.route.empty()) continue;
            ASSERT_GT(yard.room_along(journey), radius - kHair);

            const Block arrived{journey.route.back(), {2 * radius, 2 * radius}};
            const auto is_reached = [&](const Block& mark) {
                return gap_between(arrived, mark) <= journey.gap + 1e-6;
            };
            ASSERT_TRUE(journey.aim != Aim::Reach ||
                        std::ranges::any_of(journey.marks, is_reached));
            ASSERT_TRUE(journey.aim != Aim::Seek || wanted.includes(arrived.position));
        }
    });
}

}  // namespace
}  // namespace gr::space
