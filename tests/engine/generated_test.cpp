// Properties of the engine, on generated scripts and inputs.
#include <gtest/gtest.h>

#include "engine/performance.h"

namespace engine_test {
namespace {

TEST(GeneratedScripts, RunAsTheyDoWhenEverythingIsEvaluated) {
    uint64_t outputs = 0;
    uint64_t evaluations = 0;
    uint64_t reference_evaluations = 0;
    for_each_seed([&](uint64_t seed) {
        const Performance incremental(seed, {.answers_at_once = seed % 2 == 0});
        const Performance reference(seed, {.reference = true, .answers_at_once = seed % 2 == 0});
        expect_same(incremental.everything, reference.everything);
        outputs += incremental.everything.size();
        evaluations += incremental.statistics.evaluations;
        reference_evaluations += reference.statistics.evaluations;
    });
    EXPECT_GT(outputs, 10'000U);
    EXPECT_LT(evaluations * 5, reference_evaluations);
}

TEST(GeneratedScripts, RunTheSameAtAnyFrameRate) {
    for_each_seed([](uint64_t seed) {
        const Performance even(seed, {});
        const Performance uneven(seed, {.uneven_steps = true});
        expect_same(even.everything, uneven.everything);
        EXPECT_TRUE(even.hash == uneven.hash || even.ran_away);
    });
}

TEST(GeneratedScripts, BehaveTheSameWithoutLookingAhead) {
    for_each_seed([](uint64_t seed) {
        expect_same(
            Performance(seed, {.answers_at_once = true}).behaviour,
            Performance(seed, {.answers_at_once = true, .reports_nearly_done = false}).behaviour);
    });
}

TEST(GeneratedScripts, KeepTheirPromisesOnASmallBudget) {
    for_each_seed([](uint64_t seed) {
        const Performance run(seed, {.answers_at_once = seed % 2 == 0, .budget = 1 + seed % 40});
        EXPECT_GT(run.statistics.work, 0U);
    });
}

}  // namespace
}  // namespace engine_test
