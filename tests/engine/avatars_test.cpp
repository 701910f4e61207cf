// The player takes a character over, and gives it back.
#include <gmock/gmock.h>

#include "engine/field.h"

namespace engine_test {
namespace {

using greenroom::vector;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kSheep = R"(use std.movement
kind Hay is Thing
event bell
fact hopeful
role Sheep plays Body:
    goal feed()
    rule hopeful if seen(?it) and ?it is Hay
    to feed():
        wait until seen(?it) and ?it is Hay
        move_to(?it)
        say "Lunch"
    to rest():
        wait 1000s
        finally: say "Up again"
    whenever bell: say "Ding"
)";

class Avatars : public testing::Test {
protected:
    void take_over() { ASSERT_EQ(gr_take_over(field.cast, dolly, gr_now(field.cast)), GR_OK); }
    void release() { ASSERT_EQ(gr_hand_back(field.cast, dolly, gr_now(field.cast)), GR_OK); }

    Field field{kSheep};
    gr_entity dolly = field.add("Sheep", "dolly", {0, 0});
    gr_entity hay = field.add("Hay", "hay", {-10, 0});
};

TEST_F(Avatars, CarryOnWithWhatTheySaw) {
    take_over();
    field.run(GR_SECOND);
    for (const double heading : {180, 0}) {
        field.body(dolly).heading = heading;
        field.run(GR_SECOND);
    }
    EXPECT_TRUE(field.remembers(dolly, hay));
    EXPECT_THAT(field.actions, IsEmpty());
    EXPECT_THAT(field.play.why(dolly), HasSubstr("player"));
    release();
    EXPECT_EQ(field.next_line(), "dolly say Lunch");
}

TEST_F(Avatars, StopInMidWalkAndSetOutAgainFromWhereTheyAreLeft) {
    field.body(dolly).heading = 180;
    field.run(2 * GR_SECOND);
    take_over();
    field.run(100 * kMs);
    const double walked = field.walked(dolly);
    field.add_wall({-20, 4}, {-5, 4.5});
    field.body(dolly).position = {-10, 8};
    field.run(2 * GR_SECOND);
    EXPECT_EQ(field.walked(dolly), walked);
    release();
    EXPECT_EQ(field.next_line(), "dolly say Lunch");
}

TEST_F(Avatars, ObeyCommandsAndNothingElse) {
    take_over();
    gr_notify(field.cast, dolly, field.play.term("bell"), 100 * kMs);
    field.ask(dolly, "move_to_point", {vector({-9, 0})});
    EXPECT_EQ(field.next_line(), "dolly succeed move_to_point()");
    field.run(GR_SECOND);
    EXPECT_EQ(field.lines.size(), 1);
    size_t count = 0;
    gr_count_facts(field.cast, dolly, field.play.name("hopeful"), &count);
    EXPECT_EQ(count, 1);
}

TEST_F(Avatars, DropTheirCommandsOnRelease) {
    take_over();
    field.ask(dolly, "rest");
    field.run(GR_SECOND);
    release();
    gr_notify(field.cast, dolly, field.play.term("bell"), 2 * GR_SECOND);
    field.run(2 * GR_SECOND);
    EXPECT_THAT(field.lines, ElementsAre("dolly say Up again", "dolly say Ding"));
}

TEST_F(Avatars, StaySoThroughASaveAndAnEdit) {
    field.body(dolly).heading = 180;
    take_over();
    field.ask(dolly, "move_to_point", {vector({0, 6})});
    field.run(GR_SECOND);
    const std::string save = greenroom::save(field.cast);
    ASSERT_EQ(gr_load(field.cast, greenroom::bytes(save)), GR_OK) << field.play.error();
    field.play.reload(std::string(kSheep) + "    goal bleat()\n    to bleat(): say \"Baa\"\n");
    field.run(20 * GR_SECOND);
    EXPECT_THAT(field.lines, ElementsAre("dolly succeed move_to_point()"));
    release();
    field.run(20 * GR_SECOND);
    EXPECT_THAT(field.lines, testing::IsSupersetOf({"dolly say Baa", "dolly say Lunch"}));
}

TEST_F(Avatars, MustHaveMinds) {
    EXPECT_NE(gr_take_over(field.cast, hay, 0), GR_OK);
    EXPECT_THAT(field.play.error(), HasSubstr("has no mind"));
}

}  // namespace
}  // namespace engine_test
