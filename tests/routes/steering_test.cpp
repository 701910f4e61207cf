#include "space/steering.h"

#include <gtest/gtest.h>

#include "sight/world.h"

namespace gr::space {
namespace {

constexpr double kSpeed = 1.5;
constexpr double kBeat = 0.1;

bool anywhere(Vec /*point*/) { return true; }

struct Crossing {
    /// Between any two centres.
    double nearest = kFarthest;
    double seconds = 0;
};

/// Everyone walks to their goal, seeing the others as they were a beat before.
Crossing cross(std::vector<Walker> walkers, const std::vector<Vec>& goals) {
    Crossing crossing;
    for (bool is_anyone_left = true; is_anyone_left && crossing.seconds < 60;) {
        is_anyone_left = false;
        crossing.seconds += kBeat;
        const std::vector<Walker> before = walkers;
        for (int one = 0; one < std::ssize(walkers); ++one) {
            std::vector<Walker> others = before;
            others.erase(others.begin() + one);
            Block& self = walkers[one].block;
            const Vec from = self.position;
            for (const Walker& other : others) {
                crossing.nearest = std::min(crossing.nearest, distance(from, other.block.position));
            }
            const Vec to = way_round(self, goals[one], kSpeed, others, anywhere);
            if (to != from) self.position = between(from, to, kSpeed * kBeat / distance(from, to));
            walkers[one].velocity = (self.position - from) * (1 / kBeat);
            is_anyone_left = is_anyone_left || self.position != goals[one];
        }
    }
    return crossing;
}

TEST(Steering, GoesStraightIfNobodyWouldBeMet) {
    const std::array others{Walker{person(3, 2)}, Walker{person(2, 0), {2, 0}}};
    EXPECT_EQ(way_round(person(0, 0), {9, 0}, kSpeed, others, anywhere), (Vec{9, 0}));
}

TEST(Steering, KeepsRightUnlessThereIsAWall) {
    const std::array others{Walker{person(2, 0), {-1, 0}}};
    EXPECT_LT(way_round(person(0, 0), {9, 0}, kSpeed, others, anywhere).y, 0);
    const auto is_open = [](Vec point) { return point.y >= 0; };
    EXPECT_GT(way_round(person(0, 0), {9, 0}, kSpeed, others, is_open).y, 0);
}

TEST(Steering, DoesNotCircleSomeoneWhoStandsOnTheGoal) {
    const std::array others{Walker{person(2, 0)}};
    EXPECT_EQ(way_round(person(0, 0), {2, 0}, kSpeed, others, anywhere), (Vec{2, 0}));
}

TEST(Steering, PassesSomeoneWhoStandsInTheWay) {
    const Crossing crossing = cross({{person(0, 0)}, {person(4, 0)}}, {{9, 0}, {4, 0}});
    EXPECT_GE(crossing.nearest, 0.5);
    EXPECT_LT(crossing.seconds, 7);
}

TEST(Steering, GetsWalkersAcrossACircleWithoutTouching) {
    for_each_dream(12, [](Dreamer& dreamer) {
        const uint32_t count = 2 + dreamer.below(5);
        std::vector<Walker> walkers;
        std::vector<Vec> goals;
        for (uint32_t one = 0; one < count; ++one) {
            const Vec start =
                towards(360.0 * one / count + dreamer.below(2) * dreamer.up_to(30)) * 5;
            walkers.push_back({person(start.x, start.y)});
            goals.push_back(start * -1);
        }
        const Crossing crossing = cross(walkers, goals);
        EXPECT_GE(crossing.nearest, 0.5);
        EXPECT_LT(crossing.seconds, 10);
    });
}

}  // namespace
}  // namespace gr::space
