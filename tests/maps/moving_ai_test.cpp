#include "maps/atlas.h"

namespace greenroom::stage {
namespace {

std::string refusal_with(std::string_view from, std::string_view to) {
    return read("yard.map", replaced(kYardMovingAi, from, to)).error;
}

TEST(MovingAi, TheTopRowIsTheNorth) {
    EXPECT_EQ(picture(clean(read("yard.map", kYardMovingAi))), "###./####/...#/");
}

TEST(MovingAi, CellsOfAKindMergeAndWaterCanBeSeenOver) {
    const Map map = clean(read("yard.map", kYardMovingAi, {.scale = 2, .wall_height = 4}));
    ASSERT_EQ(map.obstacles.size(), 3U);
    EXPECT_EQ(map.cell, 2);
    EXPECT_EQ(map.obstacles[0].corners, (std::vector<Vec>{{6, 0, 0}, {8, 2, 0}}));
    EXPECT_FALSE(map.obstacles[0].is_opaque);
    EXPECT_EQ(map.obstacles[1].corners, (std::vector<Vec>{{0, 2, 0}, {6, 6, 4}}));
    EXPECT_TRUE(map.obstacles[1].is_opaque);
}

TEST(MovingAi, HowItWasSavedMakesNoDifference) {
    const Map map = clean(read("yard.map", kYardMovingAi));
    EXPECT_EQ(clean(read("YARD.MAP", from_windows(kYardMovingAi))), map);
    EXPECT_EQ(clean(read("yard.map", kYardMovingAi + "\n\n")), map);
    EXPECT_EQ(clean(read("yard.map", replaced(kYardMovingAi, "W\n", "W"))), map);
    EXPECT_EQ(
        clean(read("yard.map", replaced(kYardMovingAi, "height 3\nwidth 4", "Width\t4\nHeight 3"))),
        map);
}

TEST(MovingAi, AMalformedOneIsRefusedAtItsLine) {
    EXPECT_EQ(refusal_with("octile", "hex"),
              "yard.map:1: the type 'hex' is not supported, only 'octile'");
    EXPECT_EQ(refusal_with("3", "nan"), "yard.map:2: the height is 'nan', not a whole number");
    EXPECT_EQ(refusal_with("width 4\n", ""),
              "yard.map:3: 'height' and 'width' must come before 'map'");
    EXPECT_EQ(refusal_with("@T", "T"), "yard.map:6: this row has 3 cells, but the width is 4");
    EXPECT_EQ(refusal_with("@T", "@x"),
              "yard.map:6: cell 4 is 'x', which is none of . G S @ O T W");
    EXPECT_EQ(refusal_with("3", "2"), "yard.map:7: there are more rows than the height of 2");
    EXPECT_EQ(refusal_with("3", "5"), "yard.map:7: it ends after 3 rows, but the height is 5");
}

TEST(MovingAi, ASideMayHave4096CellsAndNoMore) {
    const auto strip = [](size_t width) {
        return read("strip.map", "height 1\nwidth " + std::to_string(width) + "\nmap\n" +
                                     std::string(width, '@'));
    };
    EXPECT_EQ(clean(strip(4096)).columns, 4096U);
    EXPECT_EQ(strip(4097).error,
              "strip.map:3: the map is 4097 by 1 cells, and each side must be from 1 to 4096");
}

TEST(AnyMap, WhatIsNoMapIsRefused) {
    EXPECT_EQ(read("yard.png", "x").error,
              "yard.png: a map's name must end with one of .tmx .tmj .json .map .obj");
    EXPECT_EQ(read("yard.map", " \n").error, "yard.map: the file is empty");
    EXPECT_EQ(read("yard.tmx", std::string("\xff\xfe<\0", 4)).error,
              "yard.tmx: the file is not UTF-8 text; it may be UTF-16, or compressed");
    EXPECT_EQ(read_map("yard.obj", {}, [](const std::string&) { return std::nullopt; }).error,
              "yard.obj: the file cannot be read");
}

TEST(AnyMap, OptionsThatCannotApplyAreNamed) {
    const auto with = [](const MapOptions& options) {
        return complaints(read("yard.map", kYardMovingAi, options));
    };
    EXPECT_EQ(with({.scale = NAN}),
              "yard.map: the scale is nan, and must be above 0 and at most 50000");
    EXPECT_EQ(with({.scale = 0.001}),
              "yard.map:4: a cell would be 0.001 m wide, and the least is 0.01 m");
    EXPECT_EQ(with({.layers = {"walls"}}),
              "warning: yard.map: only a Tiled map has layers, so those named are ignored\n");
}

}  // namespace
}  // namespace greenroom::stage
