#include "engine/phrases.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace engine_test::logic {
namespace {

// Whether any row that fits the key from `place` on has this value. `row` is for the places before.
bool has_row(const std::vector<Maybe>& rows, const std::vector<Amount>& key, int value,
             Trial& trial, size_t place = 0, int row = 0) {
    if (place == key.size()) return rows[row] == value;
    const Maybe wanted = key[place].meaning(trial);
    for (int part = wanted.value_or(0); part <= wanted.value_or(kDomain - 1); ++part) {
        if (has_row(rows, key, value, trial, place + 1, row * kDomain + part)) return true;
    }
    return false;
}

Maybe reduced(const std::string& name, const std::vector<int>& items) {
    if (name == "count") return static_cast<int>(std::set(items.begin(), items.end()).size());
    if (name == "sum") return std::accumulate(items.begin(), items.end(), 0);
    if (items.empty()) return {};
    return name == "min" ? std::ranges::min(items) : std::ranges::max(items);
}

}  // namespace

Amount constant(int value) {
    return {std::to_string(value), [=](Trial&) { return value; }};
}

Amount pattern(int index) {
    return {std::string{'?', static_cast<char>('a' + index)},
            [=](Trial& trial) { return trial.patterns.at(index); }};
}

Amount anything() {
    return {"?", [](Trial&) { return Maybe(); }};
}

Amount level() {
    return {"level", [](Trial& trial) { return trial.world.level; }};
}

Amount bias(const Amount& key) {
    return {"bias(" + key.text + ")",
            [=](Trial& trial) { return trial.world.bias.at(key.meaning(trial).value_or(0)); }};
}

Amount plus(const Amount& left, const Amount& right) {
    return {"(" + left.text + " + " + right.text + ")", [=](Trial& trial) {
                const Maybe a = left.meaning(trial);
                const Maybe b = right.meaning(trial);
                return a && b ? Maybe(*a + *b) : Maybe();
            }};
}

Amount wrapped(const Amount& amount) {
    return {amount.text + " % " + std::to_string(kDomain), [=](Trial& trial) {
                const Maybe whole = amount.meaning(trial);
                return whole ? Maybe(*whole % kDomain) : Maybe();
            }};
}

Amount chosen(const Claim& test, const Amount& yes, const Amount& no) {
    return {"(if " + test.text + " then " + yes.text + " else " + no.text + ")",
            [=](Trial& trial) { return (test.meaning(trial) ? yes : no).meaning(trial); }};
}

std::string call(const Relation& relation, const std::vector<Amount>& key) {
    std::string text;
    for (const Amount& part : key) text += (text.empty() ? "" : ", ") + part.text;
    return relation.name + "(" + text + ")";
}

Amount value_of(const Theory& theory, int relation, const std::vector<Amount>& key) {
    return {call(theory.relations[relation], key), [=](Trial& trial) {
                int row = 0;
                for (const Amount& part : key)
                    row = row * kDomain + part.meaning(trial).value_or(0);
                return trial.world.facts[relation][row];
            }};
}

Claim believed(const Theory& theory, int relation, const std::vector<Amount>& key, bool truth) {
    return {(truth ? "" : "known not ") + call(theory.relations[relation], key),
            [=](Trial& trial) { return has_row(trial.world.facts[relation], key, truth, trial); }};
}

Claim contradicted(const Theory& theory, int relation, const std::vector<Amount>& key) {
    return {"contradicted " + call(theory.relations[relation], key), [=](Trial& trial) {
                return has_row(trial.world.contradictions[relation], key, 1, trial);
            }};
}

Claim has_exit(const Amount& node) {
    return {"has_exit(" + node.text + ")", [key = std::vector{node, anything()}](Trial& trial) {
                return has_row(trial.world.facts[0], key, 1, trial);
            }};
}

Claim compared(const Amount& left, const std::string& sign, const Amount& right) {
    const bool if_less = sign[0] == '<' || sign == "!=";
    const bool if_more = sign[0] == '>' || sign == "!=";
    const bool if_equal = sign.back() == '=' && sign != "!=";
    return {left.text + " " + sign + " " + right.text, [=](Trial& trial) {
                const Maybe a = left.meaning(trial);
                const Maybe b = right.meaning(trial);
                return a && b && (*a < *b ? if_less : *a > *b ? if_more : if_equal);
            }};
}

Claim in_range(const Amount& item, int low, int high) {
    return {
        item.text + " in " + std::to_string(low) + ".." + std::to_string(high),
        joined("and", {compared(item, ">=", constant(low)), compared(item, "<=", constant(high))})
            .meaning};
}

Claim in_list(const Amount& item, const Amount& first, const Amount& second) {
    return {item.text + " in [" + first.text + ", " + second.text + "]",
            joined("or", {compared(item, "==", first), compared(item, "==", second)}).meaning};
}

Claim is_known(const Amount& amount) {
    return {"known " + amount.text,
            [=](Trial& trial) { return amount.meaning(trial).has_value(); }};
}

Claim denied(const Claim& claim) {
    return {"not " + claim.text, [=](Trial& trial) { return !claim.meaning(trial); }};
}

Claim joined(const std::string& word, const std::vector<Claim>& claims) {
    std::string text;
    for (const Claim& claim : claims) text += (text.empty() ? "" : " " + word + " ") + claim.text;
    return {text, [claims, needs_all = word == "and"](Trial& trial) {
                const auto holds = [&](const Claim& claim) { return claim.meaning(trial); };
                return needs_all ? std::ranges::all_of(claims, holds)
                                 : std::ranges::any_of(claims, holds);
            }};
}

Claim bracketed(const Claim& claim) { return {"(" + claim.text + ")", claim.meaning}; }

Claim for_some(const std::vector<int>& own, const Claim& claim) {
    return {claim.text, [=](Trial& trial) {
                bool found = false;
                trial.for_each(own, [&] { found = found || claim.meaning(trial); });
                return found;
            }};
}

Amount aggregate(const std::string& name, const Amount& item, const std::vector<int>& own,
                 const Claim& among) {
    return {name + "(" + item.text + " where " + among.text + ")", [=](Trial& trial) {
                std::vector<int> items;
                trial.for_each(own, [&] {
                    if (!among.meaning(trial)) return;
                    if (const Maybe next = item.meaning(trial)) items.push_back(*next);
                });
                return reduced(name, items);
            }};
}

Claim quantified(const std::string& name, const Claim& test, const std::vector<int>& own,
                 const Claim& among) {
    const Claim meant = name == "any" ? for_some(own, joined("and", {among, test}))
                                      : denied(for_some(own, joined("and", {among, denied(test)})));
    return {name + "(" + test.text + " where " + among.text + ")", meant.meaning};
}

}  // namespace engine_test::logic
