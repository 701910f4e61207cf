// Runs the tests in examples/woggles, and watches the woggles live on the real stage.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "examples/performance.h"

namespace greenroom::examples {
namespace {

using testing::IsEmpty;

constexpr gr_time kTenMinutes = 600 * GR_SECOND;

const Program& woggles() {
    static const Program kWoggles = compile_example("woggles");
    return kWoggles;
}

class Playground : public Performance {
public:
    Playground(uint64_t seed, gr_time length)
        : Performance(woggles(), text_of("woggles/playground.stage"), seed) {
        play(length);
    }

    /// When each woggle took up a goal of some importance.
    std::map<std::string, Times> decisions;
    std::map<std::string, double> greatest_fear;

private:
    void on_named(const std::string& who, const std::string& what, const gr_output& output) final {
        if (output.kind == GR_GOAL_STARTED && output.importance > 0) {
            decisions[who].push_back(output.time);
        }
        if (output.kind == GR_SHOWN && what == "fear") {
            greatest_fear[who] = std::max(greatest_fear[who], output.value.as.number);
        }
    }
};

gr_time longest_gap(Times times) {
    times.push_back(kTenMinutes);
    gr_time longest = 0;
    gr_time previous = 0;
    for (const gr_time time : times)
        longest = std::max(longest, time - std::exchange(previous, time));
    return longest;
}

ptrdiff_t most_within(gr_time span, const Times& times) {
    ptrdiff_t most = 0;
    for (auto first = times.begin(); first != times.end(); ++first) {
        most = std::max(most, std::lower_bound(first, times.end(), *first + span) - first);
    }
    return most;
}

TEST(Woggles, PassTheirOwnTestsOnManySeeds) {
    const Program& program = woggles();
    const auto report = [](void* /*user*/, gr_place place, const char* message) {
        ADD_FAILURE_AT(place.path, static_cast<int>(place.line)) << message;
    };
    ASSERT_NE(gr_test_at(program.get(), 0), nullptr);
    for (uint64_t seed = 0; seed < 10; ++seed) {
        const gr_test_options options{.size = sizeof options, .seed = seed, .on_failure = report};
        for (size_t i = 0; const gr_test* test = gr_test_at(program.get(), i); ++i) {
            EXPECT_TRUE(gr_run_test(program.get(), i, &options)) << test->name << ", seed " << seed;
        }
    }
}

class WogglesOnStage : public testing::TestWithParam<uint64_t> {};

TEST_P(WogglesOnStage, OpenWithTheExampleOfProcessing) {
    const Playground show(GetParam(), 30 * GR_SECOND);
    const gr_time threat = show.when("player", GR_ACTION_START, "puff").at(0);
    EXPECT_LT(show.when("bear", GR_GOAL_STARTED, "confirm_threat").at(0), threat);
    EXPECT_EQ(show.when("bear", GR_EVENT_RAISED, "threat").at(0), threat);
    EXPECT_EQ(show.when("bear", GR_GOAL_STARTED, "protect").at(0), threat);
    EXPECT_EQ(show.when("bear", GR_GOAL_SUSPENDED, "amuse").at(0), threat);

    // He is in the middle of a jump. The next is announced now, and starts when that one ends.
    const Times starts = show.when("bear", GR_ACTION_START, "jump");
    const auto next =
        static_cast<size_t>(std::ranges::lower_bound(starts, threat) - starts.begin());
    EXPECT_THAT(show.when("bear", GR_ACTION_ANNOUNCE, "jump"), testing::Contains(threat));
    EXPECT_THAT(show.when("bear", GR_ACTION_CANCEL, "jump"), IsEmpty());
    EXPECT_GT(starts.at(next), threat + 300 * GR_MILLISECOND);
    EXPECT_EQ(starts.at(next), show.when("bear", GR_ACTION_DONE, "jump").at(next - 1));

    EXPECT_GE(show.successes("shrimp", "run_away"), 1U);
    EXPECT_GE(show.successes("wolf", "gloat"), 1U);
    EXPECT_GE(show.successes("bear", "console"), 1U);
}

void expect_a_full_life(const Playground& show, const std::string& who) {
    SCOPED_TRACE(who);
    for (const std::string goal : {"explore", "watch_from", "greet", "rest"}) {
        EXPECT_GE(show.successes(who, goal), 1U) << goal;
    }
    // Nobody freezes: even a sleeper stirs, and is up again within the minute.
    EXPECT_LT(longest_gap(show.when(who, GR_ACTION_START)), 10 * GR_SECOND);
    EXPECT_LT(longest_gap(show.when(who, GR_ACTION_DONE, "jump")), 60 * GR_SECOND);
    EXPECT_LT(longest_gap(show.decisions.at(who)), 90 * GR_SECOND);
    // Nobody dithers, or keeps trying what does not work.
    EXPECT_LE(most_within(10 * GR_SECOND, show.decisions.at(who)), 6);
    EXPECT_LE(most_within(10 * GR_SECOND, show.when(who, GR_ACTION_FAILED)), 10);
}

TEST_P(WogglesOnStage, LiveTenMinutesInCharacter) {
    const Playground show(GetParam(), kTenMinutes);
    size_t games_led = 0;
    size_t games_followed = 0;
    for (const std::string who : {"wolf", "shrimp", "bear"}) {
        expect_a_full_life(show, who);
        games_led += show.successes(who, "lead");
        games_followed += show.successes(who, "follow");
    }
    EXPECT_GE(games_led, 2U);
    EXPECT_GE(games_followed, 2U);

    // What Wolf does is recognised by the others for what it is.
    EXPECT_GE(show.successes("wolf", "tease"), 3U);
    EXPECT_GE(show.when("shrimp", GR_EVENT_RAISED, "teasing").size() +
                  show.when("bear", GR_EVENT_RAISED, "teasing").size(),
              2U);
    EXPECT_GE(show.starts("wolf", "threaten"), 3U);
    EXPECT_GE(show.successes("shrimp", "run_away"), 3U);
    EXPECT_GE(show.successes("bear", "protect"), 3U);

    EXPECT_EQ(show.starts("shrimp", "loom_over"), 0U);
    EXPECT_THAT(show.greatest_fear, testing::Contains(testing::Pair("shrimp", 1.0)));
    EXPECT_GT(show.starts("wolf", "show_off"), show.starts("shrimp", "show_off"));
    EXPECT_GT(show.starts("shrimp", "mope"), show.starts("wolf", "mope"));
    EXPECT_GT(show.starts("bear", "console"), show.starts("wolf", "console"));
    EXPECT_GT(show.starts("bear", "watch_from"), show.starts("wolf", "watch_from"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, WogglesOnStage, testing::Range<uint64_t>(0, 4));

}  // namespace
}  // namespace greenroom::examples
