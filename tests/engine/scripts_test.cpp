// Runs the `test` blocks of the scripts beside this file, and of every example in the manual.
#include <gmock/gmock.h>

#include <algorithm>

#include "engine/play.h"
#include "engine/samples.h"

namespace engine_test {

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.name; }

namespace {

class Samples : public testing::TestWithParam<Sample> {};

TEST_P(Samples, CompileCleanlyAndPassTheirTests) {
    const greenroom::Compiled compiled = compile(GetParam().text);
    ASSERT_EQ(rendered(compiled), "");
    for (const uint64_t seed : {0, 1})
        EXPECT_EQ(failures(compiled.program.get(), seed), "") << "seed " << seed;
}

const auto kByName = [](const testing::TestParamInfo<Sample>& sample) {
    std::string name = sample.param.name;
    std::ranges::replace(name, '-', '_');
    return name;
};
INSTANTIATE_TEST_SUITE_P(Scripts, Samples, testing::ValuesIn(scripts_under("tests/engine/scripts")),
                         kByName);
INSTANTIATE_TEST_SUITE_P(Manual, Samples, testing::ValuesIn(manual_examples()), kByName);

std::string failure_of(const std::string& lines) {
    const greenroom::Compiled compiled = compile(R"(action work()
role Worker:
    goal live()
    to live(): work()
    to slip(): say "{1 / 0}"
    to race(): repeat: work()
test "t":
    cast w: Worker
)" + lines);
    return compiled.program ? failures(compiled.program.get()) : rendered(compiled);
}

TEST(ScriptTests, FailWhenTheyShould) {
    EXPECT_EQ(failure_of("    expect w not doing work\n"),
              "9: expected w not doing work (at 0s)\n");
    EXPECT_EQ(failure_of("    within 999ms expect w finished work\n"),
              "9: expected w finished work within 999ms (at 999ms)\n");
    EXPECT_EQ(failure_of("    for 2s expect w doing work\n"),
              "9: expected w doing work for 2s (at 1s)\n");
    EXPECT_EQ(failure_of("    expect w started work 2 times\n"),
              "9: expected w started work 2 times, but the count is 1 (at 0s)\n");
    EXPECT_EQ(failure_of("    expect w error \"zero\"\n"),
              "9: expected w error \"zero\" (at 0s)\n");
    EXPECT_EQ(failure_of("    wait 2s\n    finish w work\n"), "10: w is not doing work\n");
    EXPECT_EQ(failure_of("    remove w\n    expect w true\n"),
              "10: this character has been removed\n");
}

TEST(ScriptTests, SayWhichPartWasFalse) {
    EXPECT_THAT(failure_of("    expect w doing work and pursuing race and true\n"),
                testing::HasSubstr(", but 'pursuing race' does not hold"));
    EXPECT_THAT(failure_of("    expect w doing work and now + 1s > 2s\n"),
                testing::HasSubstr(", but now + 1s is 1s"));
}

TEST(ScriptTests, FailOnAnErrorThatTheyDidNotExpect) {
    EXPECT_EQ(failure_of("    give w goal slip()\n    expect w doing work\n"),
              "5: divided by zero\n");
}

TEST(ScriptTests, StopActionsThatTakeNoTimeForEver) {
    EXPECT_THAT(failure_of("    assume work takes 0s\n    give w goal race()\n    wait 1s\n"),
                testing::HasSubstr("without end"));
}

}  // namespace
}  // namespace engine_test
