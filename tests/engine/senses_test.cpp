// Senses and spatial memory, through the C API.
#include <gmock/gmock.h>

#include <cmath>

#include "engine/field.h"

namespace engine_test {
namespace {

using greenroom::entity;
using greenroom::number;
using greenroom::text;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kWatchers = R"(use std.senses
kind Dog is Body
role Watcher plays Body:
    whenever seen(?it).distance < 5 and ?it is Dog: say "{?it} is close"
    whenever vanished(?it): say "{?it} has gone"
    whenever seen(?it).speech_act == "threat": say "{?it} threatens from {seen(?it).direction}"
    to judge(who: Thing): say "{could_see(who, self)} {seen(who).activity}"
)";

class Senses : public testing::Test {
protected:
    void look() { field.run(200 * kMs); }
    bool senses(const char* sense) {
        look();
        return gr_is_sensing(cast, ann, dog, field.play.name(sense));
    }
    void publish(const char* what, const char* value) {
        const gr_value given = text(value);
        ASSERT_EQ(gr_publish(cast, dog, field.play.name(what), &given), GR_OK);
    }
    std::string judgement() {
        look();
        field.lines.clear();
        field.ask(ann, "judge", {entity(dog)});
        look();
        return field.lines.at(0);
    }
    std::string refusal(gr_status status) const {
        return status == GR_OK ? "accepted" : field.play.error();
    }

    Field field{kWatchers};
    gr_cast* cast = field.cast;
    gr_entity ann = field.add("Watcher", "ann", {0, 0});
    gr_entity dog = field.add("Dog", "dog", {10, 0});
};

TEST_F(Senses, VisionHasARangeAndAConeAndIsBlocked) {
    EXPECT_EQ(gr_memory_at(cast, ann, 0), nullptr);
    EXPECT_TRUE(senses("vision"));
    for (const gr_vector out_of_sight : {gr_vector{20.7, 0}, {-10, 0}, {4, 10}}) {
        field.body(dog).position = out_of_sight;
        EXPECT_FALSE(senses("vision"));
    }
    field.body(dog).position = {20.5, 0};
    EXPECT_TRUE(senses("vision"));
    const size_t wall = field.add_wall({5, -3}, {5.2, 3});
    EXPECT_FALSE(senses("vision"));
    field.set_wall(wall, GR_SOLID);
    EXPECT_TRUE(senses("vision"));
}

TEST_F(Senses, AHillHidesWhatIsBehindIt) {
    std::array<double, 12> heights{};
    const gr_scenery scenery{sizeof scenery, {-1, -0.5}, 1, 12, 1, heights.data()};
    heights[6] = 1;
    ASSERT_EQ(gr_set_scenery(cast, &scenery), GR_OK);
    EXPECT_TRUE(senses("vision"));
    heights[6] = 2;
    ASSERT_EQ(gr_set_scenery(cast, &scenery), GR_OK);
    EXPECT_FALSE(senses("vision"));
}

TEST_F(Senses, HearingGivesADirectionAndASpeechAct) {
    field.body(dog).position = {0, -15};
    field.body(dog).loudness = 1;
    publish("speech_act", "threat");
    EXPECT_EQ(field.next_line(), "ann say dog threatens from -90");
    EXPECT_FALSE(field.memory(ann, dog).is_placed);
    EXPECT_EQ(field.memory(ann, dog).appearance.position.y, 0);
    field.body(dog).loudness = 0.5;
    EXPECT_FALSE(senses("hearing"));
}

TEST_F(Senses, WhatIsCloseBehindIsFeltAndThenTouched) {
    field.body(dog).position = {-2, 0};
    EXPECT_TRUE(senses("sixth_sense"));
    EXPECT_FALSE(senses("touch"));
    field.body(dog).position = {-0.6, 0};
    EXPECT_TRUE(senses("touch"));
    EXPECT_THAT(field.lines, ElementsAre("ann say dog is close"));
}

TEST_F(Senses, MemoryKeepsWhatWasSensedNotWhatIsTrue) {
    publish("activity", "sleeping");
    look();
    field.body(ann).heading = 180;
    look();
    field.body(dog).position = {3, 3};
    publish("activity", "prowling");
    field.run(2 * GR_SECOND);
    const gr_memory memory = field.memory(ann, dog);
    EXPECT_EQ(memory.appearance.position.x, 10);
    EXPECT_NEAR(static_cast<double>(memory.age) / GR_SECOND, 2.2, 0.11);
    EXPECT_THAT(field.lines, testing::IsEmpty());
    EXPECT_EQ(judgement(), "ann say false sleeping");
}

TEST_F(Senses, TheInnerEyeMissesOnlyWhatItWouldSense) {
    look();
    const size_t wall = field.add_wall({5, -3}, {5.2, 3});
    look();
    field.body(dog).position = {-50, 0};
    look();
    EXPECT_FALSE(field.memory(ann, dog).has_vanished);
    field.set_wall(wall, 0);
    EXPECT_EQ(field.next_line(), "ann say dog has gone");
    EXPECT_FALSE(field.memory(ann, dog).is_placed);
    ASSERT_EQ(gr_why_fact(cast, ann, field.play.term("vanished", {entity(dog)})), GR_OK);
    EXPECT_THAT(gr_reason_at(cast, 0)->text, HasSubstr("perceived"));

    field.body(dog).position = {12, 4};
    look();
    EXPECT_FALSE(field.memory(ann, dog).has_vanished);
}

TEST_F(Senses, AreGivenAsTheReason) {
    look();
    field.body(dog).position = {-30, 0};
    look();
    EXPECT_THAT(field.play.why(ann), HasSubstr("It perceived vanished(dog)"));
}

TEST_F(Senses, WalkingOutOfSightIsNotVanishing) {
    field.add_wall({5, 1}, {5.2, 30});
    field.each_frame = [&] { field.body(dog).position.y += 0.1; };
    field.run(5 * GR_SECOND);
    EXPECT_FALSE(senses("vision"));
    EXPECT_FALSE(field.memory(ann, dog).has_vanished);
}

TEST_F(Senses, EmpathyGoesByWhatIsRemembered) {
    field.body(dog).heading = 180;
    EXPECT_EQ(judgement(), "ann say true unknown");
    field.body(ann).heading = 180;
    look();
    field.body(dog).heading = 0;
    field.add_wall({5, -3}, {5.2, 3});
    EXPECT_EQ(judgement(), "ann say true unknown");
    field.body(ann).heading = 0;
    EXPECT_EQ(judgement(), "ann say false unknown");
}

TEST_F(Senses, ItForgetsInTimeOrForWantOfRoom) {
    field.believe(ann, "memory_span", {}, greenroom::time(3 * GR_SECOND));
    field.run(5 * GR_SECOND);
    field.body(ann).heading = 180;
    field.run(2800 * kMs);
    EXPECT_TRUE(field.remembers(ann, dog));
    field.run(400 * kMs);
    EXPECT_FALSE(field.remembers(ann, dog));

    field.believe(ann, "memory_limit", {}, number(1));
    const gr_entity rock = field.add("Thing", "rock", {-10, 0});
    look();
    field.body(ann).heading = 0;
    look();
    EXPECT_TRUE(field.remembers(ann, dog));
    EXPECT_FALSE(field.remembers(ann, rock));
}

TEST_F(Senses, AttentionGoesToTheNearestAndNothingVanishesForThat) {
    look();
    field.believe(ann, "attention_limit", {}, number(1));
    const gr_entity rock = field.add("Thing", "rock", {6, 2});
    EXPECT_FALSE(senses("vision"));
    EXPECT_TRUE(gr_is_sensing(cast, ann, rock, 0));
    EXPECT_FALSE(field.memory(ann, dog).has_vanished);
}

TEST_F(Senses, AStillWorldCostsNothing) {
    field.run(GR_SECOND);
    const uint64_t visits = gr_get_statistics(cast)->visits;
    field.run(10 * GR_SECOND);
    EXPECT_EQ(gr_get_statistics(cast)->visits, visits);
}

TEST_F(Senses, AGameCanSupplyOne) {
    const gr_name vision = field.play.name("vision");
    const gr_argument activity{field.play.name("activity"), text("digging")};
    gr_percept percept{field.body(dog), &activity, 1};
    percept.appearance.position = {3, 0};
    ASSERT_EQ(gr_perceive(cast, ann, vision, &percept, 1, true), GR_OK);
    EXPECT_EQ(field.next_line(), "ann say dog is close");
    EXPECT_EQ(judgement(), "ann say false digging");
    EXPECT_EQ(field.memory(ann, dog).appearance.position.x, 3);

    ASSERT_EQ(gr_perceive(cast, ann, vision, nullptr, 0, false), GR_OK);
    EXPECT_FALSE(senses("vision"));
    EXPECT_FALSE(field.memory(ann, dog).has_vanished);
    ASSERT_EQ(gr_perceive(cast, ann, vision, nullptr, 0, true), GR_OK);
    EXPECT_TRUE(field.memory(ann, dog).has_vanished);
}

TEST_F(Senses, WhatIsDespawnedIsRememberedUntilItIsMissed) {
    look();
    ASSERT_EQ(gr_despawn(cast, dog), GR_OK);
    const Lines lines = field.play.step(200 * kMs);
    EXPECT_THAT(lines, testing::Contains(HasSubstr("has gone")));
    const std::string save = greenroom::save(cast);
    EXPECT_EQ(gr_load(cast, greenroom::bytes(save)), GR_OK) << field.play.error();
}

TEST_F(Senses, AMindTakesItsMemoryToAnotherCastAndThroughAnEdit) {
    look();
    field.body(ann).heading = 180;
    look();
    std::string mind;
    ASSERT_EQ(gr_save_mind(cast, ann, {}, greenroom::sink(mind)), GR_OK);

    Field other(std::string(kWatchers) + "sense smell range 3\n");
    other.add("Thing", "rock", {0, 50});
    const gr_entity same_dog = other.add("Dog", "dog", {0, 60});
    gr_entity moved;
    gr_reserve(other.cast, other.play.name("Watcher"), "ann", &moved);
    other.run(GR_SECOND);
    ASSERT_EQ(gr_load_mind(other.cast, moved, greenroom::bytes(mind), nullptr), GR_OK)
        << other.play.error();
    EXPECT_EQ(other.memory(moved, same_dog).appearance.position.x, 10);

    field.play.reload(std::string(kWatchers) + "sense smell range 12\n");
    look();
    EXPECT_TRUE(senses("smell"));
}

TEST_F(Senses, BadInputIsRefusedByNameAndChangesNothing) {
    look();
    const uint64_t hash = gr_hash(cast);
    std::array appearances{field.body(ann), field.body(dog)};
    appearances[0].position.x = 1;
    appearances[1].position.y = NAN;
    EXPECT_EQ(refusal(gr_set_appearances(cast, appearances.data(), 2)),
              "a position must be finite, and within 50 km (for 'dog')");
    const std::array<gr_percept, 2> twice{{{field.body(dog)}, {field.body(dog)}}};
    EXPECT_EQ(refusal(gr_remember(cast, ann, twice.data(), 2)), "there are two percepts of 'dog'");
    EXPECT_THAT(refusal(gr_perceive(cast, ann, field.play.name("judge"), nullptr, 0, true)),
                HasSubstr("a sense"));
    EXPECT_NE(gr_perceive(cast, ann, field.play.name("vison"), nullptr, 0, true), GR_OK);
    const gr_value seven = number(7);
    EXPECT_THAT(refusal(gr_publish(cast, dog, field.play.name("activity"), &seven)),
                HasSubstr("activity"));

    const std::array<gr_vector, 2> corners{{{0, 0}, {INFINITY, 1}}};
    const gr_obstacle box{GR_BOX, GR_SOLID, 0, 2, corners.data()};
    const std::array<double, 4> heights{0, 0, NAN, 0};
    const auto scenery = [&](gr_scenery given) { return refusal(gr_set_scenery(cast, &given)); };
    EXPECT_EQ(scenery({sizeof(gr_scenery), {}, 1, 0, 0, nullptr, &box, 1}),
              "obstacle 0: a corner must be finite, and within 50 km");
    EXPECT_THAT(scenery({sizeof(gr_scenery), {}, 1, 2, 2, heights.data()}),
                HasSubstr("column 0, row 1"));
    EXPECT_THAT(scenery({sizeof(gr_scenery), {}, 1, 4097, 1}), HasSubstr("at most 4096"));
    const gr_obstacle uncleared{.corner_count = 2, .corners = corners.data(), .reserved = {0, 1}};
    EXPECT_THAT(scenery({sizeof(gr_scenery), {}, 1, 0, 0, nullptr, &uncleared, 1}),
                HasSubstr("`reserved` must be zero"));
    const gr_appearance later{.entity = dog, .reserved = {1}};
    EXPECT_THAT(refusal(gr_set_appearances(cast, &later, 1)), HasSubstr("`reserved` must be zero"));
    EXPECT_THAT(refusal(gr_change_obstacle(cast, 0, 0)), HasSubstr("no obstacle 0"));
    EXPECT_EQ(gr_hash(cast), hash);
    EXPECT_EQ(scenery({sizeof(gr_scenery), {}, 1, 4096, 1}), "accepted");

    const Play senseless("kind Thing\n");
    EXPECT_EQ(gr_set_appearances(senseless.cast(), nullptr, 0), GR_UNKNOWN_NAME);
    EXPECT_THAT(senseless.error(), HasSubstr("use std.senses"));
}

}  // namespace
}  // namespace engine_test
