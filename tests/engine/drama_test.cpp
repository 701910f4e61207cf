// Scenes, claims and senses as a game meets them, and the mistakes that can be made in writing
// them.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::entity;
using greenroom::number;
using greenroom::text;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

gr_cast_options traced() {
    gr_cast_options options = gr_default_cast_options();
    options.trace = true;
    return options;
}

const std::string kScene = R"(use std.drama
role Player extends Actor
scene chat(a: Player, b: Player):
    a: "One."
    b: "Two."
    on broken ?why: a, b: "{?why}"
)";

struct Chat {
    Play play;
    gr_entity ann = play.spawn("Player", "ann");
    gr_entity bob = play.spawn("Player", "bob");

    explicit Chat(gr_cast_options options = gr_default_cast_options()) : play(kScene, options) {
        gr_add_goal(play.cast(), ann, play.term("chat", {entity(ann), entity(bob)}), 0, 0, GR_NOW);
    }
    void end_first_line(gr_ticket ticket) {
        gr_report(play.cast(), ann, ticket, GR_DONE, nullptr, GR_NOW);
        for (const gr_entity who : {ann, bob})
            gr_notify(play.cast(), who, play.term("heard", {entity(ann), text("One.")}), GR_NOW);
    }
};

TEST(Scenes, AskAGameOnlyForSpeechAndHearing) {
    Chat chat;
    EXPECT_THAT(chat.play.step(GR_SECOND), ElementsAre("ann start say(One.)", "ann say One."));
    chat.end_first_line(chat.play.last_ticket);
    EXPECT_THAT(chat.play.step(), ElementsAre("bob start say(Two.)", "bob say Two."));
}

TEST(Scenes, GoOnUnderTheSmallestBudget) {
    Chat chat;
    const auto run = [&] {
        Lines all;
        for (int i = 0; i < 500; ++i)
            std::ranges::copy(chat.play.step(kMs, 1), std::back_inserter(all));
        return all;
    };
    ASSERT_THAT(run(), Contains("ann say One."));
    chat.end_first_line(chat.play.last_ticket);
    EXPECT_THAT(run(), Contains("bob say Two."));
}

TEST(Scenes, BreakWhenAMindIsUnloaded) {
    Chat chat;
    chat.play.step(GR_SECOND);
    ASSERT_EQ(gr_unload_mind(chat.play.cast(), chat.bob), GR_OK);
    EXPECT_THAT(chat.play.step(), Contains("ann say an actor is gone"));
}

TEST(Scenes, BreakOnceAndAreOverForAMindThatComesBack) {
    for (const gr_time when : {50 * kMs, GR_SECOND}) {
        for (const bool is_first : {true, false}) {
            Chat chat;
            chat.play.step(when);
            const gr_entity who = is_first ? chat.ann : chat.bob;
            std::string saved;
            ASSERT_EQ(gr_save_mind(chat.play.cast(), who, {}, greenroom::sink(saved)), GR_OK);
            gr_unload_mind(chat.play.cast(), who);
            EXPECT_THAT(chat.play.step(GR_SECOND), Contains(HasSubstr("say an actor is gone")));
            ASSERT_EQ(gr_load_mind(chat.play.cast(), who, greenroom::bytes(saved), nullptr), GR_OK);
            EXPECT_THAT(chat.play.step(GR_SECOND), Not(Contains(HasSubstr("an actor is gone"))));
            EXPECT_THAT(chat.play.why(who, "chat"), HasSubstr("is not pursuing chat"));
        }
    }
}

TEST(Scenes, HearAChoiceThatIsAnsweredAndSaidAtOnceUnderABudget) {
    Play play(
        "use std.drama\nrole P extends Actor\nscene ask(a: P, you: Entity):\n    you chooses:\n    "
        "    \"Yes.\": a: \"Good.\"\n");
    const gr_entity ann = play.spawn("P", "ann");
    const gr_entity you = play.spawn("Entity", "you");
    gr_add_goal(play.cast(), ann, play.term("ask", {entity(ann), entity(you)}), 0, 0, GR_NOW);
    play.step(GR_SECOND);
    const gr_value first = number(1);
    gr_report(play.cast(), ann, play.last_ticket, GR_DONE, &first, GR_NOW);
    gr_notify(play.cast(), ann, play.term("heard", {entity(you), text("Yes.")}), GR_NOW);
    Lines all;
    for (int i = 0; i < 500; ++i) std::ranges::copy(play.step(kMs, 1), std::back_inserter(all));
    EXPECT_THAT(all, Contains("ann say Good."));
}

TEST(Scenes, BringTheirRulesToActorsWhoCannotSeeThem) {
    const greenroom::Compiled compiled =
        compile({{"cast", "use std.drama\nrole P extends Actor\n"}, {"main", R"(use cast
fact late
fact tired
rule tired if late
to yawn(): say "Yawn."
scene s(a: P):
    if tired: a: yawn()
test "t":
    cast a: P
    give a late, goal s(a)
    expect a said "Yawn."
)"}});
    ASSERT_EQ(rendered(compiled), "");
    EXPECT_EQ(failures(compiled.program.get()), "");
}

TEST(Scenes, PlayOnThroughAnEditElsewhere) {
    Chat chat;
    chat.play.step(GR_SECOND);
    const gr_ticket line = chat.play.last_ticket;
    chat.play.reload(kScene + "scene other(a: Player):\n    a: \"One.\"\n");
    EXPECT_THAT(chat.play.step(GR_SECOND), IsEmpty());
    EXPECT_THAT(chat.play.changes(), IsEmpty());
    chat.end_first_line(line);
    EXPECT_THAT(chat.play.step(), Contains("bob say Two."));
}

TEST(Scenes, StartAgainWhenTheyAreEdited) {
    Chat chat;
    chat.play.step(GR_SECOND);
    std::string edited = kScene;
    chat.play.reload(edited.replace(edited.find("Two."), 3, "Deux"));
    EXPECT_THAT(chat.play.step(GR_SECOND),
                ElementsAre("ann cancel say(One.)", "ann start say(One.)", "ann say One."));
    chat.end_first_line(chat.play.last_ticket);
    EXPECT_THAT(chat.play.step(), ElementsAre("bob start say(Deux.)", "bob say Deux."));
}

TEST(Scenes, SayWhoPromptedALineAndWhatItsCueWas) {
    Chat chat(traced());
    chat.play.step(GR_SECOND);
    EXPECT_THAT(chat.play.why(chat.bob, "say"), HasSubstr("waiting to hear ann say \"One.\""));
}

TEST(Scenes, TraceEachBeliefAboutAnActToSeeingIt) {
    Play play(kScene + "fact blocking(who: Entity)\nrule blocking(?x) if acting(?x, \"push\")\n",
              traced());
    const gr_entity ann = play.spawn("Player", "ann");
    const gr_entity bob = play.spawn("Player", "bob");
    for (const char* act : {"push", "grin"})
        gr_notify(play.cast(), ann, play.term("did", {entity(bob), text(act)}), GR_NOW);
    play.step(GR_SECOND);
    EXPECT_THAT(play.why(ann, "blocking"), HasSubstr("The game sent the event did(bob, push)"));
}

const std::string kBullies = R"(claim push
action shove()
role Bully:
    goal harass()
    to harass():
        claim push: shove()
)";

TEST(Claims, AreNoBusinessOfTheGames) {
    Play play(kBullies);
    const gr_entity ann = play.spawn("Bully", "ann");
    play.spawn("Bully", "bob");
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann start shove()"));
    EXPECT_EQ(play.last_time, 100 * kMs);
    EXPECT_EQ(gr_set_sensor(play.cast(), ann, play.term("push"), nullptr, GR_NOW), GR_UNKNOWN_NAME);
    EXPECT_EQ(gr_find_declaration(gr_program_of(play.cast()), play.name("push")), nullptr);
}

TEST(Claims, SayWhoHoldsThem) {
    Play play(kBullies);
    play.spawn("Bully", "ann");
    const gr_entity bob = play.spawn("Bully", "bob");
    play.step(GR_SECOND);
    EXPECT_THAT(play.why(bob),
                HasSubstr("bob has been waiting for the claim push since 0s, which ann holds"));
}

TEST(Claims, AreKeptThroughAnEditAndLetGoWithTheirPlan) {
    const std::string script =
        kBullies + "role Chief extends Bully:\n    to harass():\n        claim push: wait\n";
    Play play(script);
    play.spawn("Chief", "ann");
    play.spawn("Bully", "bob");
    play.step(GR_SECOND);
    play.reload("fact new\n" + script);
    EXPECT_THAT(play.step(GR_SECOND), IsEmpty());
    play.reload(kBullies + "role Chief extends Bully:\n    to harass(): wait\n");
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("bob start shove()"));
}

TEST(Claims, AreNotHeldTwiceByAMindThatComesBack) {
    Play play(kBullies);
    const gr_entity ann = play.spawn("Bully", "ann");
    play.spawn("Bully", "bob");
    play.step(GR_SECOND);
    std::string saved;
    ASSERT_EQ(gr_save_mind(play.cast(), ann, {}, greenroom::sink(saved)), GR_OK);
    gr_unload_mind(play.cast(), ann);
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann cancel shove()", "bob start shove()"));
    ASSERT_EQ(gr_load_mind(play.cast(), ann, greenroom::bytes(saved), nullptr), GR_OK);
    // Its action is sent again, as any is, but does not outlast the moment.
    const gr_time loaded = gr_now(play.cast());
    EXPECT_THAT(play.step(GR_SECOND), ElementsAre("ann start shove()", "ann cancel shove()"));
    EXPECT_EQ(play.last_time, loaded);
}

TEST(Modalities, ReportWhatTheyLose) {
    Play play("sense ear holds 1\nevent noise(n: Number) by ear\nrole R\n", traced());
    const gr_entity ann = play.spawn("R", "ann");
    for (const double n : {1, 2})
        gr_notify(play.cast(), ann, play.term("noise", {number(n)}), GR_NOW);
    // Those for another moment do not count.
    gr_notify(play.cast(), ann, play.term("noise", {number(3)}), kMs);
    gr_step(play.cast(), GR_SECOND, GR_UNLIMITED);
    const gr_output* lost = gr_next_output(play.cast());
    ASSERT_NE(lost, nullptr);
    EXPECT_EQ(lost->kind, GR_EVENT_LOST);
    EXPECT_EQ(lost->term.arguments[0].as.number, 1);
    EXPECT_STREQ(lost->text, "ear");
    EXPECT_EQ(gr_next_output(play.cast()), nullptr);
}

TEST(Sending, StopsAFloodAndNamesTheSender) {
    Play play(R"(event nod
action bow()
role R:
    whenever nod: bow()
    to greet(who: Entity): send nod to who
    to flood():
        repeat: send nod to self
)",
              traced());
    const gr_entity ann = play.spawn("R", "ann");
    const gr_entity bob = play.spawn("R", "bob");
    gr_add_goal(play.cast(), ann, play.term("greet", {entity(bob)}), 0, 0, GR_NOW);
    play.step(GR_SECOND);
    EXPECT_THAT(play.why(bob), HasSubstr("ann sent the event nod at 0.1s"));
    gr_add_goal(play.cast(), ann, play.term("flood"), 0, 0, GR_NOW);
    EXPECT_THAT(play.step(), Contains(HasSubstr("10000 events have already been sent")));
}

TEST(Contingencies, AreNamedAsWhatIsInTheWay) {
    Play play(
        "action walk()\nevent bang\nrole R:\n    goal g()\n    to g():\n        whenever bang "
        "interrupting: wait\n        walk()\n",
        traced());
    const gr_entity ann = play.spawn("R", "ann");
    gr_notify(play.cast(), ann, play.term("bang"), kMs);
    play.step(GR_SECOND);
    const std::string answer = play.why(ann, "walk");
    EXPECT_THAT(answer, HasSubstr("walk() is suspended, as part of the main line"));
    EXPECT_THAT(answer, HasSubstr("The game sent the event bang"));
}

void expect_mistake(const std::string& script, const std::string& words) {
    const greenroom::Compiled compiled = compile(script + "\n");
    EXPECT_THAT(rendered(compiled), HasSubstr(words)) << script;
    EXPECT_EQ(gr_diagnostic_at(compiled.diagnostics.get(), 1), nullptr) << rendered(compiled);
}

TEST(Drama, MistakesInScenesAreNamedOnce) {
    const std::string head = "use std.drama\nrole P extends Actor\nrole Q\n";
    const auto in_scene = [&](const std::string& lines, const std::string& words) {
        expect_mistake(head + "scene s(a: P, b: Entity):\n    " + lines, words);
    };
    expect_mistake("scene s(a: Entity):\n    a: \"x\"", "add 'use std.drama'");
    expect_mistake(head + "scene s():\n    wait", "a scene needs a cast");
    expect_mistake(head + "scene s(n: Number, a: P):\n    a: \"x\"", "the actor who leads it");
    expect_mistake(head + "scene s(a: P, q: Q):\n    q: \"x\"", "role Q extends Actor");
    expect_mistake(head + "scene s(a: P):\n    a: \"x\"\nrole R:\n    to g(a: P): play s(a)",
                   "role R extends Actor");
    expect_mistake(head + "scene s(a: P):\n    wait\nscene s(a: P):\n    wait", "already declared");
    expect_mistake(head + "role R:\n    to g(a: P):\n        a: \"x\"", "belongs in a 'scene'");
    expect_mistake(
        head + "scene s(a: P):\n    a: \"x\"\nrole R extends Actor:\n    to s(n: Number): wait",
        "already declared");
    in_scene("a: Hello there", "put it in quotes");
    in_scene("a \"Hello.\"", "write a: ");
    in_scene("wait for did(b, emot)", "did you mean 'emote'?");
    in_scene("c: \"x\"", "nothing is called 'c'");
    in_scene("a: dance()", "no goal or action is called 'dance'");
    in_scene("a:\n        b: \"x\"", "inside someone's turn");
    in_scene("let n = 1\n    a: n = 2", "cannot be changed");
    in_scene("wait\n    on broken: wait\n    on broken: wait", "already has 'on broken'");
    in_scene("if true:\n        on broken: wait", "belongs to the whole scene");
    in_scene("b chooses:\n        yes: wait", "an option, in quotes");
    in_scene("b chooses for 2s:\n        \"x\": wait", "takes only one 'within'");
    in_scene("\"Hello.\"", "who says it");
    in_scene("play animate(\"x\")", "not a scene");
}

TEST(Drama, MistakesInActingAreNamedOnce) {
    const auto in_plan = [](const std::string& lines, const std::string& words) {
        expect_mistake("event e\nclaim c\nrole R:\n    var n = 0\n    to g():\n        " + lines,
                       words);
    };
    in_plan("adopt g", "'g' is a goal, not a policy");
    in_plan("pause n", "not a timer");
    in_plan("timer t = 2", "a time has a unit");
    in_plan("timer t\n        say \"{t}\"", "write t.left");
    in_plan("timer t\n        wait until t.done", "a timer has no 'done'");
    in_plan("claim d: wait", "no claim is called 'd'");
    in_plan("if c: wait", "'c' is a claim");
    in_plan("send e to 3", "expected an Entity");
    in_plan("one of:\n            wait\n        else: wait", "never runs");
    expect_mistake("event e\nrole R:\n    whenever e interrupting: wait", "no steps after this");
    expect_mistake("event e by nose", "no sense is called 'nose'");
    expect_mistake("sense nose holds 0", "from 1 to 10000");
    expect_mistake("claim c holds 10001", "from 1 to 10000");
    EXPECT_EQ(rendered(compile("claim c holds 10000\n")), "");
}

}  // namespace
}  // namespace engine_test
