#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include "caps.h"
#include "maps/atlas.h"

namespace greenroom::stage {
namespace {

constexpr std::string_view kCsv = R"(<data encoding="csv">1,1,2,0,1,0,0,0,0,0,0,0</data>)";
const std::vector<uint32_t> kTiles{1, 1, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0};

MapReading xml_with(std::string_view from, std::string_view to, const Files& others = {}) {
    return read("yard.tmx", replaced(kYardXml, from, to), {}, others);
}

MapReading json_with(std::string_view from, std::string_view to) {
    return read("yard.tmj", replaced(kYardJson, from, to));
}

/// Four tiles by three, each of ten pixels.
MapReading sheet_of(const std::string& inside, const MapOptions& options = {},
                    const Files& others = {}) {
    return read("maps/sheet.tmx",
                R"(<map width="4" height="3" tilewidth="10" tileheight="10">)" + inside + "</map>",
                options, others);
}

/// It has one tile, in the top row.
std::string layer(std::string_view name, size_t column, uint32_t tile = 1) {
    std::string tiles;
    for (size_t i = 0; i < 12; ++i) tiles += fmt::format("{},", i == column ? tile : 0);
    return fmt::format(R"(<layer name="{}" width="4" height="3"><data>{}</data></layer>)", name,
                       tiles);
}

std::string bytes_of(const std::vector<uint32_t>& tiles) {
    std::string bytes;
    for (const uint32_t tile : tiles) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(tile >> shift);
    }
    return bytes;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](size_t i) { return i < bytes.size() ? bytes[i] & 0xff : 0; };
        text += kDigits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string packed(std::string_view compression, std::string bytes) {
    if (compression.empty()) return bytes;
    std::string out(bytes.size() + 100, '\0');
    if (compression == "zstd") {
        return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
    }
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(out.data()),
                    .avail_out = static_cast<uInt>(out.size())};
    const int window = MAX_WBITS + (compression == "gzip" ? 16 : 0);
    EXPECT_EQ(deflateInit2(&stream, 1, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY), Z_OK);
    EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return out.substr(0, stream.total_out);
}

MapReading xml_holding(std::string_view compression, std::string_view bytes) {
    return xml_with(kCsv, fmt::format(R"(<data encoding="base64" compression="{}"> {} </data>)",
                                      compression, base64(bytes)));
}

MapReading json_holding(std::string_view compression, std::string_view bytes) {
    return json_with("[1,1,2,0,1,0,0,0,0,0,0,0]",
                     fmt::format(R"("{}", "encoding": "base64", "compression": "{}")",
                                 base64(bytes), compression));
}

TEST(Tiled, TilesAndObjectsBlockAndNamesAreMarks) {
    const Map map = clean(read("yard.tmx", kYardXml));
    EXPECT_EQ(picture(map), "###./#.../...#/");
    EXPECT_EQ(map.marks, (std::vector<Map::Mark>{{"well", {1.5, 0.5}}}));
    ASSERT_EQ(map.obstacles.size(), 3U);
    EXPECT_EQ(map.obstacles[2], (Obstacle{GR_PRISM, {{2, 0}, {4, 0}, {4, 1.25}}, 1.5}));
}

TEST(Tiled, EveryNotationAndEncodingGivesTheSameMap) {
    const Map map = clean(read("yard.tmx", kYardXml));
    EXPECT_EQ(clean(read("yard.tmj", kYardJson)), map);
    EXPECT_EQ(clean(read("yard.tmx", from_windows(kYardXml))), map);
    EXPECT_EQ(clean(read("yard.json", from_windows(kYardJson))), map);
    std::string elements;
    for (const uint32_t tile : kTiles) {
        elements += tile == 0 ? "<tile/>" : fmt::format(R"(<tile gid="{}"/>)", tile);
    }
    EXPECT_EQ(clean(xml_with(kCsv, "<data>" + elements + "</data>")), map);
    for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string bytes = packed(compression, bytes_of(kTiles));
        EXPECT_EQ(clean(xml_holding(compression, bytes)), map) << compression;
        EXPECT_EQ(clean(json_holding(compression, bytes)), map) << compression;
    }
}

TEST(Tiled, ALayerThatInflatesPastItsSizeIsRefused) {
    for (const char* compression : {"zlib", "gzip", "zstd"}) {
        for (const size_t size : {49, 1 << 20}) {
            const std::string bytes = packed(compression, std::string(size, '\0'));
            EXPECT_EQ(xml_holding(compression, bytes).error,
                      "yard.tmx:4: layer 'Walls': it inflates past its declared size of 12 tiles");
            EXPECT_EQ(json_holding(compression, bytes).error,
                      "yard.tmj: layer 'Walls': it inflates past its declared size of 12 tiles");
        }
    }
    // Here the first frame's header tells the truth, and another follows it.
    const std::string frame = packed("zstd", bytes_of(kTiles));
    EXPECT_EQ(xml_holding("zstd", frame + frame).error,
              "yard.tmx:4: layer 'Walls': it inflates past its declared size of 12 tiles");
}

TEST(Tiled, ALayerCutShortAnywhereIsRefused) {
    for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string bytes = packed(compression, bytes_of(kTiles));
        for (size_t size = 0; size < bytes.size(); ++size) {
            const std::string error = xml_holding(compression, bytes.substr(0, size)).error;
            EXPECT_TRUE(error.starts_with("yard.tmx:4: layer 'Walls': it ")) << size << error;
        }
    }
}

TEST(Tiled, OnlyTheLayersWithThePlainestNamesBlock) {
    const std::string painted =
        layer("Grass", 0) + layer("OuterWalls_2", 1) + layer("Wall tops", 2);
    EXPECT_EQ(picture(clean(sheet_of(painted))), ".#../..../..../");
    EXPECT_EQ(picture(clean(sheet_of(painted + layer("COLLISIONS", 3)))), "...#/..../..../");
    EXPECT_EQ(complaints(sheet_of(layer("Grass", 0) + layer("No collision", 1))),
              "warning: maps/sheet.tmx: nothing blocks, as no layer has a name such as 'collision' "
              "or 'walls'; its layers are 'Grass', 'No collision'\n");
}

TEST(Tiled, LayersCanBeChosenByName) {
    const std::string layers = R"(<group name="Wood">)" + layer("Oaks", 0) + layer("Elms", 1) +
                               "</group>" + layer("Collision", 3);
    EXPECT_EQ(picture(clean(sheet_of(layers, {.layers = {"wood"}}))), "##../..../..../");
    EXPECT_EQ(sheet_of(layers, {.layers = {"Oaks", "Ash"}}).error,
              "maps/sheet.tmx: no layer of tiles or objects is called 'Ash'; its layers are "
              "'Oaks', 'Elms', 'Collision'");
}

TEST(Tiled, AGroupMovesItsLayers) {
    EXPECT_EQ(picture(clean(sheet_of(R"(<group offsetx="20" offsety="10">)" + layer("Walls", 0) +
                                     "</group>"))),
              "..../..#./..../");
}

TEST(Tiled, ATilesOwnShapeIsFlippedWithIt) {
    const Files tileset{{"sets/posts.tsx", R"(<tileset tilewidth="10" tileheight="10">
        <tile id="0"><objectgroup><object x="0" y="0" width="5" height="2.5"/></objectgroup></tile>
        </tileset>)"}};
    const auto corners_with = [&](uint32_t flips) {
        const std::string use = R"(<tileset firstgid="7" source="../sets/posts.tsx"/>)";
        const Map map = clean(sheet_of(use + layer("Grass", 0, 7 | flips << 29), {}, tileset));
        return map.obstacles.size() == 1 ? map.obstacles[0].corners : std::vector<Vec>();
    };
    EXPECT_EQ(corners_with(0), (std::vector<Vec>{{0, 2.75, 0}, {0.5, 3, 2.5}}));
    EXPECT_EQ(corners_with(4), (std::vector<Vec>{{0.5, 2.75, 0}, {1, 3, 2.5}}));
    EXPECT_EQ(corners_with(2), (std::vector<Vec>{{0, 2, 0}, {0.5, 2.25, 2.5}}));
    EXPECT_EQ(corners_with(1), (std::vector<Vec>{{0, 2.5, 0}, {0.25, 3, 2.5}}));
}

TEST(Tiled, ObjectsOfEveryShapeBlock) {
    const auto drawn = [](const std::string& object) {
        return picture(
            clean(sheet_of(R"(<objectgroup name="Collision">)" + object + "</objectgroup>")));
    };
    EXPECT_EQ(drawn(R"(<object x="10" y="0" width="30" height="10"/>)"), ".###/..../..../");
    EXPECT_EQ(drawn(R"(<object x="10" y="0" width="30" height="10" rotation="90"/>)"),
              "#.../#.../#.../");
    EXPECT_EQ(drawn(R"(<object x="0" y="0" width="40" height="30"><ellipse/></object>)"),
              ".##./####/.##./");
    EXPECT_EQ(drawn(R"(<object x="5" y="5"><polyline points="0,0 20,0 20,20"/></object>)"),
              "###./..#./..#./");
    EXPECT_EQ(drawn(R"(<object gid="1" x="10" y="30" width="20" height="10"/>)"),
              "..../..../.##./");
}

TEST(Tiled, AnObjectOverridesItsTemplate) {
    const Files model{{"maps/glass.tx", R"(<template><object width="10" height="10"><properties>
        <property name="opaque" value="false"/><property name="height" value="1"/>
        <property name="color" value="#ff102030"/></properties></object></template>)"}};
    const std::string objects = R"(<objectgroup name="Walls">
        <object template="glass.tx" x="0" y="20" width="20">
        <properties><property name="height" value="2"/></properties></object></objectgroup>)";
    EXPECT_EQ(clean(sheet_of(objects, {}, model)).obstacles,
              (std::vector<Obstacle>{{GR_BOX, {{0, 0, 0}, {2, 1, 2}}, 0, true, false, 0x102030}}));
}

TEST(Tiled, AnInfiniteMapEndsWhereItsTilesDo) {
    const Map map = clean(read("wild.tmx", R"(<map tilewidth="8" tileheight="8" infinite="1">
        <layer name="Walls"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk></data></layer></map>)"));
    EXPECT_EQ(picture(map), "#../..#/");
}

TEST(Tiled, WhatIsUnsupportedIsNamed) {
    EXPECT_EQ(xml_with("orthogonal", "hexagonal").error,
              "yard.tmx:2: the orientation 'hexagonal' is not supported, only 'orthogonal'");
    EXPECT_EQ(xml_with("csv", "hex").error,
              "yard.tmx:4: layer 'Walls': the encoding 'hex' is not supported");
    EXPECT_EQ(xml_holding("lz4", "").error,
              "yard.tmx:4: layer 'Walls': the compression 'lz4' is not supported");
    EXPECT_EQ(complaints(xml_with("</map>", R"(<imagelayer name="Collision"/></map>)")),
              "warning: yard.tmx:17: layer 'Collision': it is left out: an image layer cannot "
              "block\n");
    EXPECT_EQ(complaints(xml_with(R"(name="stone")", R"(source="lost.tsx")")),
              "warning: yard.tmx:3: the tileset 'lost.tsx' cannot be read, so its tiles' "
              "properties and collision shapes are left out\n");
    EXPECT_EQ(complaints(xml_with("1.5", "1,5")),
              "warning: yard.tmx:9: layer 'Things': object 'hedge': the property 'height' is left "
              "out: '1,5' is not a height in metres\n");
}

TEST(Tiled, APositionThatIsNotANumberIsRefused) {
    EXPECT_EQ(xml_with(R"(x="24")", R"(x="nan")").error,
              "yard.tmx:8: layer 'Things': object 'well': 'x' is 'nan', not a finite number");
    EXPECT_EQ(json_with("24", "null").error,
              "yard.tmj: layer 'Things': object 'well': 'x' is 'null', not a finite number");
    EXPECT_EQ(xml_with("32,0", "inf,0").error,
              "yard.tmx:9: layer 'Things': object 'hedge': point 2 is 'inf,0', not two finite "
              "numbers");
    EXPECT_EQ(xml_with(R"(x="24")", R"(x="16e30")").error,
              "yard.tmx:8: layer 'Things': object 'well': a position is 1e+30 m out, and the most "
              "is 50 km");
    EXPECT_TRUE(json_with("24", "NaN").error.starts_with("yard.tmj:8: the JSON is malformed"));
}

TEST(Tiled, AMalformedOrOversizedOneIsRefused) {
    EXPECT_EQ(xml_with("</layer>", "").error,
              "yard.tmx:17: the XML is malformed: start-end tags mismatch");
    EXPECT_EQ(xml_with("1,1,2", "1,1").error,
              "yard.tmx:4: layer 'Walls': it has 11 tiles, not its declared 12");
    EXPECT_EQ(xml_with("1,1,2", "1,1,9").error,
              "yard.tmx:4: layer 'Walls': no tileset has the tile 9");
    EXPECT_EQ(xml_with(R"(width="4")", R"(width="4097")").error,
              "yard.tmx:2: the map is 4097 by 3 cells, and each side must be from 1 to 4096");
    EXPECT_EQ(xml_with(R"("Walls" width="4")", R"("Walls" width="4000000000")").error,
              "yard.tmx:4: layer 'Walls': it is 4000000000 by 3 tiles, and each side must be from "
              "0 to 4096");
    EXPECT_EQ(json_with("[", std::string(100'000, '[')).error,
              "yard.tmj: it is nested more than 100 deep");
    EXPECT_EQ(read("stone.tmx", "<tileset/>").error,
              "stone.tmx:1: it holds a 'tileset', not a Tiled map");
}

TEST_F(LargeLimits, OfAMapsTiles) {
    const auto layer = [](int side) {
        return fmt::format(R"(<layer name="Walls" width="{0}" height="{0}">)"
                           R"(<data encoding="base64" compression="zstd">{1}</data></layer>)",
                           side,
                           base64(packed("zstd", std::string(size_t{4} * side * side, '\0'))));
    };
    const auto error_with = [](const std::string& layers) {
        return read("a.tmx", R"(<map orientation="orthogonal" width="4096" height="4096" )"
                             R"(tilewidth="1" tileheight="1">)" +
                                 layers + "</map>")
            .error;
    };
    std::string layers;
    const std::string largest = layer(4096);
    for (int i = 0; i < 16; ++i) layers += largest;
    EXPECT_EQ(error_with(layers), "");
    EXPECT_THAT(error_with(layers + layer(1)), testing::HasSubstr("more than 268435456 tiles"));
}

}  // namespace
}  // namespace greenroom::stage
