// Sensors, the fields of `seen`, and the arguments of what std.senses declares.
#include "compiler/checker.h"
#include "program/innates.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;

}  // namespace

Typed Checker::sensor(const Expression& expression, const Found& found) {
    const Relation& relation = compilation_.program.relations[found.id];
    Typed reading{.kind = Typed::Kind::Read,
                  .type = relation.result,
                  .span = expression.span,
                  .id = found.id,
                  .op = Op::Sense,
                  .effects = effect::kState | effect::kSensor};
    if (relation.innate == Innate::Age) reading.effects |= effect::kClock;
    const Id seen = relation.innate != Innate::None && (searches_ || relation.result == kBoolean)
                        ? compilation_.seen_from(*found.callee.origin.module)
                        : kNone;

    const size_t outer = locals.size();
    std::vector<Typed> own_searches;
    std::vector<Typed>& searches = searches_ ? *searches_ : own_searches;
    const std::vector<const Expression*> given = match(expression, found.callee, true);
    for (size_t i = 0; i < given.size(); ++i) {
        const Type type = found.callee.parameters[i].type;
        if (seen == kNone || !given[i] || !is_unbound(*given[i]) || !type.is(Type::Base::Entity)) {
            reading.items.push_back(given[i] ? argument(*given[i], found.callee, i)
                                             : fallback(found.callee, i, expression.span));
            continue;
        }
        Typed search = search_of_seen(seen, *given[i], type);
        reading.items.push_back({.kind = Typed::Kind::Temporary,
                                 .type = type,
                                 .span = given[i]->span,
                                 .id = search.items[0].id});
        searches.push_back(std::move(search));
    }

    // As a value by itself, it only says whether there is any match.
    reading = made(std::move(reading));
    if (!own_searches.empty()) locals.resize(outer);
    for (; !own_searches.empty(); own_searches.pop_back()) {
        reading = logic(Typed::Kind::And, expression.span,
                        items_of(std::move(own_searches.back()), std::move(reading)));
    }
    return reading;
}

Typed Checker::search_of_seen(Id seen, const Expression& pattern, Type type) {
    Typed thing = place(&pattern, type);
    if (thing.kind == Typed::Kind::Anything)
        thing = {.kind = Typed::Kind::Bind, .span = pattern.span, .id = new_temporary()};
    return made({.kind = Typed::Kind::Search,
                 .type = kBoolean,
                 .span = pattern.span,
                 .items = items_of(std::move(thing),
                                   constant(Value::boolean(true), kBoolean, pattern.span)),
                 .id = seen,
                 .op = Op::NextFact,
                 .effects = effect::kState});
}

// The parser cannot tell std.senses' `seen` from a script's own, which may be a vector or a timer.
std::optional<Typed> Checker::field_of_another_seen(const Expression& call) {
    if (!call.name.text.starts_with(kSeenPrefix)) return std::nullopt;
    Expression owner = call;
    owner.name.text = "seen";
    const Found found = look_up(owner.name);
    if (found.kind == Found::Kind::Nothing || found.callee.is_of_senses) return std::nullopt;
    return field({.kind = Written::Field,
                  .span = call.span,
                  .name = {call.name.text.substr(kSeenPrefix.size()), call.name.span},
                  .items = {std::move(owner)}});
}

Typed Checker::unknown_field(syntax::Name name) {
    const std::string_view field = name.text.substr(kSeenPrefix.size());
    if (compilation_.diagnostics.is_excused(field)) return broken(name.span);
    if (compilation_.seen_from(*origin_.module) == kNone) {
        return error(Code::UnknownName, name.span,
                     fmt::format("'{}' needs std.senses", spelling_of(name)),
                     "add 'use std.senses' at the top of this script");
    }

    std::vector<std::string_view> fields;
    std::string all;
    for (const Global& global : compilation_.globals()) {
        if (!global.name.text.starts_with(kSeenPrefix)) continue;
        if (global.name.text == name.text) {
            return error(Code::UnknownName, name.span,
                         fmt::format("'seen' has no field '{}' here", field),
                         fmt::format("add 'use {}' at the top of this script",
                                     global.module->source.module()));
        }
        fields.push_back(global.name.text.substr(kSeenPrefix.size()));
        all += fmt::format("{}{}", all.empty() ? "" : ", ", fields.back());
    }
    return error(
        Code::UnknownName, name.span,
        fmt::format("'seen' has no field '{}'; it has {}", field, all),
        suggest(field, fields, fmt::format("declare it with 'percept {} -> Text'", field)));
}

std::optional<Typed> Checker::sense_named(const Expression& written) {
    const bool is_bare = written.kind == Written::Call && !written.has_brackets;
    if (!is_bare || find_local(written.name.text) ||
        compilation_.find_sense(written.name.text) == kNone)
        return std::nullopt;
    compilation_.note_sense(written.name);
    return constant(Value::symbol(compilation_.symbol(written.name.text)), kText, written.span);
}

Typed Checker::argument(const Expression& written, const Callee& callee, size_t index) {
    const Parameter& parameter = callee.parameters[index];
    if (!callee.is_of_senses) return value(written, parameter.type);
    if (parameter.type == kText) return sense_argument(written, parameter.optional);
    if (written.kind != Written::Self || !parameter.type.is(Type::Base::Entity))
        return value(written, parameter.type);

    // Code outside a role cannot know who runs it. One that is no Thing just has no place.
    Typed self = value(written);
    if (!origin_.role || compilation_.is_assignable(self.type, parameter.type)) return self;
    return error(Code::Type, written.span,
                 fmt::format("only a Thing can sense or be sensed, and '{}' is not one",
                             compilation_.program.type_name(self.type)),
                 "add 'plays Thing' or 'plays Body' to the role");
}

Typed Checker::sense_argument(const Expression& written, bool may_be_empty) {
    if (std::optional<Typed> sense = sense_named(written)) return *sense;
    const bool is_nothing = written.kind == Written::Call && !written.has_brackets &&
                            !find_local(written.name.text) &&
                            look_up(written.name).kind == Found::Kind::Nothing;
    if (is_nothing) {
        compilation_.require_sense(written.name, *origin_.module);
        return broken(written.span);
    }
    Typed text = value(written, kText);
    if (!text.constant.is_symbol()) return text;
    const std::string_view name = compilation_.program.symbols[text.constant.id()];
    if (!name.empty()) {
        compilation_.require_sense({name, written.span}, *origin_.module);
    } else if (!may_be_empty) {
        error(Code::UnknownName, written.span, "no sense is called ''", "name one, such as vision");
    }
    return text;
}

std::string_view spelling_of(syntax::Name name) {
    return name.text.starts_with(kSeenPrefix) ? name.span.text() : name.text;
}

}  // namespace gr::compiler
