#include "stage/file/meaning.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "greenroom/greenroom.hpp"
#include "stage/vocabulary.h"

namespace greenroom::stage {
namespace {

constexpr std::string_view kListOf = "List of ";

// The engine gives the type of a list's items only by name.
gr_parameter item_of(const gr_parameter& list, const gr_program* program) {
    constexpr std::array<gr_parameter, 5> kBasic{{{"", GR_NUMBER, "Number"},
                                                  {"", GR_BOOLEAN, "Boolean"},
                                                  {"", GR_TIME, "Time"},
                                                  {"", GR_VECTOR, "Vector"},
                                                  {"", GR_ENTITY, "Entity"}}};
    const char* name = list.type_name + kListOf.size();
    for (const gr_parameter& basic : kBasic) {
        if (std::string_view(name) == basic.type_name) return basic;
    }
    if (std::string_view(name).starts_with(kListOf)) return {"", GR_LIST, name};
    const bool is_kind =
        gr_is_kind_of(program, gr_find_name(program, name), gr_find_name(program, "Entity"));
    return {"", is_kind ? GR_ENTITY : GR_TEXT, name};
}

const char* example_of(gr_type type) {
    switch (type) {
        case GR_BOOLEAN: return "write true or false";
        case GR_TIME: return "a time has a unit, as in 2s";
        case GR_VECTOR: return "write (x, y), or the name of a place";
        case GR_LIST: return "write [a, b]";
        default: return "";
    }
}

// Empty if it is not one of the standard kinds and actions.
std::string_view module_that_declares(std::string_view name) {
    if (name == "Thing" || name == "Place" || name == "Body") return "std.body";
    if (name == "Region") return "std.theatre";
    const BodyAction* action = body_action_named(name);
    if (action == nullptr) return "";
    if (name == "move" || name.starts_with("play_")) return "std.movement";
    if (action->business >= Business::Put && action->business <= Business::BringOn) {
        return "std.props";
    }
    return action->verb == Verb::None || action->verb == Verb::Walk ? "std.theatre" : "std.body";
}

size_t position_among(const Words& parameters, const Call& call, size_t index) {
    const Expression& argument = call.arguments[index];
    const std::string help = parameters.empty()
                                 ? "it takes none"
                                 : fmt::format("it takes {}", fmt::join(parameters, ", "));
    if (argument.label.empty()) {
        if (index < parameters.size()) return index;
        throw Mistake{argument.span, fmt::format("too many arguments for '{}'", call.name), help};
    }
    const auto found = std::ranges::find(parameters, argument.label);
    if (found != parameters.end()) return found - parameters.begin();
    throw Mistake{argument.span,
                  fmt::format("'{}' has no parameter '{}'", call.name, argument.label),
                  suggest(argument.label, parameters, help)};
}

}  // namespace

gr_name Meaning::name(std::string_view text) const {
    return gr_find_name(program_, std::string(text).c_str());
}

Words Meaning::member_names() const {
    Words names;
    for (const Member& each : layout_.members) names.emplace_back(each.name);
    return names;
}

Index Meaning::member(std::string_view text, Span span) const {
    const Index who = layout_.find(text);
    if (who != kNobody) return who;
    throw Mistake{span, fmt::format("nothing on the stage is called '{}'", text),
                  suggest(text, member_names())};
}

const gr_declaration& Meaning::declaration(const Call& call, std::string_view what,
                                           std::initializer_list<gr_declaration_kind> kinds) const {
    const auto is_wanted = [kinds](const gr_declaration* each) {
        return each != nullptr && std::ranges::find(kinds, each->kind) != kinds.end();
    };
    const gr_declaration* found = gr_find_declaration(program_, name(call.name));
    if (is_wanted(found)) return *found;

    Words candidates;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program_, i); ++i) {
        if (is_wanted(each)) candidates.emplace_back(gr_name_text(program_, each->name));
    }
    const std::string_view module = found == nullptr ? module_that_declares(call.name) : "";
    throw Mistake{call.name_span,
                  fmt::format("the scripts have no {} called '{}'", what, call.name),
                  module.empty() ? suggest(call.name, candidates)
                                 : fmt::format("add 'use {}' to a script", module)};
}

Term Meaning::untyped_term(const Call& call) const {
    Term term{name(call.name)};
    for (const Expression& argument : call.arguments) {
        if (!argument.label.empty()) {
            throw Mistake{argument.span, "these arguments cannot be given by name",
                          "give them all, in order"};
        }
        term.arguments.push_back(untyped_value(argument));
    }
    return term;
}

Term Meaning::goal(const Call& call) const {
    if (name(call.name) == 0) {
        throw Mistake{call.name_span,
                      fmt::format("the scripts have no goal called '{}'", call.name)};
    }
    return untyped_term(call);
}

Value Meaning::untyped_value(const Expression& expression) const {
    if (expression.name.empty()) {
        Value result = expression.value;
        for (const Expression& item : expression.items) result.items.push_back(untyped_value(item));
        return result;
    }
    if (layout_.find(expression.name) == kNobody && is_member(program_, expression.name)) {
        return Value::of_text(std::string(expression.name));
    }
    return Value::of_member(member(expression.name, expression.span));
}

Value Meaning::spot(Cursor& cursor) const {
    if (cursor.peek().kind != Token::Kind::Word) return Value::of(read_position(cursor, layout_));
    const Token& word = cursor.peek();
    const Index who = layout_.find(word.spelling);
    const Member* named = who == kNobody ? nullptr : &layout_.members[who];
    // One whose own line was at fault has no kind, and has been complained about enough.
    if (named != nullptr && (named->is_placed || named->kind == 0) && !named->is_bodiless()) {
        cursor.take();
        return Value::of_member(who);
    }
    if (find_mark(word.spelling, word.span, layout_)) {
        return Value::of(read_position(cursor, layout_));
    }
    if (named != nullptr) {
        throw Mistake{word.span, fmt::format("'{}' has no position of its own", named->name)};
    }
    Words names = member_names();
    for (const Map::Mark& mark : layout_.marks) names.emplace_back(mark.name);
    throw Mistake{word.span, fmt::format("no place is called '{}'", word.spelling),
                  suggest(word.spelling, names,
                          "name a place, or a member of the cast listed above this one")};
}

void Meaning::check_is_not_innate(const gr_declaration& declared, Span span) const {
    if (!declared.innate) return;
    throw Mistake{span, fmt::format("'{}' is innate, so only a character's own mind can see to it",
                                    gr_name_text(program_, declared.name))};
}

Value Meaning::position_of(const Expression& expression) const {
    if (layout_.find(expression.name) == kNobody) {
        const std::optional<Vec> mark = find_mark(expression.name, expression.span, layout_);
        if (mark) return Value::of(layout_.terrain.on_ground(*mark));
    }
    const Member& named = layout_.members[member(expression.name, expression.span)];
    if (named.has_body || named.has_mind) {
        throw Mistake{expression.span,
                      fmt::format("'{}' can move, so it is not a point", named.name),
                      example_of(GR_VECTOR)};
    }
    return Value::of(layout_.terrain.on_ground(named.pose.position));
}

Value Meaning::value(const Expression& expression, const gr_parameter& wanted) const {
    const bool is_name = !expression.name.empty();
    const std::string_view type = wanted.type_name;
    if (is_name && wanted.type == GR_VECTOR) return position_of(expression);
    if (is_name && wanted.type == GR_TEXT && type != "Text") {
        if (!is_member(program_, expression.name, type)) {
            throw Mistake{expression.span,
                          fmt::format("{} has no member '{}'", type, expression.name)};
        }
        return Value::of_text(std::string(expression.name));
    }
    if (is_name && wanted.type == GR_ENTITY) {
        const Index who = member(expression.name, expression.span);
        const gr_name kind = layout_.members[who].kind;  // Zero if its own line was at fault.
        if (kind == 0 || type == "Entity" || gr_is_kind_of(program_, kind, name(type))) {
            return Value::of_member(who);
        }
        throw Mistake{expression.span,
                      fmt::format("'{}' is of the kind {}, not {}", expression.name,
                                  gr_name_text(program_, kind), type)};
    }
    if (is_name || (expression.value.type != wanted.type && expression.value.type != GR_UNKNOWN)) {
        throw Mistake{expression.span, fmt::format("expected a value of the type {}", type),
                      type == "Text" ? "text goes between quotes" : example_of(wanted.type)};
    }
    Value result = expression.value;
    for (const Expression& item : expression.items) {
        result.items.push_back(value(item, item_of(wanted, program_)));
    }
    return result;
}

std::vector<std::optional<Value>> Meaning::arguments(const Call& call,
                                                     const gr_declaration& declaration) const {
    const std::span parameters(declaration.parameters, declaration.parameter_count);
    Words names;
    for (const gr_parameter& parameter : parameters) names.emplace_back(parameter.name);

    std::vector<std::optional<Value>> values(parameters.size());
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        const size_t position = position_among(names, call, i);
        if (values[position]) {
            throw Mistake{call.arguments[i].span,
                          fmt::format("'{}' is given twice", names[position])};
        }
        values[position] = value(call.arguments[i], parameters[position]);
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (values[i] || parameters[i].optional) continue;
        throw Mistake{call.span,
                      fmt::format("'{}' needs an argument for '{}'", call.name, names[i]),
                      fmt::format("it is of the type {}", parameters[i].type_name)};
    }
    return values;
}

// The engine does not say what a default is, so nothing can be left out.
Term Meaning::complete_term(const Call& call, const gr_declaration& declaration) const {
    if (declaration.kind == GR_DECLARES_SENSOR) check_is_not_innate(declaration, call.name_span);
    Term term{declaration.name};
    for (const std::optional<Value>& argument : arguments(call, declaration)) {
        if (!argument) {
            const char* missing = declaration.parameters[term.arguments.size()].name;
            throw Mistake{call.span,
                          fmt::format("'{}' needs an argument for '{}'", call.name, missing),
                          "give even those that have defaults"};
        }
        term.arguments.push_back(*argument);
    }
    return term;
}

Term Meaning::action(const Call& call) const {
    const gr_declaration& declared = declaration(call, "action", {GR_DECLARES_ACTION});
    check_is_not_innate(declared, call.name_span);
    Term term{declared.name};
    for (const std::optional<Value>& argument : arguments(call, declared)) {
        term.arguments.push_back(argument.value_or(Value{}));
        if (term.arguments.back().type == GR_UNKNOWN &&
            !declared.parameters[term.arguments.size() - 1].optional) {
            throw Mistake{call.span, "an action cannot be given an unknown argument"};
        }
    }
    const BodyAction* known = body_action_for(program_, declared.name);
    if (known != nullptr && known->business == Business::Offer) {
        throw Mistake{call.name_span, "only a character with a mind can make an offer"};
    }
    return term;
}

}  // namespace greenroom::stage
