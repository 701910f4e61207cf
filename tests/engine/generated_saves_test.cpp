// Saving, editing, replaying and asking why, in every state that generated scripts get into.
#include <gtest/gtest.h>

#include "engine/improviser.h"
#include "engine/performance.h"
#include "engine/playback.h"

namespace engine_test {
namespace {

constexpr uint64_t kSeeds = 40;

Manner manner_for(uint64_t seed) {
    return {.answers_at_once = seed % 2 == 0,
            .budget = seed % 3 == 0 ? 1 + seed % 40 : GR_UNLIMITED};
}

void replace(std::string& text, const std::string& old, const std::string& with) {
    for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
        text.replace(at, old.size(), with);
}

// The same behaviour, with every id, cell, frame size and bit of a read mask moved.
std::string shifted(std::string script) {
    replace(script, "kind Thing\nchannel a, b\n", R"(kind Other
kind Thing
channel c, b, a
committed action spare(word: Text) uses c
fact rumour(word: Text)
role Extra:
    goal idle() persistent
    to idle(): spare("slipped")
)");
    replace(script, "role Actor:\n", "role Actor:\n    var unused = 1 in 0..2\n");
    for (const std::string goal : {"g1", "g4"}) {
        script += "    to " + goal + "(n: Number) if false specificity -9:\n";
        for (int i = 0; i < 20; ++i) script += "        let spare" + std::to_string(i) + " = n\n";
    }
    return script;
}

// Some of the plans and starting steps of one script, with the rest from another.
std::string spliced(const std::string& first, const std::string& second, gr::Random& dice) {
    const auto section = [](const std::string& script, int number) {
        const auto start = [&](int each) {
            return each == 0   ? 0
                   : each <= 6 ? script.find("    to g" + std::to_string(each - 1))
                   : each == 7 ? script.find("    goal ")
                               : script.size();
        };
        return script.substr(start(number), start(number + 1) - start(number));
    };
    std::string result;
    for (int number = 0; number < 8; ++number)
        result += section(dice.below(4) == 0 ? second : first, number);
    if (dice.below(4) == 0) replace(result, "say \"", "say \"edited ");
    if (dice.below(4) == 0) replace(result, "committed action a_fixed", "action a_fixed");
    if (dice.below(4) == 0) replace(result, "g3", "g3x");
    if (dice.below(4) == 0) replace(result, "g2(n: Number)", "g2(n: Number, extra = 0)");
    if (dice.below(4) == 0) replace(result, "pong", "clang");
    if (dice.below(4) == 0) replace(result, "halving every 700ms", "by 2/s");
    return result;
}

TEST(GeneratedScripts, RunTheSameWithASaveAndALoadBetweenSteps) {
    for_each_seed(
        [](uint64_t seed) {
            Manner manner = manner_for(seed);
            const Performance plain(seed, manner);
            manner.meddle = [](Performance& run) {
                gr_cast* cast = run.play().cast();
                const uint64_t hash = gr_hash(cast);
                ASSERT_EQ(gr_load(cast, greenroom::bytes(greenroom::save(cast))), GR_OK)
                    << run.play().error();
                ASSERT_EQ(gr_hash(cast), hash);
            };
            const Performance reloaded(seed, manner);
            EXPECT_EQ(plain.everything, reloaded.everything);
            EXPECT_EQ(plain.hash, reloaded.hash);
        },
        kSeeds);
}

void expect_undisturbed(uint64_t seed) {
    const std::array versions{compile(shifted(improvise_script(seed))),
                              compile(improvise_script(seed))};
    ASSERT_TRUE(versions[0].program) << rendered(versions[0]);
    size_t edits = 0;
    Manner manner{.answers_at_once = true};
    const Performance plain(seed, manner);
    manner.meddle = [&](Performance& run) {
        // Going back drops the variable that the edit added.
        EXPECT_EQ(run.play().changes().size(), edits > 0 && edits % 2 == 0 ? 2U : 0U);
        gr_reload(run.play().cast(), versions[edits++ % 2].program.get());
    };
    // A block is named by its line, which the edit rightly moves.
    const auto unnumbered = [](Lines lines) {
        for (std::string& line : lines) line = line.substr(0, line.find("' on line "));
        return lines;
    };
    expect_same(unnumbered(plain.behaviour), unnumbered(Performance(seed, manner).behaviour));
}

TEST(GeneratedScripts, AreNotDisturbedByEditsElsewhere) {
    for_each_seed(expect_undisturbed, kSeeds);
    // This one has a goal that lost a deadlock, which a reload must not wake.
    expect_undisturbed(138);
}

TEST(GeneratedScripts, KeepTheirPromisesThroughAnyEdit) {
    size_t changes = 0;
    for_each_seed(
        [&](uint64_t seed) {
            gr::Random dice{seed};
            std::string recording;
            Manner manner = manner_for(seed);
            manner.recording = &recording;
            manner.meddle = [&](Performance& run) {
                if (dice.below(6) != 0) return;
                changes += run.play().changes().size();
                run.play().reload(
                    spliced(improvise_script(seed), improvise_script(seed + 1), dice));
                run.play().why(run.actors()[0]);
            };
            const Performance edited(seed, manner);
            Playback playback(split_records(recording));
            EXPECT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
        },
        kSeeds);
    EXPECT_GT(changes, 0U);
}

TEST(GeneratedScripts, KeepTheirPromisesWhenStreamedOutAndIn) {
    for_each_seed(
        [](uint64_t seed) {
            gr::Random dice{seed};
            Manner manner{.answers_at_once = seed % 2 == 0};
            manner.meddle = [&](Performance& run) {
                if (dice.below(5) != 0) return;
                gr_cast* cast = run.play().cast();
                const gr_entity who = run.actors()[dice.below(2)];
                std::string saved;
                ASSERT_EQ(gr_save_mind(cast, who, {}, greenroom::sink(saved)), GR_OK);
                ASSERT_EQ(gr_unload_mind(cast, who), GR_OK);
                ASSERT_EQ(gr_load_mind(cast, who, greenroom::bytes(saved), nullptr), GR_OK)
                    << run.play().error();
                EXPECT_EQ(run.play().changes(), Lines());
            };
            EXPECT_GT(Performance(seed, manner).statistics.work, 0U);
        },
        kSeeds);
}

TEST(GeneratedScripts, ReplayWithOrWithoutTracingAndFromAnySnapshot) {
    for_each_seed(
        [](uint64_t seed) {
            std::string recording;
            Manner manner = manner_for(seed);
            manner.recording = &recording;
            const Performance live(seed, manner);

            gr_cast_options traced = gr_default_cast_options();
            traced.trace = true;
            Playback whole(split_records(recording), traced);
            for (gr_time until = 0; until < 9 * GR_SECOND; until += 77 * kMs)
                ASSERT_EQ(whole.play(until), GR_OK) << gr_last_error(whole.cast());
            expect_same(live.everything, live.ran_away ? live.everything : whole.lines);

            Playback untraced(split_records(recording), gr_default_cast_options(),
                              gr_time(seed % 8) * GR_SECOND);
            EXPECT_EQ(untraced.play(), GR_OK) << gr_last_error(untraced.cast());
            EXPECT_EQ(gr_hash(untraced.cast()), gr_hash(whole.cast()));
        },
        kSeeds);
}

TEST(GeneratedScripts, AlwaysHaveAnAnswerToWhyAndAreNotChangedByIt) {
    for_each_seed(
        [](uint64_t seed) {
            Manner manner = manner_for(seed);
            const Performance plain(seed, manner);
            manner.meddle = [](Performance& run) {
                for (const char* about : {"", "g0", "g2", "g5", "a_fixed"})
                    EXPECT_TRUE(run.play().why(run.actors()[0], about).find('.') !=
                                std::string::npos);
            };
            const Performance questioned(seed, manner);
            EXPECT_EQ(plain.everything, questioned.everything);
            EXPECT_EQ(plain.hash, questioned.hash);
        },
        kSeeds);
}

}  // namespace
}  // namespace engine_test
