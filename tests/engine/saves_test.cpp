// Saving and loading a cast, or one mind, under the same scripts.
#include <gmock/gmock.h>

#include "base/envelope.h"
#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::bytes;
using greenroom::entity;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kMarket = R"(kind Thing
action pay(coins: Number)
action carry(what: Entity, note: Text)
sensor weight(what: Entity) -> Number
fact likes(who: Entity)
event ask
role Buyer:
    var purse = 30
    to buy(what: Entity):
        purse -= 10
        pay(10)
        carry(what, "with {purse} left") until weight(what) > 9
        say "bought {what}"
    to nap():
        wait 5s
        say "awake at {now}"
    whenever ask:
        for each ?who where likes(?who): say "likes {?who}"
role Seller
)";

class Saves : public testing::Test {
protected:
    void buy() { gr_add_goal(cast, ann, play.term("buy", {entity(jug)}), 0, 0, GR_NOW); }
    void carry() {
        buy();
        play.step();
        gr_report(cast, ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
        play.step();
        const gr_value light = greenroom::number(1);
        gr_set_sensor(cast, ann, play.term("weight", {entity(jug)}), &light, GR_NOW);
        play.step();
    }
    std::string save_mind() {
        std::string saved;
        EXPECT_EQ(gr_save_mind(cast, ann, {}, greenroom::sink(saved)), GR_OK);
        return saved;
    }
    void expect_refusal(const std::string& save, gr_status expected, const std::string& words) {
        const uint64_t hash = gr_hash(cast);
        EXPECT_EQ(gr_load(cast, bytes(save)), expected) << words;
        EXPECT_THAT(play.error(), HasSubstr(words));
        EXPECT_EQ(gr_hash(cast), hash);
    }

    Play play{kMarket};
    Play other{kMarket};
    gr_cast* cast = play.cast();
    gr_entity ann = play.spawn("Buyer", "ann");
    gr_entity jug = play.spawn("Thing", "jug");
};

TEST_F(Saves, DoNotRepeatAnEffect) {
    buy();
    EXPECT_THAT(play.step(), ElementsAre("ann start pay(10)"));
    gr_report(cast, ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    ASSERT_EQ(gr_load(other.cast(), bytes(greenroom::save(cast))), GR_OK);
    gr_resend(other.cast(), ann);
    EXPECT_THAT(other.step(), ElementsAre("ann on weight(jug)"));
    gr_value purse{};
    gr_get_variable(other.cast(), ann, other.term("purse"), &purse);
    EXPECT_EQ(purse.as.number, 20);
}

TEST_F(Saves, KeepOutputsThatHaveNotBeenReadOrSent) {
    carry();
    const gr_entity bob = play.spawn("Buyer", "bob");
    const gr_entity cy = play.spawn("Buyer", "cy");
    for (const gr_entity who : {bob, cy})
        gr_add_goal(cast, who, play.term("buy", {entity(jug)}), 0, 0, GR_NOW);
    gr_step(cast, 0, GR_UNLIMITED);
    EXPECT_EQ(play.describe(*gr_next_output(cast)), "bob start pay(10)");
    gr_despawn(cast, ann);
    ASSERT_EQ(gr_load(other.cast(), bytes(greenroom::save(cast))), GR_OK);
    ASSERT_EQ(gr_load(other.cast(), bytes(greenroom::save(other.cast()))), GR_OK);
    EXPECT_EQ(gr_hash(other.cast()), gr_hash(cast));
    EXPECT_THAT(other.step(), ElementsAre("(gone) cancel carry(jug, with 20 left)",
                                          "(gone) off weight(jug)", "cy start pay(10)"));
}

TEST_F(Saves, LeaveOutputsReadableAfterTheirMindHasGone) {
    carry();
    gr_resend(cast, ann);
    gr_report(cast, ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    gr_step(cast, 0, GR_UNLIMITED);
    gr_despawn(cast, ann);
    play.spawn("Buyer", "bob");
    Lines lines;
    while (const gr_output* output = gr_next_output(cast)) lines.push_back(play.describe(*output));
    EXPECT_THAT(lines, ElementsAre("(gone) start carry(jug, with 20 left)", "(gone) on weight(jug)",
                                   "(gone) say bought jug", "(gone) off weight(jug)"));
}

TEST_F(Saves, BringBackIdsAndMakeLaterOnesStale) {
    const std::string saved = greenroom::save(cast);
    gr_despawn(cast, jug);
    const gr_entity bob = play.spawn("Buyer", "bob");
    ASSERT_EQ(gr_load(cast, bytes(saved)), GR_OK);
    EXPECT_EQ(gr_despawn(cast, bob), GR_STALE_ID);
    EXPECT_EQ(gr_find_entity(cast, "jug").bits, jug.bits);
    EXPECT_EQ(gr_next_entity(cast, {}).bits, ann.bits);
    EXPECT_EQ(gr_next_entity(cast, ann).bits, jug.bits);
    EXPECT_EQ(gr_next_entity(cast, jug).bits, 0U);
    EXPECT_EQ(gr_entity_kind(cast, jug), play.name("Thing"));
}

TEST_F(Saves, CarryTheGamesOwnWorld) {
    play.step(GR_SECOND);
    const std::string world("my\0world", 8);
    const std::string saved = greenroom::save(cast, world);
    gr_save_info info;
    ASSERT_EQ(gr_inspect_save(bytes(saved), &info, nullptr), GR_OK);
    EXPECT_EQ(greenroom::view(info.world), world);
    EXPECT_EQ(info.time, GR_SECOND);
    EXPECT_FALSE(info.is_one_mind);
}

TEST_F(Saves, AreRefusedWithTheReason) {
    carry();
    const std::string saved = greenroom::save(cast);
    play.step(GR_SECOND);
    expect_refusal("", GR_BAD_DATA, "is empty");
    for (size_t size = 1; size < saved.size(); ++size)
        expect_refusal(saved.substr(0, size), GR_BAD_DATA, "cut short");
    for (size_t at = 0; at < saved.size(); ++at) {
        std::string damaged = saved;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
        expect_refusal(damaged, GR_BAD_DATA, at < 1 || at > 3 ? "damaged" : "not a Greenroom save");
    }
    expect_refusal(saved + "\n", GR_BAD_DATA, "follows its end");
    expect_refusal(save_mind(), GR_BAD_DATA, "one mind");
    std::string program;
    gr_save_program(gr_program_of(cast), greenroom::sink(program));
    expect_refusal(program, GR_BAD_DATA, "a compiled program, not a save");

    gr::Heap heap;
    gr::TextBuilder problem(heap);
    gr::ByteWriter resealed(heap);
    const std::string_view content = gr::open_envelope(gr::kSaveFormat, saved, problem).content;
    gr::seal_envelope({'S', 200, ""}, {content}, resealed);
    expect_refusal(std::string(resealed.view()), GR_NEWER_FORMAT, "later release");
    for (size_t size = 0; size < content.size(); ++size) {
        gr::seal_envelope(gr::kSaveFormat, {content.substr(0, size)}, resealed);
        expect_refusal(std::string(resealed.view()), GR_BAD_DATA, "not valid");
    }
}

TEST_F(Saves, ReportASinkThatFailsOrMeddles) {
    const auto meddle = [](void* user, gr_bytes /*save*/) {
        auto* inside = static_cast<gr_cast*>(user);
        return gr_step(inside, 0, 0) != GR_WRONG_STATE || gr_destroy_cast(inside) != GR_WRONG_STATE;
    };
    EXPECT_EQ(gr_save(cast, {}, {meddle, cast}), GR_WRITE_FAILED);
    EXPECT_EQ(gr_save(cast, {}, {}), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_load(cast, {nullptr, 9}), GR_BAD_ARGUMENT);
}

TEST_F(Saves, StreamAMindOutAndBackUnderItsOwnId) {
    carry();
    gr_add_goal(cast, ann, play.term("nap"), 0, 0, GR_NOW);
    const std::string saved = (play.step(), save_mind());
    const gr_ticket ticket = play.last_ticket;
    ASSERT_EQ(gr_unload_mind(cast, ann), GR_OK);
    EXPECT_THAT(play.step(60 * GR_SECOND),
                ElementsAre("ann cancel carry(jug, with 20 left)", "ann off weight(jug)"));
    EXPECT_EQ(gr_notify(cast, ann, play.term("ask"), GR_NOW), GR_BAD_ARGUMENT);

    ASSERT_EQ(gr_load_mind(cast, ann, bytes(saved), nullptr), GR_OK);
    EXPECT_THAT(play.step(), ElementsAre("ann start carry(jug, with 20 left)", "ann on weight(jug)",
                                         "ann say awake at 60s"));
    EXPECT_EQ(play.last_ticket, ticket);
    EXPECT_THAT(play.changes(), IsEmpty());
}

TEST_F(Saves, FindWhomAMindKnewInAnotherCast) {
    carry();
    for (const gr_entity each : {ann, jug, play.spawn("Seller", "sam"), play.spawn("Thing", ""),
                                 play.spawn("Thing", "mug")})
        gr_believe(cast, ann, play.term("likes", {entity(each)}), nullptr, GR_NOW);
    const std::string saved = save_mind();

    other.spawn("Seller", "sam");
    other.spawn("Thing", "rock");
    gr_entity cup = other.spawn("Thing", "cup");
    gr_entity anna;
    gr_reserve(other.cast(), other.name("Buyer"), "anna", &anna);
    const auto find = [](void* user, gr_entity /*saved*/, const char* name, gr_entity guess) {
        return std::string_view(name) == "mug" ? *static_cast<gr_entity*>(user) : guess;
    };
    const gr_load_mind_options options{sizeof options, find, &cup};
    ASSERT_EQ(gr_load_mind(other.cast(), anna, bytes(saved), &options), GR_OK) << other.error();
    gr_notify(other.cast(), anna, other.term("ask"), GR_NOW);
    EXPECT_THAT(other.step(),
                ElementsAre(HasSubstr("start carry((gone)"), "anna on weight((gone))",
                            HasSubstr("cancel carry((gone)"), "anna say likes anna",
                            "anna say likes (gone)", "anna say likes sam", "anna say likes (gone)",
                            "anna say likes cup", "anna off weight((gone))"));
}

TEST_F(Saves, RefuseAMindThatDoesNotBelong) {
    play.step(GR_SECOND);
    const std::string saved = save_mind();
    gr_entity sam;
    gr_reserve(other.cast(), other.name("Seller"), "sam", &sam);
    EXPECT_EQ(gr_load_mind(other.cast(), sam, bytes(saved), nullptr), GR_WRONG_STATE);
    EXPECT_THAT(other.error(), HasSubstr("saved at 1s"));
    other.step(GR_SECOND);
    const uint64_t hash = gr_hash(other.cast());
    EXPECT_EQ(gr_load_mind(other.cast(), sam, bytes(saved), nullptr), GR_BAD_ARGUMENT);
    EXPECT_THAT(other.error(), HasSubstr("that of a 'Buyer', but the entity is a 'Seller'"));
    EXPECT_EQ(gr_load_mind(other.cast(), sam, bytes(greenroom::save(cast)), nullptr), GR_BAD_DATA);
    EXPECT_EQ(gr_hash(other.cast()), hash);
    EXPECT_EQ(gr_load_mind(cast, ann, bytes(saved), nullptr), GR_BAD_ARGUMENT);
    EXPECT_THAT(play.error(), HasSubstr("has a mind already"));
}

TEST(SavesAtTheLimits, HoldATreeAtItsDeepest) {
    std::string script =
        "role Digger:\n    goal dig(0)\n    to dig(n: Number) if n < 249: dig(n + 1)\n"
        "    to dig(n) if n == 249:\n";
    for (size_t level = 2; level < 14; ++level) {
        script += std::string(4 * level, ' ') + "say \"level\"\n" + std::string(4 * level, ' ') +
                  "finally:\n";
    }
    Play play(script + std::string(56, ' ') + "say \"bottom\"\n");
    play.spawn("Digger", "mole");
    Lines lines;
    for (int step = 0; step < 200; ++step) {
        for (const std::string& line : play.step(0, step < 20 ? 50 : 1)) lines.push_back(line);
        ASSERT_EQ(gr_load(play.cast(), bytes(greenroom::save(play.cast()))), GR_OK) << play.error();
    }
    for (const std::string& line : play.step()) lines.push_back(line);
    EXPECT_THAT(lines, testing::Contains(HasSubstr("nested too deep")));
}

TEST_F(Saves, NeverGiveAnEntitysNextMindAnOldTicket) {
    buy();
    play.step();
    const gr_ticket old = play.last_ticket;
    gr_unload_mind(cast, ann);
    ASSERT_EQ(gr_load(cast, bytes(greenroom::save(cast))), GR_OK);
    ASSERT_EQ(gr_spawn_reserved(cast, ann, nullptr, 0), GR_OK);
    buy();
    EXPECT_THAT(play.step(), ElementsAre("ann cancel pay(10)", "ann start pay(10)"));
    EXPECT_NE(play.last_ticket, old);
}

TEST_F(Saves, DoNotCancelWhatTheBodyHasFinished) {
    buy();
    play.step();
    gr_report(cast, ann, play.last_ticket, GR_DONE, nullptr, GR_NOW);
    gr_despawn(cast, ann);
    EXPECT_THAT(play.step(), IsEmpty());
}

}  // namespace
}  // namespace engine_test
