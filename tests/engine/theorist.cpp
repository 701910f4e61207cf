// Writes random rules. Each statement draws at most once, or inside braces, so that every compiler
// draws in one order.
#include <algorithm>
#include <utility>

#include "base/random.h"
#include "engine/phrases.h"

namespace engine_test::logic {
namespace {

using Patterns = std::vector<int>;

Patterns operator+(Patterns first, const Patterns& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class Theorist {
public:
    explicit Theorist(uint64_t seed) : dice_{gr::scramble(seed)} {}

    Theory theory() {
        theory_.relations = {{"edge", 2}, {"link", 2}, {"mark", 1}, {"trio", 3}, {"size", 1, true}};
        for (const int strata = 2 + below(3); ++stratum_ <= strata;) {
            const bool recursive = one_in(2);
            const int first = relation_count();
            for (int left = 1 + below(2); left > 0; --left) {
                theory_.relations.push_back(
                    {"f" + std::to_string(relation_count()),
                     recursive ? pick<int>({1, 2, 2, 2}) : pick<int>({0, 1, 1, 1, 2, 2, 3}),
                     !recursive && one_in(3), stratum_, recursive, !one_in(6)});
            }
            for (int relation = first; relation < relation_count(); ++relation) {
                for (int i = 0, count = 1 + recursive + below(2); i < count; ++i) {
                    recurses_ = recursive && i > 0;
                    theory_.rules.push_back(rule(relation));
                }
            }
        }
        shuffle(theory_.rules);
        return theory_;
    }

private:
    int below(size_t count) { return static_cast<int>(dice_.below(static_cast<uint32_t>(count))); }
    bool one_in(size_t count) { return below(count) == 0; }
    int relation_count() const { return static_cast<int>(theory_.relations.size()); }
    int arity(int relation) const { return theory_.relations[relation].arity; }
    bool usual_truth(int relation) const {
        return !theory_.relations[relation].recursive || theory_.relations[relation].truth;
    }

    template <typename T>
    T pick(const std::vector<T>& options) {
        return options[below(options.size())];
    }

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

    /// Some relation of this stratum, or of a lower one, that is as wanted.
    int relation(bool own_stratum, const std::function<bool(const Relation&)>& wanted) {
        std::vector<int> options;
        for (int i = 0; i < relation_count(); ++i) {
            const Relation& each = theory_.relations[i];
            if ((each.stratum == stratum_) == own_stratum && wanted(each)) options.push_back(i);
        }
        return options.empty() ? relation(false, wanted) : pick(options);
    }

    Patterns new_patterns(int count) {
        Patterns patterns;
        for (; count > 0; --count) patterns.push_back(next_pattern_++);
        return patterns;
    }

    Amount operand(const Patterns& known) {
        return known.empty() || one_in(5) ? constant(below(kDomain)) : pattern(pick(known));
    }

    Amount lookup(const Patterns& known) {
        const int which = relation(false, [](const Relation& r) { return r.valued; });
        std::vector<Amount> key;
        while (std::ssize(key) < arity(which)) key.push_back(operand(known));
        return value_of(theory_, which, key);
    }

    /// Takes its patterns from the back of `unbound` while there are any, and adds them to `known`.
    Claim atom(Patterns& known, Patterns& unbound, bool own_stratum) {
        const int which = relation(own_stratum, [](const Relation&) { return true; });
        const Relation& about = theory_.relations[which];
        const bool asks_if_contradicted = !own_stratum && about.stratum > 0 && one_in(6);
        const bool valued = about.valued && !asks_if_contradicted;
        const Patterns before = known;
        std::vector<Amount> places;
        while (std::ssize(places) < arity(which) + valued) {
            if (!unbound.empty() && !one_in(before.empty() ? 8 : 3)) {
                known.push_back(unbound.back());
                unbound.pop_back();
                places.push_back(pattern(known.back()));
            } else if (!valued && !adds_up_ && one_in(4)) {
                places.push_back(anything());
            } else {
                places.push_back(operand(before.empty() || one_in(6) ? known : before));
            }
        }
        if (asks_if_contradicted) return contradicted(theory_, which, places);
        if (!valued)
            return believed(theory_, which, places,
                            usual_truth(which) == (own_stratum || !one_in(6)));
        const Amount value = places.back();
        places.pop_back();
        return compared(value_of(theory_, which, places), "==", value);
    }

    /// Gives the last of `unbound` a value without any fact, and adds it to `known`.
    Claim computed(Patterns& known, Patterns& unbound) {
        const Amount made = pattern(unbound.back());
        const Amount first = operand(known);
        const Amount second = operand(known);
        known.push_back(unbound.back());
        unbound.pop_back();
        // In a sum, an item that is twice in a list is two matches.
        if (!adds_up_ && one_in(3)) return in_list(made, first, second);
        if (one_in(2)) return compared(made, "==", wrapped(plus(first, second)));
        const int low = below(kDomain - 1);
        return in_range(made, low, low + 1);
    }

    /// Claims that between them give a value to each of `unbound`, reading from the left.
    std::vector<Claim> binders(Patterns known, Patterns unbound, bool may_recurse, int depth = 0) {
        if (depth < 2 && !unbound.empty() && one_in(6)) {
            const auto side = [&] {
                return joined("and", binders(known, unbound, may_recurse, depth + 1));
            };
            return {bracketed(joined("or", {side(), side()}))};
        }
        shuffle(unbound);
        std::vector<Claim> claims;
        do {
            const bool recurses = may_recurse && (claims.empty() || one_in(3));
            claims.push_back(!recurses && !unbound.empty() && one_in(8)
                                 ? computed(known, unbound)
                                 : atom(known, unbound, recurses));
        } while (!unbound.empty() || one_in(6));
        return claims;
    }

    /// The condition of an aggregate or a `not`, which binds `own`.
    Claim search(const Patterns& known, const Patterns& own, int depth) {
        std::vector<Claim> claims = binders(known, own, false);
        if (one_in(3)) claims.push_back(filter(known + own, depth + 1));
        return joined("and", claims);
    }

    bool may_search(int depth) const { return depth < 2 && next_pattern_ + 2 <= kMostPatterns; }

    Amount amount(const Patterns& known, int depth) {
        switch (below(may_search(depth) ? 7 : 5)) {
            case 0: return lookup(known);
            case 1: uses_role_ = true; return level();
            case 2: {
                const Amount left = operand(known);
                return plus(left, operand(known));
            }
            case 3: return operand(known);
            case 4: {
                const Claim test = filter(known, 2);
                const Amount yes = operand(known);
                return chosen(test, yes, operand(known));
            }
            default: break;
        }
        const auto name = pick<std::string>({"count", "count", "sum", "min", "max"});
        const Patterns own = new_patterns(depth == 0 && one_in(4) ? 2 : 1);
        const bool outer = std::exchange(adds_up_, name == "sum");
        const Claim among = search(known, own, depth);
        adds_up_ = outer;
        const Amount item = one_in(4) ? lookup(own) : operand(own);
        return aggregate(name, item, own, among);
    }

    /// A claim that binds nothing, and reads only lower strata.
    Claim filter(Patterns known, int depth) {
        Patterns none;
        switch (below(may_search(depth) ? 12 : depth < 2 ? 10 : 9)) {
            case 0:
            case 1:
            case 2: return denied(atom(known, none, false));
            case 3: return one_in(2) ? has_exit(operand(known)) : denied(has_exit(operand(known)));
            case 4: return one_in(2) ? is_known(lookup(known)) : denied(is_known(lookup(known)));
            case 5: uses_role_ = true; return compared(bias(operand(known)), ">", constant(0));
            case 9:
                return bracketed(
                    joined("or", {filter(known, depth + 1), filter(known, depth + 1)}));
            case 10: {
                const Patterns own = new_patterns(1);
                return denied(bracketed(for_some(own, search(known, own, depth))));
            }
            case 11: {
                const Patterns own = new_patterns(1);
                const Claim among = search(known, own, depth);
                const Claim test = filter(known + own, depth + 1);
                return quantified(one_in(2) ? "all" : "any", test, own, among);
            }
            default: break;
        }
        const Amount left = amount(known, depth);
        const auto sign = pick<std::string>({"<", "<=", ">", ">=", "!=", "!=", "=="});
        return compared(left, sign, operand(known));
    }

    /// One step along a graph, from the first pattern through the third to the second.
    std::vector<Claim> chain(const Patterns& patterns) {
        const auto step = [&](bool own_stratum, int from, int to) {
            const int which =
                relation(own_stratum, [](const Relation& r) { return r.arity == 2 && !r.valued; });
            return believed(theory_, which, {pattern(patterns[from]), pattern(patterns[to])},
                            usual_truth(which));
        };
        const int form = below(3);
        return {step(recurses_ && form != 0, 0, 2), step(recurses_ && form != 1, 2, 1)};
    }

    /// The claims of one way for a rule to hold, in any order.
    std::vector<Claim> branch(const Patterns& shared, Patterns& own) {
        const bool chains = shared.size() == 2 && one_in(recurses_ ? 2 : 5);
        own = new_patterns(next_pattern_ < kMostPatterns && shared.size() < 3 &&
                           (chains || one_in(2)));
        std::vector<Claim> claims =
            chains && !own.empty() ? chain(shared + own) : binders({}, shared + own, recurses_);
        for (int left = pick<int>({0, 0, 1, 1, 2}); left > 0; --left)
            claims.push_back(filter(shared + own, 0));
        shuffle(claims);
        return claims;
    }

    void conclude(Rule& rule, int which, bool in_order) {
        const Relation& about = theory_.relations[which];
        Conclusion conclusion{which, {}, constant(about.recursive ? about.truth : !one_in(3))};
        for (int i = 0; i < about.arity; ++i) {
            const Amount part =
                in_order && !one_in(8) ? pattern(rule.patterns[i]) : operand(rule.patterns);
            conclusion.key.push_back(one_in(12) ? wrapped(plus(part, constant(1))) : part);
        }
        rule.text += rule.conclusions.empty() ? "rule " : ", ";
        if (about.valued) {
            conclusion.value = wrapped(amount(rule.patterns, 0));
            rule.text += call(about, conclusion.key) + " = " + conclusion.value.text;
        } else {
            rule.text += (conclusion.value.text == "0" ? "not " : "") + call(about, conclusion.key);
        }
        rule.conclusions.push_back(conclusion);
    }

    Rule rule(int which) {
        next_pattern_ = 0;
        uses_role_ = false;
        const Relation about = theory_.relations[which];
        Rule rule{.patterns = new_patterns(about.arity + (about.arity < 2 && one_in(2)))};
        conclude(rule, which, true);
        if (one_in(6)) conclude(rule, relation(true, [](const Relation&) { return true; }), false);
        if (!about.recursive && one_in(2)) rule.specificity = below(3) - 1;

        std::vector<Claim> branches;
        std::string block;
        for (int left = one_in(4) ? 2 : 1; left > 0; --left) {
            Patterns own;
            const std::vector<Claim> claims = branch(rule.patterns, own);
            branches.push_back(for_some(own, joined("and", claims)));
            block += "    all of:\n";
            for (const Claim& claim : claims) block += "        " + claim.text + "\n";
        }
        const Claim body = joined("or", branches);
        rule.holds = body.meaning;
        if (rule.specificity != 0) {
            rule.text +=
                " if " + body.text + " specificity " + std::to_string(rule.specificity) + "\n";
        } else {
            rule.text += one_in(5) ? " if any of:\n" + block : " if " + body.text + "\n";
        }
        rule.in_role = uses_role_ || one_in(2);
        return rule;
    }

    gr::Random dice_;
    Theory theory_;
    int stratum_ = 0;
    // Of the rule being written.
    int next_pattern_ = 0;
    bool recurses_ = false;
    bool uses_role_ = false;
    // In a sum each match of a `?` is an item, which trying values for patterns would not show.
    bool adds_up_ = false;
};

}  // namespace

Theory improvise_theory(uint64_t seed) { return Theorist(seed).theory(); }

}  // namespace engine_test::logic
