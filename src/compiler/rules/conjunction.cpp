#include "compiler/rules/conjunction.h"

#include <bit>

#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using syntax::Expression;
using Written = Expression::Kind;
using Ways = std::vector<Conjunction::Parts>;

constexpr Patterns kAll = ~Patterns{0};

template <typename Predicate>
bool has_any(const Expression& expression, const Predicate& wanted) {
    return wanted(expression) || std::ranges::any_of(expression.items, [&](const Expression& item) {
               return has_any(item, wanted);
           });
}

// Such as `?a > 1 and ?a in list`, whose parts may need to change places.
bool is_an_and_that_binds(const Expression& condition) {
    const auto may_bind = [](const Expression& each) {
        return (each.kind == Written::In || each.name.text == "==") &&
               std::ranges::count(each.items, Written::Pattern, &Expression::kind) > 0;
    };
    return condition.kind == Written::And && has_any(condition, may_bind);
}

// It stops growing once it is past the limit. An `or` with nothing to reorder stays as one test.
Ways expand(const Expression& condition, Checker& names) {
    const auto is_fact = [&](const Expression& each) {
        return each.kind == Written::Call && names.look_up(each.name).kind == Found::Kind::Fact;
    };
    const bool splits = condition.kind == Written::Or &&
                        (has_any(condition, is_fact) || has_any(condition, is_an_and_that_binds));
    if (!splits && condition.kind != Written::And) return {{&condition}};
    Ways ways = expand(condition.items[0], names);
    if (ways.size() > limits::kRuleWays) return ways;
    const Ways seconds = expand(condition.items[1], names);
    if (splits) {
        ways.insert(ways.end(), seconds.begin(), seconds.end());
        return ways;
    }
    Ways joined;
    for (size_t i = 0; i < ways.size() && joined.size() <= limits::kRuleWays; ++i) {
        for (const Conjunction::Parts& second : seconds) {
            joined.push_back(ways[i]);
            joined.back().insert(joined.back().end(), second.begin(), second.end());
        }
    }
    return joined;
}

bool is_comparison(const Expression& expression) {
    return expression.kind == Written::Binary && expression.name.text.find_first_of("=!<>") == 0;
}

}  // namespace

Ways Conjunction::ways_through(const syntax::Rule& rule, Checker& names) {
    if (!rule.condition) return {{}};
    Ways ways = expand(*rule.condition, names);
    const auto is_long = [](const Parts& way) { return way.size() > limits::kRuleParts; };
    if (ways.size() <= limits::kRuleWays && std::ranges::none_of(ways, is_long)) return ways;
    names.error(Code::Limit, rule.span,
                ways.size() > limits::kRuleWays
                    ? fmt::format("there are more than {} ways through this rule's 'or's",
                                  limits::kRuleWays)
                    : fmt::format("this rule joins more than {} conditions", limits::kRuleParts),
                "make part of it a fact with a rule of its own");
    return {};
}

Conjunction::Conjunction(Parts parts, Checker& names)
    : names_(names), parts_(std::move(parts)), owners_(parts_.size()) {
    for (const Expression* part : parts_) list_patterns(*part);
    if (!is_safe_) return;
    // The rule's own patterns are those that some part could bind.
    Flow flow{.firm = kAll, .loose = kAll};
    for (const Expression* part : parts_) {
        flow.bound = 0;
        follow_condition(*part, flow, true);
    }
    const std::vector<syntax::Name> all = std::exchange(patterns_, {});
    for (size_t i = 0; i < all.size(); ++i) {
        if (flow.offered >> i & 1) patterns_.push_back(all[i]);
    }
    find_owners();
}

void Conjunction::list_patterns(const Expression& expression) {
    for (const Expression& item : expression.items) list_patterns(item);
    if (expression.kind != Written::Pattern || expression.name.text == "?" ||
        bit_of(expression) != 0) {
        return;
    }
    if (patterns_.size() < limits::kRulePatterns) return patterns_.push_back(expression.name);
    if (std::exchange(is_safe_, false)) {
        names_.error(Code::Limit, expression.span,
                     fmt::format("a rule can have at most {} patterns", limits::kRulePatterns));
    }
}

Id Conjunction::number_of(std::string_view pattern) const {
    const auto found = std::ranges::find(patterns_, pattern, &syntax::Name::text);
    return found == patterns_.end() ? kNone : static_cast<Id>(found - patterns_.begin());
}

Patterns Conjunction::bit_of(const Expression& expression) const {
    const Id number = expression.kind == Written::Pattern ? number_of(expression.name.text) : kNone;
    return number == kNone ? 0 : Patterns{1} << number;
}

Patterns Conjunction::mentions(const Expression& expression) const {
    Patterns all = bit_of(expression);
    for (const Expression& item : expression.items) all |= mentions(item);
    return all;
}

Found::Kind Conjunction::kind_of(const Expression& call) const {
    return call.kind == Written::Call ? names_.look_up(call.name).kind : Found::Kind::Nothing;
}

bool Conjunction::is_atom(const Expression& part) const {
    return kind_of(part) == Found::Kind::Fact;
}

void Conjunction::follow_condition(const Expression& condition, Flow& flow, bool firmly) const {
    const std::vector<Expression>& items = condition.items;
    const auto is_free = [&](const Expression& side) { return (bit_of(side) & ~flow.bound) != 0; };
    if (is_comparison(condition)) {
        if (condition.name.text == "==" && (is_free(items[0]) || is_free(items[1]))) {
            const size_t binds = is_free(items[0]) ? 0 : 1;
            flow.offered |= bit_of(items[1 - binds]);
            follow_value(items[1 - binds], flow, firmly);
            return offer(items[binds], flow, firmly);
        }
        for (const Expression& side : items) follow_value(side, flow, firmly);
        return;
    }
    switch (condition.kind) {
        case Written::And:
            for (const Expression& item : items) follow_condition(item, flow, firmly);
            break;
        case Written::Or: {
            Flow first = flow;
            Flow second = flow;
            follow_condition(items[0], first, false);
            follow_condition(items[1], second, false);
            flow.missing = first.missing | second.missing | (first.bound ^ second.bound);
            flow.offered = first.offered & second.offered;
            flow.bound = first.bound & second.bound;
            break;
        }
        case Written::In:
            if (items[0].kind != Written::Pattern) follow_value(items[0], flow, firmly);
            follow_value(items[1], flow, firmly);
            offer(items[0], flow, firmly && items[1].kind != Written::Range);
            break;
        case Written::Known:
            follow_value(items[0].kind == Written::Not ? items[0].items[0] : items[0], flow,
                         firmly);
            break;
        case Written::Is: follow_value(items[0], flow, firmly); break;
        case Written::Inspect:
            items[0].kind == Written::Call ? follow_places(items[0], flow, firmly)
                                           : offer(items[0], flow, firmly);
            if (items.size() > 1) offer(items[1], flow, firmly);
            break;
        default: follow_value(condition, flow, firmly);
    }
}

// A search finds only what is believed, which is the same as a test only where an unknown value
// would have failed it.
void Conjunction::follow_value(const Expression& value, Flow& flow, bool firmly) const {
    switch (value.kind) {
        case Written::Call: {
            const Found::Kind kind = kind_of(value);
            const bool has_patterns = std::ranges::any_of(value.items, [&](const Expression& item) {
                return item.name.text == "?" || (bit_of(item) & ~flow.bound) != 0;
            });
            firmly &= kind == Found::Kind::Fact;
            // The checker has more to say of a sensor or an event, or of a name that is nothing.
            const bool searches =
                kind != Found::Kind::Function &&
                (kind != Found::Kind::Nothing || !Checker::is_builtin(value.name.text));
            if (has_patterns && searches) return follow_places(value, flow, firmly);
            break;
        }
        case Written::Text:
        case Written::List:
        case Written::Goal: firmly = false; break;
        case Written::Vector:
        case Written::Field:
        case Written::Index:
        case Written::Negate:
        case Written::Range: break;
        case Written::Binary:
            if (!is_comparison(value)) break;
            [[fallthrough]];
        default: flow.missing |= mentions(value) & ~flow.bound; return;
    }
    const Expression& holder = value.kind == Written::Goal ? value.items[0] : value;
    for (const Expression& item : holder.items) follow_value(item, flow, firmly);
}

void Conjunction::follow_places(const Expression& call, Flow& flow, bool firmly) const {
    for (const Expression& place : call.items) offer(place, flow, firmly);
}

void Conjunction::offer(const Expression& place, Flow& flow, bool firmly) const {
    const Patterns bit = bit_of(place);
    flow.offered |= bit;
    flow.bound |= bit & (firmly ? flow.firm | flow.loose : flow.loose);
    flow.missing |= mentions(place) & ~flow.bound;
}

Conjunction::Flow Conjunction::follow(size_t part, Patterns bound) const {
    Flow flow{bound, ~owned_, owners_[part]};
    follow_condition(*parts_[part], flow, true);
    return flow;
}

// A part is left to bind loosely only what nothing else can, and it then owns that.
void Conjunction::find_owners() {
    std::vector<size_t> left(parts_.size());
    for (size_t i = 0; i < left.size(); ++i) left[i] = i;
    for (Patterns bound = 0; !left.empty();) {
        const auto is_ready = [&](size_t part) { return follow(part, bound).missing == 0; };
        const auto could_own = [&](size_t part) {
            owners_[part] = ~bound;
            const Flow flow = follow(part, bound);
            owners_[part] = flow.missing == 0 ? flow.bound & ~bound : 0;
            return flow.missing == 0;
        };
        auto next = std::ranges::find_if(left, is_ready);
        if (next == left.end()) next = std::ranges::find_if(left, could_own);
        if (next == left.end()) {
            const syntax::Name name = patterns_[std::countr_zero(follow(left[0], bound).missing)];
            names_.error(Code::Unbound, name.span,
                         fmt::format("'{}' has no value in this rule", name.text),
                         std::string(kHowRulesBind));
            is_safe_ = false;
            return;
        }
        owned_ |= owners_[*next];
        bound = follow(*next, bound).bound;
        left.erase(next);
    }
}

std::vector<size_t> Conjunction::order(Order order, Patterns bound, std::string_view last) const {
    std::vector<size_t> result;
    std::vector<bool> is_placed(parts_.size());
    while (result.size() < parts_.size()) {
        size_t best = std::ranges::find(is_placed, false) - is_placed.begin();
        std::optional<int> highest;
        for (size_t part = best; part < parts_.size(); ++part) {
            if (is_placed[part]) continue;
            const Flow flow = follow(part, bound);
            // What was written before a division may be there to guard it.
            if (flow.missing != 0 || (highest && may_fault(*parts_[part]))) continue;
            const int score = merit(order, part, bound, flow.bound & ~bound, last);
            if (highest && score <= *highest) continue;
            highest = score;
            best = part;
        }
        bound = follow(best, bound).bound;
        is_placed[best] = true;
        result.push_back(best);
    }
    return result;
}

int Conjunction::merit(Order order, size_t part, Patterns bound, Patterns binds,
                       std::string_view last) const {
    const Expression& written = *parts_[part];
    if (order == Order::Written) return 0;
    if (order == Order::Typing) return is_atom(written) ? 2 : written.kind == Written::Is ? 1 : 0;

    // A test only thins out the matches so far, and a look-up does not add to them.
    if (binds == 0) return 1000;
    const auto is_search = [&](const Expression& each) {
        return each.kind == Written::Call &&
               std::ranges::any_of(
                   each.items, [&](const Expression& item) { return (bit_of(item) & binds) != 0; });
    };
    if (is_comparison(written) && !has_any(written, is_search)) return 900;
    int given = std::popcount(mentions(written) & bound);
    for (const Expression& item : written.items)
        given += is_atom(written) && item.kind != Written::Pattern && mentions(item) == 0;
    const int open = static_cast<int>(written.items.size()) - given;
    return (given > 0 ? 400 : 0) + 4 * given - 2 * open - (written.name.text == last ? 1 : 0);
}

bool Conjunction::may_fault(const Expression& expression) const {
    return has_any(expression, [&](const Expression& each) {
        if (each.kind == Written::Binary) return each.name.text == "/" || each.name.text == "%";
        return each.kind == Written::Call && each.has_brackets && !is_atom(each);
    });
}

}  // namespace gr::compiler
