// Runs the tests in examples/woggles, and watches the woggles live on the real stage.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <regex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "examples/performance.h"

namespace greenroom::examples {
namespace {

using testing::IsEmpty;

constexpr gr_time kTenMinutes = 600 * GR_SECOND;
constexpr uint64_t kSeeds = 4;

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
    /// The pace of each of Bear's jumps.
    std::vector<double> bears_paces;

    /// All the intensities of that emotion that it has felt, added up.
    double felt(const std::string& who, const std::string& emotion) const {
        const auto found = felt_.find({who, emotion});
        return found == felt_.end() ? 0 : found->second;
    }

    /// As it is now, whether aimed at someone or, with `who` for `at`, at nobody.
    double feeling(const std::string& who, const char* emotion, const std::string& at) const {
        const std::array keys{text(emotion), entity(entity_of(at))};
        const gr_term variable{gr_find_name(woggles().get(), "feeling_at"), 2, keys.data()};
        gr_value value{};
        EXPECT_EQ(gr_get_variable(stage().company().cast(), entity_of(who), variable, &value),
                  GR_OK);
        return value.as.number;
    }

    size_t starts_of_any(const std::string& who, const std::vector<std::string>& goals) const {
        size_t total = 0;
        for (const std::string& goal : goals) total += starts(who, goal);
        return total;
    }

private:
    gr_entity entity_of(std::string_view name) const {
        const gr_cast* cast = stage().company().cast();
        gr_entity who = gr_next_entity(cast, {});
        while (who.bits != 0 && gr_entity_name(cast, who) != name) who = gr_next_entity(cast, who);
        return who;
    }

    void on_named(const std::string& who, const std::string& what, const gr_output& output) final {
        if (output.kind == GR_GOAL_STARTED && output.importance > 0) {
            decisions[who].push_back(output.time);
        }
        const gr_value* parts = output.term.arguments;
        if (output.kind == GR_EVENT_RAISED && what == "felt") {
            felt_[{who, parts[0].as.text}] += parts[2].as.number;
        }
        if (output.kind == GR_ACTION_START && who == "bear" && what == "jump") {
            bears_paces.push_back(parts[1].as.number);
        }
    }

    std::map<std::pair<std::string, std::string>, double> felt_;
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
    Playground show(GetParam(), 6 * GR_SECOND);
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

    // He is sad, and angry at the player, and it is the anger that makes him jump faster.
    EXPECT_GT(show.feeling("bear", "distress", "bear"), 0.4);
    EXPECT_GT(show.feeling("bear", "anger", "player"), 0.4);
    EXPECT_GT(show.bears_paces.at(next), 1.3 * show.bears_paces.at(next - 1));

    show.play(39 * GR_SECOND);
    EXPECT_GE(show.successes("shrimp", "run_away"), 1U);
    EXPECT_GE(show.successes("wolf", "gloat"), 1U);
    EXPECT_GE(show.successes("bear", "console"), 1U);
}

void expect_a_full_life(const Playground& show, const std::string& who) {
    SCOPED_TRACE(who);
    for (const std::string goal : {"explore", "watch_from", "say_hello", "rest"}) {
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

// Ten minutes take a while, so each seed is played once for all the tests.
const Playground& ten_minutes(uint64_t seed) {
    static std::map<uint64_t, Playground> shows;
    return shows.try_emplace(seed, seed, kTenMinutes).first->second;
}

void expect_personalities(const Playground& show) {
    const std::vector<std::string> attacks{"tease", "threaten", "fight_back"};
    const size_t wolfs_attacks = show.starts_of_any("wolf", attacks);
    EXPECT_GE(wolfs_attacks, 10U);
    for (const std::string other : {"shrimp", "bear"}) {
        EXPECT_GT(wolfs_attacks, 3 * show.starts_of_any(other, attacks)) << other;
    }
    for (const std::string other : {"wolf", "bear"}) {
        EXPECT_GT(show.felt("shrimp", "fear"), 2 * show.felt(other, "fear")) << other;
    }
    EXPECT_GE(show.successes("bear", "protect") + show.successes("bear", "save"), 3U);
    for (const std::string other : {"wolf", "shrimp"}) {
        EXPECT_EQ(show.starts_of_any(other, {"protect", "save"}), 0U) << other;
    }
}

TEST_P(WogglesOnStage, LiveTenMinutesInCharacter) {
    const Playground& show = ten_minutes(GetParam());
    expect_personalities(show);
    size_t heys_answered = 0;
    size_t games_led = 0;
    size_t games_followed = 0;
    for (const std::string who : {"wolf", "shrimp", "bear"}) {
        expect_a_full_life(show, who);
        heys_answered += show.successes(who, "hey");
        games_led += show.successes(who, "lead");
        games_followed += show.successes(who, "follow");
    }
    EXPECT_GE(heys_answered, 3U);
    EXPECT_GE(games_led, 2U);
    EXPECT_GE(games_followed, 2U);

    // What Wolf does is recognised by the others for what it is.
    EXPECT_GE(show.successes("wolf", "tease"), 3U);
    EXPECT_GE(show.when("shrimp", GR_EVENT_RAISED, "teasing").size() +
                  show.when("bear", GR_EVENT_RAISED, "teasing").size(),
              2U);
    EXPECT_GE(show.starts("wolf", "threaten"), 3U);
    EXPECT_GE(show.successes("shrimp", "run_away"), 3U);

    EXPECT_EQ(show.starts("shrimp", "loom_over"), 0U);
    EXPECT_GT(show.starts("wolf", "show_off"), show.starts("shrimp", "show_off"));
    EXPECT_GT(show.starts("shrimp", "mope"), show.starts("wolf", "mope"));
    EXPECT_GT(show.starts("bear", "console"), show.starts("wolf", "console"));
    EXPECT_GT(show.starts("bear", "watch_from"), show.starts("wolf", "watch_from"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, WogglesOnStage, testing::Range<uint64_t>(0, kSeeds));

// The goals are those in the README's table, so that it cannot go out of date.
TEST(Woggles, DoEverythingInFigureThreeUnprompted) {
    const std::string readme = text_of("woggles/README.md");
    const std::regex row(R"(\n\| [a-z-]+ \| `(\w+)` \|)");
    size_t rows = 0;
    for (std::sregex_iterator it(readme.begin(), readme.end(), row), end; it != end; ++it, ++rows) {
        const std::string goal = (*it)[1];
        bool is_seen = false;
        for (uint64_t seed = 0; seed < kSeeds && !is_seen; ++seed) {
            for (const std::string who : {"wolf", "shrimp", "bear"}) {
                is_seen = is_seen || ten_minutes(seed).starts(who, goal) > 0;
            }
        }
        EXPECT_TRUE(is_seen) << goal;
    }
    EXPECT_EQ(rows, 47U) << "37 for action, 6 for sensing, and the 4 for emotion that are goals";
}

}  // namespace
}  // namespace greenroom::examples
