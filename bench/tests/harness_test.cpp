#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <cstdlib>
#include <stdexcept>

#include "harness/contest.h"
#include "harness/report.h"

namespace bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Variant kVariant{.value = 10, .quick = {1, 11}, .full = {2, 22}};

Workload race(std::vector<Engine> engines = {}) {
    return {.name = "race", .parameter = "f", .yardstick = "hare", .engines = std::move(engines)};
}

auto contest_of(const Engine& engine) {
    return [engine] { hold_contest(race({engine}), kVariant, Length::Full, 1); };
}

TEST(BenchContest, RefusesAWrongChecksum) {
    const Engine cheat{"cheat", [](int, Length) { return Measurement{{2, 23}}; }};
    EXPECT_THAT(contest_of(cheat),
                ThrowsMessage<std::runtime_error>(
                    HasSubstr("cheat at f = 10 gave count 2 and checksum 23, not 2 and 22")));
}

TEST(BenchContest, RefusesARunThatThrows) {
    const Engine broken{"broken", [](int, Length) -> Measurement {
                            throw std::runtime_error("a failure that the test expects");
                        }};
    EXPECT_THAT(contest_of(broken), ThrowsMessage<std::runtime_error>(HasSubstr("did not finish")));
}

TEST(BenchContest, RefusesARunThatEndsWithoutAnAnswer) {
    const Engine quitter{"quitter", [](int, Length) -> Measurement { std::_Exit(0); }};
    EXPECT_THAT(contest_of(quitter),
                ThrowsMessage<std::runtime_error>(HasSubstr("did not finish")));
}

TEST(BenchContest, NoRunSeesWhatAnotherLeft) {
    double runs_seen = 0;
    const Engine counter{"counter", [&](int, Length) {
                             return Measurement{kVariant.full, ++runs_seen};
                         }};
    EXPECT_EQ(hold_contest(race({counter}), kVariant, Length::Full, 3).at(0).median.time, 1);
}

TEST(BenchContest, EnginesTakeTurnsAndEachGetsItsMedian) {
    // Only shared memory can count the turns across processes.
    void* shared =
        mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(shared, MAP_FAILED);
    size_t& turn = *static_cast<size_t*>(shared);
    const std::vector<double> times{9, 20, 1, 70, 2, 30};
    const auto run = [&](int, Length) { return Measurement{kVariant.quick, times.at(turn++)}; };

    const auto results =
        hold_contest(race({{"hare", run}, {"tortoise", run}}), kVariant, Length::Quick, 3);
    munmap(shared, sizeof(size_t));

    EXPECT_EQ(results.at(0).median.time, 2);
    EXPECT_EQ(results.at(1).median.time, 30);
}

TEST(BenchContest, AnEngineThatIsNotExactSaysHowNearItCame) {
    const auto run = [](int, Length) { return Measurement{.answer = {3, 0}, .completed = 7}; };
    const Workload workload = race({{.name = "guesser", .run = run, .is_exact = false}});
    const auto results = hold_contest(workload, kVariant, Length::Full, 1);
    EXPECT_THAT(json_lines(workload, results),
                testing::EndsWith(R"("bytes": 0, "completed": 7, "length": 1.5000})"
                                  "\n"));
}

TEST(BenchContest, TheSidesOfAComparisonMustAgree) {
    const Comparison comparison{
        .parameter = "threads", .baseline = 1, .scaled = 2, .run = [](int threads, Length) {
            return Measurement{{7, threads}};
        }};
    EXPECT_THAT([&] { hold_contest(comparison, Length::Full, 1); },
                ThrowsMessage<std::runtime_error>(
                    HasSubstr("at threads = 2 gave count 7 and checksum 2, not 7 and 1")));
}

TEST(BenchReport, GivesAComparisonsRatiosWithAndWithoutTheHost) {
    const Comparison comparison{.parameter = "threads"};
    const std::vector<Result> results{{"greenroom", 1, {.time = 8, .frame = 10}},
                                      {"greenroom", 2, {.time = 4, .frame = 8}}};
    EXPECT_THAT(table(comparison, results),
                testing::ContainsRegex("2 +4.00 +0.50 +2.00x +8.00 +0.80 +1.25x"));
    EXPECT_THAT(json_lines({.name = "scale"}, comparison, results),
                HasSubstr(R"({"workload": "scale", "threads": 2, "engine": "greenroom", )"
                          R"("time": 4.000, "ratio": 0.500, "frame": 8.000, "frame_ratio": 0.800, )"
                          R"("checksum": 0})"));
}

TEST(BenchReport, GivesSpeedRelativeToTheYardstick) {
    const std::vector<Result> results{{"tortoise", 10, {.time = 8}}, {"hare", 10, {.time = 2}}};
    EXPECT_THAT(table_rows(race(), results), testing::ContainsRegex("tortoise +8.00 +0.25x"));
    EXPECT_THAT(table_rows(race(), std::span(results).first(1)),
                testing::ContainsRegex("tortoise +8.00 +- "));
}

TEST(BenchReport, GivesTheTimeOfAChangeWhereThereIsOne) {
    const std::vector<Result> results{{"hare", 10, {.time = 2, .change = 1.25}}};
    EXPECT_THAT(table_rows(race(), results), HasSubstr("hare takes 1.25 us to change a cell"));
    EXPECT_THAT(json_lines(race(), results), HasSubstr(R"("change": 1.250, )"));
}

TEST(BenchReport, WritesALineOfJsonForEachResult) {
    const std::vector<Result> results{{"hare", 10, {kVariant.full, 24.125, 7.5, 410}}};
    EXPECT_EQ(json_lines(race(), results),
              R"({"workload": "race", "f": 10, "engine": "hare", "time": 24.125, )"
              R"("setup": 7.5, "bytes": 410, "checksum": 22})"
              "\n");
}

}  // namespace
}  // namespace bench
