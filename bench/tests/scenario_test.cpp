#include "paths/scenario.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace bench::paths {
namespace {

namespace fs = std::filesystem;

constexpr const char* kYard = R"(type octile
height 3
width 6
map
.@..T.
....T.
....W.
)";

std::string run(const std::string& rows, const std::string& map = kYard) {
    return run_scenario("yard.map", "yard.scen", [&](const std::string& path) {
        return path == "yard.map" ? map : "version 1\n" + rows;
    });
}

void expect_refusal(const std::string& rows, const std::string& message) {
    EXPECT_THAT([&] { run(rows); }, testing::ThrowsMessage<std::runtime_error>(message));
}

TEST(BenchPaths, CutsNoCornerAndReadsNoAnswer) {
    EXPECT_EQ(run("0 yard.map 6 3 0 0 2 0 2.82843\n"
                  "0\tyard.map\t6\t3\t0\t1\t3\t2\r\n\n"
                  "0 yard.map 6 3 3 0 3 0 9"),
              "4.00000\n3.41421\n0.00000\n");
}

TEST(BenchPaths, FindsNoneFromOrToACellThatIsBlockedOrCutOff) {
    EXPECT_EQ(run("0 m 6 3 1 0 0 0\n0 m 6 3 0 0 1 0\n0 m 6 3 0 0 5 0\n0 m 6 3 5 0 5 2\n"),
              "none\nnone\nnone\n2.00000\n");
}

TEST(BenchPaths, RefusesABadRowByItsLine) {
    expect_refusal("\n0 m 6 3 0 0 2", "yard.scen:3: the row ends before its goal's y");
    expect_refusal("0 m 6 3 0 3 2 0",
                   "yard.scen:2: the start's y is '3', not a whole number from 0 to 2");
    expect_refusal("0 m 6 3 0 0 nan 0",
                   "yard.scen:2: the goal's x is 'nan', not a whole number from 0 to 5");
}

TEST(BenchPaths, TellsARouteThatIsTooLongForAListFromNoneAtAll) {
    // Seven corridors, end to end, in which the way turns in every column.
    constexpr int kWidth = 4001;
    std::string map = "type octile\nheight 20\nwidth " + std::to_string(kWidth) + "\nmap\n";
    for (int y = 0; y < 20; ++y, map += '\n') {
        const int gap = y % 6 == 2 ? kWidth - 1 : 0;
        for (int x = 0; x < kWidth; ++x) {
            map += (y % 3 == 2 ? x != gap : x % 4 == 1 + 2 * (y % 3)) ? '@' : '.';
        }
    }
    EXPECT_EQ(run("0 m 4001 20 0 1 4000 0", map), "5999.00000\n");
    EXPECT_THAT([&] { run("0 m 4001 20 0 1 4000 18", map); },
                testing::ThrowsMessage<std::runtime_error>(testing::EndsWith("failed: too long")));
}

/// Runs one row in every `stride`.
void expect_stated_lengths(const std::string& map_path, int stride) {
    std::istringstream scenario(read_from_disk(map_path + ".scen").value());
    std::vector<std::string> chosen;
    std::string rows;
    int number = 0;
    for (std::string row; std::getline(scenario, row);) {
        if (row.find(".map") == std::string::npos || number++ % stride != 0) continue;
        rows += chosen.emplace_back(row) + '\n';
    }
    ASSERT_FALSE(chosen.empty());

    std::istringstream lengths(run(rows, read_from_disk(map_path).value()));
    for (const std::string& row : chosen) {
        double length = 0;
        ASSERT_TRUE(lengths >> length) << row;
        ASSERT_NEAR(length, std::stod(row.substr(row.find_last_of(" \t"))), 0.01) << row;
    }
}

TEST(BenchPaths, MatchesTheMovingAiSuite) {
    const char* data = std::getenv("GREENROOM_TEST_DATA");
    const fs::path folder = fs::path(data ? data : GREENROOM_ROOT "/../shared/data") / "movingai";
    if (!fs::exists(folder)) GTEST_SKIP() << "there are no maps in " << folder;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        if (file.path().extension() != ".map") continue;
        expect_stated_lengths(file.path().string(), std::getenv("GREENROOM_TEST_SEEDS") ? 1 : 50);
    }
}

}  // namespace
}  // namespace bench::paths
