// The stage as the world of characters who use std.senses and std.movement.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>

#include "stage/show.h"

namespace greenroom::stage {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kScript = R"(use std.movement
use std.body
use std.props
kind Hay is Thing

role Animal plays Body:
    to walk(point: Vector):
        try:
            move(point, 5)
            say "there"
        else ?reason: say ?reason
    to visit(what: Thing):
        try:
            move_to(what, speed: 5)
            say "there"
        else ?reason: say ?reason
    to eat(what: Thing):
        visit(what)
        take_off(what)
        wait until vanished(what)
        say "all gone"
    to show_off():
        play_animation("dance", 1s)
        play_sound("bark", 10ms, speech_act: "warning")
    to spy_on(who: Body):
        wait until seen(who).activity == "dance"
        say "dance"
        wait until seen(who).speech_act == "warning"
        say seen(who).sound
    to describe(what: Thing):
        wait until seen(what)
        say "{seen(what).types} {seen(what).adjectives} {seen(what).size}"
    to peek_at(who: Body): say "{known position_of(who)} {known my_position}"
    to leave_it_to_the_game(point: Vector):
        believe game_navigates
        move_to_point(point, gap: 2, speed: 5)
        say "there"
)";

const gr_program* program() {
    static const Program kProgram = compiled(kScript);
    return kProgram.get();
}

constexpr const char* kPen = R"(size 20 by 10
obstacles:
    wall along (10, 0), (10, 7)
    gate: wall along (10, 7), (10, 10) open
cast:
    pig: Animal at (5, 2) knows hay
    hay: Hay at (15, 2) size 2 by 1 height 0.5 adjectives ["dry"]
)";

// Ten tiles by five, with a wall down the middle that leaves the north row open.
std::optional<std::string> yard_map(const std::string& path) {
    if (path != "yard.map") return std::nullopt;
    return "type octile\nheight 5\nwidth 10\nmap\n..........\n.....@....\n.....@....\n.....@....\n"
           ".....@....\n";
}

constexpr const char* kYard = R"(map "yard.map" scale 2
cast pig: Animal at (5, 2) knows hay, hay: Hay at (15, 2)
give pig goal visit(hay)
)";

class Farm : public Show {
public:
    explicit Farm(const std::string& text) : Show(stage::program(), text, yard_map) {}

    Index find(const char* name) { return stage().layout().find(name); }
    Vec where(const char* name) { return stage().world()[find(name)].pose.position; }
    Term call(const char* name, std::vector<Value> arguments = {}) const {
        return {gr_find_name(program(), name), std::move(arguments)};
    }
    bool remembers(const char* who, const char* what) {
        const Company& company = stage().company();
        for (size_t i = 0;
             const gr_memory* each = gr_memory_at(company.cast(), company.entity(find(who)), i);
             ++i) {
            if (company.index_of(each->appearance.entity) == find(what)) return true;
        }
        return false;
    }
};

std::string errors_in(const std::string& text) {
    std::string all;
    for (const Diagnostic& error : read_stage_file(program(), "a.stage", text, yard_map).errors) {
        all += error.rendered;
    }
    return all;
}

TEST(Moving, GoesStraightAtItsSpeed) {
    Farm farm("cast pig: Animal at (2, 2)\ngive pig goal walk((2, 12))");
    EXPECT_NEAR(farm.play(GR_SECOND).stage().world()[0].pose.position.y, 7, 0.01);
    EXPECT_EQ(farm.stage().world()[0].pose.heading, 90);
    EXPECT_THAT(farm.play(2 * GR_SECOND).lines, ElementsAre("2000 there"));
}

TEST(Moving, StopsJustShortOfWhateverIsSolid) {
    const std::pair<const char*, double> cases[]{
        {"obstacles: box from (8, 1) to (9, 9)", 7.5},
        {"obstacles: fence along (8, 1), (8, 9)", 7.45},
        {"obstacles: polygon round (8, 5), (12, 1), (12, 9)", 7.5},
        {"cast cow: Body at (9, 5) radius 1", 7.5},
        {"cast cart: Thing at (9, 5) size 6 by 2 facing 90", 7.5},
        {"obstacles: box from (8, 1) to (9, 9) not solid", 19.5},
        {"cast cow: Body at (9, 5) off stage", 19.5}};
    for (const auto& [line, x] : cases) {
        Farm farm(std::string("cast pig: Animal at (2, 5)\ngive pig goal walk((30, 5))\n") + line);
        EXPECT_THAT(farm.play(4 * GR_SECOND).lines, ElementsAre(EndsWith(" blocked"))) << line;
        EXPECT_NEAR(farm.where("pig").x, x, 0.01) << line;
    }
}

TEST(Moving, NeverLeavesABodyInsideAnything) {
    const char* setting = std::getenv("GREENROOM_TEST_SEEDS");
    const int seeds = setting != nullptr ? std::atoi(setting) : 3;
    for (int seed = 0; seed < seeds; ++seed) {
        Farm farm(
            "size 8 by 8\nobstacles:\n    wall along (3, 2), (5, 6)\n    box from (6, 3) to (7, "
            "4)\n"
            "cast a: Body at (1, 1), b: Body at (1, 7), c: Body at (7, 7) radius 0.8");
        std::mt19937 random(seed);
        const auto any = [&] { return static_cast<double>(random() % 1000) / 100 - 1; };
        const World& world = farm.stage().world();
        for (Index turn = 0; turn < 150; ++turn) {
            const Vec to{any(), any()};
            ASSERT_TRUE(farm.stage().perform(turn % 3,
                                             farm.call("move", {Value::of(to), Value::of(20.0)})));
            farm.play(50 * kMs);
            for (Index who = 0; who < 3; ++who) {
                const Figure& body = world[who];
                const Figure& next = world[(who + 1) % 3];
                ASSERT_TRUE(world.scenery().leaves_room(body.pose.position, body.radius())) << seed;
                ASSERT_TRUE(world.terrain().contains(body.pose.position, body.radius() - kGraze));
                ASSERT_GE(distance(body.pose.position, next.pose.position),
                          body.radius() + next.radius() - kGraze)
                    << seed;
            }
        }
    }
}

TEST(Moving, FindsTheWayRoundAWallUnlessItsGateIsShut) {
    const std::string errand = std::string(kPen) + "give pig goal visit(hay)\n";
    Farm open(errand);
    EXPECT_THAT(open.play(8 * GR_SECOND).lines, ElementsAre(EndsWith(" there")));
    EXPECT_GT(open.where("pig").x, 13);
    EXPECT_THAT(Farm(errand + "at 0.3s: close gate").play(8 * GR_SECOND).lines,
                ElementsAre(EndsWith(" unreachable")));
}

TEST(Moving, CanBeLeftToTheStage) {
    Farm farm("cast pig: Animal at (2, 5)\ngive pig goal leave_it_to_the_game((12, 5))");
    EXPECT_THAT(farm.play(3 * GR_SECOND).lines, ElementsAre(EndsWith(" there")));
    EXPECT_NEAR(farm.where("pig").x, 10, 0.01);
    EXPECT_THAT(farm.warnings, IsEmpty());
}

TEST(Sensing, IsStoppedByWhatIsOpaque) {
    const std::pair<const char*, bool> cases[]{
        {"obstacles: wall along (8, 1), (8, 9)", false},
        {"obstacles: wall along (8, 1), (8, 9) height 0.2", true},
        {"obstacles: fence along (8, 1), (8, 9) height 3", true},
        {"obstacles: box from (7, 1) to (8, 9) not solid", false},
        {"terrain: hill at (8, 5) radius 4 height 3", false},
        {"cast barn: Thing at (8, 5) radius 2 height 3", true},
        {"cast barn: Thing at (8, 5) radius 2 height 3 opaque", false}};
    for (const auto& [line, is_seen] : cases) {
        Farm farm(std::string("cast pig: Animal at (2, 5), cow: Body at (14, 5)\n") + line);
        farm.play(200 * kMs);
        EXPECT_EQ(farm.remembers("pig", "cow"), is_seen) << line;
    }
}

TEST(Sensing, GivesWhatTheStageFileSaysOfAThing) {
    Farm farm(std::string(kPen) + "give pig goal describe(hay)");
    EXPECT_THAT(farm.play(200 * kMs).lines,
                ElementsAre(AllOf(HasSubstr("hay"), HasSubstr("dry"), HasSubstr("(2, 1, 0.5)"))));
}

TEST(Sensing, TakesInAnimationsAndEvenTheShortestSound) {
    Farm farm(
        "cast pig: Animal at (2, 5), dog: Animal at (8, 5)\ngive pig goal spy_on(dog)\n"
        "at 0.53s: give dog goal show_off");
    EXPECT_THAT(farm.play(2 * GR_SECOND).lines, ElementsAre("600 dance", "1600 bark"));
}

TEST(Sensing, MissesWhatHasBeenTakenOff) {
    Farm farm("cast pig: Animal at (2, 5) knows hay, hay: Hay at (6, 5)\ngive pig goal eat(hay)");
    EXPECT_THAT(farm.play(3 * GR_SECOND).lines, Contains(EndsWith(" all gone")));
}

TEST(Sensing, IsAllThatABodyKnowsOfOthers) {
    Farm farm("cast pig: Animal at (2, 5), cow: Body at (4, 5)\ngive pig goal peek_at(cow)");
    EXPECT_THAT(farm.play(100 * kMs).lines, ElementsAre("0 false true"));
    EXPECT_THAT(farm.warnings, ElementsAre(HasSubstr("'position_of' reads unknown")));
}

TEST(Sensing, TellsOfActsAsFarAsTheSensesReachAndOnlyOnTicks) {
    const char* script = R"(use std.movement
use std.drama
sense vision range 90
role Signaller plays Body:
    goal signal()
    to signal():
        wait 333ms
        play_animation("wave", 1004ms)
        turn(100, speed: 300)
        say "Done."
role Lookout plays Body:
    whenever did(?who, "wave"): say "{?who} waves"
)";
    Show show(script, R"(size 200 by 10
cast:
    ann: Signaller at (5, 5)
    near: Lookout at (85, 5) facing 180
    far: Lookout at (150, 5) facing 180
)");
    EXPECT_THAT(show.play(3 * GR_SECOND).lines, ElementsAre("340 ann waves", "1680 Done."));
}

TEST(Maps, GiveTheStageItsSizeAndWalls) {
    Farm farm(kYard);
    EXPECT_TRUE(farm.stage().world().terrain().size == (Vec{20, 10}));
    double furthest_north = 0;
    for (int i = 0; i < 80; ++i) {
        farm.play(100 * kMs);
        furthest_north = std::max(furthest_north, farm.where("pig").y);
    }
    EXPECT_THAT(farm.lines, ElementsAre(EndsWith(" there")));
    EXPECT_GT(furthest_north, 8.49);
}

TEST(Moving, IsNotDisturbedByASaveBetweenBeats) {
    const std::string text = std::string(kPen) + "give pig goal visit(hay)";
    Farm whole(text);
    Farm first(text);
    Show second(program(), text, yard_map, first.play(330 * kMs).stage().save());
    EXPECT_EQ(second.play(10 * kMs).stage().hash(), whole.play(340 * kMs).stage().hash());
}

TEST(Moving, CarriesOnWhenItIsPutSomewhereElse) {
    Farm farm(std::string(kPen) + "give pig goal visit(hay)\nat 0.5s: put pig at (3, 8)");
    EXPECT_THAT(farm.play(8 * GR_SECOND).lines, ElementsAre(EndsWith(" there")));
}

TEST(Maps, AreCarriedOnFromInASave) {
    const std::string text = std::string(kYard) +
                             "obstacles: gate: fence along (0, 6), (3, 6)\nat 0.2s: open gate\n"
                             "cast dog: Animal at (2, 2)\nat 0.4s: give dog goal show_off";
    Farm whole(text);
    whole.play(3 * GR_SECOND);
    for (const gr_time when : {0 * kMs, 455 * kMs, 1420 * kMs}) {
        Farm first(text);
        Show second(program(), text, yard_map, first.play(when).stage().save());
        second.play(3 * GR_SECOND - when);
        EXPECT_EQ(second.stage().hash(), whole.stage().hash()) << when;
    }
}

TEST(Maps, AnEditMovesAsideWhoeverItWallsIn) {
    Farm farm("size 20 by 10\ncast pig: Animal at (11, 3)");
    farm.play(GR_SECOND);
    const char* edited = "map \"yard.map\" scale 2\ncast pig: Animal at (3, 3)";
    farm.stage().reload(program(), read_stage_file(program(), "", edited, yard_map).layout.value());
    EXPECT_NEAR(std::abs(farm.where("pig").x - 11), 1.7, 0.21);
}

TEST(StageFile, NamesEachMistakeInObstaclesMapsAndBodies) {
    const std::pair<const char*, const char*> cases[]{
        {"map \"lost.map\"", "1:5: error: lost.map: the file cannot be read"},
        {"map yard", "between quotes"},
        {"map \"yard.map\" scale 2 scale 3", "'scale' is given twice"},
        {"map \"yard.map\"\nsize 9 by 9", "the map gives the size"},
        {"map \"yard.map\"\ncast pig: Animal at (5.5, 1)", "inside an obstacle"},
        {"map \"yard.map\"\nplaces: sty at door", "no mark called 'door'"},
        {"size 1000 by 1000\nplanning cell 0.1", "make it at least 0.25"},
        {"box from (1, 1) to (2, 2)", "under 'obstacles:'"},
        {"obstacles: box from (1, 1) to (1, 2)", "has no area"},
        {"obstacles: polygon round (1, 1), (2, 2), (3, 3)", "has no area"},
        {"obstacles: wall along (1, 1)", "from 2 to 1000 different points"},
        {"obstacles: wall along (1, 1), (1, 99)", "off the stage"},
        {"obstacles: wall along (1, 1), (1, 9) open", "with a name"},
        {"obstacles: gate: wall along (1, 1), (1, 9)\nat 1s: open gaet", "did you mean 'gate'?"},
        {"cast hay: Hay radius 1 size 2 by 2", "both a radius and a size"},
        {"cast hay: Hay opaque", "takes no room"},
        {"cast hay: Hay adjectives 3", "List of Text"},
        {"cast hay: Hay, cow: Body knows hay", "no memory"},
        {"cast pig: Animal knows hya, hay: Hay", "did you mean 'hay'?"},
        {"assume route_to takes 1s", "is innate"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(errors_in(text), HasSubstr(message));
}

class Avatars : public testing::Test, protected Farm {
protected:
    static constexpr Index kPig = 0;

    Avatars()
        : Farm(
              "cast pig: Animal at (2, 5) knows hay, hay: Hay at (18, 5), cow: Body at (2, 18)\n"
              "give pig goal visit(hay)") {
        play(200 * kMs);
        EXPECT_TRUE(stage().take_over(kPig));
    }

    Term move(Vec to) const { return call("move", {Value::of(to), Value::of(5.0)}); }
};

TEST_F(Avatars, WaitForThePlayerAndCarryOnWithWhatTheySaw) {
    play(kTick);  // The stage hears of the cancelled move at its next step.
    const Vec taken_at = where("pig");
    play(GR_SECOND);
    EXPECT_TRUE(where("pig") == taken_at);
    EXPECT_FALSE(remembers("pig", "cow"));

    EXPECT_TRUE(stage().perform(kPig, move({2, 10})));
    play(2 * GR_SECOND);
    EXPECT_TRUE(where("pig") == (Vec{2, 10}));
    EXPECT_THAT(lines, IsEmpty());

    stage().release(kPig);
    EXPECT_FALSE(stage().perform(kPig, move({2, 5})));
    EXPECT_THAT(play(5 * GR_SECOND).lines, ElementsAre(EndsWith(" there")));
    EXPECT_TRUE(remembers("pig", "cow"));
}

TEST_F(Avatars, DoOnlyTheLatestThingAsked) {
    const Term north = call("move_to_point", {Value::of(Vec{6, 15})});
    EXPECT_EQ(stage().command(kPig, north), std::nullopt);
    play(GR_SECOND);
    stage().perform(kPig, move({2, 2}));
    play(3 * GR_SECOND);
    EXPECT_TRUE(where("pig") == (Vec{2, 2}));

    stage().perform(kPig, move({19, 2}));
    EXPECT_EQ(stage().command(kPig, call("walk", {Value::of(Vec{2, 8})})), std::nullopt);
    EXPECT_THAT(stage().command(kPig, call("follow", {Value::of(3.0)})).value_or(""),
                HasSubstr("follow"));
    play(2 * GR_SECOND);
    EXPECT_TRUE(where("pig") == (Vec{2, 8}));

    stage().command(kPig, north);
    play(500 * kMs);
    stage().halt(kPig);
    const Vec halted_at = play(kTick).stage().world()[kPig].pose.position;
    EXPECT_TRUE(play(GR_SECOND).stage().world()[kPig].pose.position == halted_at);
}

TEST_F(Avatars, KeepAGoalOfTheirOwnThatIsLikeACommand) {
    stage().command(kPig, call("visit", {Value::of_member(find("hay"))}));
    ASSERT_EQ(play(4 * GR_SECOND).lines.size(), 1);
    stage().perform(kPig, move({10, 5}));
    play(2 * GR_SECOND).stage().release(kPig);
    EXPECT_EQ(play(3 * GR_SECOND).lines.size(), 2);
}

TEST_F(Avatars, AreOnlyMadeOfCharacters) {
    EXPECT_FALSE(stage().take_over(find("cow")));
    EXPECT_FALSE(stage().take_over(kNobody));
    EXPECT_THAT(stage().command(find("cow"), call("wander")), Not(std::nullopt));
}

}  // namespace
}  // namespace greenroom::stage
