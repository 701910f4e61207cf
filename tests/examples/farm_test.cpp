// Watches the farm's stories on the real stage. Each has a control, to show its cause.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "examples/performance.h"

namespace greenroom::examples {
namespace {

using stage::Vec;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

using Track = std::vector<Vec>;

constexpr gr_time kBeat = 100 * GR_MILLISECOND;
constexpr gr_time kMorning = 90 * GR_SECOND;

const Program& program() {
    static const Program kFarm = compile_example("farm");
    return kFarm;
}

class Farm : public Performance {
public:
    explicit Farm(const std::string& cues = "")
        : Performance(program(), text_of("farm/farm.stage") + cues) {}

    /// Where `who` goes, a beat at a time, until it has said `line` or the morning is over.
    Track track_until(const std::string& who, const std::string& line) {
        Track track;
        while (when_said(who, line).empty() && stage().now() < kMorning) {
            track.push_back(play(kBeat).position(who));
        }
        EXPECT_THAT(when_said(who, line), SizeIs(1)) << who << " never said: " << line;
        return track;
    }

    double apart(const std::string& one, const std::string& other) const {
        return distance(position(one), position(other));
    }
};

Track level_with_the_pen(Track track) {
    std::erase_if(track, [](Vec point) { return point.y < 8 || point.y > 16; });
    EXPECT_THAT(track, testing::Not(IsEmpty()));
    return track;
}

double closest(const Track& track, Vec point) {
    double least = 1e9;
    for (const Vec step : track) least = std::min(least, distance(step, point));
    return least;
}

TEST(OnTheFarm, ThePigGoesRoundWhicheverSideOfThePenIsShorter) {
    Farm farm;
    const Track to_daisy = farm.track_until("pig", "Morning, daisy.");
    EXPECT_THAT(level_with_the_pen(to_daisy), Each(Field(&Vec::x, testing::Lt(26))));

    Track to_clover = farm.track_until("pig", "Morning, clover.");
    to_clover.erase(to_clover.begin(), std::ranges::min_element(to_clover, {}, &Vec::y));
    EXPECT_THAT(level_with_the_pen(to_clover), Each(Field(&Vec::x, testing::Gt(34))));
    EXPECT_THAT(farm.when("pig", GR_ACTION_FAILED, "move"), IsEmpty());
}

TEST(OnTheFarm, ThePigCutsThroughWhenThePenIsDown) {
    Farm farm("at 0s: open pen\n");
    const Track to_daisy = farm.track_until("pig", "Morning, daisy.");
    EXPECT_THAT(level_with_the_pen(to_daisy), Each(Field(&Vec::x, testing::Gt(27))));
}

TEST(OnTheFarm, ThePigFleesTheForest) {
    Farm farm;
    farm.track_until("pig", "There is something in the forest!");
    const double at_first = farm.apart("pig", "forest");
    EXPECT_LT(at_first, 8);

    const Track flight = farm.track_until("pig", "Far enough.");
    EXPECT_GE(closest(flight, farm.position("forest")), at_first - 0.1);
    EXPECT_GE(farm.apart("pig", "forest"), 20);
    EXPECT_LT(static_cast<gr_time>(flight.size()) * kBeat, 8 * GR_SECOND);
}

TEST(OnTheFarm, TheSheepFindsTheDogGoneFromTheWell) {
    Farm farm;
    const Vec by_the_well = farm.position("rex");
    farm.play(16 * GR_SECOND);
    EXPECT_GT(distance(farm.position("rex"), by_the_well), 10);
    EXPECT_THAT(farm.when_said("dolly", "Where has rex gone?"), IsEmpty());

    // She has set off for where he was, and can only tell once she is round the farmhouse.
    const Vec at_lunch = farm.position("dolly");
    farm.track_until("dolly", "Where has rex gone?");
    EXPECT_LT(distance(farm.position("dolly"), by_the_well), distance(at_lunch, by_the_well) - 1);

    farm.track_until("dolly", "There you are!");
    farm.play(20 * GR_SECOND);
    EXPECT_LT(farm.apart("dolly", "rex"), 2.5);
}

TEST(OnTheFarm, TheSheepMissesNoDogWhoStays) {
    Farm farm("at 1s: give rex not goal nap()\n");
    farm.play(40 * GR_SECOND);
    EXPECT_THAT(farm.when_said("dolly", "Where has rex gone?"), IsEmpty());
    EXPECT_LT(farm.apart("dolly", "rex"), 2.5);
}

TEST(OnTheFarm, TheDuckGoesToThePondWideOfTheDog) {
    Farm farm;
    const Track wary = farm.track_until("duck", "Quack.");
    EXPECT_GT(closest(wary, farm.position("rex")), 4.5);
    EXPECT_LT(farm.apart("duck", "pond"), 3);

    Farm without("at 1s: give rex not goal nap()\n");
    EXPECT_LT(closest(without.track_until("duck", "Quack."), farm.position("rex")), 1);
}

TEST(OnTheFarm, TheFoxStalksUnseen) {
    Farm farm;
    const Track stalk = farm.track_until("fox", "She never saw me.");
    EXPECT_THAT(farm.when_said("hen", "Fox!"), IsEmpty());
    EXPECT_THAT(stalk, Contains(Field(&Vec::y, testing::Gt(36.4)))) << "behind the hedge";
    EXPECT_LT(farm.apart("fox", "hen"), 1);
}

TEST(OnTheFarm, TheHenSeesAFoxWhoComesStraight) {
    Farm farm("at 0s: give fox not goal dine()\nat 0s: give fox goal move_to(hen)\n");
    farm.track_until("hen", "Fox!");
    EXPECT_GT(farm.apart("fox", "hen"), 15);
}

// ---- The cat, the farmer and the pup ----

/// Keeps a diary of each character's important goals, as in "circle tabby" and "back to circle
/// tabby".
class Yard : public Performance {
public:
    Yard(const std::string& stage_file, uint64_t seed) : Performance(program(), stage_file, seed) {}

    std::map<std::string, std::vector<std::string>> diary;

private:
    void on_named(const std::string& who, const std::string& what, const gr_output& output) final {
        const bool is_resumed = output.kind == GR_GOAL_RESUMED;
        if (output.importance <= 0 || (output.kind != GR_GOAL_STARTED && !is_resumed)) return;
        std::string entry = is_resumed ? "back to " + what : what;
        if (output.term.count > 0 && output.term.arguments[0].type == GR_ENTITY) {
            entry += " ";
            entry += gr_entity_name(stage().company().cast(), output.term.arguments[0].as.entity);
        }
        diary[who].push_back(entry);
    }
};

/// The farm with only these of the characters who move about, which saves most of the time.
std::string farm_of(const std::vector<std::string>& players, const std::string& cues = "") {
    std::string text = text_of("farm/farm.stage");
    for (const char* who : {"pig", "wolf", "dolly", "rex", "duck", "hen", "fox", "tabby", "smoke",
                            "snow", "pearl", "giles", "scamp"}) {
        if (std::ranges::count(players, who) > 0) continue;
        const size_t start = text.find(std::string("\n    ") + who + ":");
        size_t end = text.find('\n', start + 1);
        while (text.at(end - 1) == ',') end = text.find('\n', end + 1);
        text.erase(start, end - start);
    }
    return text + cues;
}

std::string replaced(std::string text, const std::string& old_words, const std::string& new_words) {
    return text.replace(text.find(old_words), old_words.size(), new_words);
}

class InTheYard : public testing::TestWithParam<uint64_t> {};

TEST_P(InTheYard, AllThreeStoriesAreToldWithinAMinute) {
    Yard yard(text_of("farm/farm.stage"), GetParam());
    yard.play(60 * GR_SECOND);

    EXPECT_THAT(yard.diary["tabby"], Contains(testing::AnyOf("chew snow", "chew pearl")).Times(1));
    EXPECT_THAT(yard.diary["tabby"], Contains("catch smoke").Times(0));
    EXPECT_THAT(yard.diary["tabby"], Contains("warn_off scamp"));
    // She chatters at the mice in the middle of washing, which goes on.
    const gr_time chatter = yard.when("tabby", GR_GOAL_STARTED, "chatter").at(0);
    EXPECT_LT(yard.when("tabby", GR_GOAL_STARTED, "wash").at(0), chatter);
    EXPECT_GT(yard.when("tabby", GR_GOAL_DROPPED, "wash").at(0), chatter + GR_SECOND);
    EXPECT_THAT(yard.diary["smoke"], ElementsAre("forage", "bolt", "forage"));

    EXPECT_THAT(yard.diary["giles"],
                ElementsAre("achieve mended cart", "achieve not hungry daisy",
                            "back to achieve mended cart", "achieve not hungry clover",
                            "back to achieve mended cart", "take_tea"));
    for (int nail = 1; nail <= 6; ++nail) {
        const std::string line = "That's nail " + std::to_string(nail) + " of 6.";
        EXPECT_THAT(yard.when_said("giles", line), SizeIs(1));
    }
    EXPECT_THAT(yard.when_said("giles", "There's your oats, daisy."), SizeIs(1));
    EXPECT_THAT(yard.when_said("giles", "There's your hay, clover."), SizeIs(1));

    EXPECT_THAT(
        yard.diary["scamp"],
        ElementsAre("get_acquainted tabby", "size_up tabby", "approach tabby", "circle tabby",
                    "get_acquainted giles", "size_up giles", "approach giles", "circle giles",
                    "back to get_acquainted tabby", "back to circle tabby", "sniff tabby",
                    "interact tabby", "back to get_acquainted giles", "back to circle giles",
                    "sniff giles", "interact giles", "follow giles"));
    EXPECT_EQ(yard.successes("scamp", "go_a_quarter_round"), 8U);
}

TEST_P(InTheYard, TheCatPassesOverANearerMouseOnlyIfItIsGrey) {
    const std::string hunt = farm_of({"tabby", "smoke", "snow"},
                                     "at 0s: put smoke at (48, 23)\ngive tabby hunger = 1\n");
    Yard grey(hunt, GetParam());
    grey.play(10 * GR_SECOND);
    EXPECT_THAT(grey.diary["tabby"], Contains("chew snow"));
    EXPECT_THAT(grey.diary["tabby"], Contains("catch smoke").Times(0));

    Yard white(replaced(hunt, R"(["grey"])", R"(["white"])"), GetParam());
    white.play(10 * GR_SECOND);
    EXPECT_THAT(white.diary["tabby"], Contains("chew smoke"));
    EXPECT_THAT(white.diary["tabby"], Contains("chew snow").Times(0));
}

INSTANTIATE_TEST_SUITE_P(Seeds, InTheYard, testing::Values(0, 1, 2));

TEST(OnTheFarm, TheCatDithersWithoutInhibition) {
    const std::string alone = farm_of({"tabby"});
    Yard firm(alone, 0);
    firm.play(15 * GR_SECOND);
    EXPECT_THAT(firm.diary["tabby"], ElementsAre("play", "wash"));

    Yard dithering(replaced(alone, "Cat(basket)", "Cat(basket, resolve: 1)"), 0);
    EXPECT_GE(dithering.play(15 * GR_SECOND).starts("tabby", "wash"), 10U);
}

TEST(OnTheFarm, AMouseByItsHoleGetsAway) {
    Yard yard(replaced(farm_of({"tabby", "snow"}, "give tabby hunger = 1\n"), "hole at (57, 19)",
                       "hole at (52, 21)"),
              0);
    yard.play(10 * GR_SECOND);
    EXPECT_THAT(yard.diary["tabby"], ElementsAre("feed", "catch snow", "wander"));
    EXPECT_THAT(yard.diary["snow"], ElementsAre("forage", "bolt"));
}

TEST(OnTheFarm, TheFarmerWalksBackToTheCartBeforeHeGoesOn) {
    Yard yard(farm_of({"giles"}), 0);
    yard.play(24 * GR_SECOND);
    EXPECT_LT(distance(yard.position("giles"), yard.position("daisy")), 2);
    yard.play(8 * GR_SECOND);
    EXPECT_LT(distance(yard.position("giles"), yard.position("cart")), 2.5);
    EXPECT_THAT(yard.when_said("giles", "That's nail 3 of 6."), IsEmpty());
    EXPECT_THAT(yard.play(GR_SECOND).when_said("giles", "That's nail 3 of 6."), SizeIs(1));
}

TEST(OnTheFarm, AFarmerWhoHearsNothingStaysAtTheCart) {
    Yard yard(farm_of({"giles"}, "give giles range_of(\"hearing\") = -1\n"), 0);
    yard.play(35 * GR_SECOND);
    EXPECT_THAT(yard.diary["giles"], ElementsAre("achieve mended cart", "take_tea"));
}

TEST(OnTheFarm, ARicherFarmerGivesBothCowsOats) {
    Yard yard(replaced(farm_of({"giles"}), "turnips) at", "turnips, budget: 20) at"), 0);
    EXPECT_THAT(yard.play(45 * GR_SECOND).when_said("giles", "There's your oats, clover."),
                SizeIs(1));
}

TEST(OnTheFarm, ThePupWithOneStrangerIsNotTorn) {
    Yard yard(farm_of({"scamp", "tabby"}), 0);
    yard.play(15 * GR_SECOND);
    EXPECT_THAT(yard.diary["scamp"],
                ElementsAre("get_acquainted tabby", "size_up tabby", "approach tabby",
                            "circle tabby", "sniff tabby", "interact tabby"));
}

TEST(OnTheFarm, TheScriptsPassTheirOwnTests) {
    const auto report = [](void* /*user*/, gr_place place, const char* message) {
        ADD_FAILURE_AT(place.path, static_cast<int>(place.line)) << message;
    };
    const gr_test_options options{.size = sizeof options, .on_failure = report};
    ASSERT_NE(gr_test_at(program().get(), 0), nullptr);
    for (size_t i = 0; const gr_test* test = gr_test_at(program().get(), i); ++i) {
        EXPECT_TRUE(gr_run_test(program().get(), i, &options)) << test->name;
    }
}

}  // namespace
}  // namespace greenroom::examples
