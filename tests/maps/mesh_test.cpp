#include <fmt/core.h>

#include "maps/atlas.h"

namespace greenroom::stage {
namespace {

/// Takes corners as the stage has them, with z upwards.
std::string face(const std::vector<Vec>& corners) {
    std::string text;
    for (const Vec corner : corners) {
        text += fmt::format("v {} {} {}\n", corner.x, corner.z, -corner.y);
    }
    text += "f";
    for (size_t i = corners.size(); i > 0; --i) text += fmt::format(" -{}", i);
    return text + "\n";
}

/// It slopes, if at all, from west to east.
std::string slab(Vec from, Vec to) {
    return face({from, {to.x, from.y, to.z}, to, {from.x, to.y, from.z}});
}

std::string block(Vec from, Vec to) {
    std::string text = slab({from.x, from.y, to.z}, to);
    const Vec foot[] = {from, {to.x, from.y, from.z}, {to.x, to.y, from.z}, {from.x, to.y, from.z}};
    const Vec up{0, 0, to.z - from.z};
    for (size_t i = 0; i < 4; ++i) {
        const Vec next = foot[(i + 1) % 4];
        text += face({foot[i], next, next + up, foot[i] + up});
    }
    return text;
}

double height_at(const Map& map, Vec point) {
    return map.heights.at(static_cast<size_t>(point.y / map.cell) * map.columns +
                          static_cast<size_t>(point.x / map.cell));
}

size_t facet_count(const Map& map) {
    return std::ranges::count(map.obstacles, GR_FACET, &Obstacle::shape);
}

MapReading room_with(std::string_view from, std::string_view to, const Files& others = {}) {
    return read("room.obj", replaced(kRoomObj, from, to), {}, others);
}

TEST(Mesh, AWallBlocksWalkingAndSight) {
    const Map map = clean(read("room.obj", kRoomObj));
    EXPECT_EQ(map.columns * map.cell, 4);
    EXPECT_EQ(map.rows * map.cell, 3);
    EXPECT_TRUE(map.heights.empty());
    ASSERT_EQ(map.obstacles.size(), 3U);
    EXPECT_EQ(map.obstacles[0].corners, (std::vector<Vec>{{1.875, 0}, {2, 2}}));
    EXPECT_TRUE(map.obstacles[0].is_solid);
    EXPECT_EQ(map.obstacles[1], (Obstacle{GR_FACET, {{2, 0, 0}, {2, 2, 0}, {2, 2, 2}}, 0, false}));
    EXPECT_EQ(facet_count(map), 2U);
}

TEST(Mesh, HowItWasWrittenMakesNoDifference) {
    const Map map = clean(read("room.obj", kRoomObj));
    EXPECT_EQ(clean(read("room.obj", from_windows(kRoomObj))), map);
    EXPECT_EQ(clean(room_with("f 1 2 3 4", "vn 0 1 0\nvt 0 0\nf 1/1/1 2//1 \\\n -2/1 -1 # x")),
              map);
    EXPECT_EQ(clean(room_with("v 4 0 0", "v\t4e0 +0.0 -0 0.5 0.5 0.5")), map);
    EXPECT_EQ(
        clean(read("room.obj",
                   slab({-600, 100, 0}, {-200, 400, 0}) +
                       face({{-400, 100, 0}, {-400, 300, 0}, {-400, 300, 200}, {-400, 100, 200}}),
                   {.scale = 0.01})),
        map);
}

TEST(Mesh, ADoorwayKeepsItsWidthUnlessItIsTooLow) {
    const auto open_width = [](double lintel) {
        const Map map = clean(read("door.obj", slab({}, {4, 4}) + block({0, 2}, {1.5, 2.25, 3}) +
                                                   block({2.5, 2}, {4, 2.25, 3}) +
                                                   block({1.5, 2, lintel}, {2.5, 2.25, 3})));
        double width = 0;
        for (uint32_t column = 0; column < map.columns; ++column) {
            if (!is_blocked(map, {(column + 0.5) * map.cell, 2.1})) width += map.cell;
        }
        return width;
    };
    EXPECT_EQ(open_width(2), 1);
    EXPECT_EQ(open_width(1.5), 0);
}

TEST(Mesh, ARampIsGroundAndASteepOneIsNot) {
    const auto hill = [](double rise) {
        return clean(read("hill.obj", slab({}, {3, 2}) + slab({3, 0}, {5, 2, rise})));
    };
    const Map gentle = hill(1);
    EXPECT_TRUE(gentle.obstacles.empty());
    EXPECT_NEAR(height_at(gentle, {4.0625, 1}), 1.0625 / 2, 1e-9);
    EXPECT_EQ(height_at(gentle, {1, 1}), 0);
    EXPECT_TRUE(is_blocked(hill(3), {4, 1}));
}

TEST(Mesh, AStepCanBeClimbedAndATableCannot) {
    const auto floor_under = [](double height) {
        return clean(read("step.obj", slab({}, {4, 4}) + block({1, 1}, {2, 2, height})));
    };
    const Map step = floor_under(0.25);
    EXPECT_EQ(picture(step).find('#'), std::string::npos);
    EXPECT_EQ(height_at(step, {1.5, 1.5}), 0.25);
    const Map table = floor_under(0.8);
    EXPECT_TRUE(is_blocked(table, {1.5, 1.5}));
    EXPECT_FALSE(is_blocked(table, {0.95, 1.5}));
    EXPECT_EQ(facet_count(table), 10U);
}

TEST(Mesh, WhereAConcaveFloorIsNotThereIsNoWalking) {
    const Map map = clean(read("ell.obj", face({{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}})));
    EXPECT_EQ(map.obstacles, (std::vector<Obstacle>{{GR_BOX, {{1, 1}, {2, 2}}, 0, true, false}}));
}

TEST(Mesh, ALevelThatIsLeftOutIsNamed) {
    EXPECT_EQ(complaints(read("barn.obj", slab({}, {5, 4}) + slab({0, 0, 3}, {5, 4, 3}))),
              "warning: barn.obj: there is no way to the level at a height of 3.0 m between (0, 0) "
              "and (5, 4); the ground is kept, and that is left out as a roof would be\n");
    const std::string loft =
        slab({}, {8, 2}) + slab({1, 2}, {6, 3, 2.5}) + slab({6, 0, 2.5}, {8, 3, 2.5});
    EXPECT_EQ(complaints(read("loft.obj", loft)),
              "warning: loft.obj: there is more than one level to walk on between (6, 0) and (8, "
              "2); only the lower is kept\n");
}

TEST(Mesh, MaterialsGiveColours) {
    const Files materials{{"paints/room.mtl", "newmtl red brick\nKd 1 0.2 0\n"}};
    const std::string_view use = "mtllib paints/room.mtl\nusemtl red brick";
    const Map map = clean(room_with("o wall", use, materials));
    ASSERT_EQ(facet_count(map), 2U);
    EXPECT_EQ(map.obstacles.back().colour, 0xff3300U);
    EXPECT_EQ(complaints(room_with("o wall", use)),
              "warning: room.obj:8: 'paints/room.mtl' cannot be read, so its colours are left "
              "out\n");
}

TEST(Mesh, WhatIsUnsupportedIsNamedOnce) {
    EXPECT_EQ(complaints(room_with("o wall", "l 1 2\nl 2 3\ncurv 0 1 1 2")),
              "warning: room.obj:8: 'l' is not supported, and is left out\n"
              "warning: room.obj:10: 'curv' is not supported, and is left out\n");
}

TEST(Mesh, AMalformedOneIsRefusedAtItsLine) {
    EXPECT_EQ(room_with("v 4 0 0", "v 4 nan 0").error, "room.obj:4: 'nan' is not a finite number");
    EXPECT_EQ(room_with("v 4 0 0", "v 4,5 0 0").error, "room.obj:4: '4,5' is not a finite number");
    EXPECT_EQ(room_with("v 4 0 0", "v 4 0").error, "room.obj:4: a vertex needs three coordinates");
    EXPECT_EQ(room_with("v 4 0 0", "v4 0 0").error, "room.obj:4: 'v4' is not a statement of OBJ");
    EXPECT_EQ(room_with("3 4\n", "3 5\n").error,
              "room.obj:7: there is no vertex '5'; there are 4 so far, numbered from 1");
    EXPECT_EQ(room_with("f 1 2 3 4", "f 1 2").error,
              "room.obj:7: a face needs from 3 to 512 corners");
    EXPECT_EQ(read("dots.obj", "v 0 0 0\nf 1 1 1").error,
              "dots.obj: the mesh has no faces with any area");
    EXPECT_EQ(room_with("f 1 2 3 4", "f 4 3 2 1").error,
              "room.obj: none of the mesh can be walked on; y must be upwards, and the ground's "
              "corners must go anticlockwise as seen from above");
}

TEST(Mesh, AnOversizedOneIsRefused) {
    EXPECT_EQ(room_with("v 4 0 0", "v 4e7 0 0").error,
              "room.obj:4: a position is 4e+07 m out, and the most is 50 km");
    std::string tower;
    for (int storey = 0; storey < 20; ++storey) {
        tower += slab({0, 0, 3.0 * storey}, {256, 256, 3.0 * storey});
    }
    const std::string error = read("tower.obj", tower).error;
    EXPECT_TRUE(error.starts_with("tower.obj: the mesh is too large to bake")) << error;
}

}  // namespace
}  // namespace greenroom::stage
