// A brief run of each fuzz target, with any compiler. scripts/fuzz does the long ones.
#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace fuzz {

/// A run of one target's seeds.
struct Portion {
    Target target;
    size_t number = 0;
    size_t count = 1;
};

void PrintTo(const Portion& portion, std::ostream* out) {
    *out << portion.target.name;
    if (portion.count > 1) *out << portion.number + 1;
}

namespace {

// Under sanitizers, compiling every script at one go comes too near the time that a test may take.
std::vector<Portion> portions() {
    std::vector<Portion> all;
    for (const Target& target : targets()) {
        const size_t count = std::string_view(target.name) == "compiler" ? 4 : 1;
        for (size_t number = 0; number < count; ++number) all.push_back({target, number, count});
    }
    return all;
}

class Fuzz : public testing::TestWithParam<Portion> {};

TEST_P(Fuzz, AcceptsItsSeedsAndSurvivesChangesToThem) {
    constexpr int kChangesToEach = 10;
    gr::Random dice;
    int accepted = 0;
    int refused = 0;
    const Target& target = GetParam().target;
    const std::vector<std::string> seeds = target.seeds();
    for (size_t at = 0; at < seeds.size(); ++at) {
        const bool is_ours = at % GetParam().count == GetParam().number;
        EXPECT_TRUE(!is_ours || target.run(seeds[at])) << seeds[at];
        for (int i = 0; i < kChangesToEach; ++i) {
            std::string changed = seeds[at];
            target.mutate(changed, dice);
            if (is_ours) ++(target.run(changed) ? accepted : refused);
        }
    }
    EXPECT_GT(accepted, 0);
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::ValuesIn(portions()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace fuzz
