// The commands of std.movement, in a game that can only move straight and turn.
#include <gmock/gmock.h>

#include <cmath>

#include "engine/field.h"

namespace engine_test {
namespace {

using greenroom::entity;
using greenroom::number;
using greenroom::vector;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kWalkers = R"(use std.movement
kind Hay is Thing
role Walker plays Body:
    to fetch(bale: Thing):
        find(bale)
        move_to(bale)
    to forage():
        search() until seen(?it) and ?it is Hay
        say "{nearest([?it where seen(?it) and ?it is Hay])}"
role Flyer extends Walker:
    to move_to(what): say "I fly"
)";

class Movement : public testing::Test {
protected:
    void add_pen(double x, double y) {
        field.add_wall({x - 2, y - 2}, {x + 2, y - 1.8});
        field.add_wall({x - 2, y + 1.8}, {x + 2, y + 2});
        field.add_wall({x - 2, y - 2}, {x - 1.8, y + 2});
        field.add_wall({x + 1.8, y - 2}, {x + 2, y + 2});
    }
    void add_wall_with_gate(double width) {
        field.enclose(30, 20);
        field.add_wall({14.9, 0}, {15.1, 10.25 - width / 2});
        field.add_wall({14.9, 10.25 + width / 2}, {15.1, 20});
    }
    gr_vector at() { return field.body(ann).position; }

    Field field{kWalkers};
    gr_entity ann = field.add("Walker", "ann", {5, 10});
};

TEST_F(Movement, GoesStraightWhenNothingIsInTheWay) {
    const gr_entity hay = field.add("Hay", "hay", {15, 13});
    field.ask(ann, "move_to", {entity(hay)});
    EXPECT_EQ(field.next_line(), "ann succeed move_to()");
    EXPECT_NEAR(field.distance(ann, hay), 1, 0.25);
    EXPECT_NEAR(field.walked(ann), 9.4, 0.3);
    EXPECT_THAT(field.actions, ElementsAre("move"));
}

TEST_F(Movement, GoesRoundAWallByItsNearerEnd) {
    field.add_wall({10, 0}, {10.5, 13});
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
    EXPECT_NEAR(at().x, 15, 0.01);
    EXPECT_LT(field.walked(ann), 13.2) << "the shortest way by cells; the other end is over 22";
    EXPECT_EQ(field.bumps, 0);
}

TEST_F(Movement, PlansAgainOnFindingWhatItDidNotKnowOf) {
    field.add_wall({40, 4}, {40.5, 16});
    field.ask(ann, "move_to_point", {vector({45, 10})});
    field.run(8 * GR_SECOND);
    EXPECT_DOUBLE_EQ(at().y, 10);
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
    EXPECT_EQ(field.bumps, 0);
}

TEST_F(Movement, OneWhoKnowsTheMapGoesRoundFromTheStart) {
    field.add_wall({40, 4}, {40.5, 16});
    field.believe(ann, "knows_the_map");
    field.ask(ann, "move_to_point", {vector({45, 10})});
    field.run(8 * GR_SECOND);
    EXPECT_GT(std::abs(at().y - 10), 1.5);
}

TEST_F(Movement, FeelsItsWayInTheDark) {
    field.add_wall({10, 7}, {10.5, 13});
    for (const char* sense : {"vision", "sixth_sense"})
        field.believe(ann, "range_of", {greenroom::text(sense)}, number(-1));
    field.believe(ann, "range_of", {greenroom::text("touch")}, number(0.1));
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
}

TEST_F(Movement, SaysWhyItCannot) {
    add_pen(15, 10);
    const gr_entity hay = field.add("Hay", "hay", {-50, 0});
    field.ask(ann, "move_to", {entity(hay)});
    EXPECT_EQ(field.next_line(), "ann fail move_to() place unknown");
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann fail move_to_point() unreachable");
    field.ask(ann, "move_to_point", {vector({13.1, 10})});
    EXPECT_EQ(field.next_line(), "ann fail move_to_point() blocked");
}

TEST_F(Movement, AWideBodyTakesTheWideGate) {
    field.enclose(30, 30);
    field.add_wall({10, 0}, {10.5, 9.2});
    field.add_wall({10, 10.8}, {10.5, 24});
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
    EXPECT_NEAR(field.walked(ann), 10, 0.1);

    const gr_entity ox = field.add("Walker", "ox", {5, 10}, 0, {2, 2, 2});
    field.ask(ox, "move_to_point", {vector({20, 10})});
    EXPECT_EQ(field.next_line(), "ox succeed move_to_point()");
    EXPECT_GT(field.walked(ox), 30);
}

TEST_F(Movement, TakesAShortCutThatOpensOnlyOnceItHasSeenIt) {
    field.enclose(30, 30);
    field.add_wall({10, 0}, {10.5, 8});
    const size_t gate = field.add_wall({10, 8}, {10.5, 12});
    field.add_wall({10, 12}, {10.5, 30});
    field.run(200 * kMs);
    field.body(ann).heading = 180;
    field.run(200 * kMs);
    field.believe(ann, "range_of", {greenroom::text("vision")}, number(30));
    field.set_wall(gate, 0);
    EXPECT_TRUE(gr_knows_of_obstacle(field.cast, ann, gate));
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann fail move_to_point() unreachable");
    field.ask(ann, "look_around");
    field.next_line();
    EXPECT_FALSE(gr_knows_of_obstacle(field.cast, ann, gate));
    field.ask(ann, "move_to_point", {vector({15, 10})});
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
}

TEST_F(Movement, GivesAWideBerthToWhatItIsWaryOf) {
    const gr_entity dog = field.add("Body", "dog", {13, 10.2});
    field.believe(ann, "wary_of", {entity(dog)}, number(5));
    double closest = 100;
    field.each_frame = [&] { closest = std::min(closest, field.distance(ann, dog)); };
    field.ask(ann, "move_to_point", {vector({22, 10})});
    EXPECT_EQ(field.next_line(), "ann succeed move_to_point()");
    EXPECT_GT(closest, 3.5);
}

TEST_F(Movement, WalkersPassEachOther) {
    const gr_entity bo = field.add("Walker", "bo", {20, 10}, 180);
    field.ask(ann, "move_to_point", {vector({22, 10})});
    field.ask(bo, "move_to_point", {vector({3, 10})});
    field.run(15 * GR_SECOND);
    EXPECT_THAT(field.lines, testing::UnorderedElementsAre("ann succeed move_to_point()",
                                                           "bo succeed move_to_point()"));
    EXPECT_EQ(field.bumps, 0);
}

TEST_F(Movement, ARingOfWalkersChangesSides) {
    const std::array<gr_vector, 8> ring{
        {{6, 0}, {4, 4}, {0, 6}, {-4, 4}, {-6, 0}, {-4, -4}, {0, -6}, {4, -4}}};
    for (const gr_vector from : ring) {
        const gr_entity walker = field.add("Walker", "walker", {from.x + 50, from.y});
        field.ask(walker, "move_to_point", {vector({50 - from.x, -from.y})});
    }
    field.run(25 * GR_SECOND);
    EXPECT_EQ(field.lines, Lines(ring.size(), "walker succeed move_to_point()"));
}

TEST_F(Movement, WaitsForAWalkerWhoStandsInTheOnlyGate) {
    add_wall_with_gate(1.5);
    const gr_entity bo = field.add("Walker", "bo", {17, 10.25});
    field.ask(bo, "move_to_point", {vector({15, 10.25})});
    EXPECT_EQ(field.next_line(), "bo succeed move_to_point()");
    field.ask(ann, "move_to_point", {vector({25, 10})});
    EXPECT_EQ(field.next_line(60 * GR_SECOND), "ann fail move_to_point() blocked");

    field.ask(ann, "move_to_point", {vector({25, 10})});
    EXPECT_EQ(field.next_line(5 * GR_SECOND), "");
    field.ask(bo, "move_to_point", {vector({18, 14})});
    field.run(20 * GR_SECOND);
    EXPECT_THAT(field.lines, Contains("ann succeed move_to_point()"));
}

TEST_F(Movement, TwoStreamsGetThroughOneGate) {
    add_wall_with_gate(1.5);
    for (const double y : {6, 8, 12, 14}) {
        field.ask(field.add("Walker", "walker", {10, y}), "move_to_point", {vector({24, y})});
        field.ask(field.add("Walker", "walker", {20, y}, 180), "move_to_point", {vector({6, y})});
    }
    field.run(60 * GR_SECOND);
    EXPECT_EQ(field.lines, Lines(8, "walker succeed move_to_point()"));
}

TEST_F(Movement, FacesWhatItHasOnlyHeard) {
    const gr_entity bell = field.add("Thing", "bell", {5, -12});
    field.body(bell).loudness = 1;
    field.ask(ann, "face", {entity(bell)});
    EXPECT_EQ(field.next_line(), "ann succeed face()");
    EXPECT_NEAR(field.body(ann).heading, -90, 1);
}

TEST_F(Movement, FindsWhatIsBehindIt) {
    const gr_entity hay = field.add("Hay", "hay", {-8, 10});
    field.ask(ann, "fetch", {entity(hay)});
    EXPECT_EQ(field.next_line(), "ann succeed fetch()");
    EXPECT_LT(field.distance(ann, hay), 1.2);
}

TEST_F(Movement, SearchesForAKindOfThing) {
    field.enclose(30, 20);
    field.add_wall({15, 0}, {15.5, 14});
    field.add("Hay", "hay", {25, 3});
    field.ask(ann, "forage");
    EXPECT_EQ(field.next_line(600 * GR_SECOND), "ann say hay");
}

TEST_F(Movement, FollowsRoundACorner) {
    field.add_wall({12, 12}, {20, 30});
    const gr_entity bo = field.add("Walker", "bo", {9, 10});
    field.ask(ann, "follow", {entity(bo)});
    field.ask(bo, "move_to_point", {vector({23, 28})});
    EXPECT_EQ(field.next_line(), "bo succeed move_to_point()");
    field.run(6 * GR_SECOND);
    EXPECT_NEAR(field.distance(ann, bo), 2.6, 0.7);
    EXPECT_EQ(field.lines.size(), 1);
}

TEST_F(Movement, AFollowerSearchesBeforeItGivesUp) {
    const gr_entity bo = field.add("Body", "bo", {9, 10});
    field.ask(ann, "follow", {entity(bo)});
    field.run(GR_SECOND);
    field.body(bo).position = {-5, 10};
    EXPECT_EQ(field.next_line(20 * GR_SECOND), "");
    EXPECT_LT(field.distance(ann, bo), 3.3);

    field.body(bo).position = {500, 10};
    EXPECT_EQ(field.next_line(29 * GR_SECOND), "");
    EXPECT_EQ(field.next_line(2 * GR_SECOND), "ann fail follow() lost");
}

TEST_F(Movement, GoesOnFleeingFromOneWhoGivesChase) {
    const gr_entity bo = field.add("Walker", "bo", {9, 10}, 180);
    field.ask(bo, "move_to", {entity(ann), number(0.5), number(1.5)});
    field.ask(ann, "flee_from", {entity(bo)});
    EXPECT_EQ(field.next_line(15 * GR_SECOND), "");
    EXPECT_GT(field.distance(ann, bo), 6);

    gr_drop_goal(field.cast, bo, field.play.term("move_to", {entity(ann)}), gr_now(field.cast));
    EXPECT_EQ(field.next_line(), "ann succeed flee_from()");
    EXPECT_GT(field.distance(ann, bo), 9.5);
}

TEST_F(Movement, FleesOrIsCornered) {
    const gr_entity dog = field.add("Body", "dog", {7, 10});
    field.ask(ann, "flee_from", {entity(dog)});
    EXPECT_EQ(field.next_line(), "ann succeed flee_from()");
    EXPECT_GT(field.distance(ann, dog), 10);
    EXPECT_LT(field.walked(ann), 10);

    add_pen(50, 10);
    field.believe(ann, "knows_the_map");
    field.body(ann).position = {50, 10};
    field.body(dog).position = {51, 10};
    field.run(300 * kMs);
    field.ask(ann, "flee_from", {entity(dog)});
    EXPECT_EQ(field.next_line(), "ann fail flee_from() cornered");
}

TEST_F(Movement, HidesAndShowsItself) {
    field.add_wall({8, 12}, {8.5, 16});
    const gr_entity bo = field.add("Walker", "bo", {18, 10}, 180);
    field.ask(ann, "hide_from", {entity(bo)});
    EXPECT_EQ(field.next_line(), "ann succeed hide_from()");
    field.run(200 * kMs);
    EXPECT_FALSE(gr_is_sensing(field.cast, bo, ann, 0));
    EXPECT_LT(field.walked(ann), 6);

    field.ask(ann, "show_self_to", {entity(bo)});
    EXPECT_EQ(field.next_line(), "ann succeed show_self_to()");
    field.run(200 * kMs);
    EXPECT_TRUE(gr_is_sensing(field.cast, bo, ann, 0));
}

TEST_F(Movement, HuntsFromBehind) {
    const gr_entity hen = field.add("Walker", "hen", {17, 10}, 90);
    double first_sensed_at = 0;
    field.each_frame = [&] {
        if (first_sensed_at == 0 && field.remembers(hen, ann))
            first_sensed_at = field.distance(ann, hen);
    };
    field.ask(ann, "hunt", {entity(hen)});
    EXPECT_EQ(field.next_line(), "ann succeed hunt()");
    EXPECT_LT(field.distance(ann, hen), 0.8);
    EXPECT_THAT(first_sensed_at, testing::AllOf(testing::Gt(0), testing::Lt(3.6)));
}

TEST_F(Movement, HuntsInTheOpenWhenCoverLeadsNowhere) {
    field.enclose(30, 14);
    field.add_wall({8, 5}, {9, 9});
    field.ask(ann, "hunt", {entity(field.add("Walker", "hen", {20, 7}, 180))});
    EXPECT_EQ(field.next_line(40 * GR_SECOND), "ann succeed hunt()");
}

TEST_F(Movement, WandersNearHome) {
    double furthest = 0;
    field.each_frame = [&] { furthest = std::max(furthest, std::hypot(at().x - 5, at().y - 10)); };
    field.ask(ann, "wander", {number(4)});
    field.run(60 * GR_SECOND);
    EXPECT_GT(field.walked(ann), 15);
    EXPECT_LE(furthest, 4);
    EXPECT_THAT(field.lines, IsEmpty());
}

TEST_F(Movement, PatrolsPastAPostThatItCannotReach) {
    add_pen(15, 20);
    field.believe(ann, "knows_the_map");
    const std::array posts{vector({10, 10}), vector({15, 20}), vector({5, 10})};
    field.ask(ann, "patrol_points", {greenroom::list(posts)});
    field.run(30 * GR_SECOND);
    EXPECT_GT(field.walked(ann), 25);
    EXPECT_THAT(field.lines, IsEmpty());
}

TEST_F(Movement, ARoleOrTheGameCanDoItInstead) {
    const gr_entity hay = field.add("Hay", "hay", {15, 13});
    const gr_entity bird = field.add("Flyer", "bird", {5, 13});
    field.ask(bird, "fetch", {entity(hay)});
    EXPECT_EQ(field.next_line(), "bird say I fly");
    field.next_line();

    field.believe(ann, "game_navigates");
    field.ask(ann, "move_to", {entity(hay)});
    EXPECT_EQ(field.next_line(), "ann succeed move_to()");
    EXPECT_THAT(field.actions, Contains("navigate"));
    EXPECT_THAT(field.actions, Not(Contains("move")));
}

TEST_F(Movement, ASearchCarriesOnOverSeveralBudgetsAndSaves) {
    field.enclose(100, 100);
    for (int i = 1; i < 30; ++i)
        field.add_wall({5.0 + 3 * i, i % 2 * 4.0}, {5.5 + 3 * i, 96 + i % 2 * 4.0});
    field.believe(ann, "knows_the_map");
    field.believe(ann, "wary_of", {entity(field.add("Body", "dog", {5, 11.5}))}, number(40));
    field.run(200 * kMs);
    field.budget = 50;
    field.each_frame = [&] {
        if (gr_now(field.cast) % GR_SECOND != 0) return;
        const std::string save = greenroom::save(field.cast);
        ASSERT_EQ(gr_load(field.cast, greenroom::bytes(save)), GR_OK) << field.play.error();
    };
    field.ask(ann, "move_to_point", {vector({97, 50})});
    field.run(GR_SECOND);
    EXPECT_THAT(field.actions, IsEmpty());
    EXPECT_THAT(field.play.why(ann), testing::HasSubstr("route_to_point"));
    field.budget = 20'000;
    field.run(3 * GR_SECOND);
    EXPECT_THAT(field.actions, Contains("move"));
}

}  // namespace
}  // namespace engine_test
