// Routes to a place, over ground that all costs the same.
#include <gtest/gtest.h>

#include "routes/yard.h"

namespace gr::space {
namespace {

bool is_standing_room(const Yard& yard, Vec point, double room) {
    return yard.room_along(point, point) >= room;
}

TEST(Routes, AreAsShortAsDijkstras) {
    for_each_dream(60, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        // The long ones take more than one word of bits to look along.
        const uint32_t columns = std::array{24U, 24U, 150U, 6U}[dreamer.below(4)];
        yard.scatter_tiles(dreamer, columns, 900 / columns);
        if (dreamer.below(2) == 0) yard.atlas.prepare(0);
        const Vec start = yard.any_centre(dreamer);
        if (!is_standing_room(yard, start, kHair)) return;
        const Costs costs(yard, start, yard.lattice.cell / 2);
        for (int trip = 0; trip < 12; ++trip) {
            const Vec goal = yard.any_centre(dreamer);
            Journey journey = yard.journey(start, goal);
            const Progress failure =
                is_standing_room(yard, goal, kHair) ? Progress::Unreachable : Progress::Blocked;
            ASSERT_EQ(yard.settle(journey), costs.to(goal) < kNoWay ? Progress::Found : failure);
            ASSERT_NEAR(length_of(journey), costs.to(goal), kHair);
            ASSERT_GT(yard.room_along(journey), yard.lattice.cell / 2 - kHair) << "cuts a corner";
        }
    });
}

TEST(Routes, StayAsShortAsDijkstrasAsObstaclesComeAndGo) {
    for_each_dream(20, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_tiles(dreamer, 20, 20);
        yard.atlas.prepare(0);
        for (int change = 0; change < 6 && !yard.scenery.obstacles.empty(); ++change) {
            const Id id = dreamer.below(yard.scenery.obstacles.size());
            yard.scenery.obstacles[id].is_solid ^= true;
            yard.atlas.redraw(id);
            const Vec start = yard.any_centre(dreamer);
            const Vec goal = yard.any_centre(dreamer);
            if (!is_standing_room(yard, start, kHair)) continue;
            Journey journey = yard.journey(start, goal);
            yard.settle(journey);
            ASSERT_NEAR(length_of(journey), Costs(yard, start, yard.lattice.cell / 2).to(goal),
                        kHair);
        }
    });
}

TEST(Routes, LeadToTheNearestOfSeveralMarks) {
    for_each_dream(30, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_tiles(dreamer, 30, 30);
        const Vec start = yard.any_centre(dreamer);
        if (!is_standing_room(yard, start, kHair)) return;
        const Costs costs(yard, start, yard.lattice.cell / 2);
        Journey journey = yard.journey(start, yard.any_centre(dreamer));
        double least = costs.to(journey.marks[0].position);
        for (int more = 0; more < 5; ++more) {
            least =
                std::min(least, costs.to(journey.marks.push({yard.any_centre(dreamer)}).position));
            yard.settle(journey);
            ASSERT_NEAR(length_of(journey), least, kHair);
        }
    });
}

// A cell that a corner juts towards is closed, so the body that is sure of a way is a little wider.
TEST(Routes, FitTheBodyAndAreNoLongerThanAWiderOneNeeds) {
    for_each_dream(40, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        const double half_cell = yard.lattice.cell / 2;
        const double radius = dreamer.up_to(3.5) * half_cell;
        const double wider = std::hypot(std::max(radius, half_cell), half_cell) + kHair;
        Vec start = yard.any_centre(dreamer);
        for (int tries = 0; !is_standing_room(yard, start, wider); ++tries) {
            if (tries == 20) return;
            start = yard.any_centre(dreamer);
        }
        const Costs costs(yard, start, wider);
        for (int trip = 0; trip < 10; ++trip) {
            Journey journey = yard.journey(start, yard.any_centre(dreamer), radius);
            yard.settle(journey);
            ASSERT_LE(length_of(journey), costs.to(journey.marks[0].position) + kHair);
            ASSERT_GT(yard.room_along(journey), radius - kHair);
        }
    });
}

TEST(Routes, AreNoLongerForBeingSmoothedAndStillMeetNothing) {
    for_each_dream(60, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        for (int trip = 0; trip < 8; ++trip) {
            const double radius = dreamer.up_to(1.2) * yard.lattice.cell;
            const Vec start = yard.any_point(dreamer);
            const Vec goal = yard.any_point(dreamer);
            if (!is_standing_room(yard, start, radius + kHair)) continue;
            Journey journey = yard.journey(start, goal, radius);
            yard.settle(journey);
            const double rough = length_of(journey);
            journey.is_smoothed = true;
            yard.settle(journey);
            ASSERT_LE(length_of(journey), rough + kHair);
            ASSERT_GT(yard.room_along(journey), radius - kHair);
            if (!journey.route.empty()) {
                ASSERT_LT(distance(journey.route.back(), goal), kHair);
            }
        }
    });
}

TEST(Routes, PassThroughADoorThatTheBodyOnlyTouches) {
    Yard yard(11, 11);
    yard.add_box({5, 0}, {6, 4, 1});
    yard.add_box({5, 7}, {6, 11, 1});
    yard.atlas.index();
    Journey journey = yard.journey({2.5, 5.5}, {8.5, 5.5}, 1.5);
    yard.settle(journey);
    EXPECT_EQ(length_of(journey), 6);
    journey.chart.radius = 1.51;
    EXPECT_EQ(yard.settle(journey), Progress::Unreachable);
}

TEST(Routes, NeverCrossAFenceOfNoThickness) {
    for (const double x : {5.0, 5.2, 5.5, 5.99}) {
        Yard yard(11, 6);
        yard.add_box({x, 0}, {x, 6, 1});
        yard.atlas.index();
        for (const bool is_smoothed : {false, true}) {
            Journey journey = yard.journey({x - 0.1, 2.5}, {x + 0.1, 2.5});
            journey.is_smoothed = is_smoothed;
            EXPECT_EQ(yard.settle(journey), Progress::Unreachable) << x;
        }
    }
}

TEST(Routes, KeepClearOfASpikeOnTheLineBetweenTwoCells) {
    for (const bool is_upright : {false, true}) {
        const auto at = [&](double x, double y) { return is_upright ? Vec{x, y} : Vec{y, x}; };
        Yard yard(10, 10);
        yard.add(Obstacle::Shape::Prism, {at(4.8, 1), at(5.2, 1), at(5, 4.3)}, 1);
        yard.atlas.index();
        Journey journey = yard.journey(at(1.5, 4.5), at(8.5, 4.5), 0.5);
        ASSERT_EQ(yard.settle(journey), Progress::Found);
        EXPECT_GT(yard.room_along(journey), 0.5 - kHair);
    }
}

TEST(Routes, GoRoundOnlyWhatIsKnownHoweverThatIsKnown) {
    Yard yard(11, 11);
    const Id wall = yard.add_box({5, 0}, {6, 9, 1});
    yard.atlas.index();
    const auto length_knowing = [&](auto learn) {
        Journey journey = yard.journey({4.5, 0.5}, {6.5, 0.5}, 0.5);
        journey.chart.known.all = false;
        learn(journey.chart);
        yard.settle(journey);
        return length_of(journey);
    };
    EXPECT_EQ(length_knowing([](Chart&) {}), 2);
    EXPECT_EQ(length_knowing([](Chart& chart) { chart.known.all = true; }), 20);
    EXPECT_EQ(length_knowing([&](Chart& chart) { chart.known.add(wall); }), 20);
    EXPECT_EQ(length_knowing([](Chart& chart) { chart.blocks.push({{5.5, 4.5}, {1, 9}}); }), 20);
    const auto see_walls = [](Chart& chart) {
        chart.walls.reset(11, 11);
        for (int row = 0; row < 9; ++row) chart.walls.set(5, row);
    };
    EXPECT_EQ(length_knowing(see_walls), 20);
}

TEST(Routes, GiveUpOnASealedRoomWithoutSearchingTheWorld) {
    Yard yard(400, 400);
    for (int row = 0; row < 78; ++row) {
        for (int column = 0; column < 78; ++column) {
            const Vec post{5.0 * column + row % 3, 5.0 * row + column % 3};
            yard.add_box(post, post + Vec{1, 1, 1});
        }
    }
    yard.add_box({394, 394}, {400, 395, 1});
    yard.add_box({394, 394}, {395, 400, 1});
    yard.atlas.index();
    Journey journey = yard.journey({3.5, 3.5}, {397.5, 397.5});
    EXPECT_LT(yard.router.advance(journey, UINT64_MAX), 10'000);
    EXPECT_EQ(journey.progress, Progress::Unreachable);
}

TEST(Atlas, IsTheSameRedrawnAsDrawnAfresh) {
    for_each_dream(30, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        dreamer.below(2) == 0 ? yard.scatter_shapes(dreamer) : yard.scatter_tiles(dreamer, 30, 30);
        if (yard.scenery.obstacles.empty()) return;
        const double radius = dreamer.up_to(2) * yard.lattice.cell;
        yard.atlas.prepare(radius);
        yard.atlas.prepare(0);
        for (int change = 0; change < 8; ++change) {
            const Id id = dreamer.below(yard.scenery.obstacles.size());
            yard.scenery.obstacles[id].is_solid ^= true;
            yard.atlas.redraw(id);
        }

        const auto picture = [&](const Atlas& atlas) {
            Floor spare(yard.heap);
            FloorView view(yard.heap);
            view.show(Floor(yard.heap), atlas.floor_for(radius, spare));
            std::string cells;
            for (int row = 0; row < static_cast<int>(yard.lattice.rows); ++row, cells += '\n') {
                for (int column = 0; column < static_cast<int>(yard.lattice.columns); ++column) {
                    // Looking north reads the lines that it keeps for columns.
                    const int ahead = view.look<0, 1>(column, row).distance;
                    cells += view.is_closed(column, row) ? '#' : static_cast<char>('@' + ahead);
                }
            }
            return cells;
        };
        Atlas fresh(yard.heap, yard.scenery);
        fresh.index();
        EXPECT_EQ(picture(yard.atlas), picture(fresh));
    });
}

TEST(Atlas, FindsALineClearJustWhenTryingEveryObstacleDoes) {
    for_each_dream(40, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        KnownObstacles known(yard.heap);
        known.all = true;
        for (int line = 0; line < 30; ++line) {
            const double radius = dreamer.up_to(1.5) * yard.lattice.cell;
            const Vec from = yard.any_point(dreamer);
            const Vec to = yard.any_point(dreamer);
            const double room = yard.room_along(from, to);
            if (!is_standing_room(yard, from, radius + kHair)) continue;
            if (std::abs(room - radius) < kHair) continue;
            ASSERT_EQ(yard.atlas.is_clear(from, to, radius, known), room > radius);
        }
    });
}

}  // namespace
}  // namespace gr::space
