// Runs the `test` blocks of the scripts beside this file, and of every example in the manual.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "engine/play.h"

namespace engine_test {
namespace {

namespace fs = std::filesystem;

struct Sample {
    std::string name;
    std::string text;
};

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.name; }

std::vector<Sample> files_in(const fs::path& folder, const std::string& extension) {
    std::vector<Sample> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(GREENROOM_SOURCE_DIR / folder)) {
        if (entry.path().extension() != extension) continue;
        std::ostringstream text;
        text << std::ifstream(entry.path()).rdbuf();
        files.push_back({entry.path().stem().string(), text.str()});
    }
    std::ranges::sort(files, {}, &Sample::name);
    return files;
}

std::vector<Sample> manual_examples() {
    std::vector<Sample> examples;
    for (const char* folder : {".", "docs"}) {
        for (const auto& [name, page] : files_in(folder, ".md")) {
            const std::string opening = "```role\n";
            int count = 0;
            for (size_t at = page.find(opening); at != std::string::npos;
                 at = page.find(opening, at)) {
                at += opening.size();
                examples.push_back({name + "_" + std::to_string(++count),
                                    page.substr(at, page.find("```", at) - at)});
            }
        }
    }
    return examples;
}

class Samples : public testing::TestWithParam<Sample> {};

TEST_P(Samples, CompileCleanlyAndPassTheirTests) {
    const greenroom::Compiled compiled = compile(GetParam().text);
    ASSERT_EQ(rendered(compiled), "");
    for (const uint64_t seed : {0, 1})
        EXPECT_EQ(failures(compiled.program.get(), seed), "") << "seed " << seed;
}

const auto kByName = [](const testing::TestParamInfo<Sample>& sample) { return sample.param.name; };
INSTANTIATE_TEST_SUITE_P(Scripts, Samples,
                         testing::ValuesIn(files_in("tests/engine/scripts", ".role")), kByName);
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
