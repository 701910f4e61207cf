// A mind sleeps through a decay, and yet does just what it would if it looked on every beat.
#include <gmock/gmock.h>

#include "engine/performance.h"

namespace engine_test {
namespace {

constexpr const char* kDrives = R"(use std.emotion
role Driven:
    var beats = 0
    var up = 0 in 0..1 drifts to 1 by 0.013/s
    var down = 1 drifts to 0 halving every 7s
    var swing = -1 drifts to 0.8 halving every 11s
    var each(n: Number) = 2 drifts to 0 by 0.031/s
    function above(a: Number, b: Number) = a > b
    goal count_beats()
    to count_beats():
        repeat while beats >= 0:
            wait 100ms
            beats += 1
)";

std::string number_from(gr::Random& dice, int depth) {
    const std::vector<std::string> forms =
        depth == 0
            ? std::vector<std::string>{"up", "down", "swing", "each(1)", "0.3", "0.7", "(now / 1m)"}
            : std::vector<std::string>{"($ + $)",
                                       "($ - $)",
                                       "($ * $)",
                                       "($ / (3 + abs($)))",
                                       "max($, $)",
                                       "min([$, $, $])",
                                       "clamp($, 0.2, 0.6)",
                                       "ramp($, 0.9, 0.1)",
                                       "(round(5 * $) / 5)",
                                       "sin(400 * $)",
                                       "sum(each(?n) * $ where ?n in 1..2)",
                                       "max([$ * 0.5, 0.1])",
                                       "exp(min($, 1))",
                                       "(if above($, $) then $ else 0.4)",
                                       "length(($, 0.2))"};
    std::string text;
    int sums = 0;
    for (const char letter : forms[dice.below(static_cast<uint32_t>(forms.size()))]) {
        sums += letter == '?';
        text += letter == '$'
                    ? number_from(dice, sums > 0 ? 0 : static_cast<int>(dice.below(depth)))
                    : std::string(1, letter);
    }
    return text;
}

// Reading `beats` has a condition looked at on every beat, unless that is kept from counting.
std::string watcher_for(uint64_t seed) {
    gr::Random dice{gr::scramble(seed)};
    std::string script = kDrives;
    for (int i = 0; i < 2; ++i) {
        script += "    whenever 0 * beats + " + number_from(dice, 3) + " > 0.45: say \"" +
                  std::to_string(i) + "\"\n";
    }
    script +=
        "    goal choose()\n    to act(n: Number): wait\n    to choose():\n        compete "
        "inhibition 1.2:\n";
    for (int i = 0; i < 3; ++i) {
        script += "            act(" + std::to_string(i) + ") worth 0 * beats + ";
        script += number_from(dice, 2);
        script += i == 0 ? " boring after 25s\n" : "\n";
    }
    script += "            act(3) while " + number_from(dice, 1) +
              " activation 0..0.6 rise 0.09/s fall 0.03/s\n";
    return script + "    whenever pursuing act(?n) and not suspended act(?n): say \"act {?n}\"\n";
}

struct Life {
    Lines lines;
    uint64_t visits = 0;
};

Life live(const std::string& script, bool is_polled) {
    Play play(script);
    const gr_entity who = play.spawn("Driven", "ann");
    const gr_value never = greenroom::number(-1);
    if (!is_polled) gr_set_variable(play.cast(), who, play.term("beats"), &never, GR_NOW);
    Life life;
    for (int beat = 0; beat <= 900; ++beat) {
        Lines lines = play.step(beat == 0 ? 0 : 100 * kMs);
        std::ranges::sort(lines);
        for (const std::string& line : lines)
            life.lines.push_back(std::to_string(beat) + " " + line);
    }
    life.visits = gr_get_statistics(play.cast())->visits;
    return life;
}

TEST(Foresight, ChangesNothingButHowOftenAMindWakes) {
    uint64_t visits = 0;
    uint64_t polled_visits = 0;
    for_each_seed(
        [&](uint64_t seed) {
            const Life sleeper = live(watcher_for(seed), false);
            const Life polled = live(watcher_for(seed), true);
            EXPECT_EQ(sleeper.lines, polled.lines);
            visits += sleeper.visits;
            polled_visits += polled.visits;
        },
        16, watcher_for);
    EXPECT_LT(visits, polled_visits);
}

uint64_t visits_in_ten_minutes(const std::string& role, Lines* said = nullptr) {
    Play play(role);
    play.spawn("Sleeper", "ann");
    for (int beat = 0; beat < 6000; ++beat) {
        for (const std::string& line : play.step(100 * kMs)) {
            if (said && line.starts_with("ann say")) said->push_back(line);
        }
    }
    return gr_get_statistics(play.cast())->visits;
}

TEST(Foresight, LetsAMindSleepWhileItsFeelingsFade) {
    const std::string upset = R"(use std.emotion
role Sleeper extends Emotional:
    when true:
        feel(anger, 0.9)
        feel(fear, 0.4)
)";
    EXPECT_EQ(visits_in_ten_minutes(upset), 1U);
    Lines said;
    EXPECT_LT(
        visits_in_ten_minutes(
            upset + "    whenever aggression < 0.2 and energy < 0.6 and now > 1s: say \"calm\"\n",
            &said),
        60U);
    EXPECT_EQ(said.size(), 1U);
}

TEST(Foresight, LetsAMindSleepWhileADriveBuildsOrInterestWanes) {
    Lines said;
    EXPECT_LT(visits_in_ten_minutes(R"(role Sleeper:
    var hunger = 0 in 0..1 drifts to 1 by 0.002/s
    goal live()
    to live():
        compete inhibition 2:
            announce("eat")  worth hunger * hunger
            announce("play") worth 0.3 boring after 30m
    to announce(what: Text):
        say what
        wait
)",
                                    &said),
              60U);
    EXPECT_EQ(said.size(), 2U);
}

}  // namespace
}  // namespace engine_test
