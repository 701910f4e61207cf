// Each stated limit, at its edge and one beyond.
#include <gmock/gmock.h>

#include <functional>

#include "caps.h"
#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::LargeLimits;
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

void expect_limit(int limit, const Writer& script, const std::string& words = "[E007]") {
    EXPECT_EQ(rendered(compile(script(limit))).substr(0, 300), "") << limit;
    EXPECT_THAT(rendered(compile(script(limit + 1))), HasSubstr(words)) << limit;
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

TEST(Limits, OfWhatIsDeclared) {
    const auto number_after = [](const std::string& start) {
        return [start](int n) { return start + std::to_string(n); };
    };
    expect_limit(1000, number_after("event e remembered "), "from 1 to 1000");
    expect_limit(10'000, number_after("sense s holds "), "from 1 to 10000");
    expect_limit(10'000, number_after("claim c holds "), "from 1 to 10000");
    expect_limit(50'000, number_after("use std.senses\nsense s range "));
    expect_limit(256, number_after("use std.senses\nsense vision rendered 8 by "));
    expect_limit(32, [](int n) { return numbered("sense s#\n", n); });
    expect_limit(25,
                 [](int n) { return "to g():\n blend h in [1, 2]:\n" + repeated("  h > 0\n", n); });
    expect_limit(100, [](int n) {
        return "fact f(x: Number)\nrole R:\n when true" + numbered(" and f(?x#)", n) + ": wait";
    });
    expect_limit(24, [](int n) {
        return "use std.reasoning\nfact f\nto g(): let x = that " + repeated("not ", n - 1) + "f";
    });
    expect_limit(32, [](int n) {
        return "use std.english\nkind P\nfact f(who: P)\nwords english:\n verb hum: \"{who} hum" +
               repeated(" on", n - 2) + "\" means f(who)";
    });
}

TEST(Limits, OfMistakesReported) {
    const auto report = [](int n) { return rendered(compile(numbered("const c# = zz#\n", n))); };
    EXPECT_THAT(report(100), HasSubstr("'zz100'"));
    EXPECT_THAT(report(101), HasSubstr("stopped after 100 mistakes"));
    EXPECT_THAT(report(101), Not(HasSubstr("'zz101'")));
}

void expect_production_limit(int count, size_t size) {
    std::vector<Script> scripts;
    for (int i = 0; i < count; ++i)
        scripts.push_back({"s" + std::to_string(i), std::string(size, '#')});
    EXPECT_EQ(rendered(compile(scripts)), "");
    scripts.push_back({"last", "#"});
    EXPECT_THAT(rendered(compile(scripts)), HasSubstr("at most 10000 scripts and 32 MiB"));
}

TEST(Limits, OfAProductionsScripts) { expect_production_limit(10'000, 1); }

TEST_F(LargeLimits, OfAProductionsBytes) { expect_production_limit(8, GR_MAX_SCRIPT_BYTES); }

// Each role adds some three thousand, so the edge is found only to within that.
TEST_F(LargeLimits, OfAProgramsSize) {
    const auto report = [](int roles) {
        return rendered(compile("action a()\nrole R:\n to g():\n" + repeated("  a()\n", 1000) +
                                numbered("role R# extends R\n", roles - 1)));
    };
    EXPECT_EQ(report(2666), "");
    EXPECT_THAT(report(2667), HasSubstr("passed 8000000 steps"));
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
        const Lines lines = play.step(5 * GR_SECOND);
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
    expect_run_limit(10'000, "event e\nrole R:\n when true: repeat n times: send e to self\n",
                     "already been sent");
    expect_run_limit(1'000'000, "role R:\n var p = n\n to g(): wait\n when true: g() priority p\n",
                     "within 1000000 of zero");
    expect_run_limit(100'000,
                     "role R:\n var t = \"" + std::string(99'999, 'a') +
                         "\"\n when true: for each ?i in 100000..n: t = t + \"b\"\n",
                     "over 100000 long");
    // Each goal and its wait are two steps, and the reaction's run has the last two.
    expect_run_limit(4096 / 2 - 1,
                     "role R:\n to g(i: Number): wait\n"
                     " when true: for each ?i in 1..n:\n  wait 1ms\n  spawn g(?i)\n",
                     "4096 steps in progress");
}

TEST(Limits, OfListsAndGoals) {
    expect_run_limit(100'000,
                     "role R:\n var l = [?i where ?i in 1..99999]\n"
                     " when true: for each ?i in 100000..n: l = l + [0]\n",
                     "over 100000 long");
    expect_run_limit(
        32,
        "role R:\n var g = goal rest(goal stop())\n to stop(): wait\n"
        " to rest(next: Goal): wait\n when true: for each ?i in 3..n: g = goal rest(g)\n",
        "32 deep");
}

TEST(Limits, OfReasoning) {
    expect_run_limit(100'000,
                     "fact f(i: Number)\nrule f(?i + 1) if f(?i) and ?i < n\n"
                     "role R:\n when true: believe f(0)\n",
                     "has run away");
    expect_run_limit(32,
                     "use std.logic\nfact f -> Number with history\nrole R:\n when true:\n"
                     "  for each ?i in 1..n:\n   believe f = ?i\n   wait 10ms\n"
                     "  if not (f at 5ms) == 1: complain \"forgotten\"\n",
                     "forgotten");
    expect_run_limit(256,
                     "use std.logic\naction nod(i: Number)\nrole R:\n when true:\n"
                     "  for each ?i in 1..n:\n   wait 1ms\n   learn(that self does nod(?i))\n"
                     "  if not holds(that self does nod(1)): complain \"forgotten\"\n",
                     "forgotten");
    expect_run_limit(16,
                     "use std.logic\nfact f(i: Number)\nrole R:\n axiom f(?i + 1) if f(?i)\n"
                     " believe f(0)\n believe thinking_speed = 1000\n"
                     " to g(i: Number): prove(that f(?k) and ?k < -i)\n"
                     " when true: for each ?i in 1..n: spawn g(?i)\n",
                     "already thinking about 16 things");
}

TEST_F(LargeLimits, OfWhatACharacterHolds) {
    // Each list is 0.8 MB, and the character has a little else.
    expect_run_limit(79,
                     "fact f(i: Number) -> List of Number\nrole R:\n when true:\n"
                     "  for each ?a in 1..n:\n   believe f(?a) = [?a + ?i where ?i in 1..99999]\n"
                     "   wait 1ms\n",
                     "run out of room");
    expect_run_limit(1'000'000,
                     "fact f(i: Number)\nrole R:\n when true:\n  for each ?a in 0..9:\n"
                     "   for each ?b in 1..100000: believe f(?a * 100000 + ?b)\n"
                     "   wait 1ms\n  believe f(n)\n",
                     "already holds 1000000 facts");
    // Three plans of 8,000 named values, and the variables.
    for (const int n : {32'000, 32'001}) {
        Play play("role R:\n" + numbered(" var x# = 1\n", n - 24'000) + " to g(i: Number):\n" +
                  numbered("  let y# = i\n", 7999) + "  wait\n when true:\n" +
                  numbered("  spawn g(#)\n", 3));
        play.spawn("R", "r");
        EXPECT_THAT(play.step(), Contains(HasSubstr("no room for more")).Times(n - 32'000));
    }
}

}  // namespace
}  // namespace engine_test
