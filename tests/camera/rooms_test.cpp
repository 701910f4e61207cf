#include <gmock/gmock.h>

#include "camera/studio.h"

namespace gr::space {
namespace {

using Cell = Sketch::Cell;
using testing::UnorderedElementsAre;

const std::vector<std::string> kHouse{
    "###################",  //
    "#     #     #     #",  //
    "#     #           #",  //
    "#           #     #",  //
    "#     #     #     #",  //
    "#     #     #     #",  //
    "##  ###############",  //
    "#     #############",  //
    "#     #############",  //
    "#     #############",  //
    "#     #############",  //
    "###################",
};

MATCHER_P4(IsDoor, room, other, x, y, "") {
    return arg.room == room && arg.other == other && distance(arg.position, {x, y}) <= 0.55;
}

std::vector<Door> doors_in(const Studio& studio) {
    return {studio.rooms.doors.begin(), studio.rooms.doors.end()};
}

TEST(Sketch, NeverMistakesFloorForWallNorWallForFloor) {
    for_each_dream(10, [](Dreamer& dreamer) {
        Studio studio;
        studio.build(kHouse);
        const auto is_open = [](Vec spot) {
            return kHouse[static_cast<size_t>(spot.y)][static_cast<size_t>(spot.x)] == ' ';
        };
        for (int i = 0; i < 20; ++i) {
            const Vec spot{0.3 + dreamer.up_to(18), 0.3 + dreamer.up_to(11)};
            if (is_open(spot)) studio.look(person(spot.x, spot.y, dreamer.up_to(360)));
        }
        for (int row = 0; row < 24; ++row) {
            for (int column = 0; column < 38; ++column) {
                const Vec spot = studio.scenery.lattice.centre_of(column, row);
                EXPECT_NE(studio.sketch.at(spot), is_open(spot) ? Cell::Wall : Cell::Floor)
                    << spot.x << ", " << spot.y;
            }
        }
    });
}

TEST(Sketch, SettlesWhenWallsLieAcrossItsCells) {
    Studio studio;
    studio.add(Obstacle::Shape::Prism, {{3, -1.1}, {5.2, 0.3}, {4.1, 2.2}, {1.9, 0.8}}, 2);
    studio.add_box({-2.21, -3}, {-2.03, 1.3, 0.4});
    studio.index();
    const auto stroll = [&] {
        bool has_changed = false;
        for (int i = 0; i < 12; ++i) {
            const Vec spot = Vec{1, 0} + towards(30 * i) * 6;
            has_changed |= studio.look(person(spot.x, spot.y, 30 * i + 170), {8, 120});
        }
        return has_changed;
    };
    EXPECT_TRUE(stroll());
    EXPECT_FALSE(stroll());
}

TEST(Sketch, RubsOutAWallOnlyWhenItIsSeenToHaveGone) {
    Studio studio;
    studio.build(kHouse);
    const Id wall = studio.add_box({6, 3}, {7, 4, 2.5});
    const auto is_shut = [&] { return studio.sketch.bars({3.5, 3.5}, {9, 3.5}, 0.2); };
    studio.index();
    studio.look(person(3.5, 3.5));
    EXPECT_TRUE(is_shut());

    studio.scenery.obstacles[wall].is_solid = false;
    studio.scenery.obstacles[wall].is_opaque = false;
    studio.look(person(3.5, 3.5, 180));
    EXPECT_TRUE(is_shut());
    studio.look(person(3.5, 3.5));
    EXPECT_FALSE(is_shut());
}

TEST(Sketch, GivesItsWallsToAChartOfAnyLattice) {
    Studio studio;
    studio.build(kHouse);
    studio.look(person(3.5, 3.5));
    Grid walls(studio.heap);
    const Lattice fine{{-1, -1}, 0.25, 60, 60};
    studio.sketch.copy_walls(fine, walls);
    const auto has = [&](Vec at) { return walls.has(fine.column_of(at.x), fine.row_of(at.y)); };
    EXPECT_TRUE(has({6.1, 2.1}));
    EXPECT_TRUE(has({6.4, 2.4}));
    EXPECT_FALSE(has({5.9, 2.1}));
    EXPECT_FALSE(has({6.1, 3.5})) << "the door";
    EXPECT_FALSE(has({0.9, 3.5})) << "behind it";
}

TEST(Sketch, ForgetsTheFarEndOfALongWalk) {
    Studio studio;
    studio.index();
    for (int x = 0; x <= 400; x += 20) studio.look(person(x, 0), {3, 90}, 8, 8);
    EXPECT_LE(studio.sketch.lattice().columns, 512U);
    EXPECT_EQ(studio.sketch.at({1, 0.1}), Cell::Unseen);
    EXPECT_EQ(studio.sketch.at({301, 0.1}), Cell::Floor);
    EXPECT_EQ(studio.sketch.at({401, 0.1}), Cell::Floor);
}

TEST(Sketch, CallsUnexploredWhatLiesBeyondADoor) {
    Studio studio;
    studio.build(kHouse);
    studio.look_around(3.5, 3.5);
    EXPECT_FALSE(studio.sketch.is_unexplored({1.3, 1.3}));
    EXPECT_TRUE(studio.sketch.is_unexplored({8, 1.5}));
    studio.look_around(9.5, 3.5);
    EXPECT_FALSE(studio.sketch.is_unexplored({8, 1.5}));
}

TEST(Rooms, AreNumberedAsFoundAndJoinedByTheirDoors) {
    Studio studio;
    studio.build(kHouse);
    studio.look_around(16.5, 5);
    ASSERT_EQ(studio.rooms.rooms.size(), 1U);
    studio.look_around(9.5, 5);
    studio.look_around(5, 1.5);
    studio.look_around(3.5, 9);

    ASSERT_EQ(studio.rooms.rooms.size(), 4U);
    const Vec centres[] = {{15.5, 3.5}, {9.5, 3.5}, {3.5, 3.5}, {3.5, 9}};
    for (RoomNumber i = 0; i < 4; ++i) {
        EXPECT_EQ(studio.rooms.rooms[i].number, i + 1);
        EXPECT_LT(distance(studio.rooms.rooms[i].centre, centres[i]), 0.5);
        EXPECT_EQ(studio.rooms.at(centres[i] + Vec{2.2, 1.7}), i + 1);
    }
    EXPECT_EQ(studio.rooms.at({6.2, 1.5}), kNoRoom);
    EXPECT_THAT(doors_in(studio),
                UnorderedElementsAre(IsDoor(1, 2, 12.5, 2.5), IsDoor(2, 3, 6.5, 3.5),
                                     IsDoor(3, 4, 3.0, 6.5)));
}

TEST(Rooms, HaveADoorBeforeWhatIsBehindItIsKnown) {
    Studio studio;
    studio.build(kHouse);
    studio.look_around(17.5, 2.5);
    EXPECT_THAT(doors_in(studio), testing::Contains(IsDoor(1, kNoRoom, 12.5, 2.5)));
}

TEST(Rooms, KeepTheirNumbersWhateverTheWalk) {
    for_each_dream(4, [](Dreamer& dreamer) {
        Studio studio;
        studio.build(kHouse);
        const Vec centres[] = {{15.5, 3.5}, {9.5, 3.5}, {3.5, 3.5}, {3.5, 9}};
        RoomNumber numbers[4] = {};
        for (int i = 0; i < 40; ++i) {
            const Vec spot = centres[i < 32 ? dreamer.below(4) : i % 4] + towards(i * 77) * 1.5;
            studio.look_around(spot.x, spot.y);
            for (int room = 0; room < 4; ++room) {
                if (numbers[room] != kNoRoom) {
                    ASSERT_EQ(studio.rooms.at(centres[room]), numbers[room]);
                }
                if (distance(spot, centres[room]) < 2) numbers[room] = studio.rooms.at(spot);
            }
        }
        EXPECT_THAT(numbers, UnorderedElementsAre(1, 2, 3, 4));
        EXPECT_EQ(studio.rooms.doors.size(), 3U);
    });
}

TEST(Rooms, BecomeOneWhenTheWallBetweenThemFalls) {
    Studio studio;
    studio.build(kHouse);
    studio.look_around(3.5, 1.5);
    studio.look_around(9.5, 1.5);
    const RoomNumber second = studio.rooms.at({9.5, 3.5});
    EXPECT_GT(second, 1);
    for (Obstacle& obstacle : studio.scenery.obstacles) {
        const Vec corner = studio.scenery.corners_of(obstacle)[0];
        if (corner.x == 6 && corner.y > 0 && corner.y < 6) {
            obstacle.is_solid = obstacle.is_opaque = false;
        }
    }
    studio.look_around(4.5, 3.5);
    studio.look_around(8.5, 3.5);
    EXPECT_EQ(studio.rooms.at({9.5, 3.5}), 1);
    EXPECT_EQ(std::ranges::count(studio.rooms.rooms, second, &Room::number), 0);
}

TEST(Rooms, ArePartedByAnOpeningOfTwoMetresButNotAWideOne) {
    for (const double width : {2.0, 3.5}) {
        // The wall runs at a slant, and the world has no edges.
        Studio studio;
        const auto at = [](double x, double y) { return towards(25) * x + towards(115) * y; };
        const auto wall = [&](double x, double y, double far_x, double far_y) {
            studio.add(Obstacle::Shape::Prism,
                       {at(x, y), at(far_x, y), at(far_x, far_y), at(x, far_y)}, 2.5);
        };
        wall(-7, -4.2, 7, -4);
        wall(-7, 4, 7, 4.2);
        wall(-7.2, -4, -7, 4);
        wall(7, -4, 7.2, 4);
        wall(-0.1, -4, 0.1, -width / 2);
        wall(-0.1, width / 2, 0.1, 4);
        studio.index();
        for (const double x : {-5, -2, 2, 5}) studio.look_around(at(x, 0).x, at(x, 0).y);
        EXPECT_EQ(studio.rooms.rooms.size(), width == 2 ? 2U : 1U);
        EXPECT_EQ(studio.rooms.doors.size(), width == 2 ? 1U : 0U);
    }
}

}  // namespace
}  // namespace gr::space
