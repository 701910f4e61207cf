// Looking inside a cast, through inspect.h.
#include "greenroom/inspect.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <memory>

#include "engine/field.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kSheep = R"(channel legs
action chew() uses legs
action doze() uses legs
action run(far: Number) uses legs
event howl
sensor raining
fact safe(spot: Text)
fact calm
kind Animal

role Sheep(pace = 2) plays Animal:
    shown var fear = 0 in 0..1 drifts to 0 by 0.1/s
    believe safe("fold")
    rule calm if safe("fold")
    goal graze()

    to graze():
        compete:
            chew() worth 0.8
            doze() worth 0.3

    to flee():
        fear = 1
        run(9) within 4s

    whenever howl: spawn flee() priority 50
    whenever raining: say "Baa."

role Stone:
    var weight = 3
)";

/// Each item that `for_each` gives, put into words.
template <typename Item, typename Word>
Lines all(gr_status (*for_each)(gr_cast*, gr_entity, bool (*)(void*, const Item*), void*),
          gr_cast* cast, gr_entity who, Word word) {
    std::pair<Word, Lines> state{word, {}};
    const auto visit = [](void* user, const Item* item) {
        auto& [to_words, lines] = *static_cast<decltype(state)*>(user);
        lines.push_back(to_words(*item));
        return true;
    };
    EXPECT_EQ(for_each(cast, who, visit, &state), GR_OK) << gr_last_error(cast);
    return state.second;
}

class Inspecting : public testing::Test {
protected:
    Inspecting() { play.step(100 * kMs); }

    void frighten() {
        gr_notify(cast, dolly, play.term("howl"), gr_now(cast));
        play.step(100 * kMs);
    }
    std::string words_for(const gr_term& term, const gr_value& value) const {
        return std::string(gr_name_text(gr_program_of(cast), term.name)) + " " +
               greenroom::format(cast, value);
    }
    Lines tree() {
        return all(gr_for_each_node, cast, dolly, [](const gr_node& node) {
            constexpr std::array kStates{"running", "waiting", "suspended", "idle"};
            std::string line =
                std::string(node.depth, ' ') + node.text + ": " + kStates.at(node.state);
            if (*node.winner_text != 0)
                line += std::string(" by ") + node.winner_text + " over " + node.channel;
            return node.leads ? line + ", leads" : line;
        });
    }
    Lines channels() {
        return all(gr_for_each_channel, cast, dolly, [](const gr_channel& channel) {
            return std::string(channel.name) + " " + channel.holder;
        });
    }
    Lines variables() {
        return all(gr_for_each_variable, cast, dolly, [this](const gr_variable& variable) {
            return words_for(variable.term, variable.value) + (variable.is_shown ? " shown" : "") +
                   (variable.is_parameter ? " parameter" : "");
        });
    }

    using Condition = std::unique_ptr<gr_condition, void (*)(gr_condition*)>;
    Condition compile_condition(const char* text) {
        const std::string_view script = kSheep;
        const gr_source source{"main", "main.role", script.data(), script.size()};
        const gr_compile_options scripts{sizeof scripts, &source, 1};
        const gr_named_entity named{"dolly", play.name("Sheep"), dolly};
        const gr_condition_options options{sizeof options, &scripts, text, 0, &named, 1};
        gr_condition* condition = nullptr;
        gr_diagnostics* found = nullptr;
        gr_compile_condition(&options, &condition, &found);
        complaints = rendered({nullptr, greenroom::Diagnostics(found)});
        return {condition, gr_destroy_condition};
    }

    Play play{kSheep};
    gr_cast* cast = play.cast();
    gr_entity dolly = play.spawn("Sheep", "dolly");
    std::string complaints;
};

TEST_F(Inspecting, TheTreeTellsWhatRunsAndWhatHasGivenWayToWhom) {
    EXPECT_THAT(tree(), Contains("graze(): running"));
    EXPECT_THAT(tree(), Contains(HasSubstr("chew(): running, leads")));
    EXPECT_THAT(tree(), Contains(HasSubstr("doze(): idle")));
    EXPECT_THAT(channels(), ElementsAre("legs chew()"));
    frighten();
    EXPECT_THAT(tree(), Contains(" run(9) within 4s: running"));
    EXPECT_THAT(tree(), Contains(testing::ContainsRegex("suspended by .* over legs")));
    EXPECT_THAT(channels(), ElementsAre("legs run(9)"));
}

TEST_F(Inspecting, VariablesAreAsTheyHaveDriftedAndTimersSayWhenTheyAreDue) {
    const auto timers = [this] {
        return all(gr_for_each_timer, cast, dolly, [](const gr_timer& timer) {
            return std::string(timer.name) + " " + std::to_string(timer.due / kMs);
        });
    };
    EXPECT_THAT(timers(), IsEmpty());
    frighten();
    play.step(2400 * kMs);
    EXPECT_THAT(variables(), testing::UnorderedElementsAre("pace 2 parameter", "fear 0.75 shown"));
    EXPECT_THAT(timers(), ElementsAre("run(9) within 4100"));
}

TEST_F(Inspecting, BeliefsComeWithTheirSourcesAndSensorsWithWhetherTheyAreAnswered) {
    const Lines beliefs = all(gr_for_each_belief, cast, dolly, [this](const gr_belief& belief) {
        constexpr std::array kSources{" perceived", " told", " given", " believed", " concluded"};
        return words_for(belief.fact, belief.value) + kSources.at(belief.source);
    });
    EXPECT_THAT(beliefs, testing::UnorderedElementsAre("safe true given", "calm true concluded"));
    EXPECT_THAT(all(gr_for_each_sensor, cast, dolly,
                    [this](const gr_sensor& sensor) {
                        return sensor.is_answered ? "" : words_for(sensor.term, sensor.value);
                    }),
                ElementsAre("raining unknown"));
}

TEST_F(Inspecting, LookingChangesNothing) {
    frighten();
    const std::string before = greenroom::save(cast);
    EXPECT_THAT(tree().size() + channels().size() + variables().size(), testing::Gt(6));
    bool holds = false;
    EXPECT_EQ(gr_test_condition(cast, dolly, compile_condition("raining").get(), &holds), GR_OK);
    EXPECT_EQ(greenroom::save(cast), before);
}

TEST_F(Inspecting, AVisitCanStopEarlyButCannotChangeTheCast) {
    struct Attempt {
        gr_cast* cast;
        int visits = 0;
        gr_status status = GR_OK;
    } attempt{cast};
    const auto visit = [](void* user, const gr_node* /*node*/) {
        Attempt& mine = *static_cast<Attempt*>(user);
        ++mine.visits;
        mine.status = gr_step(mine.cast, GR_SECOND, GR_UNLIMITED);
        return false;
    };
    EXPECT_EQ(gr_for_each_node(cast, dolly, visit, &attempt), GR_OK);
    EXPECT_EQ(attempt.visits, 1);
    EXPECT_NE(attempt.status, GR_OK);
    EXPECT_EQ(gr_for_each_node(cast, dolly, nullptr, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_for_each_node(cast, {}, visit, &attempt), GR_STALE_ID);
    EXPECT_EQ(gr_weigh_spots(cast, dolly, nullptr, 0, nullptr), GR_UNKNOWN_NAME);
}

TEST_F(Inspecting, ALineageRunsFromTheRoleToItsAncestors) {
    const auto at = [this](size_t index) {
        return gr_lineage_at(gr_program_of(cast), play.name("Sheep"), index);
    };
    EXPECT_EQ(at(0), play.name("Sheep"));
    EXPECT_EQ(at(1), play.name("Animal"));
    EXPECT_EQ(at(9), 0);
}

TEST_F(Inspecting, AnActionHasTheModalityOfItsChannel) {
    const gr_program* program = gr_program_of(cast);
    EXPECT_STREQ(gr_modality_of(program, play.name("chew")), "legs");
    EXPECT_STREQ(gr_modality_of(program, play.name("howl")), "");
    EXPECT_STREQ(gr_modality_of(program, 0), "");
}

TEST_F(Inspecting, OnlyARolesGoalsHaveParameters) {
    const auto has_one = [this](const char* role, const char* goal) {
        gr_parameter first{};
        return gr_goal_parameter_at(gr_program_of(cast), play.name(role), play.name(goal), 0,
                                    &first);
    };
    EXPECT_FALSE(has_one("Sheep", "graze"));
    EXPECT_FALSE(has_one("Sheep", "run"));
    EXPECT_FALSE(has_one("Animal", "graze"));
}

TEST_F(Inspecting, AConditionIsTestedInEachRoleWhereItMeansSomething) {
    const Condition afraid = compile_condition("fear > 0.5 and self == dolly and doing run");
    ASSERT_NE(afraid, nullptr) << complaints;
    bool holds = true;
    EXPECT_EQ(gr_test_condition(cast, dolly, afraid.get(), &holds), GR_OK);
    EXPECT_FALSE(holds);
    frighten();
    EXPECT_EQ(gr_test_condition(cast, dolly, afraid.get(), &holds), GR_OK);
    EXPECT_TRUE(holds);

    const gr_entity stone = play.spawn("Stone", "flint");
    play.step();
    EXPECT_EQ(gr_test_condition(cast, stone, afraid.get(), &holds), GR_UNKNOWN_NAME);
    EXPECT_EQ(gr_test_condition(cast, dolly, compile_condition("1 / (pace - 2) > 0").get(), &holds),
              GR_SCRIPT_ERROR);

    play.reload(std::string(kSheep) + "    var age = 1\n");
    play.step();
    EXPECT_FALSE(gr_condition_fits(afraid.get(), gr_program_of(cast)));
    EXPECT_EQ(gr_test_condition(cast, dolly, afraid.get(), &holds), GR_BAD_ARGUMENT);
}

TEST_F(Inspecting, AFaultyConditionIsRefusedWithTheReason) {
    EXPECT_EQ(compile_condition("feer > 0.5"), nullptr);
    EXPECT_THAT(complaints, testing::AllOf(HasSubstr("condition:1:1"), HasSubstr("'fear'")));
    for (const char* text : {"", "fear >", "random(0, 1) > 0.5", "true\n    goal graze()"}) {
        EXPECT_EQ(compile_condition(text), nullptr) << text;
        EXPECT_THAT(complaints, HasSubstr("error")) << text;
    }
}

TEST(InspectingAnOutlook, GivesCoverCostsAndWhatIsLeftOfARoute) {
    Field field("use std.movement\nrole Fox plays Body:\n    believe knows_the_map\n");
    field.enclose(20, 20);
    field.add_wall({9, 6}, {10, 14});
    const gr_entity fox = field.add("Fox", "fox", {4, 2});
    const gr_entity hen = field.add("Body", "hen", {14, 2}, 135);
    field.believe(fox, "wary_of", {greenroom::entity(hen)}, greenroom::number(5));
    field.run(300 * kMs);

    const std::array<gr_vector, 2> spots{{{8, 13}, {12, 4}}};
    std::array<bool, 2> hidden{};
    ASSERT_EQ(gr_find_cover(field.cast, fox, &hen, 1, spots.data(), 2, hidden.data()), GR_OK);
    EXPECT_THAT(hidden, ElementsAre(true, false));
    std::array<double, 2> costs{};
    ASSERT_EQ(gr_weigh_spots(field.cast, fox, spots.data(), 2, costs.data()), GR_OK);
    EXPECT_THAT(costs, ElementsAre(1, testing::Gt(1)));

    const auto route = [&] {
        return all(gr_for_each_waypoint, field.cast, fox, [](const gr_vector& point) {
            return std::to_string(std::lround(point.x)) + " " +
                   std::to_string(std::lround(point.y));
        });
    };
    EXPECT_THAT(route(), IsEmpty());
    field.ask(fox, "move_to_point", {greenroom::vector({14, 12})});
    field.run(GR_SECOND);
    ASSERT_GE(route().size(), 2);
    EXPECT_EQ(route().back(), "14 12");
}

TEST(InspectingAnOutlook, GivesOnlyTheWallsThatHaveBeenMadeOutInImages) {
    Field field("use std.senses\nsense vision rendered 64 by 24\nrole Scout plays Body\n");
    field.enclose(20, 20);
    field.add_wall({13.1, 5}, {13.4, 15});
    field.add_wall({3.1, 5}, {3.4, 15});
    const gr_entity ann = field.add("Scout", "ann", {10, 10});
    field.run(GR_SECOND);
    const std::array<gr_vector, 3> spots{{{13.2, 10.2}, {11.5, 10.2}, {3.2, 10.2}}};
    std::array<bool, 3> walls{};
    ASSERT_EQ(gr_find_walls(field.cast, ann, spots.data(), 3, walls.data()), GR_OK);
    EXPECT_THAT(walls, ElementsAre(true, false, false));
    EXPECT_EQ(gr_find_walls(field.cast, ann, spots.data(), 3, nullptr), GR_BAD_ARGUMENT);
}

TEST(Onlookers, AreJustThoseWhoAreSensing) {
    gr_cast_options options = gr_default_cast_options();
    options.jobs = on_threads(3);
    Field field("use std.senses\nsense vision range 6\nrole Idler plays Body\n", options);
    std::vector<gr_entity> idlers;
    for (int y = 0; y < 6; ++y) {
        for (int x = 0; x < 6; ++x) idlers.push_back(field.add("Idler", "", {2.0 * x, 2.0 * y, 0}));
    }
    const auto index_of = [](gr_entity who) { return std::to_string(gr_entity_index(who)); };
    size_t pairs = 0;
    for (uint64_t round = 0; round < 12; ++round) {
        for (const gr_entity who : idlers)
            field.body(who).heading = static_cast<double>((who.bits * 7 + round) % 12) * 30 - 180;
        if (round == 4) {
            field.remove(idlers.back());
            idlers.pop_back();
        }
        field.run(200 * kMs);
        if (round == 8) {
            ASSERT_EQ(gr_load(field.cast, greenroom::bytes(greenroom::save(field.cast))), GR_OK);
        }
        for (const gr_entity what : idlers) {
            Lines sensing;
            for (const gr_entity who : idlers) {
                if (gr_is_sensing(field.cast, who, what, 0)) sensing.push_back(index_of(who));
            }
            EXPECT_EQ(all(gr_for_each_onlooker, field.cast, what, index_of), sensing);
            pairs += sensing.size();
        }
    }
    EXPECT_GT(pairs, 1000U);
}

}  // namespace
}  // namespace engine_test
