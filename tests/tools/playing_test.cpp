#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kScript = R"(use std.theatre
action fidget()

role Guard(visitor: Body) plays Body:
    goal keep_the_gate()
    to keep_the_gate():
        set_light(0.2, "moonlight")
        wait 1s
        say("Halt!")
        try:
            let answer = offer(visitor, ["A friend.", "None of your business."], 9s) within 9s
            if answer == 1: animate("bow")
            else: emote("cross")
        wait until is_on_stage(visitor) and distance_to(visitor) < 2
        curtain()
    whenever did(visitor, "fidget"): say("Keep still.")

role Mutterer plays Body:
    goal mutter()
    to mutter(): say("Too far off to hear.")
)";

constexpr const char* kStage = R"(size 40 by 20
regions: gateway at (8, 2) radius 3
cast guard: Guard(you) at (8, 2), you: Body at (1, 2), far: Mutterer at (39, 19)
assume you chooses "friend"
at 8s: you walk_to((7, 2))
)";

class Gate : public Command {
protected:
    void SetUp() override {
        write("gate/gate.role", kScript);
        write("gate/gate.stage", kStage);
    }

    std::string play(const std::string& commands, const std::string& options = "") const {
        write("commands", commands);
        return output_of("greenroom run gate --as you " + options + " < commands");
    }
};

size_t count_of(const std::string& text, const std::string& words) {
    size_t count = 0;
    for (size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1))
        ++count;
    return count;
}

TEST_F(Gate, TellsThePlayWhenNobodyIsPlaying) {
    for (const std::string detail : {"story", "actions"}) {
        const std::string story = output_of("greenroom run gate --detail " + detail);
        for (const char* once :
             {"Halt!", "moonlight", "offers you a choice, for 9s: 1 \"A friend.\"", "chooses 1",
              "says \"A friend.\"", "you      enters gateway", "curtain"}) {
            EXPECT_EQ(count_of(story, once), 1) << once << " in\n" << story;
        }
    }
}

TEST_F(Command, KeepsTheMachineryOfASceneOutOfItsStory) {
    write("two/two.role",
          "use std.theatre\nrole Clown extends Actor plays Body\n"
          "scene chat(a: Clown, b: Clown):\n    a: \"Knock knock.\"\n    b: \"Go away.\"\n");
    write("two/two.stage", "cast ann: Clown, bob: Clown\ngive ann goal chat(ann, bob)");
    EXPECT_THAT(
        output_of("greenroom run two --seconds 9"),
        AllOf(HasSubstr("sets out to chat(ann, bob)"), HasSubstr("bob    says \"Go away.\""),
              Not(HasSubstr("scene_")), Not(HasSubstr("chat."))));
    EXPECT_THAT(output_of("greenroom run two --seconds 9 --json"), HasSubstr("std_scene_turn"));
}

TEST_F(Command, TellsOfAnAuthorsGoalWhateverItIsCalled) {
    write("one.role", "role Clown:\n    goal scene_one()\n    to scene_one(): wait 1s\n");
    EXPECT_THAT(output_of("greenroom run one.role --seconds 2"), HasSubstr("scene_one"));
}

TEST_F(Gate, TellsAPlayerOnlyWhatTheyPerceive) {
    const std::string story = play("fidget\n2\nwait 3s\ngo guard\n");
    EXPECT_THAT(story,
                AllOf(HasSubstr("moonlight"), HasSubstr("guard: Keep still.\n"),
                      HasSubstr("Choose, within 9s:\n    1. A friend.\n"),
                      HasSubstr("you: None of your business.\n"), HasSubstr("guard looks cross"),
                      HasSubstr("you enter gateway"), HasSubstr("(curtain)")));
    EXPECT_THAT(story, AllOf(Not(HasSubstr("Too far")), Not(HasSubstr("keep_the_gate"))));
    EXPECT_THAT(play("choose business\n"), HasSubstr("you: None of your business.\n"));
    EXPECT_THAT(play("business\n"), HasSubstr("you cannot 'business'"));
}

TEST_F(Gate, SuggestsAFixForEachMistakeAndPlaysOn) {
    const std::string story = play(
        "figdet\ngo gaurd\ngo 99 1\nwait soon\nshove\ncurtain\n\xff\n7\nlook\nhelp\nanimate "
        "wave\nquit\nfidget\n");
    for (const char* reply : {"did you mean 'fidget'?", "did you mean 'guard'?", "off the stage",
                              "not a time", "needs an argument", "cannot 'curtain'", "from 1 to 2",
                              "guard, 7.0 m away", "go WHERE", "(you: wave)"}) {
        EXPECT_THAT(story, HasSubstr(reply));
    }
    EXPECT_THAT(story, AllOf(Not(HasSubstr("you: fidget")), EndsWith("The end.\n")));
}

TEST_F(Gate, RefusesToPlayWhatHasNoBody) {
    EXPECT_THAT(complaint_of("greenroom run gate --as gateway </dev/null", 2),
                HasSubstr("cannot be played"));
    EXPECT_THAT(complaint_of("greenroom run gate --as yuo </dev/null", 2),
                HasSubstr("did you mean 'you'?"));
}

TEST_F(Gate, ReplaysWhatWasPlayed) {
    const std::string events = play("say Hello\n1\ngo gateway\n", "--json --record it");
    EXPECT_THAT(events, AllOf(HasSubstr(R"("kind":"choice")"), HasSubstr(R"("kind":"curtain")")));
    EXPECT_EQ(run("greenroom replay it --json").out, events);
}

TEST_F(Gate, KeepsAChoiceOpenInASave) {
    play("wait 3s\nquit\n", "--save it");
    EXPECT_THAT(play("1\n", "--load it --seconds 5"),
                AllOf(HasSubstr("Choose, within 7.5s:"), HasSubstr("(guard: bow)")));
}

TEST_F(Command, SaysWhyAFactIsBelievedAndWhoToldIt) {
    write("talk/talk.role",
          "fact friend(who: Entity)\nfact welcome(who: Entity)\n"
          "rule welcome(?x) if friend(?x)\nrole Host:\n    to rest(): wait\n");
    write("talk/talk.stage",
          "cast ann: Host, bob: Host, cat: Host\nat 1s: give ann friend(bob) from cat");
    output_of("greenroom run talk --seconds 2 --record it");
    const std::string why = "greenroom why it ann --at 2 ";
    EXPECT_THAT(output_of(why + "'welcome(bob)'"),
                AllOf(HasSubstr("friend(bob)"), HasSubstr("cat")));
    EXPECT_THAT(output_of(why + "welcome"), HasSubstr("friend(bob)"));
    EXPECT_THAT(output_of(why + "'welcome(cat)' --json"), HasSubstr(R"("state":"not_believed")"));
    EXPECT_THAT(complaint_of(why + "'welcome(bbo)'"), HasSubstr("did you mean 'bob'?"));
    EXPECT_THAT(complaint_of(why + "'welcom(bob)'"), HasSubstr("did you mean 'welcome'?"));
}

}  // namespace
}  // namespace greenroom::tools
