// Whether a saved value suits the type that the scripts now give its place.
#include "cast/saves/migration.h"

namespace gr::save {

bool Migration::fit(Value& value, Type type) {
    if (!value.is_known()) return true;
    const auto is = [&](TermKind kind) { return value.is_term() && terms().kind(value) == kind; };
    if (type.lists > 0) return is(TermKind::List) && fit_list(value, type.item());
    switch (type.base) {
        case Type::Base::Boolean: return value.is_boolean();
        case Type::Base::Number: return value.is_number();
        case Type::Base::Timespan: return value.is_time();
        case Type::Base::Text: return value.is_symbol() || is(TermKind::Text);
        case Type::Base::Vector: return is(TermKind::Vector);
        case Type::Base::Timer:
            return is(TermKind::List) && terms().items(value).size() == kTimerParts;
        case Type::Base::Goal: return is(TermKind::Goal) && fit_goal(value);
        case Type::Base::Formula: return is(TermKind::Formula) && (rename_in(value), true);
        case Type::Base::Entity:
            return value.is_entity() && (!entities_.exists(value) ||
                                         program_.is_kind_of(entities_.kind_of(value), type.id));
        case Type::Base::Enumeration: {
            const Enumeration& enumeration = program_.enumerations[type.id];
            const Symbol member = find_renamed(
                program_, value.is_symbol() ? value.id() : kNone,
                [&](Symbol within) { return within == enumeration.name; },
                [&](Symbol each) {
                    return std::ranges::count(enumeration.members, each) > 0 ? each : kNone;
                });
            if (member != kNone) value = Value::symbol(member);
            return member != kNone;
        }
        default: return true;
    }
}

// Those that do not suit become unknown.
bool Migration::fit_all(std::span<Value> values, const Signature& signature) {
    bool all_fit = true;
    for (size_t i = 0; i < values.size(); ++i) {
        if (fit(values[i], signature.parameters[i].type)) continue;
        values[i] = {};
        all_fit = false;
    }
    return all_fit;
}

bool Migration::fit_key(Value& key, const Signature& signature) {
    if (signature.arity() < 2)
        return signature.arity() == 0 || fit(key, signature.parameters[0].type);
    Array<Value> parts(parts_.heap());
    parts.append(parts_of(key, signature.arity()));
    if (!fit_all(parts, signature)) return false;
    key = make_key(terms(), parts);
    return true;
}

bool Migration::fit_list(Value& list, Type type) {
    Array<Value> items(parts_.heap());
    items.append(terms().items(list));
    if (!std::ranges::all_of(items, [&](Value& item) { return fit(item, type); })) return false;
    list = terms().make(TermKind::List, items);
    return true;
}

bool Migration::fit_goal(Value& goal) {
    Array<Value> call(parts_.heap());
    call.append(terms().items(goal));
    const Id id = find_member(program_, mind_->role, call[0].is_symbol() ? call[0].id() : kNone,
                              &Role::Member::goal);
    // It may be an action, as a step of a found plan.
    if (id == kNone && call[0].is_symbol() && program_.meaning(call[0].id()).action != kNone) {
        const Action& action = program_.actions[program_.meaning(call[0].id()).action];
        return action.arity() + 1 == call.size() && fit_all(std::span(call).subspan(1), action);
    }
    if (id == kNone || program_.goals[id].arity() + 1 != call.size() ||
        !fit_all(std::span(call).subspan(1), program_.goals[id])) {
        return false;
    }
    call[0] = Value::symbol(program_.goals[id].name);
    goal = terms().make(TermKind::Goal, call);
    return true;
}

// A formula that speaks of what is gone is simply never true, so none has to be dropped.
void Migration::rename_in(Value& formula) {
    if (terms().kind(formula) != TermKind::Formula && terms().kind(formula) != TermKind::List) {
        const auto is_known = [this](Symbol name) {
            const Meaning meaning = program_.meaning(name);
            const auto has_it = [name](const Enumeration& each) {
                return each.name == name || std::ranges::count(each.members, name) > 0;
            };
            const auto is_member_of = [name](const Role& role) {
                return role.find(name).goal != kNone || role.find(name).variable != kNone;
            };
            // What the game has published is in nobody's mind.
            const bool is_member = mind_->role == kNone
                                       ? std::ranges::any_of(program_.roles, is_member_of)
                                       : is_member_of(program_.roles[mind_->role]);
            return meaning.relation != kNone || meaning.action != kNone || meaning.kind != kNone ||
                   is_member || std::ranges::any_of(program_.enumerations, has_it);
        };
        const Symbol now = find_renamed(
            program_, formula.is_symbol() && !program_.renames.empty() ? formula.id() : kNone,
            [](Symbol /*within*/) { return true; },
            [&](Symbol name) { return is_known(name) ? name : kNone; });
        if (now != kNone) formula = Value::symbol(now);
        return;
    }
    Array<Value> parts(parts_.heap());
    parts.append(terms().items(formula));
    for (Value& part : parts) rename_in(part);
    formula = terms().make(terms().kind(formula), parts);
}

}  // namespace gr::save
