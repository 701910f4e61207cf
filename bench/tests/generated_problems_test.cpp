// Random problems for the prover and the planner, beside brute force.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <set>
#include <sstream>
#include <vector>

#include "harness/numbers.h"
#include "suites/suites.h"

namespace bench::suites {
namespace {

constexpr double kAmpleTime = 600;

uint32_t seed_count() {
    const char* given = std::getenv("GREENROOM_TEST_SEEDS");
    return given ? static_cast<uint32_t>(std::atoi(given)) : 60;
}

/// Has two individuals. Each group of its bits says what one name means.
struct World {
    uint32_t bits = 0;
    std::array<uint32_t, 8> variables{};

    static constexpr uint32_t kCount = 1 << 9;
    uint32_t bit(uint32_t index) const { return bits >> index & 1; }
};

struct Sentence {
    std::string text;
    std::function<uint32_t(World)> value;
};

Sentence random_term(Dice& dice, uint32_t variables) {
    const uint32_t pick = dice.below(2 + 2 * variables);
    if (pick == 0) return {"a", [](World world) { return world.bit(0); }};
    if (pick > 1) {
        return {fmt::format("X{}", pick / 2 - 1),
                [=](World world) { return world.variables.at(pick / 2 - 1); }};
    }
    const Sentence inner = random_term(dice, variables);
    return {"f(" + inner.text + ")",
            [=](World world) { return world.bit(1 + inner.value(world)); }};
}

Sentence random_atom(Dice& dice, uint32_t variables) {
    const Sentence a = random_term(dice, variables);
    const Sentence b = random_term(dice, variables);
    switch (dice.below(4)) {
        case 0:
            return {"(" + a.text + " = " + b.text + ")",
                    [=](World world) { return a.value(world) == b.value(world); }};
        case 1:
            return {"r(" + a.text + ", " + b.text + ")", [=](World world) {
                        return world.bit(3 + 2 * a.value(world) + b.value(world));
                    }};
        default:
            return {"p(" + a.text + ")",
                    [=](World world) { return world.bit(7 + a.value(world)); }};
    }
}

Sentence random_sentence(Dice& dice, uint32_t depth, uint32_t variables) {
    if (depth == 0) return random_atom(dice, variables);
    const uint32_t form = dice.below(8);
    const Sentence a = random_sentence(dice, depth - 1, variables + (form < 2));
    if (form < 2) {
        return {fmt::format("({} [X{}]: {})", "!?"[form], variables, a.text), [=](World world) {
                    uint32_t count = 0;
                    for (const uint32_t each : {0, 1}) {
                        world.variables.at(variables) = each;
                        count += a.value(world);
                    }
                    return count + form >= 2;
                }};
    }
    if (form == 2) return {"~" + a.text, [=](World world) { return !a.value(world); }};
    // Each with its truth table.
    constexpr std::array<std::pair<const char*, uint32_t>, 5> kJoints{
        {{"&", 0b1000}, {"|", 0b1110}, {"=>", 0b1011}, {"=>", 0b1011}, {"<=>", 0b1001}}};
    const auto joint = kJoints.at(form - 3);
    const Sentence b = random_sentence(dice, depth - 1, variables);
    return {fmt::format("({} {} {})", a.text, joint.first, b.text),
            [=](World world) { return joint.second >> (2 * a.value(world) + b.value(world)) & 1; }};
}

TEST(GeneratedProblems, WhatIsProvedIsTrueInEverySmallWorld) {
    uint32_t proved = 0;
    for (uint32_t seed = 1; seed <= seed_count(); ++seed) {
        Dice dice(seed * 7919);
        const Sentence sentence = random_sentence(dice, 2 + seed % 3, 0);
        if (prove({"a.p", "fof(c, conjecture, " + sentence.text + ")."}, 0.2) != "proved\n")
            continue;
        ++proved;
        for (World world; world.bits < World::kCount; ++world.bits)
            ASSERT_TRUE(sentence.value(world)) << sentence.text;
    }
    EXPECT_GT(proved, 0U);
}

constexpr uint32_t kSwitches = 7;

/// Each is a set of switches.
struct Deed {
    uint32_t needs_on = 0;
    uint32_t needs_off = 0;
    uint32_t turns_on = 0;
    uint32_t turns_off = 0;

    bool suits(uint32_t state) const {
        return (state & needs_on) == needs_on && !(state & needs_off);
    }
    uint32_t after(uint32_t state) const { return (state & ~turns_off) | turns_on; }
};

std::string listed(uint32_t on, uint32_t off = 0) {
    std::string text;
    for (uint32_t i = 0; i < kSwitches; ++i) {
        if (on >> i & 1) text += fmt::format("(s{})", i);
        if (off >> i & 1) text += fmt::format("(not (s{}))", i);
    }
    return text;
}

/// Negative if there is no plan.
int fewest_steps(const std::vector<Deed>& deeds, uint32_t start, const Deed& goal) {
    std::set<uint32_t> reached{start};
    for (int steps = 0;; ++steps) {
        const std::set<uint32_t> before = reached;
        for (const uint32_t state : before) {
            if (goal.suits(state)) return steps;
            for (const Deed& deed : deeds) {
                if (deed.suits(state)) reached.insert(deed.after(state));
            }
        }
        if (reached == before) return -1;
    }
}

TEST(GeneratedProblems, APlanIsFoundIfThereIsOneAndItWorks) {
    for (uint32_t seed = 1; seed <= seed_count(); ++seed) {
        Dice dice(seed * 7919);
        const auto some = [&](uint32_t most) {
            uint32_t set = 0;
            for (uint32_t i = dice.below(most + 1); i > 0; --i) set |= 1U << dice.below(kSwitches);
            return set;
        };
        std::string domain = "(define (:predicates " + listed(~0U) + ")";
        std::vector<Deed> deeds;
        while (deeds.size() < 12) {
            const Deed deed{some(2), some(1), some(2), some(2)};
            domain += fmt::format("(:action {} :precondition (and {}) :effect (and {}))",
                                  deeds.size(), listed(deed.needs_on, deed.needs_off),
                                  listed(deed.turns_on, deed.turns_off));
            deeds.push_back(deed);
        }
        uint32_t state = some(4);
        const Deed goal{some(6), some(2)};
        const std::string problem =
            fmt::format("(define (:init {}) (:goal (and {})))", listed(state),
                        listed(goal.needs_on, goal.needs_off));
        SCOPED_TRACE(domain + problem);
        const std::string found = plan({"d", domain + ")"}, {"p", problem}, kAmpleTime);
        if (fewest_steps(deeds, state, goal) < 0) {
            ASSERT_EQ(found, "no plan\n");
            continue;
        }
        std::istringstream steps(found);
        for (std::string step; std::getline(steps, step);) {
            const Deed& deed = deeds.at(std::stoul(step.substr(1)));
            ASSERT_TRUE(deed.suits(state)) << found;
            state = deed.after(state);
        }
        ASSERT_TRUE(goal.suits(state)) << found;
    }
}

}  // namespace
}  // namespace bench::suites
