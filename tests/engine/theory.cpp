#include "engine/theory.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace engine_test::logic {
namespace {

// More than a relation has rows.
constexpr int kPerContradiction = 1000;

/// For each relation and row, the values concluded at each specificity.
using Supports = std::map<std::pair<int, int>, std::map<int, std::set<int>>>;

void add_supports(const Rule& rule, const World& world, Supports& supports) {
    Trial trial{world};
    trial.for_each(rule.patterns, [&] {
        if (!rule.holds(trial)) return;
        for (const Conclusion& conclusion : rule.conclusions) {
            Key key;
            for (const Amount& part : conclusion.key)
                key.push_back(part.meaning(trial).value_or(0));
            if (const Maybe value = conclusion.value.meaning(trial))
                supports[{conclusion.relation, row_of(key)}][rule.specificity].insert(*value);
        }
    });
}

std::string listed(int count, const std::function<std::string(int)>& item) {
    std::string text;
    for (int i = 0; i < count; ++i) text += (i > 0 ? ", " : "") + item(i);
    return text;
}

std::string indented(const std::string& lines) {
    std::string text;
    for (const char next : lines) {
        if (text.empty() || text.back() == '\n') text += "    ";
        text += next;
    }
    return text;
}

std::string observers_of(const Relation& relation) {
    const auto pattern = [](int i) { return "?k" + std::to_string(i); };
    const std::string& name = relation.name;
    const std::string key = listed(relation.arity, pattern);
    const std::string fact = name + "(" + key + ")";
    const std::string line =
        name + "(" + listed(relation.arity, [&](int i) { return "{" + pattern(i) + "}"; }) + ")";
    std::string text = "var noticed_" + name + " = 0\n";
    text += "function tally_" + name + " = count([" + key + "] where known " + fact + ") + " +
            std::to_string(kPerContradiction) + " * count([" + key + "] where contradicted " +
            fact + ")\n";
    text += "goal watch_" + name + "()\nto watch_" + name + "():\n    repeat:\n";
    text += "        wait until tally_" + name + " != noticed_" + name + "\n";
    text += "        noticed_" + name + " = tally_" + name + "\n";
    text += "whenever asked:\n";
    return text + "    for each line in [\"" + line + "\" where contradicted " + fact +
           "]: say line\n";
}

}  // namespace

int Relation::rows() const { return row_of(Key(arity, kDomain - 1)) + 1; }

Key Relation::key_at(int row) const {
    Key key(arity);
    for (int i = arity - 1; i >= 0; --i, row /= kDomain) key[i] = row % kDomain;
    return key;
}

std::string Relation::written(int row) const {
    const Key key = key_at(row);
    return name + "(" + listed(arity, [&](int i) { return std::to_string(key[i]); }) + ")";
}

int row_of(const Key& key) {
    int row = 0;
    for (const int part : key) row = row * kDomain + part;
    return row;
}

void Trial::for_each(const std::vector<int>& free, const std::function<void()>& visit,
                     size_t from) {
    if (from == free.size()) return visit();
    for (int value = 0; value < kDomain; ++value) {
        patterns.at(free[from]) = value;
        for_each(free, visit, from + 1);
    }
}

World Theory::empty_world() const {
    World world;
    for (const Relation& relation : relations) world.facts.emplace_back(relation.rows());
    world.contradictions = world.facts;
    return world;
}

World Theory::settle(const World& given) const {
    World world = given;
    for (int stratum = 1; stratum <= relations.back().stratum; ++stratum) {
        // A stratum that reads itself only ever adds beliefs, so this comes to the least fixed
        // point.
        Supports supports;
        for (bool again = true; std::exchange(again, false);) {
            for (const Rule& rule : rules) {
                if (relations[rule.conclusions[0].relation].stratum == stratum)
                    add_supports(rule, world, supports);
            }
            for (const auto& [fact, by_specificity] : supports) {
                const std::set<int>& best = by_specificity.rbegin()->second;
                Maybe& believed = world.facts[fact.first][fact.second];
                if (believed || best.size() > 1) continue;
                believed = *best.begin();
                again = relations[fact.first].recursive;
            }
        }

        for (const auto& [fact, by_specificity] : supports) {
            std::set<int> values;
            if (const Maybe value = given.facts[fact.first][fact.second]) values.insert(*value);
            for (const auto& each : by_specificity)
                values.insert(each.second.begin(), each.second.end());
            if (values.size() > 1) world.contradictions[fact.first][fact.second] = 1;
        }
    }
    return world;
}

int Theory::tally(const World& world, size_t relation) const {
    const auto unknown = std::ranges::count(world.facts[relation], Maybe());
    const auto contradicted = std::ranges::count(world.contradictions[relation], Maybe(1));
    return static_cast<int>(relations[relation].rows() - unknown +
                            kPerContradiction * contradicted);
}

std::string Theory::script() const {
    std::string text = "event asked\n";
    std::string role = "var level = 0\nvar bias(n: Number) = 0\n";
    for (const Relation& relation : relations) {
        text += "fact " + relation.name + "(" +
                listed(relation.arity, [](int i) { return "k" + std::to_string(i) + ": Number"; }) +
                (relation.valued ? ") -> Number\n" : ")\n");
    }
    text += "function has_exit(n: Number) = edge(n, ?)\n";
    for (const Rule& rule : rules) (rule.in_role ? role : text) += rule.text;
    for (const Relation& relation : relations) {
        if (relation.stratum > 0) role += observers_of(relation);
    }
    return text + "role Reasoner:\n" + indented(role);
}

}  // namespace engine_test::logic
