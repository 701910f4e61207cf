// Watches the farm's five stories on the real stage. Each has a control, to show its cause.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "examples/performance.h"

namespace greenroom::examples {
namespace {

using stage::Vec;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

using Track = std::vector<Vec>;

constexpr gr_time kBeat = 100 * GR_MILLISECOND;
constexpr gr_time kMorning = 90 * GR_SECOND;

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

private:
    static const Program& program() {
        static const Program kFarm = compile_example("farm");
        return kFarm;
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

}  // namespace
}  // namespace greenroom::examples
