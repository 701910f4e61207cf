// A rendered sense as a game meets it, through the C API.
#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kEyes = "sense vision rendered 32 by 16\n";
const std::string kScript = R"(use std.senses
role Looker plays Body:
    believe range_of(sixth_sense) = -1
    whenever seen(?it).velocity != (0, 0): say "{?it} moves"
    to report(): say "{known_rooms} {is_way_clear((7, 3))}"
    to leave(): wait until room_at(here) == 2
)";

constexpr uint32_t kGrey = 0x808080;
constexpr uint32_t kRed = 0xff0000;

// Ann is in a room six metres square, with a crate. Obstacle 0 is the wall that she faces.
class Cell : public Play {
public:
    Cell() : Play(kScript + kEyes) {
        constexpr std::array<std::array<gr_vector, 2>, 4> kWalls{{{{{6, 0, 0}, {6.5, 6, 3}}},
                                                                  {{{-0.5, 0, 0}, {0, 6, 3}}},
                                                                  {{{0, -0.5, 0}, {6, 0, 3}}},
                                                                  {{{0, 6, 0}, {6, 6.5, 3}}}}};
        std::vector<gr_obstacle> walls;
        walls.reserve(kWalls.size());
        for (const auto& corners : kWalls)
            walls.push_back({GR_BOX, GR_SOLID | GR_OPAQUE, kGrey, 2, corners.data()});
        const gr_scenery scenery{
            .size = sizeof scenery, .obstacles = walls.data(), .obstacle_count = walls.size()};
        EXPECT_EQ(gr_set_scenery(cast(), &scenery), GR_OK);
        put(ann, {1, 3});
        put(crate, {4, 4.5});
        step();
    }

    void put(gr_entity who, gr_vector at, double heading = 0) const {
        const gr_appearance figure{who, at, {0.6, 0.6, 1.7}, heading, 0, GR_ROUND, kRed};
        EXPECT_EQ(gr_set_appearances(cast(), &figure, 1), GR_OK);
    }
    gr_image image() const {
        gr_image made{};
        EXPECT_EQ(gr_get_image(cast(), ann, name("vision"), &made), GR_OK) << error();
        return made;
    }
    Lines give(const char* goal) {
        EXPECT_EQ(gr_add_goal(cast(), ann, term(goal), 0, 0, gr_now(cast())), GR_OK);
        return step();
    }

    gr_entity ann = spawn("Looker", "ann");
    gr_entity crate = spawn("Thing", "crate");
};

TEST(Eyesight, ShowsTheGameWhatACharacterSees) {
    const Cell cell;
    const uint64_t hash = gr_hash(cell.cast());
    const gr_image image = cell.image();
    ASSERT_EQ(image.columns, 32U);
    ASSERT_EQ(image.rows, 16U);
    constexpr size_t kHorizon = size_t{5} * 32;
    EXPECT_EQ(image.colours[kHorizon + 16], kGrey);
    EXPECT_NEAR(image.depths[kHorizon + 16], 5, 0.01);
    EXPECT_EQ(image.colours[kHorizon + 8], kRed);
    EXPECT_NEAR(image.depths[kHorizon + 8], std::hypot(3, 1.5) - 0.3, 0.05);
    EXPECT_EQ(image.depths[16], 0) << "over the wall";
    EXPECT_EQ(gr_hash(cell.cast()), hash);
}

TEST(Eyesight, SaysWhyThereIsNoImage) {
    Cell cell;
    gr_image image{};
    EXPECT_EQ(gr_get_image(cell.cast(), cell.ann, cell.name("touch"), &image), GR_UNKNOWN_NAME);
    EXPECT_EQ(cell.error(), "'touch' is not a sense that is rendered");
    EXPECT_EQ(gr_get_image(cell.cast(), cell.ann, cell.name("vision"), nullptr), GR_BAD_ARGUMENT);
    EXPECT_NE(gr_get_image(cell.cast(), cell.crate, cell.name("vision"), &image), GR_OK);
    EXPECT_EQ(gr_get_image(cell.cast(), cell.spawn("Looker", "bo"), cell.name("vision"), &image),
              GR_BAD_ARGUMENT);
    EXPECT_THAT(cell.error(), HasSubstr("'bo' has no appearance"));
}

TEST(Eyesight, DoesNotTakeItsOwnMovesForThoseOfOthers) {
    Cell cell;
    for (int beat = 1; beat <= 100; ++beat) {
        cell.put(cell.ann, {1 + beat * 0.04, 3 - beat * 0.02}, beat * 7);
        ASSERT_THAT(cell.step(100 * kMs), IsEmpty()) << beat;
    }
    cell.put(cell.ann, {5, 1}, 90);
    cell.step(200 * kMs);
    cell.put(cell.crate, {4, 4});
    EXPECT_THAT(cell.step(100 * kMs), ElementsAre("ann say crate moves"));
}

TEST(Eyesight, BelievesInAWallUntilItIsSeenToHaveGone) {
    Cell cell;
    cell.put(cell.ann, {3, 3}, 180);
    gr_change_obstacle(cell.cast(), 0, 0);
    cell.step(200 * kMs);
    EXPECT_THAT(cell.give("report"), ElementsAre("ann say [1] false"));
    cell.put(cell.ann, {4.5, 3});
    cell.step(200 * kMs);
    EXPECT_THAT(cell.give("report"), ElementsAre("ann say [1] true"));
}

TEST(Eyesight, KeepsItsMapThroughASaveAndAnEditThatLeavesItEyes) {
    Cell cell;
    cell.put(cell.ann, {3, 3}, 180);
    cell.step(200 * kMs);
    const uint64_t hash = gr_hash(cell.cast());
    ASSERT_EQ(gr_load(cell.cast(), greenroom::bytes(greenroom::save(cell.cast()))), GR_OK);
    EXPECT_EQ(gr_hash(cell.cast()), hash);
    EXPECT_EQ(cell.image().columns, 32U);

    cell.reload(kScript + "sense vision rendered 20 by 10\n");
    cell.step(200 * kMs);
    EXPECT_EQ(cell.image().columns, 20U);
    EXPECT_THAT(cell.give("report"), ElementsAre("ann say [1] false"));

    cell.reload(kScript);
    cell.step(200 * kMs);
    EXPECT_THAT(cell.give("report"), ElementsAre("ann say [] true"));
}

TEST(Eyesight, ExplainsAWaitByWhatItHasMapped) {
    Cell cell;
    cell.give("leave");
    EXPECT_THAT(cell.why(cell.ann), HasSubstr("room_at"));
}

}  // namespace
}  // namespace engine_test
