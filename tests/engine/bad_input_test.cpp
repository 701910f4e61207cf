// Scripts as editors really save them, and as people really mistype them.
#include <gmock/gmock.h>

#include "base/random.h"
#include "engine/improviser.h"
#include "engine/play.h"

namespace engine_test {
namespace {

using testing::HasSubstr;

const std::string kScript = R"(# A comment, with “quotes”.
action walk(to: Vector, speed = 1.5)
role Bergère:
    var mood = 0.5

    when mood > 0:
        say "Ça va, “l’ami”? {random(0, 1)}"
        walk((1,
            2.5))
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::pair<Lines, uint64_t> run(const std::string& script) {
    Play play(script);
    play.spawn("Bergère", "ann");
    Lines lines = play.step(GR_SECOND);
    return {std::move(lines), gr_hash(play.cast())};
}

TEST(BadInput, HowAFileIsSavedMakesNoDifference) {
    const auto expected = run(kScript);
    ASSERT_EQ(expected.first.size(), 2U);
    EXPECT_EQ(run("\xef\xbb\xbf" + kScript), expected);
    EXPECT_EQ(run(replaced(kScript, "\n", "\r\n")), expected);
    EXPECT_EQ(run(replaced(kScript, "\n", "\r")), expected);
    EXPECT_EQ(run(replaced(kScript, "\n", " \t\n")), expected);
    EXPECT_EQ(run(replaced(kScript, "    ", "\t")), expected);
    EXPECT_EQ(run(replaced(kScript, "    ", " ")), expected);
    EXPECT_EQ(run(kScript.substr(0, kScript.size() - 1)), expected);
}

void expect_refusal(const std::string& script, const std::string& words) {
    const greenroom::Compiled compiled = compile(script);
    EXPECT_FALSE(compiled.program);
    EXPECT_THAT(rendered(compiled), HasSubstr(words));
    EXPECT_EQ(gr_diagnostic_at(compiled.diagnostics.get(), 1), nullptr) << rendered(compiled);
}

TEST(BadInput, OtherEncodingsAreNamed) {
    std::string little;
    for (const char c : std::string("kind Sheep\n")) little += {c, '\0'};
    expect_refusal("\xff\xfe" + little, "UTF-16");
    expect_refusal(little, "UTF-16");
    expect_refusal('\0' + little, "UTF-16");
    expect_refusal(replaced(kScript, "è", "\xe8"),
                   "main.role:3:10: error: the byte 0xE8 is not UTF-8");
}

TEST(BadInput, MixedIndentationIsNamed) {
    expect_refusal(replaced(kScript, "        walk", "\twalk"), "mixes tabs and spaces");
    expect_refusal(replaced(kScript, "        walk", "      walk"), "not level with any block");
    expect_refusal(replaced(kScript, "var mood", "var\u00a0mood"), "no-break space");
}

TEST(BadInput, TypographyIsNamed) {
    expect_refusal(replaced(kScript, "\"Ça", "“Ça"), "curly quote");
    expect_refusal(replaced(kScript, "}\"", "}”"), "curly quote");
    expect_refusal(replaced(kScript, "= 0.5", "= –0.5"), "typographic dash");
    expect_refusal(replaced(kScript, "è", "e\u0300"), "combining accent");
}

TEST(BadInput, ADecimalCommaIsNeverMisread) {
    expect_refusal(replaced(kScript, "0.5", "0,5"), "decimal comma");
    expect_refusal(replaced(kScript, "1.5", "1,5"), "decimal comma");
    expect_refusal(replaced(kScript, "2.5", "2,5"), "decimal comma");
    for (const std::string step :
         {"wait 1,5s", "walk((0, 0), 1,5)", "hop(1,5)", "let x = [1,5]", "let x = [1,5, 2]",
          "let x = (1,5) + 2", "let x = (0,5) * 2", "let x = abs(1,5)", "let x = random(0,5, 1)"}) {
        expect_refusal(kScript + "        " + step + "\naction hop(far: Number, high = 1)\n",
                       "decimal comma");
    }
    EXPECT_EQ(
        rendered(compile(kScript + "        walk((1,2))\n        let x = max(1,2) + [1,2,3][1]\n")),
        "");
}

TEST(BadInput, AnEmptyScriptIsAnEmptyProgram) {
    for (const char* script : {"", "\n", "# only this", "\xef\xbb\xbf"})
        EXPECT_TRUE(compile(script).program) << script;
}

// Whatever is done to a script, it is refused with a reason or it runs.
TEST(BadInput, DamagedScriptsAreRefusedOrRun) {
    const char* asked = std::getenv("GREENROOM_TEST_SEEDS");
    for (uint64_t seed = 0; seed < (asked ? std::strtoull(asked, nullptr, 10) : 500); ++seed) {
        std::string script = improvise_script(seed % 50);
        gr::Random dice{seed};
        const auto anywhere = [&] { return dice.below(static_cast<uint32_t>(script.size())); };
        for (uint32_t edits = 1 + dice.below(3); edits > 0; --edits) {
            const uint32_t from = anywhere();
            const std::string piece = script.substr(from, dice.below(12));
            const uint32_t to = anywhere();
            script.replace(to, dice.below(8), piece);
        }
        const greenroom::Compiled compiled = compile(script);
        ASSERT_TRUE(compiled.program || rendered(compiled).find("error") != std::string::npos)
            << script;
        if (!compiled.program) continue;
        const greenroom::Cast cast = greenroom::make_cast(compiled.program.get());
        gr_entity actor{};
        gr_spawn(cast.get(), gr_find_name(compiled.program.get(), "Actor"), "ann", nullptr, 0,
                 &actor);
        ASSERT_EQ(gr_step(cast.get(), GR_SECOND, 10'000), GR_OK);
    }
}

}  // namespace
}  // namespace engine_test
