// What tour.h promises, case by case.
#include <gmock/gmock.h>

#include "engine/circuit.h"
#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::number;
using greenroom::text;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

const std::string kPorters = R"(channel legs, voice
sense sight holds 1000
sense hearing
event glimpsed(what: Text) by sight
event called(words: Text) by hearing
event told_to_go
action walk(to: Number) -> Number uses legs
action shout(words: Text) uses voice
sensor weight -> Number
claim lift
role Porter:
    var steps = 0
    whenever told_to_go: steps = walk(weight)
    whenever called(?words): shout(?words)
    to ride():
        claim lift: walk(0)
)";

class Porters : public testing::Test {
protected:
    static gr_cast_options options() {
        gr_cast_options made = gr_default_cast_options();
        made.read_sensor = [](void* /*user*/, gr_entity /*who*/, gr_term /*sensor*/,
                              gr_value* value) {
            *value = number(7);
            return true;
        };
        return made;
    }
    gr_status notify(gr_entity who, const char* event, std::vector<gr_value> arguments = {}) {
        return gr_notify(cast, who, play.term(event, std::move(arguments)), GR_NOW);
    }
    Lines steps(int count) {
        Lines all;
        for (; count > 0; --count) std::ranges::copy(play.step(50 * kMs), std::back_inserter(all));
        return all;
    }
    void start(gr_pace pace) {
        circuit.take_on(cast, pace);
        steps(2);
    }

    Circuit circuit;
    Play play{kPorters, options()};
    gr_cast* cast = play.cast();
    gr_entity ann = play.spawn("Porter", "ann");
    gr_entity bob = play.spawn("Porter", "bob");
};

TEST_F(Porters, AreSharedEvenlyAndLeaveATroupeThatIsNoLongerListed) {
    for (int i = 0; i < 10; ++i) play.spawn("Porter", "");
    EXPECT_EQ(gr_troupe_of(cast, ann), 0U);
    start(GR_LOCKSTEP);
    EXPECT_EQ(gr_troupe_size(cast, 1), 6U);
    EXPECT_EQ(gr_troupe_of(cast, ann), 1U);

    circuit.listed = {2, 3, 4};
    steps(1);
    for (const gr_troupe_id id : circuit.listed) EXPECT_EQ(gr_troupe_size(cast, id), 4U);
    EXPECT_EQ(circuit.open_troupes(), 3U);

    ASSERT_EQ(gr_stop_tour(cast), GR_OK);
    EXPECT_TRUE(circuit.has_ended);
    EXPECT_EQ(circuit.open_troupes(), 0U);
}

TEST_F(Porters, CostNoMessageWhileTheySleep) {
    start(GR_LOCKSTEP);
    const size_t before = circuit.messages;
    steps(50);
    EXPECT_EQ(circuit.messages, before);
    notify(ann, "called", {text("Oi")});
    EXPECT_THAT(play.step(), ElementsAre("ann start shout(Oi)"));
    EXPECT_EQ(circuit.messages, before + 1);
}

TEST_F(Porters, HaveAParcelForEachModality) {
    start(GR_LOCKSTEP);
    std::set<std::string> out;
    std::set<std::string> back;
    const auto note_in = [](std::set<std::string>& names) {
        return [&names](gr_troupe_id /*id*/, const Circuit::Parcels& parcels) {
            for (const auto& parcel : parcels) names.insert(parcel.first);
        };
    };
    circuit.on_orders = note_in(out);
    circuit.on_reply = note_in(back);
    notify(ann, "glimpsed", {text("a cat")});
    notify(ann, "called", {text("Oi")});
    notify(ann, "told_to_go");
    steps(1);
    EXPECT_THAT(out, ElementsAre("control", "cues", "hearing", "sight"));
    EXPECT_THAT(back, IsSupersetOf({GR_ANSWERS, "legs", "voice"}));
}

TEST_F(Porters, HaveBadInputsRefusedAtOnceAsAtHome) {
    start(GR_LOCKSTEP);
    EXPECT_EQ(notify(ann, "called", {number(1)}), GR_BAD_ARGUMENT);
    notify(ann, "told_to_go");
    EXPECT_THAT(play.step(), Contains("ann start walk(7)"));
    const gr_value wrong = text("far");
    EXPECT_EQ(gr_report(cast, ann, play.last_ticket, GR_DONE, &wrong, GR_NOW), GR_BAD_ARGUMENT);
    EXPECT_THAT(play.error(), HasSubstr("expected Number"));

    const gr_value right = number(3);
    EXPECT_EQ(gr_report(cast, ann, play.last_ticket, GR_DONE, &right, GR_NOW), GR_OK);
    steps(1);
    gr_value value{};
    ASSERT_EQ(gr_get_variable(cast, ann, play.term("steps"), &value), GR_OK);
    EXPECT_EQ(value.as.number, 3);
}

TEST_F(Porters, AreFetchedManyAtATimeByWhoeverLooksAtThemAll) {
    for (int i = 0; i < 2000; ++i) play.spawn("Porter", "");
    start(GR_LOCKSTEP);
    for (gr_entity who = gr_next_entity(cast, {}); who.bits != 0; who = gr_next_entity(cast, who))
        ASSERT_EQ(gr_why(cast, who, 0), GR_OK);
    EXPECT_LT(circuit.questions, 20U);
}

TEST_F(Porters, InRealTimeKeepNobodyWaitingForOneWhoIsLate) {
    start(GR_REAL_TIME);
    circuit.stalled = {gr_troupe_of(cast, ann)};
    for (const gr_entity who : {ann, bob}) notify(who, "told_to_go");
    EXPECT_THAT(steps(20), ElementsAre("bob on weight()", "bob start walk(7)", "bob off weight()"));
    EXPECT_EQ(gr_why(cast, ann, 0), GR_PENDING);

    circuit.stalled.clear();
    const gr_time recovery = gr_now(cast);
    EXPECT_THAT(steps(4), Contains("ann start walk(7)"));
    EXPECT_GE(play.last_time, recovery);
    EXPECT_EQ(circuit.waits, 0U);
}

TEST_F(Porters, InRealTimeHearSpeechAheadOfAFloodOfSight) {
    start(GR_REAL_TIME);
    const std::string sight(1000, 'x');
    size_t flood = 0;
    while (notify(ann, "glimpsed", {text(sight.c_str())}) == GR_OK) flood += sight.size();
    EXPECT_THAT(play.error(), HasSubstr("too far behind with 'sight'"));

    size_t sent = 0;
    circuit.on_orders = [&](gr_troupe_id /*id*/, const Circuit::Parcels& parcels) {
        if (parcels.contains("sight")) sent += parcels.at("sight").size();
    };
    notify(ann, "called", {text("Oi")});
    EXPECT_THAT(steps(2), ElementsAre("ann start shout(Oi)"));
    EXPECT_LT(sent, flood / 4);
    steps(20);
    EXPECT_GE(sent, flood);
}

TEST(RealTime, NeverGrantsAClaimToTwoAtOnce) {
    for (uint64_t seed = 0; seed < 10; ++seed) {
        Circuit circuit(seed, {.change_of_troupes = 30, .loss = 40, .lateness = 2});
        Play play(kPorters + "    goal ride() persistent\n");
        for (int i = 0; i < 6; ++i) play.spawn("Porter", "");
        circuit.take_on(play.cast(), GR_REAL_TIME);
        gr_time free_at = 0;
        std::set<uint64_t> riders;
        while (gr_now(play.cast()) < 8 * GR_SECOND) {
            ASSERT_EQ(gr_step(play.cast(), 30 * kMs, GR_UNLIMITED), GR_OK);
            while (const gr_output* output = gr_next_output(play.cast())) {
                ASSERT_GE(gr_now(play.cast()), free_at) << "seed " << seed;
                free_at = gr_now(play.cast()) + 200 * kMs;
                riders.insert(output->who.bits);
                gr_report(play.cast(), output->who, output->ticket, GR_DONE, nullptr, free_at);
            }
        }
        EXPECT_EQ(riders.size(), 6U);
    }
}

TEST_F(Porters, AreOutOfReachOnceTheCourierGivesUpUntilASaveIsLoaded) {
    start(GR_LOCKSTEP);
    const std::string save = greenroom::save(cast);
    circuit.has_given_up = true;
    notify(ann, "called", {text("Oi")});
    EXPECT_EQ(gr_step(cast, 0, GR_UNLIMITED), GR_UNREACHABLE);
    EXPECT_THAT(play.error(), HasSubstr("can no longer be reached"));
    EXPECT_EQ(gr_tour_status(cast), GR_UNREACHABLE);
    EXPECT_EQ(gr_why(cast, bob, 0), GR_UNREACHABLE);
    EXPECT_THAT(greenroom::save(cast), IsEmpty());
    EXPECT_EQ(gr_stop_tour(cast), GR_UNREACHABLE);

    ASSERT_EQ(gr_load(cast, greenroom::bytes(save)), GR_OK);
    EXPECT_FALSE(gr_is_touring(cast));
    notify(ann, "called", {text("Oi")});
    EXPECT_THAT(play.step(), ElementsAre("ann start shout(Oi)"));
}

TEST_F(Porters, RefuseWhatMakesNoSense) {
    gr_courier courier{.size = sizeof courier};
    EXPECT_EQ(gr_start_tour(cast, GR_LOCKSTEP, &courier), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_stop_tour(cast), GR_WRONG_STATE);
    start(GR_LOCKSTEP);
    EXPECT_EQ(gr_start_tour(cast, GR_LOCKSTEP, &courier), GR_WRONG_STATE);
    gr_bytes answer{};
    EXPECT_EQ(gr_answer_troupe(cast, {}, &answer), GR_WRONG_STATE);

    gr_troupe* troupe = nullptr;
    gr_error error{};
    EXPECT_EQ(gr_create_troupe(greenroom::bytes(greenroom::save(cast)), nullptr, &troupe, &error),
              GR_BAD_DATA);
    ASSERT_EQ(gr_create_troupe({}, nullptr, &troupe, &error), GR_OK);
    EXPECT_EQ(gr_ask_troupe(troupe, {}, &answer, &error), GR_WRONG_STATE);
    gr_message reply{};
    EXPECT_EQ(gr_run_troupe(troupe, {}, &reply, &error), GR_BAD_DATA);
    EXPECT_THAT(error.message, HasSubstr("orders are not valid"));
    gr_destroy_troupe(troupe);
}

TEST_F(Porters, NeverAskTheGameForWhatIsNotDeclared) {
    start(GR_LOCKSTEP);
    circuit.on_reply = [&](gr_troupe_id /*id*/, Circuit::Parcels& parcels) {
        // An output begins with its word, its kind and its name.
        if (parcels.contains("voice")) parcels["voice"][2] = static_cast<char>(play.name("walk"));
    };
    notify(ann, "called", {text("Oi")});
    EXPECT_EQ(gr_step(cast, 50 * kMs, GR_UNLIMITED), GR_BAD_DATA);
    EXPECT_THAT(play.error(), HasSubstr("reply that is not valid"));
}

TEST_F(Porters, CannotContendForABudgetWithNoWeight) {
    start(GR_LOCKSTEP);
    circuit.on_reply = [](gr_troupe_id id, Circuit::Parcels& parcels) {
        // In the control parcel: a contender, the first entity, and its weight.
        if (id == 1) parcels["control"].insert(0, {0, 6, 0, 0});
    };
    EXPECT_EQ(gr_step(cast, 50 * kMs, 100), GR_BAD_DATA);
}

// It is for the sanitizers to find what would go wrong.
TEST(Tours, AreGivenUpOrGoOnWhateverBytesTheirMessagesHold) {
    const greenroom::Compiled compiled = compile(kPorters + "    goal ride() persistent\n");
    const auto name = [&](const char* spelling) {
        return gr_find_name(compiled.program.get(), spelling);
    };
    size_t given_up = 0;
    for (uint64_t seed = 0; seed < 300; ++seed) {
        Circuit circuit;
        const greenroom::Cast cast = greenroom::make_cast(compiled.program.get());
        gr_entity who{};
        for (int i = 0; i < 4; ++i) gr_spawn(cast.get(), name("Porter"), "", nullptr, 0, &who);
        circuit.take_on(cast.get(), seed % 4 < 2 ? GR_LOCKSTEP : GR_REAL_TIME);
        gr::Random dice{gr::scramble(seed)};
        (seed % 2 == 0 ? circuit.on_orders : circuit.on_reply) = [&](gr_troupe_id /*id*/,
                                                                     Circuit::Parcels& parcels) {
            for (auto& parcel : parcels) {
                std::string& bytes = parcel.second;
                if (dice.below(8) == 0)
                    bytes[dice.below(static_cast<uint32_t>(bytes.size()))] =
                        static_cast<char>(dice.below(16));
            }
        };
        const gr_value words = text("Oi");
        for (int i = 0; i < 8; ++i) {
            gr_notify(cast.get(), who, {name("called"), 1, &words}, GR_NOW);
            gr_step(cast.get(), 60 * kMs, seed % 3 == 0 ? 50 : GR_UNLIMITED);
            while (gr_next_output(cast.get())) {
            }
        }
        given_up += gr_tour_status(cast.get()) != GR_OK;
    }
    EXPECT_GT(given_up, 100U);
}

}  // namespace
}  // namespace engine_test
