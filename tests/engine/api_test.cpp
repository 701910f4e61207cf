// The C API refuses what is wrong, says why, and changes nothing.
#include <gmock/gmock.h>

#include <cmath>

#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using greenroom::text;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kScript = R"(
kind Thing
kind Person
enum Mood: calm, cross
fact mood(who: Person) -> Mood
event gift(what: List of Vector, note: Text)
sensor weight -> Number
action ask() -> Number
role Host(rooms: Number, share = 1 / rooms) plays Person:
    shown var cheer = 0.5 in 0..1 drifts to 0 by 0.1/s
    whenever gift(?what, ?note): say "{?what} {?note}"
    to weigh(): say "{weight}"
    to enquire(): let n = ask()
)";

class Api : public testing::Test {
protected:
    void SetUp() override {
        const gr_argument rooms{play.name("rooms"), number(4)};
        ASSERT_EQ(gr_spawn(cast, play.name("Host"), "ann", &rooms, 1, &ann), GR_OK);
        rock = play.spawn("Thing", "rock");
        play.step();
        hash = gr_hash(cast);
    }

    void expect_refusal(gr_status status, gr_status expected, const std::string& words) {
        EXPECT_EQ(status, expected) << words;
        EXPECT_THAT(play.error(), HasSubstr(words));
        EXPECT_EQ(gr_hash(cast), hash) << words;
    }

    Play play{kScript};
    gr_cast* cast = play.cast();
    gr_entity ann{};
    gr_entity rock{};
    uint64_t hash = 0;
};

TEST_F(Api, PassesStructuredValuesBothWays) {
    const std::array points{greenroom::vector({1, 2, 3}), greenroom::vector({4, 5, 0})};
    ASSERT_EQ(gr_notify(cast, ann, play.term("gift", {greenroom::list(points), text("für dich")}),
                        GR_NOW),
              GR_OK);
    EXPECT_THAT(play.step(), ElementsAre("ann say [(1, 2, 3), (4, 5, 0)] für dich"));
}

TEST_F(Api, ShowsAndReadsVariables) {
    const gr_value plenty = number(7);
    gr_set_variable(cast, ann, play.term("cheer"), &plenty, GR_NOW);
    EXPECT_THAT(play.step(2 * GR_SECOND), ElementsAre("ann show cheer() = 1"));
    gr_value value{};
    ASSERT_EQ(gr_get_variable(cast, ann, play.term("cheer"), &value), GR_OK);
    EXPECT_DOUBLE_EQ(value.as.number, 0.8);
}

TEST_F(Api, RefusesBadInputs) {
    const gr_term mood = play.term("mood", {greenroom::entity(ann)});
    const gr_value glum = text("glum");
    const gr_value nan = number(std::nan(""));
    expect_refusal(gr_believe(cast, ann, mood, &glum, GR_NOW), GR_BAD_ARGUMENT,
                   "Mood has no member 'glum'");
    expect_refusal(gr_believe(cast, ann, mood, nullptr, GR_NOW), GR_BAD_ARGUMENT,
                   "'mood' needs a value");
    expect_refusal(gr_believe(cast, ann, mood, &nan, GR_NOW), GR_BAD_ARGUMENT,
                   "expected Mood but was given a Number");
    expect_refusal(gr_set_sensor(cast, ann, play.term("weight"), &nan, GR_NOW), GR_BAD_ARGUMENT,
                   "must be finite");
    expect_refusal(gr_forget(cast, ann, play.term("mood"), GR_NOW), GR_BAD_ARGUMENT,
                   "takes 1 argument but was given 0");
    expect_refusal(gr_forget(cast, ann, play.term("mood", {greenroom::entity(rock)}), GR_NOW),
                   GR_BAD_ARGUMENT, "expected Person but was given Thing (for 'who' of 'mood')");
    expect_refusal(gr_forget(cast, ann, play.term("mood", {greenroom::entity({12345})}), GR_NOW),
                   GR_BAD_ARGUMENT, "not an entity's id");
    expect_refusal(gr_notify(cast, ann, mood, GR_NOW), GR_UNKNOWN_NAME, "'mood' is not an event");
    expect_refusal(gr_notify(cast, ann, play.term("nonesuch"), GR_NOW), GR_UNKNOWN_NAME,
                   "do not have this name");
    expect_refusal(gr_forget(cast, rock, mood, GR_NOW), GR_BAD_ARGUMENT, "has no mind");
    expect_refusal(gr_forget(cast, {ann.bits + 7}, mood, GR_NOW), GR_STALE_ID, "does not exist");
    expect_refusal(gr_add_goal(cast, ann, play.term("weigh"), 1e9, 0, GR_NOW), GR_BAD_ARGUMENT,
                   "priority");
    expect_refusal(gr_step(cast, -1, GR_UNLIMITED), GR_BAD_ARGUMENT, "backwards");
    expect_refusal(gr_step(cast, INT64_MAX, GR_UNLIMITED), GR_OVER_LIMIT, "71 years");
}

TEST_F(Api, RefusesAResultOfTheWrongType) {
    gr_add_goal(cast, ann, play.term("enquire"), 0, 0, GR_NOW);
    play.step();
    hash = gr_hash(cast);
    const gr_value word = text("three");
    expect_refusal(gr_report(cast, ann, play.last_ticket, GR_DONE, &word, GR_NOW), GR_BAD_ARGUMENT,
                   "expected Number");
}

TEST_F(Api, RefusesBadSpawns) {
    gr_entity bob{};
    const gr_argument none{play.name("rooms"), number(0)};
    const gr_argument stray{play.name("cheer"), number(0)};
    expect_refusal(gr_spawn(cast, play.name("Host"), "bob", nullptr, 0, &bob), GR_BAD_ARGUMENT,
                   "needs an argument for 'rooms'");
    expect_refusal(gr_spawn(cast, play.name("Host"), "bob", &stray, 1, &bob), GR_UNKNOWN_NAME,
                   "not a parameter");
    expect_refusal(gr_spawn(cast, play.name("Host"), "bob", &none, 1, &bob), GR_SCRIPT_ERROR,
                   "main.role:9:34: 'Host' cannot start: divided by zero");
    expect_refusal(gr_spawn(cast, play.name("mood"), "bob", nullptr, 0, &bob), GR_UNKNOWN_NAME,
                   "not a kind or a role");
    EXPECT_EQ(bob.bits, 0U);
}

TEST(ApiCallOut, CannotChangeTheCastAndIsChecked) {
    struct Game {
        gr_cast* cast = nullptr;
        gr_status status = GR_OK;
    } game;
    gr_cast_options options = gr_default_cast_options();
    options.user = &game;
    options.read_sensor = [](void* user, gr_entity who, gr_term /*sensor*/, gr_value* value) {
        Game& state = *static_cast<Game*>(user);
        state.status = gr_despawn(state.cast, who);
        *value = text("heavy");
        return true;
    };
    Play play("sensor weight -> Number\nrole Scales:\n    when true: say \"{weight}\"\n", options);
    game.cast = play.cast();
    play.spawn("Scales", "s");
    EXPECT_THAT(play.step(),
                ElementsAre(HasSubstr("expected Number but was given Text (for 'weight')"),
                            "s say unknown"));
    EXPECT_EQ(game.status, GR_WRONG_STATE);
}

TEST(ApiNulls, AreRefused) {
    gr_program* program = nullptr;
    gr_cast* cast = nullptr;
    EXPECT_EQ(gr_compile(nullptr, &program, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_create_cast(nullptr, nullptr, &cast, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_step(nullptr, 0, 0), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_notify(nullptr, {}, {}, GR_NOW), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_next_output(nullptr), nullptr);
    EXPECT_FALSE(gr_run_test(nullptr, 0, nullptr));
}

TEST(ApiOptions, ThatCannotBeCompiledWithAreExplained) {
    const gr_compile_options unsized{};
    gr_program* program = nullptr;
    gr_diagnostics* found = nullptr;
    EXPECT_EQ(gr_compile(&unsized, &program, &found), GR_BAD_ARGUMENT);
    EXPECT_THAT(rendered({nullptr, greenroom::Diagnostics(found)}), HasSubstr("sizeof"));
}

TEST(ApiVersion, IsTheSameInTheHeaderAndTheLibrary) {
    EXPECT_EQ(gr_version(), std::to_string(GR_VERSION_MAJOR) + "." +
                                std::to_string(GR_VERSION_MINOR) + "." +
                                std::to_string(GR_VERSION_PATCH));
}

TEST(ApiNulls, AreRefusedByEveryCall) {
    Play play(kScript);
    gr_cast* cast = play.cast();
    const gr_entity rock = play.spawn("Thing", "rock");
    const gr_term term{play.name("gift"), 2, nullptr};
    for (gr_cast* each : {cast, static_cast<gr_cast*>(nullptr)}) {
        for (const gr_status status :
             {gr_spawn(each, play.name("Thing"), "", nullptr, 0, nullptr),
              gr_reserve(each, 0, "", nullptr), gr_spawn_reserved(each, rock, nullptr, 1),
              gr_set_budget_share(each, rock, 1), gr_notify(each, rock, term, 0),
              gr_get_variable(each, rock, {}, nullptr), gr_save(each, {}, {}),
              gr_load(each, {nullptr, 1}), gr_resend(each, rock), gr_save_mind(each, rock, {}, {}),
              gr_unload_mind(each, rock), gr_load_mind(each, rock, {nullptr, 1}, nullptr),
              gr_reload(each, nullptr), gr_start_recording(each, nullptr), gr_why(each, rock, 0)}) {
            EXPECT_EQ(status, GR_BAD_ARGUMENT);
        }
        EXPECT_EQ(gr_change_at(each, 0), nullptr);
        EXPECT_EQ(gr_reason_at(each, 0), nullptr);
        EXPECT_EQ(gr_find_entity(each, nullptr).bits, 0U);
    }
    for (const gr_status status :
         {gr_inspect_save({}, nullptr, nullptr), gr_inspect_record({}, nullptr, nullptr),
          gr_create_replay({}, {}, nullptr, nullptr, nullptr), gr_feed_replay(nullptr, {}),
          gr_step_replay(nullptr, 0, nullptr), gr_stop_recording(nullptr)}) {
        EXPECT_EQ(status, GR_BAD_ARGUMENT);
    }
}

TEST(ApiOptions, MayComeFromALaterReleaseUnlessTheyAskForMore) {
    const greenroom::Compiled compiled = compile(kScript);
    struct {
        gr_cast_options known = gr_default_cast_options();
        uint64_t newer = 0;
    } options;
    gr_error error;
    const auto refusal = [&]() -> std::string {
        gr_cast* made = nullptr;
        const gr_status status =
            gr_create_cast(compiled.program.get(), &options.known, &made, &error);
        gr_destroy_cast(made);
        return status == GR_OK ? "" : error.message;
    };
    options.known.size = sizeof options;
    EXPECT_EQ(refusal(), "");
    options.newer = 1;
    EXPECT_THAT(refusal(), HasSubstr("later release"));
    options.known.size = 0;
    EXPECT_THAT(refusal(), HasSubstr("sizeof"));
    options.known = {.size = sizeof options.known};
    EXPECT_EQ(refusal(), "") << "zero is every member's default";
    options.known.beat = -1;
    EXPECT_THAT(refusal(), HasSubstr("negative"));
    options.known = gr_default_cast_options();
    options.known.jobs.threads = 4;
    EXPECT_THAT(refusal(), HasSubstr("job system"));
}

TEST(ApiProgram, KeepsItsNamesThroughEdits) {
    const greenroom::Compiled edited = compile(std::string("fact another\n") + kScript);
    EXPECT_EQ(gr_find_name(edited.program.get(), "cheer"),
              gr_find_name(compile(kScript).program.get(), "cheer"));
    // These two have the same hash.
    const greenroom::Compiled twins = compile("fact f20669\nfact f131742\n");
    for (const char* name : {"f20669", "f131742"})
        EXPECT_STREQ(gr_name_text(twins.program.get(), gr_find_name(twins.program.get(), name)),
                     name);
}

TEST(ApiGoals, TakeTheirDefaultsUnlessThoseReadASensor) {
    Play play(R"(sensor wind -> Number
role Sailor:
    var pace = 2
    to sail(leg: Number, speed = pace * 2, sails = ["jib"]):
        say "{leg} {speed} {sails}"
        wait
        finally: say "ashore"
    to drift(speed = wind): wait
role Rower extends Sailor:
    to sail(leg): say "rowing {leg}"
)");
    const gr_entity ann = play.spawn("Sailor", "ann");
    const gr_term sail = play.term("sail", {number(1)});
    ASSERT_EQ(gr_add_goal(play.cast(), ann, sail, 0, 0, GR_NOW), GR_OK);
    EXPECT_THAT(play.step(), ElementsAre(HasSubstr("ann say 1 4 [")));
    ASSERT_EQ(gr_drop_goal(play.cast(), ann, sail, GR_NOW), GR_OK);
    EXPECT_THAT(play.step(), ElementsAre("ann say ashore"));

    ASSERT_EQ(gr_add_goal(play.cast(), play.spawn("Rower", "bo"), sail, 0, 0, GR_NOW), GR_OK);
    EXPECT_THAT(play.step(), ElementsAre("bo say rowing 1"));

    for (const char* goal : {"sail", "drift"}) {
        EXPECT_EQ(gr_add_goal(play.cast(), ann, play.term(goal), 0, 0, GR_NOW), GR_BAD_ARGUMENT);
        EXPECT_THAT(play.error(), HasSubstr("but was given 0"));
    }
}

TEST(ApiProgram, DescribesItsDeclarations) {
    const greenroom::Compiled compiled = compile(kScript);
    const gr_program* program = compiled.program.get();
    const gr_declaration& host = *gr_find_declaration(program, gr_find_name(program, "Host"));
    ASSERT_EQ(host.parameter_count, 2U);
    EXPECT_FALSE(host.parameters[0].optional);
    EXPECT_TRUE(host.parameters[1].optional);
    Lines goals;
    for (gr_name goal = 0; (goal = gr_next_goal(program, host.name, goal)) != 0;)
        goals.emplace_back(gr_name_text(program, goal));
    EXPECT_THAT(goals, testing::UnorderedElementsAre("weigh", "enquire"));
    EXPECT_TRUE(gr_is_kind_of(program, host.name, gr_find_name(program, "Person")));
    EXPECT_STREQ(
        gr_find_declaration(program, gr_find_name(program, "gift"))->parameters[0].type_name,
        "List of Vector");
}

}  // namespace
}  // namespace engine_test
