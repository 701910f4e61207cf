// Profiles and assertions, through profile.h.
#include "greenroom/profile.h"

#include <gmock/gmock.h>

#include <array>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kPorters = R"(action lift()
fact heavy(load: Number)
fact strained
role Porter:
    var loads = 0
    rule strained if heavy(?load) and ?load > 2
    goal work()
    to work() if loads >= 0:
        repeat 3 times:
            loads += 1
            believe heavy(loads)
            wait 1s
    to work() by "sulking" specificity -1: say "Not today."
    whenever strained and loads > 0: say "Oof, {loads}."
role Apprentice extends Porter
to juggle(): lift()
)";

constexpr const char* kTollgate = R"(use std.drama
kind Traveller
scene toll(keeper: Actor, traveller: Traveller):
    keeper: "Halt."
    traveller: "Good day."
    traveller chooses:
        "Here is a penny.": keeper: "Pass."
        "Never.": keeper: "Turn back."
scene gossip(keeper: Actor):
    keeper: "Quiet today."
role Keeper extends Actor
)";

constexpr const char* kMiser = R"(action count()
fact rich
role Miser:
    var gold = 1
    always "no debts": gold >= 0
    eventually rich
    eventually gold > 5 within 2s
    goal hoard() persistent
    to hoard():
        wait 1s..2s
        count()
)";

/// What `word` makes of each item that `call` visits, but for those that it leaves empty.
template <typename Item, typename Call, typename Word>
Lines worded(Call call, Word word) {
    std::pair<Word, Lines> state{word, {}};
    const auto visit = [](void* user, const Item* item) {
        auto& gathered = *static_cast<decltype(state)*>(user);
        if (std::string line = gathered.first(*item); !line.empty())
            gathered.second.push_back(std::move(line));
        return true;
    };
    EXPECT_EQ(call(visit, &state), GR_OK);
    return state.second;
}

std::string at_line(const gr_place& place, const std::string& rest) {
    return std::string_view(place.path).starts_with("std/")
               ? ""
               : std::to_string(place.line) + " " + rest;
}

Lines landmarks_of(const Play& play) {
    return worded<gr_landmark>(
        [&](auto visit, void* user) { return gr_for_each_landmark(play.cast(), visit, user); },
        [](const gr_landmark& each) {
            constexpr std::array kKinds{"plan ", "scene ", "line ", "option ", "written "};
            return at_line(each.place, kKinds[each.kind] + std::string(each.name) + " x" +
                                           std::to_string(each.reached));
        });
}

Lines costs_of(const Play& play, gr_cost_kind kind) {
    return worded<gr_cost>(
        [&](auto visit, void* user) { return gr_for_each_cost(play.cast(), visit, user); },
        [kind](const gr_cost& each) {
            return each.kind != kind ? ""
                                     : at_line(each.place, std::string(each.name) + " x" +
                                                               std::to_string(each.evaluations) +
                                                               " = " + std::to_string(each.work));
        });
}

Lines assertions_of(const Play& play, gr_entity who) {
    return worded<gr_assertion>(
        [&](auto visit, void* user) {
            return gr_for_each_assertion(play.cast(), who, visit, user);
        },
        [](const gr_assertion& each) {
            return at_line(each.place, (each.is_eventual ? "eventually " : "always ") +
                                           std::string(each.name) +
                                           (each.has_deadline ? " timed" : "") +
                                           (each.is_pending ? " pending" : "") + " x" +
                                           std::to_string(each.violations));
        });
}

void set_gold(Play& play, gr_entity who, double gold) {
    const gr_value value = greenroom::number(gold);
    ASSERT_EQ(gr_set_variable(play.cast(), who, play.term("gold"), &value, GR_NOW), GR_OK);
}

void employ_porters(Play& play, int pairs) {
    for (int i = 0; i < pairs; ++i) {
        play.spawn("Porter", "");
        play.spawn("Apprentice", "");
    }
    play.step(5000 * kMs);
}

TEST(Profile, CountsPlansAndLinesOverAllTheRolesThatHaveThem) {
    Play play(kPorters);
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    employ_porters(play, 1);
    EXPECT_THAT(
        landmarks_of(play),
        ElementsAre("8 plan work x2", "13 plan work by \"sulking\" x0", "13 line \"Not today.\" x0",
                    "14 line \"Oof, {loads}.\" x2", "16 plan juggle x0"));
}

TEST(Profile, PlacesWorkByLine) {
    Play play(kPorters);
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    employ_porters(play, 1);
    EXPECT_THAT(costs_of(play, GR_COST_PRECONDITION), ElementsAre("8 work x2 = 2"));
    EXPECT_THAT(costs_of(play, GR_COST_WATCH),
                ElementsAre(HasSubstr("14 strained and loads > 0 x")));
    EXPECT_THAT(costs_of(play, GR_COST_RULE), ElementsAre(HasSubstr("6 strained x")));
}

TEST(Profile, PlacesScoresProofsAndPlanning) {
    Play play(R"(use std.reasoning
fact lit
fact warm
axiom warm if lit
action kindle(): makes lit
action doze()
role Hermit extends Reasoner:
    goal ponder()
    to ponder():
        let proved = prove(that warm)
        compete:
            doze() worth 0.5
            achieve lit worth 0.9
)");
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    play.spawn("Hermit", "ann");
    EXPECT_THAT(play.step(500 * kMs), Contains(HasSubstr("start kindle")));
    EXPECT_THAT(costs_of(play, GR_COST_PROOF), ElementsAre(HasSubstr("10 prove x1")));
    EXPECT_THAT(costs_of(play, GR_COST_SCORE), Contains(HasSubstr("12 doze")));
    EXPECT_THAT(costs_of(play, GR_COST_PLANNING), ElementsAre(HasSubstr("13 ")));
}

TEST(Profile, ChangesNothingAndIsTheSameOnThreadsAndWhenTracing) {
    Play plain(kPorters);
    Play profiled(kPorters);
    gr_cast_options options = gr_default_cast_options();
    options.jobs = on_threads(3);
    options.trace = true;
    Play threaded(kPorters, options);
    for (Play* play : {&profiled, &threaded}) ASSERT_EQ(gr_start_profiling(play->cast()), GR_OK);
    for (Play* play : {&plain, &profiled, &threaded}) employ_porters(*play, 200);

    EXPECT_EQ(greenroom::save(profiled.cast()), greenroom::save(plain.cast()));
    EXPECT_EQ(gr_get_statistics(profiled.cast())->work, gr_get_statistics(plain.cast())->work);
    EXPECT_EQ(landmarks_of(threaded), landmarks_of(profiled));
    for (const gr_cost_kind kind : {GR_COST_WATCH, GR_COST_RULE, GR_COST_STEP})
        EXPECT_EQ(costs_of(threaded, kind), costs_of(profiled, kind));
}

TEST(Profile, LastsThroughALoadButNotAnEdit) {
    Play play(kPorters);
    const auto any = [](void*, const gr_landmark*) { return true; };
    EXPECT_EQ(gr_for_each_landmark(play.cast(), any, nullptr), GR_WRONG_STATE);
    EXPECT_THAT(play.error(), HasSubstr("gr_start_profiling"));
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    employ_porters(play, 1);

    const std::string save = greenroom::save(play.cast());
    ASSERT_EQ(gr_load(play.cast(), greenroom::bytes(save)), GR_OK);
    EXPECT_THAT(landmarks_of(play), Contains("8 plan work x2"));
    play.reload(std::string(kPorters) + "action drop()\n");
    play.step();
    EXPECT_THAT(landmarks_of(play), Contains("8 plan work x0"));
    ASSERT_EQ(gr_stop_profiling(play.cast()), GR_OK);
    EXPECT_EQ(gr_for_each_landmark(play.cast(), any, nullptr), GR_WRONG_STATE);
}

TEST(Profile, FollowsAScene) {
    Play play(kTollgate);
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    const gr_entity keeper = play.spawn("Keeper", "keeper");
    const gr_entity traveller = play.spawn("Traveller", "traveller");
    const auto put_on = [&] {
        const gr_term toll =
            play.term("toll", {greenroom::entity(keeper), greenroom::entity(traveller)});
        ASSERT_EQ(gr_add_goal(play.cast(), keeper, toll, 0, 0, GR_NOW), GR_OK);
        play.step(100 * kMs);
    };
    const auto hear = [&](const char* line) {
        const gr_term heard =
            play.term("heard", {greenroom::entity(traveller), greenroom::text(line)});
        ASSERT_EQ(gr_notify(play.cast(), keeper, heard, GR_NOW), GR_OK);
        play.step(100 * kMs);
    };
    const auto finish = [&](const gr_value* result) {
        ASSERT_EQ(gr_report(play.cast(), keeper, play.last_ticket, GR_DONE, result, GR_NOW), GR_OK);
        play.step(100 * kMs);
    };
    put_on();
    finish(nullptr);
    hear("Good day.");
    const gr_value second = greenroom::number(2);
    finish(&second);
    hear("Never.");
    finish(nullptr);
    put_on();
    ASSERT_EQ(gr_despawn(play.cast(), traveller), GR_OK);
    play.step(100 * kMs);

    EXPECT_THAT(landmarks_of(play),
                ElementsAre("3 scene toll x2", "4 line \"Halt.\" x2", "5 line \"Good day.\" x1",
                            "7 option \"Here is a penny.\" x0", "7 line \"Pass.\" x0",
                            "8 option \"Never.\" x1", "8 line \"Turn back.\" x1",
                            "9 scene gossip x0", "10 line \"Quiet today.\" x0"));
    const Lines broken = worded<gr_broken_scene>(
        [&](auto visit, void* user) { return gr_for_each_broken_scene(play.cast(), visit, user); },
        [](const gr_broken_scene& each) {
            return at_line(each.place, std::string(each.name) + ": " + each.reason +
                                           (each.has_handler ? ", mended" : "") + " x" +
                                           std::to_string(each.count) + " at " +
                                           std::to_string(each.time / kMs));
        });
    EXPECT_THAT(broken, ElementsAre("3 toll: an actor is gone x1 at 700"));
}

TEST(Profile, CountsWrittenLines) {
    Play play(R"(use std.english
fact raining
fact snowing
words english:
    line wet: "Filthy weather." means hear_statement(self, raining)
    line white: "Snow again." means hear_statement(self, snowing)
role Farmer extends Talker:
    goal grumble()
    to grumble(): let words = put_into_words(goal hear_statement(self, that raining), self)
)");
    ASSERT_EQ(gr_start_profiling(play.cast()), GR_OK);
    play.spawn("Farmer", "ann");
    play.step();
    EXPECT_THAT(landmarks_of(play),
                ElementsAre("5 written wet x1", "6 written white x0", "9 plan grumble x1"));
    EXPECT_THAT(costs_of(play, GR_COST_SPEECH), ElementsAre(HasSubstr("9 put_into_words x1")));
}

TEST(Assertions, AreToldFromOtherErrorsAndReportedOnceForEachLapse) {
    Play play(std::string(kMiser) + "    whenever gold == -2: complain \"oh dear\"\n");
    const gr_entity ann = play.spawn("Miser", "ann");
    ASSERT_EQ(gr_take_over(play.cast(), play.spawn("Miser", "avatar"), GR_NOW), GR_OK);
    Lines errors;
    for (const double gold : {-1, -2, 0, -1}) {
        for (gr_entity who = {}; (who = gr_next_entity(play.cast(), who)).bits != 0;)
            set_gold(play, who, gold);
        ASSERT_EQ(gr_step(play.cast(), 100 * kMs, GR_UNLIMITED), GR_OK);
        while (const gr_output* output = gr_next_output(play.cast())) {
            errors.push_back(at_line(output->place, gr_entity_name(play.cast(), output->who)) +
                             (gr_is_violation(output) ? " violates" : " errs"));
        }
    }
    EXPECT_THAT(errors, ElementsAre("5 ann violates", "5 avatar violates", "12 ann errs",
                                    "5 ann violates", "5 avatar violates"));
    EXPECT_THAT(assertions_of(play, ann),
                ElementsAre("5 always \"no debts\" x2", "6 eventually rich pending x0",
                            "7 eventually gold > 5 timed pending x0"));
}

TEST(Assertions, KeepTheirStateThroughAnEdit) {
    Play play(kMiser);
    const gr_entity ann = play.spawn("Miser", "ann");
    gr_believe(play.cast(), ann, play.term("rich"), nullptr, GR_NOW);
    EXPECT_THAT(play.step(3000 * kMs), Contains(HasSubstr("its time is up (gold is 1)")));
    play.reload(std::string(kMiser) + "    always gold < 9\n");
    EXPECT_THAT(play.step(3000 * kMs), IsEmpty());
    EXPECT_THAT(assertions_of(play, ann),
                ElementsAre("5 always \"no debts\" x0", "6 eventually rich x0",
                            "7 eventually gold > 5 timed x1", "12 always gold < 9 x0"));
}

TEST(Assertions, AreNotViolatedByAnEditThatEndsTheirBlock) {
    const std::string inner = "fact rich\nto wait_for_it():\n    eventually rich\n    wait\n";
    Play play(inner + "role Heir:\n    goal hope()\n    to hope(): wait_for_it()\n");
    play.spawn("Heir", "ann");
    play.step(100 * kMs);
    play.reload(inner + "role Heir:\n    goal hope()\n    to hope(): say \"Enough.\"\n");
    EXPECT_THAT(play.step(100 * kMs), ElementsAre(HasSubstr("Enough.")));
}

TEST(Assertions, ChangeNothingThatACharacterDoes) {
    std::string without = kMiser;
    without.erase(without.find("    always"),
                  without.find("    goal") - without.find("    always"));
    const auto story_of = [](const std::string& script) {
        Play play(script);
        const gr_entity ann = play.spawn("Miser", "ann");
        set_gold(play, ann, -1);
        Lines story;
        for (int step = 0; step < 100; ++step) {
            for (const std::string& line : play.step(100 * kMs)) {
                if (line.find("assertion") != std::string::npos) continue;
                story.push_back(std::to_string(step) + line);
                gr_report(play.cast(), ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
            }
        }
        return story;
    };
    EXPECT_GT(story_of(without).size(), 3U);
    EXPECT_EQ(story_of(kMiser), story_of(without));
}

TEST(Assertions, ThatAreMiswrittenSayHow) {
    const auto complaint_about = [](const std::string& line) {
        return rendered(compile("fact rich\nrole Miser:\n    " + line + "\n"));
    };
    EXPECT_THAT(complaint_about("always rich within 2s"), HasSubstr("'within' does not apply"));
    EXPECT_THAT(complaint_about("always \"name\" rich"), HasSubstr("expected ':'"));
    EXPECT_THAT(complaint_about("always \"{rich}\": rich"), HasSubstr("plain text"));
    EXPECT_THAT(complaint_about("always rich: wait"), HasSubstr("takes no block"));
    EXPECT_THAT(complaint_about("always chance(0.5)"), HasSubstr("watched"));
    EXPECT_THAT(complaint_about("eventually rich within 1s..2s"), HasSubstr("assertion's time"));
    EXPECT_THAT(complaint_about("to hope(): eventually rich"), HasSubstr("as long as its block"));
    EXPECT_THAT(complaint_about("alway rich"), HasSubstr("always"));
}

}  // namespace
}  // namespace engine_test
