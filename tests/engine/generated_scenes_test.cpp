// Whatever a scene says and whatever befalls its cast, it ends, and leaves nothing behind.
#include <gtest/gtest.h>

#include "base/random.h"
#include "engine/performance.h"

namespace engine_test {
namespace {

constexpr const char* kCompany = R"(use std.drama
kind Person
action fidget()
action panic() uses speech, animation
action pace() uses navigation
fact noted(n: Number)
event alarm
role Player extends Actor plays Person:
    whenever alarm priority 90: panic()
role Director extends Actor:
    to put_on(a: Player, b: Player, c: Player, you: Person): try play outer(a, b, c, you)
)";

class Playwright {
public:
    explicit Playwright(uint64_t seed) : dice_{gr::scramble(seed)}, strays_(seed % 2 == 0) {}

    std::string script() {
        std::string text = kCompany;
        for (const std::string name : {"inner", "outer"}) {
            nests_ = name == "outer";
            text += "scene " + name +
                    "(a: Player, b: Player, c: Player, you: Person) turns within 8s:\n";
            text += block(1);
            if (!nests_ && strays_ && dice_.below(2) == 0) continue;
            text += "    on broken ?why:\n        a: \"Oh.\"\n        b: \"Oh.\"\n";
            if (!strays_)
                text += "        if ?why == \"a cue was missed\": complain \"for no reason\"\n";
        }
        text +=
            "test \"t\":\n    cast d: Director, a: Player, b: Player, c: Player, you: Person\n"
            "    give d goal put_on(a, b, c, you)\n";
        for (uint32_t count = dice_.below(12); count > 0; --count) {
            text += "    wait " + std::to_string(dice_.below(30) * 50) + "ms\n    ";
            text += pick({"you does fidget", "you does fidget", "give a alarm", "give b alarm",
                          "give c alarm", strays_ ? "assume b out of range" : "you does fidget",
                          "assume b in range", "assume say takes 30ms", "assume say takes 2s"}) +
                    "\n";
        }
        const std::string lost = pick({"a", "c", "d", "you", "", "", "", ""});
        if (!lost.empty()) text += "    remove " + lost + "\n";
        text += "    wait 30m\n";
        for (const std::string who : {"d", "a", "b", "c"}) {
            if (who == lost) continue;
            text += "    expect " + who +
                    " not pursuing ? and not doing say and not doing offer and not "
                    "std_scene_on_hold(?, ?) "
                    "and not std_scene_attended(?) and not known std_scene_company(?)\n";
        }
        return text;
    }

private:
    std::string pick(const std::vector<std::string>& options) {
        return options[dice_.below(static_cast<uint32_t>(options.size()))];
    }

    std::string block(int depth) {
        const std::string margin(static_cast<size_t>(depth) * 4, ' ');
        std::string text;
        if (depth < 3 && dice_.below(3) == 0) {
            text += margin + "whenever did(you, fidget)" +
                    pick({"", " interrupting", " priority 5"}) + ":\n";
            text += block(depth + 1);
        }
        for (uint32_t count = 1 + dice_.below(depth == 1 ? 7 : 3); count > 0; --count)
            text += margin + step(depth, margin);
        return text;
    }

    std::string step(int depth, const std::string& margin) {
        const std::string who = pick({"a", "b", "c"});
        const std::string line = "\"Line " + std::to_string(dice_.below(6)) + ".\"";
        switch (dice_.below(depth < 3 ? 14 : 10)) {
            case 0: return who + ": " + line + " with animate(\"bow\"), pace()\n";
            case 1: return who + ": \"At {now}.\"\n";
            case 2: return who + ": pace()\n";
            case 3: return "everyone: believe noted(1)\n";
            case 4:
                return nests_ ? "play inner(" + pick({"a, b, c", "c, b, a", "b, a, a"}) + ", you)\n"
                              : "wait 300ms\n";
            case 10:
                return "one of:\n" + margin + "    a: " + line + "\n" + margin +
                       "    b, c: " + line + "\n";
            case 11: return "if noted(1):\n" + block(depth + 1);
            case 12: return "in order for 1500ms:\n" + block(depth + 1);
            case 13:
                return pick({"you", "b"}) + " chooses within 2s:\n" + margin + "    " + line +
                       ":\n" + block(depth + 2);
            default: return who + ": " + line + "\n";
        }
    }

    gr::Random dice_;
    /// Whether anyone ever goes out of earshot.
    bool strays_;
    bool nests_ = false;
};

TEST(GeneratedScenes, AlwaysEndAndLeaveNothingBehind) {
    for_each_seed(
        [](uint64_t seed) {
            const std::string script = Playwright(seed).script();
            const greenroom::Compiled compiled = compile(script);
            ASSERT_EQ(rendered(compiled), "") << script;
            EXPECT_EQ(failures(compiled.program.get(), seed), "") << script;
        },
        40);
}

}  // namespace
}  // namespace engine_test
