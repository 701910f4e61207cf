// Hot reload, and saves loaded under changed scripts.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* kVocabulary = R"(kind Thing
channel legs
action walk(to: Text) uses legs
action wave()
committed action jump(far: Number) uses legs
sensor heat -> Number
event bell
)";

/// Every test runs both ways, since they are to be one mechanism.
enum class Way : uint8_t { Reload, Load };

class Edits : public testing::TestWithParam<Way> {
protected:
    Lines start(const std::string& text) {
        script_ = kVocabulary + text;
        play = std::make_unique<Play>(script_);
        ann = play->spawn("Actor", "ann");
        return play->step();
    }

    /// Replaces each of the pairs, and steps.
    Lines edit(const std::vector<std::pair<std::string, std::string>>& replacements) {
        for (const auto& [old, with] : replacements) {
            size_t at = script_.find(old);
            if (at == std::string::npos) throw std::runtime_error("the script has no " + old);
            for (; at != std::string::npos; at = script_.find(old, at + with.size()))
                script_.replace(at, old.size(), with);
        }
        if (GetParam() == Way::Reload) {
            play->reload(script_);
        } else {
            const std::string saved = greenroom::save(play->cast());
            const gr_ticket ticket = play->last_ticket;
            play = std::make_unique<Play>(script_);
            play->last_ticket = ticket;
            if (gr_load(play->cast(), greenroom::bytes(saved)) != GR_OK)
                throw std::runtime_error(play->error());
        }
        return play->step();
    }

    Lines finish(gr_ticket ticket = 0) {
        gr_report(play->cast(), ann, ticket != 0 ? ticket : play->last_ticket, GR_DONE, nullptr,
                  GR_NOW);
        return play->step();
    }
    Lines ring() {
        gr_notify(play->cast(), ann, play->term("bell"), GR_NOW);
        return play->step();
    }
    std::string value_of(const char* variable) {
        gr_value value{};
        if (gr_get_variable(play->cast(), ann, play->term(variable), &value) != GR_OK)
            return play->error();
        return greenroom::format(play->cast(), value);
    }

    std::unique_ptr<Play> play;
    gr_entity ann{};

private:
    std::string script_;
};

INSTANTIATE_TEST_SUITE_P(Both, Edits, testing::Values(Way::Reload, Way::Load),
                         [](const auto& way) { return way.index == 0 ? "Reload" : "Load"; });

constexpr const char* kErrand = R"(
const greeting = "hello"
role Actor:
    var errands = 0
    goal live()
    to live():
        let place = "the mill"
        errands += 1
        visit(place)
        say "back from {place}"
    to visit(place: Text):
        walk(place)
        say greeting
)";

TEST_P(Edits, LeaveUntouchedBehaviourRunning) {
    start(kErrand);
    EXPECT_THAT(edit({{"    goal live()\n",
                       "    var tired = false\n    to nap(): wave()\n"
                       "    goal   live()  # as ever\n\n"},
                      {"\"hello\"", "\"good day\""},
                      {"kind Thing\n", "kind Beast\nkind Thing\naction sit() uses legs\n"}}),
                IsEmpty());
    EXPECT_THAT(play->changes(), IsEmpty());
    EXPECT_THAT(finish(), ElementsAre("ann say good day", "ann say back from the mill"));
    EXPECT_EQ(value_of("errands"), "1");
    EXPECT_EQ(value_of("tired"), "false");
}

TEST_P(Edits, RestartOnlyThePlanThatChanged) {
    start(kErrand);
    const gr_ticket old = play->last_ticket;
    EXPECT_THAT(edit({{"walk(place)", "walk(\"round by {place}\")"}}),
                ElementsAre("ann cancel walk(the mill)", "ann start walk(round by the mill)"));
    EXPECT_THAT(play->changes(), ElementsAre("ann: restarted 'visit': its plan has changed"));
    EXPECT_THAT(finish(old), IsEmpty());
    EXPECT_THAT(finish(), ElementsAre("ann say hello", "ann say back from the mill"));
    EXPECT_EQ(value_of("errands"), "1");
}

TEST_P(Edits, ChooseAgainWhenThePlanIsDeleted) {
    start(R"(role Actor:
    goal live()
    to live() specificity 1: walk("home")
    to live(): wave()
)");
    EXPECT_THAT(edit({{"    to live() specificity 1: walk(\"home\")\n", ""}}),
                ElementsAre("ann cancel walk(home)", "ann start wave()"));
    const gr_change& change = *gr_change_at(play->cast(), 0);
    EXPECT_EQ(change.kind, GR_CHANGE_RESTARTED);
    EXPECT_EQ(change.who.bits, ann.bits);
    EXPECT_STREQ(change.subject, "live");
    EXPECT_EQ(change.place.line, 10U);
}

TEST_P(Edits, LetACommittedActionFinish) {
    start("role Actor:\n    goal live()\n    to live(): jump(1)\n");
    const gr_ticket old = play->last_ticket;
    EXPECT_THAT(edit({{"live(): jump(1)", "live(): walk(\"on\")"}}),
                ElementsAre("ann announce walk(on)"));
    EXPECT_THAT(edit({{"walk(\"on\")", "walk(\"off\")"}}),
                ElementsAre("ann withdraw walk(on)", "ann announce walk(off)"));
    EXPECT_THAT(finish(old), ElementsAre("ann start walk(off)"));
}

TEST_P(Edits, CancelWhatTheScriptsNoLongerDeclareUnderItsOldName) {
    start("role Actor:\n    goal live()\n    to live(): jump(1) until heat > 1\n");
    const gr_value cold = number(0);
    gr_set_sensor(play->cast(), ann, play->term("heat"), &cold, GR_NOW);
    play->step();
    const gr_name jump = play->name("jump");
    const gr_name heat = play->name("heat");
    play->reload("role Actor:\n    goal live()\n    to live(): wait\n");
    gr_step(play->cast(), 0, GR_UNLIMITED);
    std::vector<std::pair<gr_output_kind, gr_name>> outputs;
    while (const gr_output* output = gr_next_output(play->cast()))
        outputs.emplace_back(output->kind, output->term.name);
    EXPECT_THAT(outputs,
                ElementsAre(std::pair(GR_ACTION_CANCEL, jump), std::pair(GR_SENSOR_OFF, heat)));
}

TEST_P(Edits, CleanUpFromTheInsideOutBeforeRestarting) {
    start(R"(role Actor:
    goal live()
    to live():
        let door = "the gate"
        finally: say "shut {door}"
        say "in"
        visit()
    to visit():
        finally:
            wave()
            say "waved"
        walk("yard")
)");
    EXPECT_THAT(edit({{"say \"in\"", "say \"here again\""}}),
                ElementsAre("ann cancel walk(yard)", "ann start wave()"));
    EXPECT_THAT(edit({{"here again", "once more"}}), IsEmpty());
    EXPECT_THAT(finish(), ElementsAre("ann say waved", "ann say shut the gate", "ann say once more",
                                      "ann start walk(yard)"));
}

TEST_P(Edits, SayWhenACleanUpCannotRun) {
    start(
        "role Actor:\n    goal live()\n    to live():\n        finally: say \"a\"\n        "
        "wave()\n");
    EXPECT_THAT(edit({{"say \"a\"", "say \"b\""}}),
                ElementsAre("ann cancel wave()", "ann start wave()"));
    EXPECT_THAT(play->changes(), ElementsAre(HasSubstr("skipped a 'finally' of 'live'"),
                                             HasSubstr("restarted 'live'")));
}

TEST_P(Edits, LeaveSpawnedGoalsAloneWhenTheirSpawnerChanges) {
    start(R"(role Actor:
    goal live()
    to live():
        spawn roam() priority 2
        spawn greet() for 5s
        spawn doze() for 6s
    to roam(): walk("about")
    to greet(): wave()
    to doze(): wait
)");
    EXPECT_THAT(edit({{"priority 2", "priority 3"}, {"for 6s", "for 7s"}}), IsEmpty());
    EXPECT_THAT(play->changes(),
                ElementsAre("ann: dropped 'doze': the 'spawn' that began it has changed"));
    EXPECT_THAT(play->step(5 * GR_SECOND), ElementsAre("ann cancel wave()"));
}

TEST_P(Edits, StartWhatIsNewInARoleAndNothingTwice) {
    start(R"(fact owns(what: Text) -> Number
role Actor:
    believe owns("coins") = 5
    goal hello()
    goal roam()
    when true: say "once"
    whenever bell: say "ding {owns("coins")} {owns("hats")}"
    to hello(): say "hello"
    to roam(): walk("about")
    to greet(): wave()
)");
    EXPECT_THAT(edit({{"goal roam()", "goal greet()"},
                      {"ding", "dong"},
                      {"= 5\n", "= 9\n    believe owns(\"hats\") = 1\n"}}),
                ElementsAre("ann cancel walk(about)", "ann start wave()"));
    EXPECT_THAT(play->changes(),
                UnorderedElementsAre("ann: started 'greet': it is new, or has changed",
                                     "ann: restarted a reaction: it has changed",
                                     "ann: dropped 'roam': the role no longer starts with it"));
    EXPECT_THAT(ring(), ElementsAre("ann say dong 5 1"));
}

TEST_P(Edits, KeepTimersClocksAndCooldowns) {
    start(R"(role Actor:
    goal nap()
    to nap():
        wait 5s
        say "awake"
    when true for 6s: say "held"
    whenever bell cooldown 9s: say "ding"
)");
    ring();
    play->step(3 * GR_SECOND);
    edit({{"role Actor:\n", "role Actor:\n    when false for 1s: say \"never\"\n"}});
    EXPECT_THAT(ring(), IsEmpty());
    EXPECT_THAT(play->step(2 * GR_SECOND), ElementsAre("ann say awake"));
    EXPECT_THAT(play->step(GR_SECOND), ElementsAre("ann say held"));
}

TEST_P(Edits, KeepAValueAndTakeNewBoundsAndDrift) {
    start(R"(role Actor:
    var energy = 10 in 0..10 drifts to 0 by 1/s
    var height = 9 in 0..10
    var limit = 0 in 0..random(5, 9)
    var debt(n: Number) = 0 drifts to 0 by 1/s
    when true: debt(1) = 10
    whenever bell:
        limit = 100
        say "{debt(1)} {limit}"
)");
    play->step(2 * GR_SECOND);
    const std::string limit = ring()[0].substr(10);
    edit({{"by 1/s", "by 3/s"}, {"9 in 0..10", "1 in 0..4"}});
    play->step(GR_SECOND);
    EXPECT_EQ(value_of("energy"), "5");
    EXPECT_EQ(value_of("height"), "4");
    EXPECT_THAT(ring(), ElementsAre("ann say 5 " + limit));
    EXPECT_THAT(play->changes(), IsEmpty());
}

TEST_P(Edits, DoNotWorkOutAgainBoundsThatTheyHaveNotTouched) {
    start("role Actor(top = 10):\n    var x = 9 in 0..top\n    to other(): wave()\n");
    const gr_value three = number(3);
    gr_set_variable(play->cast(), ann, play->term("top"), &three, GR_NOW);
    play->step();
    edit({{"other(): wave()", "other(): wait"}});
    EXPECT_EQ(value_of("x"), "9");
    edit({{"0..top", "0..top * 2"}});
    EXPECT_EQ(value_of("x"), "6");
}

TEST_P(Edits, GoByWhatIndentationMeansAndNotByHowItLooks) {
    start(
        "role Actor:\n    goal live()\n    to live():\n        if true: wave()\n        say "
        "\"bye\"\n");
    EXPECT_THAT(edit({{"true: wave()", "true:\n            wave()"}}), IsEmpty());
    EXPECT_THAT(edit({{"        say", "            say"}}),
                ElementsAre("ann cancel wave()", "ann start wave()"));
}

TEST_P(Edits, ReportWhatTheyCutShort) {
    start(R"(role Actor:
    goal live()
    goal hello()
    to live():
        finally: walk("home")
        say "bye"
    to hello() cooldown 1h: say "hello"
    whenever true: wave()
)");
    edit({{"home", "away"}, {"say \"hello", "say \"hi"}, {"true: wave()", "true: wait"}});
    EXPECT_THAT(play->changes(),
                UnorderedElementsAre(HasSubstr("cut short a 'finally'"),
                                     HasSubstr("ended a cooldown of 'hello'"),
                                     HasSubstr("cut short what a reaction was doing"),
                                     HasSubstr("restarted a reaction")));
}

constexpr const char* kMemories = R"(enum Mood: calm, cross
fact friend(who: Entity) -> Mood
role Actor(nerve = 1):
    var mood: Mood = cross
    var moods = [calm, cross]
    var next = goal roam("far")
    var owed(who: Entity) = 0
    goal roam("near")
    when true:
        believe friend(self) = cross
        owed(self) = 4
    whenever bell: say "{mood} {moods} {next} {friend(self)} {owed(self)} {nerve}"
    to roam(where: Text):
        let felt = mood
        walk(where)
        say "{felt}"
)";

TEST_P(Edits, FollowRenames) {
    start(kMemories);
    const gr_value seven = number(7);
    gr_set_variable(play->cast(), ann, play->term("nerve"), &seven, GR_SECOND);
    EXPECT_THAT(edit({{"cross", "angry"},
                      {"calm, angry\n", "calm, angry was cross\n"},
                      {"Mood", "Temper"},
                      {"enum Temper", "enum Temper was Mood"},
                      {"friend", "ally"},
                      {"Entity) ->", "Entity) was friend ->"},
                      {"nerve", "pluck"},
                      {"Actor(pluck = 1)", "Player(pluck was nerve = 1) was Actor"},
                      {"mood", "feeling"},
                      {"var feeling:", "var feeling was mood:"},
                      {"var feelings", "var feelings was moods"},
                      {"owed", "due"},
                      {"Entity) = 0", "Entity) was owed = 0"},
                      {"roam", "stray"},
                      {"Text):", "Text) was roam:"},
                      {"walk", "stroll"},
                      {"Text) uses", "Text) was walk uses"}}),
                IsEmpty());
    EXPECT_THAT(play->changes(), IsEmpty());
    play->step(GR_SECOND);
    EXPECT_THAT(ring(), ElementsAre("ann say angry [calm, angry] stray(far) angry 4 7"));
    EXPECT_EQ(gr_entity_kind(play->cast(), ann), play->name("Player"));

    // The `was` can go once the saves that need it have.
    EXPECT_THAT(edit({{" was roam", ""}, {" was walk", ""}, {" was mood:", ":"}}), IsEmpty());
    EXPECT_THAT(finish(), ElementsAre("ann say angry"));
}

TEST_P(Edits, ReportWhatHasNoPlaceAnyMore) {
    start(kMemories);
    const gr_value seven = number(7);
    gr_set_variable(play->cast(), ann, play->term("nerve"), &seven, GR_SECOND);
    edit({{"cross", "angry"}, {"nerve = 1", "pluck: Number"}, {"nerve", "pluck"}});
    EXPECT_THAT(
        play->changes(),
        testing::IsSupersetOf({HasSubstr("dropped the variable 'nerve'"), HasSubstr("reset 'mood'"),
                               HasSubstr("reset 'moods'"), HasSubstr("dropped 1 value of 'friend'"),
                               HasSubstr("dropped a queued input for 'nerve'"),
                               HasSubstr("left the parameter 'pluck' unknown"),
                               HasSubstr("restarted 'roam'")}));
    EXPECT_THAT(ring(), ElementsAre("ann say angry [calm, angry] roam(far) angry 4 unknown"));
}

TEST_P(Edits, RestartAPlanWhoseCallHasGainedAParameter) {
    start(kErrand);
    EXPECT_THAT(edit({{"walk(to: Text)", "walk(to: Text, pace = 2)"}}),
                ElementsAre("ann cancel walk(the mill)", "ann start walk(the mill, 2)"));
    EXPECT_THAT(play->changes(), ElementsAre(HasSubstr("restarted 'visit'")));
}

TEST_P(Edits, ApplyNewConflictsAndLiftOldOnes) {
    start(R"(role Actor:
    goal roam()
    goal greet() priority 5
    to roam(): walk("about")
    to greet(): wave()
)");
    EXPECT_THAT(edit({{"role Actor:\n", "role Actor:\n    conflict roam, greet\n"}}),
                ElementsAre("ann cancel walk(about)"));
    EXPECT_THAT(edit({{"    conflict roam, greet\n", ""}}), ElementsAre("ann start walk(about)"));
}

TEST_P(Edits, DespawnThoseWhoseRoleIsGone) {
    start(R"(role Dog:
    goal bark()
    to bark(): wave()
role Actor:
    to pet(who: Entity): walk("to {who}")
)");
    const gr_entity rex = play->spawn("Dog", "rex");
    gr_add_goal(play->cast(), ann, play->term("pet", {greenroom::entity(rex)}), 0, 0, GR_NOW);
    play->step();
    EXPECT_THAT(edit({{"role Dog", "role Cat"}}),
                ElementsAre("ann cancel walk(to rex)", "(gone) cancel wave()"));
    EXPECT_THAT(play->changes(), ElementsAre(HasSubstr("rex: despawned: 'Dog' is gone")));
    EXPECT_EQ(gr_entity_name(play->cast(), rex), nullptr);
}

TEST_P(Edits, SurviveAFirstValueThatCannotBeWorkedOut) {
    start("role Actor:\n    var n = 0\n");
    edit({{"var n = 0\n", "var n = 0\n    var share = 1 / n in 0..1 drifts to 0 by 1/s\n"}});
    EXPECT_THAT(play->changes(), ElementsAre("ann: left 'share' unknown: divided by zero"));
    EXPECT_EQ(value_of("share"), "unknown");
}

TEST(Reloading, WaitsForTheNextStep) {
    Play play(std::string(kVocabulary) + R"(role Actor:
    goal live()
    to live():
        together:
            walk("on")
            wave()
)");
    play.spawn("Actor", "ann");
    const gr_program* old = gr_program_of(play.cast());
    gr_step(play.cast(), 0, GR_UNLIMITED);
    EXPECT_EQ(play.describe(*gr_next_output(play.cast())), "ann start walk(on)");
    play.reload(std::string(kVocabulary) + "role Actor:\n    goal live()\n    to live(): wait\n");
    EXPECT_EQ(gr_program_of(play.cast()), old);
    EXPECT_EQ(play.describe(*gr_next_output(play.cast())), "ann start wave()");
    EXPECT_THAT(play.step(), ElementsAre("ann cancel walk(on)", "ann cancel wave()"));
    EXPECT_NE(gr_program_of(play.cast()), old);
    EXPECT_THAT(play.step(), IsEmpty());
}

TEST(Loading, FitsRequestsThatTheGameHadNotYetRead) {
    const auto script = [](const std::string& walk, const std::string& declarations) {
        return declarations + "role Actor:\n    when true: " + walk +
               "(1)\n    when true: wave()\n";
    };
    Play before(script("walk", "action walk(far: Number)\naction wave()\n"));
    before.spawn("Actor", "ann");
    gr_step(before.cast(), 0, GR_UNLIMITED);
    Play after(script("stroll", "action stroll(far: Number) was walk\naction wave(arm = 2)\n"));
    ASSERT_EQ(gr_load(after.cast(), greenroom::bytes(greenroom::save(before.cast()))), GR_OK);
    EXPECT_THAT(after.step(), ElementsAre("ann start stroll(1)", "ann start wave(2)"));
}

TEST(Renames, MustBeUnambiguous) {
    EXPECT_THAT(rendered(compile("fact a\nfact b was a\n")), HasSubstr("'a' is still declared"));
    EXPECT_THAT(rendered(compile("fact b was a\nfact c was a\n")),
                HasSubstr("'a' has already become 'b'"));
    EXPECT_THAT(rendered(compile("enum E: a, b was a\n")), HasSubstr("'a' is still declared"));
    EXPECT_THAT(
        rendered(compile("role R:\n    var b was a = 1\nrole S extends R:\n    var a = 2\n")),
        HasSubstr("'a' is still declared"));
    EXPECT_THAT(rendered(compile("role R:\n    var b = 1 was a\n")), HasSubstr("straight after"));
    EXPECT_EQ(rendered(compile("role R:\n    var c was b was a = 1\nrole S:\n    var a = 2\n")),
              "");
}

}  // namespace
}  // namespace engine_test
