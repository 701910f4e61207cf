// A brief run of each fuzz target, with any compiler. scripts/fuzz does the long ones.
#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class Fuzz : public testing::TestWithParam<Target> {};

TEST_P(Fuzz, AcceptsItsSeedsAndSurvivesChangesToThem) {
    constexpr int kChangesToEach = 10;
    gr::Random dice;
    int accepted = 0;
    int refused = 0;
    for (const std::string& seed : GetParam().seeds()) {
        EXPECT_TRUE(GetParam().run(seed)) << seed;
        for (int i = 0; i < kChangesToEach; ++i) {
            std::string changed = seed;
            GetParam().mutate(changed, dice);
            ++(GetParam().run(changed) ? accepted : refused);
        }
    }
    EXPECT_GT(accepted, 0);
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::ValuesIn(targets().begin(), targets().end()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace fuzz
