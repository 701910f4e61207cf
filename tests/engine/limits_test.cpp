// Each stated limit, at its edge and one beyond.
#include <gmock/gmock.h>

#include <functional>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

using Writer = std::function<std::string(int)>;

std::string repeated(const std::string& piece, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += piece;
    return text;
}

/// The pieces for 1 to `count`, with # replaced by each number and @ by the one after.
std::string numbered(const std::string& piece, int count) {
    std::string text;
    for (int i = 1; i <= count; ++i) {
        for (const char c : piece)
            text += c == '#'   ? std::to_string(i)
                    : c == '@' ? std::to_string(i + 1)
                               : std::string(1, c);
    }
    return text;
}

void expect_limit(int limit, const Writer& script) {
    EXPECT_EQ(rendered(compile(script(limit))).substr(0, 300), "") << limit;
    EXPECT_THAT(rendered(compile(script(limit + 1))), HasSubstr("[E007]")) << limit;
}

TEST(Limits, OfAScript) {
    expect_limit(GR_MAX_SCRIPT_BYTES, [](int n) { return "#" + std::string(n - 1, '.'); });
    expect_limit(255, [](int n) { return "kind " + std::string(n, 'a'); });
    expect_limit(100,
                 [](int n) { return "const c = " + repeated("(", n) + "1" + repeated(")", n); });
    expect_limit(100, [](int n) { return "to g(): " + repeated("in order: ", n - 1) + "wait"; });
    expect_limit(500, [](int n) { return "const c = 1" + repeated(" + 1", n); });
    expect_limit(500, [](int n) {
        return "to g():\n if true: wait\n" + repeated(" else if true: wait\n", n - 1);
    });
    expect_limit(200, [](int n) {
        return numbered("const c# = c@\n", n - 1) + "const c" + std::to_string(n) + " = 1";
    });
    expect_limit(100, [](int n) { return "action a(" + numbered("p#: Number, ", n) + ")"; });
    expect_limit(10'000, [](int n) { return "to g():\n" + numbered(" let x# = 1\n", n); });
    expect_limit(20'000, [](int n) { return "const c = [" + repeated("1, ", n) + "]"; });
    expect_limit(16'000, [](int n) { return "role R:\n" + numbered(" var x# = 1\n", n); });
    expect_limit(2048, [](int n) { return "role R:\n" + repeated(" when true: wait\n", n); });
    expect_limit(64, [](int n) { return numbered("channel c#\n", n); });
    expect_limit(100, [](int n) { return "kind K1\n" + numbered("kind K@ is K#\n", n); });
}

TEST(Limits, FarPastThemIsRefusedWithoutHarm) {
    constexpr int kMany = 100'000;
    for (const std::string& script :
         {"const c = " + repeated("(", kMany), "const c = " + repeated("[", kMany),
          "const c = " + repeated("not ", kMany) + "true",
          "const c = " + repeated("-", kMany) + "1", "const c = 1" + repeated("+1", kMany),
          "const c = " + repeated("\"{", kMany) + "}",
          "const c = " + repeated("if true then 1 else ", kMany) + "1",
          "const c = " + repeated("if ", kMany), "const c = (1, 2)" + repeated(".x", kMany),
          "to g(): " + repeated("try ", kMany) + "wait",
          "to g(): " + repeated("if true: ", kMany) + "wait",
          "fact f -> " + repeated("List of ", kMany) + "Text",
          numbered("const c# = c@\n", kMany / 10), numbered("kind K# is K@\n", kMany / 10),
          repeated("$\n", kMany), repeated("nonsense\n", kMany)}) {
        const greenroom::Compiled compiled = compile(script);
        EXPECT_FALSE(compiled.program) << script.substr(0, 40);
        EXPECT_LT(rendered(compiled).size(), 50'000U) << script.substr(0, 40);
    }
}

void expect_run_limit(int limit, const std::string& script, const std::string& words) {
    for (const int n : {limit, limit + 1}) {
        Play play("const n = " + std::to_string(n) + "\n" + script);
        play.spawn("R", "r");
        const Lines lines = play.step(GR_SECOND);
        if (n == limit) {
            EXPECT_THAT(lines, Not(Contains(HasSubstr(" error ")))) << words;
        } else {
            EXPECT_THAT(lines, Contains(HasSubstr(words)));
        }
    }
}

TEST(Limits, OfARunningCharacter) {
    expect_run_limit(250, "role R:\n goal g(1)\n to g(i: Number): if i < n: g(i + 1)\n",
                     "nested 250 deep");
    expect_run_limit(1000,
                     "function f(i: Number) -> Number = if i < n then f(i + 1) else 0\nrole R:\n "
                     "when true: let x = f(1)\n",
                     "1000 deep");
    expect_run_limit(10'000, "event e\nrole R:\n when true: repeat n times: raise e\n",
                     "already waiting");
    expect_run_limit(100'000, "role R:\n when true: for some i in 1..n: wait\n",
                     "more than 100000 matches");
    expect_run_limit(4096, "sensor s(i: Number)\nrole R:\n when ?i in 1..n and s(?i): wait\n",
                     "4096 sensors");
}

}  // namespace
}  // namespace engine_test
