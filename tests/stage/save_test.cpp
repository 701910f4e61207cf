// Saving a stage, carrying on under edits, and thinking on several threads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "jobs/thread_pool.h"
#include "stage/compiled.h"
#include "stage/file/stage_file.h"
#include "stage/stage.h"

namespace greenroom::stage {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr gr_time kMs = GR_MILLISECOND;

// It has every kind of state that the stage keeps.
constexpr const char* kRomp = R"(
use std.body
action think() -> Number
sensor weather -> Text
event thunder
role Romper plays Body:
    goal romp() persistent
    to romp():
        wait 0s..300ms
        for some friend in other_bodies:
            together:
                meanwhile track(friend)
                one of:
                    think()
                    jump(landing_of(friend))
                    jump((random(0, 20), random(0, 20)))
                    slide((random(0, 20), random(0, 20)), 5) until distance_to(friend) > 6
    whenever bumped(?who): say "Mind out, {?who}."
    whenever thunder: say "{weather} on {other_bodies}"
    whenever ?who in other_bodies and distance_to(?who) < 2: say "Hello, {?who}."
)";
constexpr const char* kRompers = R"(
terrain: hill at (10, 10) radius 6 height 1
cast a: Romper, b: Romper, c: Romper, player: Body at (1, 1)
assume think gives 3
give a weather = "rain"
at 1s: player slide((9, 2))
at 3333ms: give a thunder
at 4444ms: remove c
at 5s: give a thunder
)";

constexpr const char* kLookout = R"(
use std.body
event call
fact friend(who: Body)
role Lookout(post: Place) plays Body:
    whenever call: say "{other_bodies} from {post}, {distance_to(post)} away"
    whenever friend(?who): say "I like {?who}."
role Starer(at: Body) plays Body:
    whenever call: say "{gaze_of(self)}"
    goal stare()
    to stare(): track(at)
)";

// One audience, which sits through any number of saves and edits.
class Theatre : public Audience {
public:
    Theatre(const std::string& script, const std::string& stage_file, const Options& options = {})
        : options_(options), program_(compiled(script)), layout_(layout_of(stage_file)) {
        stage_.emplace(program_.get(), layout_, options, *this);
    }

    Stage& stage() { return *stage_; }
    const gr_program* program() const { return program_.get(); }
    const Figure& figure(const char* name) const {
        return stage_->world()[stage_->layout().find(name)];
    }
    void load(const std::string& save) {
        stage_.emplace(program_.get(), layout_, options_, *this, save);
    }

    void save_and_load_under(const std::string& script, const std::string& stage_file) {
        const std::string save = stage_->save();
        edit(script, stage_file);
        load(save);
        stage_->advance(0);
    }
    void reload_under(const std::string& script, const std::string& stage_file) {
        edit(script, stage_file);
        stage_->reload(program_.get(), layout_);
    }

    std::vector<std::string> events;
    std::vector<std::string> lines;
    std::vector<std::string> cues;

private:
    void edit(const std::string& script, const std::string& stage_file) {
        program_ = compiled(script);
        layout_ = layout_of(stage_file);
        lines.clear();
        cues.clear();
    }

    Layout layout_of(const std::string& text) const {
        StageFile file = read_stage_file(program_.get(), "play.stage", text);
        if (!file.layout) throw std::runtime_error(file.errors[0].rendered);
        return std::move(*file.layout);
    }

    void on_output(const gr_output& output) override {
        const gr_cast* cast = stage_->company().cast();
        events.push_back(testing::PrintToString(
            std::tuple(output.time, output.who.bits, static_cast<int>(output.kind), output.ticket,
                       output.term.name, format(cast, list(arguments(output.term))),
                       std::string(output.text))));
        if (output.kind == GR_OUTPUT_LINE) lines.emplace_back(output.text);
    }
    void on_cue(const Cue& cue) override {
        cues.push_back(stage_->layout().members[cue.who].name + " " + cue.wording);
    }
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}

    Options options_;
    Program program_;
    Layout layout_;
    std::optional<Stage> stage_;
};

std::string world_of(const std::string& save) {
    gr_save_info info{};
    EXPECT_EQ(gr_inspect_save(bytes(save), &info, nullptr), GR_OK);
    return std::string(view(info.world));
}

TEST(StageSave, MakesNoDifferenceWheneverItIsMade) {
    for (const uint64_t budget : {GR_UNLIMITED, uint64_t{3}}) {
        Theatre unbroken(kRomp, kRompers, {.seed = 5, .budget = budget});
        Theatre broken(kRomp, kRompers, {.seed = 5, .budget = budget});
        while (broken.stage().now() < 8 * GR_SECOND) {
            broken.load(broken.stage().save());
            ASSERT_EQ(broken.stage().hash(), unbroken.stage().hash()) << broken.stage().now();
            broken.stage().advance(23'457);
            unbroken.stage().advance(23'457);
        }
        EXPECT_EQ(broken.events, unbroken.events);
        EXPECT_EQ(broken.cues, unbroken.cues);
        EXPECT_THAT(broken.lines, Contains("rain on [b, player]"));
    }
}

TEST(StageSave, RemembersWhereAnAnnouncedJumpWillGo) {
    Theatre theatre(R"(
use std.body
role Hopper plays Body:
    goal hop()
    to hop():
        jump((7, 5))
        jump((7, 8))
)",
                    "cast a: Hopper at (5, 5)");
    while (theatre.figure("a").announced_jump == 0 && theatre.stage().now() < 5 * GR_SECOND)
        theatre.stage().advance(kTick);
    theatre.load(theatre.stage().save());
    EXPECT_EQ(theatre.figure("a").announced_aim, (Vec{7, 8}));
}

TEST(StageSave, RemembersItsOptions) {
    Theatre theatre(kRomp, kRompers, {.seed = 5, .budget = 7, .lead = 250 * kMs});
    const Options options = options_of(theatre.stage().save());
    EXPECT_EQ(std::tuple(options.seed, options.budget, options.lead), std::tuple(5, 7, 250 * kMs));
    EXPECT_EQ(options_of(Theatre(kRomp, kRompers).stage().save()).lead, std::nullopt);
}

TEST(StageSave, IsRefusedOrSafeWhateverItsSectionHolds) {
    Theatre theatre(kRomp, kRompers);
    theatre.stage().advance(1500 * kMs);
    const std::string original = theatre.stage().save();
    const std::string world = world_of(original);
    const Cast forger = make_cast(theatre.program());
    ASSERT_EQ(gr_load(forger.get(), bytes(original)), GR_OK);
    const auto load = [&](const std::string& forged) { theatre.load(save(forger.get(), forged)); };

    EXPECT_THAT([&] { load("level 3"); }, ThrowsMessage<BadSave>(HasSubstr("no stage in it")));
    EXPECT_THAT([&] { load("stage\x02"); }, ThrowsMessage<BadSave>(HasSubstr("later release")));
    EXPECT_THROW(load(world + "!"), BadSave);
    size_t refused = 0;
    for (size_t at = 0; at < world.size(); ++at) {
        if (at % 7 == 0) {
            EXPECT_THROW(load(world.substr(0, at)), BadSave);
        }
        std::string forged = world;
        forged[at] = static_cast<char>(forged[at] ^ (at % 2 == 0 ? 0x01 : 0x7e));
        try {
            load(forged);
            theatre.stage().advance(60 * kMs);
        } catch (const BadSave&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(StageThreads, MakeNoDifferenceToACrowd) {
    std::string crowd = "size 30 by 30\nassume think gives 3\n";
    for (int i = 0; i < 48; ++i) {
        const std::string name = "r" + std::to_string(i);
        crowd += "cast " + name + ": Romper\nat 1s: give " + name + " thunder\n";
    }
    Theatre alone(kRomp, crowd);
    alone.stage().advance(2 * GR_SECOND);
    for (const uint32_t threads : {2, 8}) {
        const jobs::ThreadPool pool(threads);
        struct Counter {
            gr_job_system real;
            int batches = 0;
        } counter{pool.job_system()};
        const auto run = [](void* user, uint32_t count, void (*job)(void*, uint32_t),
                            void* context) {
            Counter& self = *static_cast<Counter*>(user);
            ++self.batches;
            self.real.run(self.real.user, count, job, context);
        };
        Theatre together(kRomp, crowd, {.jobs = {run, &counter, threads}});
        together.stage().advance(2 * GR_SECOND);
        EXPECT_GT(counter.batches, 20);
        EXPECT_EQ(together.events, alone.events);
        EXPECT_EQ(together.stage().hash(), alone.stage().hash());
    }
}

// Loading under edits and reloading are to do the same.
class StageEdit : public testing::TestWithParam<bool> {
protected:
    static void edit(Theatre& theatre, const std::string& script, const std::string& stage_file) {
        if (GetParam()) {
            theatre.reload_under(script, stage_file);
        } else {
            theatre.save_and_load_under(script, stage_file);
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Both, StageEdit, testing::Bool(),
                         [](const auto& each) { return each.param ? "Reloading" : "Loading"; });

TEST_P(StageEdit, OfACommentChangesNothing) {
    Theatre unbroken(kRomp, kRompers);
    unbroken.stage().advance(6 * GR_SECOND);
    Theatre edited(kRomp, kRompers);
    edited.stage().advance(2345 * kMs);
    edit(edited, std::string("# Romping.\n") + kRomp, std::string("# Here.\n") + kRompers);
    edited.stage().advance(3655 * kMs);
    EXPECT_EQ(edited.events, unbroken.events);
}

TEST_P(StageEdit, MatchesMembersByName) {
    Theatre theatre(kLookout,
                    "cast ann: Starer(bob) at (2, 2), bob: Body at (4, 4), cy: Body\n"
                    "at 0s: bob slide((4, 8), speed: 1)");
    theatre.stage().advance(GR_SECOND);
    edit(theatre, kLookout,
         "cast cy: Body, bob: Body at (15, 15), ann: Starer(bob) at (1, 9)\n"
         "at 500ms: give ann call\nat 2s: give ann call");
    theatre.stage().advance(4 * GR_SECOND);
    EXPECT_THAT(theatre.cues, ElementsAre("ann call")) << "the earlier cue is in the past";
    EXPECT_THAT(theatre.lines, ElementsAre("bob"));
    EXPECT_EQ(theatre.figure("ann").pose.position, (Vec{2, 2}));
    EXPECT_EQ(theatre.figure("bob").pose.position, (Vec{4, 8}));
}

TEST_P(StageEdit, BringsOnAndTakesOffMembers) {
    const std::string gate = "places: gate at (2, 5)\ncast ann: Lookout(gate) at (2, 2)\n";
    Theatre theatre(kLookout, gate + "cast bob: Body, cy: Starer(bob), di: Body");
    theatre.stage().advance(GR_SECOND);
    const std::string edited = gate +
                               "cast di: Starer(ann), eve: Lookout(gate)\n"
                               "give eve friend(ann)\nat 2s: give ann call";
    edit(theatre, kLookout, edited);
    EXPECT_THAT(theatre.cues,
                ElementsAre("bob remove", "cy remove", "di remove", "di enter", "eve enter"));
    theatre.stage().advance(GR_SECOND);
    EXPECT_THAT(theatre.lines, ElementsAre("I like ann.", "[di, eve] from gate, 3 away"));

    edit(theatre, kLookout, edited);
    EXPECT_THAT(theatre.cues, IsEmpty());
    edit(theatre, kLookout, edited + "\ncast bob: Body");
    EXPECT_THAT(theatre.cues, ElementsAre("bob enter"));
}

TEST_P(StageEdit, DoesNotBringBackSomeoneWhoWasCuedToLeave) {
    const std::string cast = "cast ann: Body, bob: Starer(ann)\n";
    Theatre theatre(kLookout, cast + "at 1s: remove bob");
    theatre.stage().advance(2 * GR_SECOND);
    edit(theatre, kLookout, cast + "at 3s: give bob call");
    theatre.stage().advance(2 * GR_SECOND);
    EXPECT_THAT(theatre.cues, IsEmpty());
    EXPECT_FALSE(theatre.figure("bob").present);
}

TEST_P(StageEdit, KeepsANewcomerOutOfWhoeverHasTakenItsSpot) {
    const std::string walker = "cast ann: Body at (2, 2)\nat 0s: ann slide((4, 2))\n";
    Theatre theatre(kLookout, walker);
    theatre.stage().advance(2 * GR_SECOND);
    edit(theatre, kLookout, walker + "cast bob: Body at (4, 2), cy: Body at (2, 8)");
    EXPECT_GE(distance(theatre.figure("bob").pose.position, {4, 2}), 1);
    EXPECT_EQ(theatre.figure("cy").pose.position, (Vec{2, 8}));
}

TEST_P(StageEdit, TakesNewPlacesArgumentsAndGround) {
    Theatre theatre(kLookout,
                    "places:\n  gate at (2, 5)\n  tower at (9, 9)\n"
                    "cast ann: Lookout(gate) at (2, 2)");
    theatre.stage().advance(GR_SECOND);
    edit(theatre, kLookout,
         "places:\n  gate at (2, 5)\n  tower at (6, 2)\ncast ann: Lookout(tower) at (2, 2)\n"
         "terrain: plateau from (0, 0) to (4, 4) height 1\nat 2s: give ann call");
    theatre.stage().advance(GR_SECOND);
    EXPECT_THAT(theatre.cues, ElementsAre("ann post = tower", "ann call"));
    EXPECT_THAT(theatre.lines, ElementsAre("[] from tower, 4 away"));
    EXPECT_EQ(theatre.figure("ann").pose.position, (Vec{2, 2, 1}));
}

TEST_P(StageEdit, SurvivesLosingEveryRoleActionAndSensorInUse) {
    Theatre theatre(kRomp, kRompers);
    theatre.stage().advance(1500 * kMs);
    edit(theatre,
         "sensor distance_to(n: Number) -> Number\nrole Romper:\n    goal romp()\n"
         "    to romp(): say \"{distance_to(1)}\"\nrole Other:\n    goal go()\n"
         "    to go(): say \"New.\"",
         "cast a: Romper, b: Other");
    theatre.stage().advance(5 * GR_SECOND);
    EXPECT_THAT(theatre.lines, testing::UnorderedElementsAre("unknown", "New."));
    EXPECT_EQ(theatre.figure("a").act(Part::Eyes).verb, Verb::None);
}

}  // namespace
}  // namespace greenroom::stage
