#include "stage/file/stage_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "caps.h"
#include "stage/compiled.h"
#include "stage/fields.h"

namespace greenroom::stage {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// This also declares whatever the stage files in the manual name.
constexpr const char* kScript = R"(
use std.body
enum Mood: calm, wary
action find_cover(near: Vector) -> Vector
action open_gate()
sensor raining
sensor temperature -> Number
event thunder
fact friend(who: Body)
fact mood_of(who: Body) -> Mood

role Sheep(home: Place, nerve = 0.5) plays Body:
    var fear = 0
    to flee(from: Body): jump(position_of(home))

role Dog(flock: List of Sheep) plays Body:
    to sit(): squash()

role Twin(other: Body, mood = calm, spot = (0, 0)) plays Body:
    to sit(): squash()
)";

constexpr const char* kFarm = R"(# A farm
size 30 by 10
lead 250ms

terrain:
    hill at (5, 5) radius 3 height 1.5

places:
    fold at (5, 5)

cast:
    zoë: Sheep(fold, nerve: 0.25) at (2, 2) facing 270 colour white
    farmer: Body at (20, 5)

give zoë friend(farmer)
at 1.5s:
    farmer slide((25, 5), speed: 3)
    give zoë goal flee(farmer) priority 5
)";

const gr_program* program() {
    static const Program kProgram = compiled(kScript);
    return kProgram.get();
}

std::string errors_in(std::string_view text) {
    std::string all;
    for (const Diagnostic& error : read_stage_file(program(), "a.stage", text).errors) {
        all += error.rendered;
    }
    return all;
}

Layout layout_of(std::string_view text) {
    EXPECT_EQ(errors_in(text), "");
    return read_stage_file(program(), "a.stage", text).layout.value();
}

uint64_t fingerprint(const Layout& layout) {
    uint64_t hash = hash_state(layout.physics.lead, layout.terrain.on_ground({5, 6}));
    for (const Member& member : layout.members) {
        hash = hash_state(hash_state(hash, member.name), member.pose);
    }
    for (const Cue& cue : layout.cues) {
        hash = hash_state(hash_state(hash + cue.at, cue.term), cue.wording);
    }
    return hash;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string numbered_lines(int count, std::string_view line) {
    std::string text;
    for (int i = 0; i < count; ++i) text += replaced(std::string(line), "N", std::to_string(i));
    return text;
}

TEST(StageFile, ReadsSceneryCastAndCues) {
    const Layout layout = layout_of(kFarm);
    EXPECT_EQ(layout.terrain.size, (Vec{30, 10}));
    EXPECT_EQ(layout.terrain.height_at({5, 5}), 1.5);
    EXPECT_EQ(layout.physics.lead, 250 * GR_MILLISECOND);

    const Member& sheep = layout.members.at(layout.find("zoë"));
    EXPECT_TRUE(sheep.has_mind);
    EXPECT_EQ(sheep.pose.heading, -90);
    EXPECT_EQ(sheep.arguments.at(0).value, Value::of_member(layout.find("fold")));
    EXPECT_EQ(sheep.arguments.at(1).value, Value::of(0.25));

    ASSERT_EQ(layout.cues.size(), 3);
    EXPECT_EQ(layout.cues[0].kind, Cue::Kind::Believe);
    EXPECT_EQ(layout.cues[1].at, 1500 * GR_MILLISECOND);
    EXPECT_EQ(layout.cues[2].wording, "goal flee(farmer) priority 5");
}

TEST(StageFile, ALaterVersionIsRefusedForThatAlone) {
    EXPECT_EQ(fingerprint(layout_of(std::string("version 1\n") + kFarm)),
              fingerprint(layout_of(kFarm)));
    const StageFile later = read_stage_file(program(), "a.stage", "weather rain\nversion 2");
    ASSERT_EQ(later.errors.size(), 1);
    EXPECT_THAT(later.errors[0].rendered,
                HasSubstr("of version 2, and this release reads version 1"));
}

TEST(StageFile, RefusesACastThatKnowsTooMuchToHold) {
    const Program sensing = compiled("use std.senses\nrole Ant plays Body\n");
    const auto read = [&](int ants) {
        const std::string cast = numbered_lines(ants, "cast aN: Ant knows everything\n");
        return read_stage_file(sensing.get(), "a.stage", "size 100 by 100\n" + cast);
    };
    EXPECT_TRUE(read(20).layout.has_value());
    EXPECT_THAT(read(501).errors.at(0).message, HasSubstr("at most 250000 things"));
}

TEST(StageFile, LetsNamesBeUsedBeforeTheyAreGiven) {
    const Layout layout = layout_of(
        "at 2s: remove b\n"
        "at 1s: give a mood_of(b) = Mood.wary\n"
        "cast a: Twin(b, wary,\n"
        "             spot: well), b: Twin(a) at (25,3)\n"
        "places: well at (1, 2)\n"
        "size 30 by 30\n");
    const Member& a = layout.members.at(layout.find("a"));
    EXPECT_EQ(a.arguments.at(0).value, Value::of_member(layout.find("b")));
    EXPECT_EQ(a.arguments.at(2).value, Value::of(Vec{1, 2}));
    EXPECT_EQ(a.pose.position, (Vec{15, 15}));
    EXPECT_EQ(layout.cues.at(0).value, Value::of_text("wary"));
}

TEST(StageFile, IsTheSameHoweverItWasSaved) {
    const std::string farm = kFarm;
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + farm, replaced(farm, "\n", "\r\n"), replaced(farm, "\n", "\r"),
          replaced(farm, "    ", "\t"), replaced(farm, "\n", " \t\n"),
          farm.substr(0, farm.size() - 1)}) {
        EXPECT_EQ(fingerprint(layout_of(variant)), fingerprint(layout_of(farm)));
    }
}

TEST(StageFile, PointsAtAMistakeAndSuggestsAFix) {
    EXPECT_EQ(errors_in("cast zoë: Bdoy\n"),
              "a.stage:1:11: error: the scripts have no role or kind called 'Bdoy'\n"
              "    cast zoë: Bdoy\n"
              "              ^~~~ did you mean 'Body'?\n");
}

TEST(StageFile, ReportsEachMistakeOnceAndInOrder) {
    const StageFile file = read_stage_file(program(), "a.stage",
                                           "cast a: Bdoy, c: Body\n"
                                           "size 30 x 30\n"
                                           "cast b: Twin(a) at (25, 25)\n"
                                           "at 1s: a puff(\n"
                                           "gravty 3\n");
    std::vector<uint32_t> lines;
    for (const Diagnostic& error : file.errors) lines.push_back(error.line);
    EXPECT_THAT(lines, testing::ElementsAre(1, 2, 4, 5));
    EXPECT_FALSE(file.layout);
}

TEST(StageFile, NamesTheCauseOfEachRefusal) {
    using namespace std::string_literals;
    const std::string cast = "cast fold: Place, s: Sheep(fold), p: Body\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\xFF\xFEs\0i\0"s, "UTF-16"},
        {"s\0i\0z\0e\0"s, "UTF-16"},
        {"cast zo\xEB: Body", "1:8: error: this is not valid UTF-8"},
        {"cast:\n    a: Body\n\tb: Body", "both tabs and spaces"},
        {"cast:\n    a: Body\n  b: Body", "not level"},
        {"cast:\na: Body", "this block is empty"},
        {"lead 1s\n    gravity 3", "not in a block"},
        {"assume open_gate fails with “stuck”", "curly quote"},
        {"assume open_gate fails with \"stuck", "never ends"},
        {"gravity\u00A03", "no-break"},
        {"gravity 0,5", "decimal comma"},
        {"lead 0,5s", "decimal comma"},
        {"cast a: Body at (1,5, 2)", "decimal comma"},
        {cast + "at 1s: p turn(22,5)", "decimal comma"},
        {"gravity NaN", "found 'NaN'"},
        {"gravity 1e999", "out of range"},
        {"lead 1e9d", "out of range"},
        {"size 1001 by 5", "from 1 to 1000"},
        {"size 20m by 5m", "leave out the unit"},
        {"lead 100", "needs a unit"},
        {"lead 3sec", "'sec' is not a unit"},
        {"lead 1s\nlead 2s", "already been set"},
        {"hill at (1, 1) radius 1 height 1", "under 'terrain:'"},
        {"cast a: Body, a: Body", "already a 'a'"},
        {"cast a: Body at (21, 1)", "off the stage"},
        {"cast a: Body at (1, 1), b: Body at (1.5, 1)", "'b' would stand inside 'a'"},
        {"size 1 by 1\ncast a: Body, b: Body", "no room for 'b'"},
        {"cast s: Sheep", "needs an argument for 'home'"},
        {"cast s: Sheep(s)", "of the kind Sheep, not Place"},
        {"cast f: Place, s: Sheep(f, nerv: 1)", "did you mean 'nerve'?"},
        {"cast f: Place, d: Dog([f])", "of the kind Place, not Sheep"},
        {"cast d: Dog(" + std::string(17, '['), "at most 16 deep"},
        {cast + "at 1s: s puff()", "has a mind"},
        {cast + "at 1s: fold puff()", "not a Body"},
        {cast + "at 1s: p chooses 0", "expected an option"},
        {cast + "regions: r at (1, 1) radius 2", "no kind called 'Region'"},
        {cast + "regions: r from (1, 1) to (1, 5)", "this region has no area"},
        {cast + "at 1s: p jump(s)", "not a point"},
        {cast + "at -1s: p puff()", "at least 0ms"},
        {cast + "give p thunder", "has no mind"},
        {cast + "give s temperature", "needs a value"},
        {cast + "give s fear = \"lots\"", "a.stage:2:8: error:"},
        {cast + "give s goal flee", "a.stage:2:8: error:"},
        {cast + "at 1s: remove p\nat 2s: give s friend(p)", "'p' has been removed"},
        {"assume open_gate gives 3", "no result"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(errors_in(text), HasSubstr(cause)) << text;
}

TEST(StageFile, KeepsToItsLimits) {
    EXPECT_EQ(errors_in(std::string(kMaxStageBytes, '#')), "");
    EXPECT_THAT(errors_in(std::string(kMaxStageBytes + 1, '#')), HasSubstr("limit of 4 MiB"));

    const std::string_view place = "places: pN at (1, 1)\n";
    EXPECT_EQ(errors_in(numbered_lines(10'000, place)), "");
    EXPECT_THAT(errors_in(numbered_lines(10'001, place)), StartsWith("a.stage:10001:9: error:"));

    const std::string_view hill = "terrain: hill at (1, 1) radius 1 height 1\n";
    EXPECT_EQ(errors_in(numbered_lines(1000, hill)), "");
    EXPECT_THAT(errors_in(numbered_lines(1001, hill)), HasSubstr("at most 1000 landforms"));

    EXPECT_EQ(read_stage_file(program(), "a.stage", numbered_lines(99, "?\n")).errors.size(), 20);
}

void expect_limit(int limit, const std::string& words,
                  const std::function<std::string(int)>& text) {
    EXPECT_EQ(errors_in(text(limit)), "") << words;
    EXPECT_THAT(errors_in(text(limit + 1)), HasSubstr(words));
}

TEST(StageFile, KeepsToTheLimitsOfOneLine) {
    const auto with_number = [](const std::string& line) {
        return [line](int n) { return replaced(line, "N", std::to_string(n)); };
    };
    expect_limit(1000, "1000", with_number("size N by 10"));
    expect_limit(4096, "the most is 4096", [](int n) {
        return "size " + std::to_string(n * 0.125) + " by 10\nplanning cell 0.125";
    });
    expect_limit(1'000'000'000, "the largest is 1e9",
                 with_number("cast p: Place, s: Sheep(p, nerve: N)"));
    expect_limit(1'000'000'000, "out of range", with_number("cast b: Body\nat Ns: remove b"));
    expect_limit(200, "limit of 200 bytes",
                 [](int n) { return "cast " + std::string(n, 'a') + ": Body"; });
    expect_limit(1000, "from 2 to 1000 different points", [](int n) {
        std::string text = "obstacles: wall along (1, 1)";
        for (int i = 1; i < n; ++i) text += i % 2 == 0 ? ", (1, 1)" : ", (2, 1)";
        return text;
    });
    // No script has such a type, but the lists must be read for that to be found.
    const auto nested = [](int n) {
        return errors_in("cast d: Dog(" + std::string(n, '[') + std::string(n, ']') + ")");
    };
    EXPECT_THAT(nested(16), HasSubstr("Sheep"));
    EXPECT_THAT(nested(17), HasSubstr("at most 16 deep"));
}

TEST_F(LargeLimits, OfAStagesObstacles) {
    expect_limit(100'000, "at most 100000 pieces", [](int n) {
        return "obstacles:\n" + numbered_lines(n, " box from (1, 1) to (2, 2)\n");
    });
}

TEST(StageFile, NamesACombiningAccentAtTheEndOfAName) {
    EXPECT_THAT(errors_in("cast zoë: Body\ngive zoe\u0308 thunder"), HasSubstr("combining accent"));
}

TEST(StageFile, GivesALayoutOrAnErrorWhereverItIsDamaged) {
    const std::string farm = kFarm;
    for (size_t at = 0; at < farm.size(); ++at) {
        for (const std::string& damaged : {farm.substr(0, at), std::string(farm).erase(at, 1)}) {
            const StageFile file = read_stage_file(program(), "a.stage", damaged);
            EXPECT_EQ(file.layout.has_value(), file.errors.empty()) << damaged;
        }
    }
}

TEST(StageFile, AcceptsEveryExampleInTheManual) {
    std::ifstream manual(std::filesystem::path(GREENROOM_DOCS) / "stage.md");
    int examples = 0;
    for (std::string line; std::getline(manual, line);) {
        if (line != "```stage") continue;
        std::string example;
        while (std::getline(manual, line) && line != "```") example += line + '\n';
        EXPECT_EQ(errors_in(example), "") << example;
        ++examples;
    }
    EXPECT_GT(examples, 0);
}

}  // namespace
}  // namespace greenroom::stage
