// Maps that other people made. They are no part of the project, so these tests are skipped unless
// they are in ../shared/data, or where GREENROOM_TEST_DATA says.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "maps/atlas.h"

namespace greenroom::stage {
namespace {

namespace fs = std::filesystem;

class OutsideMaps : public testing::Test {
protected:
    void SetUp() override {
        if (const char* asked = std::getenv("GREENROOM_TEST_DATA")) folder_ = asked;
        if (!fs::exists(folder_ / "tiled") || !fs::exists(folder_ / "movingai")) {
            GTEST_SKIP() << "there are no maps in " << folder_;
        }
    }

    std::optional<std::string> bytes_of(const std::string& path) const {
        const std::ifstream file(folder_ / path, std::ios::binary);
        if (!file) return std::nullopt;
        return (std::ostringstream() << file.rdbuf()).str();
    }

    MapReading open(const std::string& path, const std::vector<std::string>& layers = {}) const {
        return read_map(path, {.layers = layers},
                        [this](const std::string& wanted) { return bytes_of(wanted); });
    }

    /// The files must agree both when `layers` block, and when it is left to the names.
    void expect_alike(const std::vector<std::string>& paths,
                      const std::vector<std::string>& layers) const {
        for (const std::vector<std::string>& chosen : {layers, {}}) {
            const Map first = accepted(open(paths[0], chosen));
            EXPECT_TRUE(chosen.empty() || !first.obstacles.empty());
            for (const std::string& path : paths) {
                EXPECT_TRUE(accepted(open(path, chosen)) == first) << path;
            }
        }
    }

private:
    fs::path folder_ = GREENROOM_ROOT "/../shared/data";
};

size_t blocked_count(const Map& map) { return std::ranges::count(picture(map), '#'); }

TEST_F(OutsideMaps, SixEncodingsOfOneMapAgree) {
    std::vector<std::string> paths;
    for (const std::string encoding :
         {"csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"}) {
        paths.push_back("tiled/rs-tiled/tiled_" + encoding + ".tmx");
    }
    expect_alike(paths, {"Tile Layer 1", "Object group"});
    EXPECT_EQ(blocked_count(accepted(open(paths[0], {"Tile Layer 1"}))), 161U);
    EXPECT_EQ(blocked_count(accepted(open("tiled/rs-tiled/tiled_xml.tmx", {"Tile Layer 1"}))), 70U);
}

TEST_F(OutsideMaps, XmlAndJsonAgree) {
    std::vector<std::string> paths;
    for (const std::string folder : {"all_layer_types", "b64", "b64_gzip", "b64_zlib"}) {
        paths.push_back("tiled/pytiled_parser/" + folder + "/map.tmx");
        paths.push_back("tiled/pytiled_parser/" + folder + "/map.json");
    }
    expect_alike(paths, {"Tile Layer 1", "Group 1"});
    expect_alike({"tiled/melonjs/map1.tmx", "tiled/melonjs/map1.json"},
                 {"Front Layer", "Collision"});
}

TEST_F(OutsideMaps, TheOfficeIsBlockedByItsCollisionLayer) {
    EXPECT_EQ(blocked_count(accepted(open("tiled/workadventure-CC-BY-SA/office.tmj"))), 285U);
}

TEST_F(OutsideMaps, TheRestAreReadOrSayWhyNot) {
    for (const std::string path :
         {"melonjs/orthogonal-outside", "melonjs/village", "rs-tiled/tiled_base64_zlib_infinite",
          "rs-tiled/tiled_flipped", "rs-tiled/tiled_group_layers"}) {
        EXPECT_GT(accepted(open("tiled/" + path + ".tmx")).columns, 0U) << path;
    }
    EXPECT_EQ(open("tiled/melonjs/isometric.tmx").error,
              "tiled/melonjs/isometric.tmx:2: the orientation 'isometric' is not supported, only "
              "'orthogonal'");
}

TEST_F(OutsideMaps, BoxesCoverJustTheBlockedCellsOfMovingAiMaps) {
    for (const std::string name : {"arena", "Berlin_0_256", "brc202d"}) {
        const std::string path = "movingai/" + name + ".map";
        const Map map = clean(open(path));
        std::string expected;
        const std::string text = bytes_of(path).value_or("");
        for (const char c : text.substr(text.find("map") + 3)) {
            if (c > ' ') expected += c == '.' ? '.' : '#';
        }
        std::string covered(size_t{map.columns} * map.rows, '.');
        for (const Obstacle& box : map.obstacles) {
            const Vec size = box.corners[1] - box.corners[0];
            const auto top_left = (map.rows - box.corners[1].y) * map.columns + box.corners[0].x;
            for (size_t row = 0; row < static_cast<size_t>(size.y); ++row) {
                std::fill_n(&covered.at(static_cast<size_t>(top_left) + row * map.columns),
                            static_cast<size_t>(size.x), '#');
            }
        }
        EXPECT_TRUE(covered == expected) << name;
    }
}

}  // namespace
}  // namespace greenroom::stage
