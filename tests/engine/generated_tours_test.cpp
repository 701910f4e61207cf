// Generated scripts and seeded crowds on tour, while troupes come, go, are lost and are late.
#include <gmock/gmock.h>

#include "engine/circuit.h"
#include "engine/field.h"
#include "engine/performance.h"
#include "engine/playback.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr Circuit::Mishaps kRough{.change_of_troupes = 12, .loss = 25, .lateness = 2};

// Everything that passes between minds is in it: events, claims, what they show, and who has one.
constexpr const char* kMarket = R"(use std.movement
claim stall(n: Number) holds 2
event hailed(words: Text, n: Number)
sense gossip holds 1
event whispered(n: Number) by gossip
role Trader plays Body:
    shown var takings = 0
    goal trade() persistent
    to trade():
        publish activity = if random(0, 1) < 0.5 then "selling" else "browsing"
        let other = nearest([?it where seen(?it)])
        if known other and has_mind(other):
            send hailed("at {now}", takings) to other
            send whispered(1) to other
            send whispered(2) to other
        try serve(round(random(0, 1))) within 1500ms
        try wander(10, 3, 0s) within 700ms
        wait 0s..200ms
    to serve(n: Number):
        claim stall(n):
            takings = takings + 1
            wait 100ms..600ms
    whenever hailed(?words, ?n): say "{?words} {?n}"
    whenever seen(?it).activity == "selling": say "{?it} sells"
    whenever vanished(?it): say "no {?it}"
)";

// A game that makes every kind of call, at random.
struct Market {
    Market(uint64_t seed, Circuit* circuit, gr_pace pace = GR_LOCKSTEP)
        : field(kMarket, options_for(seed)), dice{seed} {
        field.budget = seed % 3 == 1 ? 300 : GR_UNLIMITED;
        field.enclose(12, 12);
        field.add_wall({5, 3}, {5.3, 8});
        while (traders.size() < 4) hire();
        if (circuit) circuit->take_on(cast, pace);
        while (traders.size() < 7) hire();
    }

    static gr_cast_options options_for(uint64_t seed) {
        gr_cast_options options = gr_default_cast_options();
        options.seed = seed;
        options.trace = true;
        return options;
    }
    gr_entity anyone() { return traders[dice.below(static_cast<uint32_t>(traders.size()))]; }
    void hire() {
        const std::string name = "t" + std::to_string(hired++);
        traders.push_back(field.add("Trader", name.c_str(),
                                    {1 + dice.below(100) / 10.0, 1 + dice.below(100) / 10.0},
                                    dice.below(360)));
    }

    void meddle() {
        const gr_entity who = anyone();
        const gr_percept rumour{field.body(anyone())};
        std::string save;
        switch (dice.below(12)) {
            case 0:
                field.remove(who);
                std::erase_if(traders, [&](gr_entity each) { return each.bits == who.bits; });
                return hire();
            case 1:
                ASSERT_EQ(gr_save_mind(cast, who, {}, greenroom::sink(save)), GR_OK);
                ASSERT_EQ(gr_unload_mind(cast, who), GR_OK);
                field.run(dice.below(3) * Field::kFrame);
                ASSERT_EQ(gr_load_mind(cast, who, greenroom::bytes(save), nullptr), GR_OK);
                return;
            case 2:
                ASSERT_EQ(gr_load(cast, greenroom::bytes(greenroom::save(cast))), GR_OK);
                return;
            case 3: return field.play.reload(kMarket);
            case 4: return field.set_wall(0, dice.below(4));
            case 5: ASSERT_EQ(gr_remember(cast, who, &rumour, 1), GR_OK); return;
            case 6: ASSERT_EQ(gr_set_budget_share(cast, who, 1 + dice.below(9)), GR_OK); return;
            case 7: seen.push_back(field.play.why(who)); return;
            case 8: seen.push_back(std::to_string(gr_hash(cast))); return;
            default:
                for (const gr_entity other : traders)
                    seen.push_back(std::to_string(gr_is_sensing(cast, who, other, 0)));
        }
    }

    void run(int times) {
        field.on_output = [this](const gr_output& output) {
            outputs.push_back(std::to_string(output.time) + " " + describe(cast, output) + " #" +
                              std::to_string(output.ticket));
        };
        for (; times > 0; --times) {
            field.run(dice.below(4) * Field::kFrame);
            meddle();
        }
        field.run(Field::kFrame);
    }

    Field field;
    gr_cast* cast = field.cast;
    gr::Random dice;
    std::vector<gr_entity> traders;
    int hired = 0;
    Lines outputs;
    Lines seen;
};

std::string no_script(uint64_t /*seed*/) { return ""; }

TEST(Lockstep, GivesTheOutputsAndHashOfOneProcessForAnyScript) {
    size_t losses = 0;
    for_each_seed(
        [&](uint64_t seed) {
            Manner manner{.uneven_steps = seed % 4 == 1,
                          .answers_at_once = seed % 2 == 0,
                          .budget = seed % 3 == 0 ? 1 + seed % 40 : GR_UNLIMITED,
                          .actors = 5};
            const Performance at_home(seed, manner);
            Circuit circuit(seed, kRough);
            std::string recording;
            manner.recording = &recording;
            manner.meddle = [&](Performance& run) { circuit.take_on(run.play().cast()); };
            const Performance away(seed, manner);
            expect_same(at_home.everything, away.everything);
            EXPECT_EQ(at_home.hash, away.hash);
            losses += circuit.losses;

            Playback playback(split_records(recording));
            EXPECT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
        },
        12);
    EXPECT_GT(losses, 0U);
}

TEST(Lockstep, GivesTheOutputsAndHashOfOneProcessWhateverTheGameDoes) {
    for_each_seed(
        [](uint64_t seed) {
            Market at_home(seed, nullptr);
            at_home.run(40);
            Circuit circuit(seed, kRough);
            Market away(seed, &circuit);
            away.run(40);
            expect_same(at_home.outputs, away.outputs);
            expect_same(at_home.seen, away.seen);
            EXPECT_THAT(at_home.field.lines, Contains(HasSubstr("sells")));
            EXPECT_THAT(at_home.outputs, Contains(HasSubstr("takings")));

            ASSERT_EQ(gr_stop_tour(away.cast), GR_OK);
            at_home.run(5);
            away.run(5);
            EXPECT_EQ(gr_hash(at_home.cast), gr_hash(away.cast));
        },
        4, no_script);
}

TEST(RealTime, ReplaysFromAnySnapshotHoweverLateItsTroupesWere) {
    for_each_seed(
        [](uint64_t seed) {
            std::string recording;
            Circuit circuit(seed, kRough);
            Market market(seed, &circuit, GR_REAL_TIME);
            const gr_recording_options options{sizeof options, greenroom::sink(recording), 0,
                                               GR_SECOND};
            ASSERT_EQ(gr_start_recording(market.cast, &options), GR_OK);
            market.run(50);
            ASSERT_EQ(gr_stop_recording(market.cast), GR_OK);
            EXPECT_THAT(market.outputs, Contains(HasSubstr("takings")));

            for (const gr_time from : {gr_time{-1}, gr_now(market.cast) / 2}) {
                Playback playback(split_records(recording), Market::options_for(seed), from);
                ASSERT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
                EXPECT_EQ(gr_hash(playback.cast()), gr_hash(market.cast));
                if (from < 0) expect_same(playback.lines, market.outputs);
            }
        },
        4, no_script);
}

TEST(Threads, MakeNoDifferenceToATroupe) {
    Manner manner{.answers_at_once = true, .actors = 40};
    const Performance at_home(2, manner);
    Circuit circuit;
    circuit.jobs = on_threads(3);
    manner.meddle = [&](Performance& run) { circuit.take_on(run.play().cast()); };
    EXPECT_EQ(Performance(2, manner).hash, at_home.hash);
}

}  // namespace
}  // namespace engine_test
