// The variables of a formula: how far each reaches, and what it ranges over.
#include "compiler/quoter.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;

}  // namespace

Quoter::Piece Quoter::closed(const Expression& expression) {
    const size_t names = frames_.back().names.size();
    const size_t variable_names = variable_names_.size();
    std::vector<Typed> outer = std::exchange(blanks_, {});
    std::vector<Typed> variables = declare_patterns({&expression}, {&expression});
    Piece piece = quote(expression, kAny);
    for (Typed& blank : std::exchange(blanks_, std::move(outer)))
        variables.push_back(std::move(blank));
    if (!variables.empty() && piece.type != kBoolean && piece.type != kAny) {
        checker().error(Code::Unbound, variables[0].span, "this pattern has no value here",
                        "only a statement can say that there is such a thing");
    }
    frames_.back().names.resize(names);
    variable_names_.resize(variable_names);
    return {quantified(Logic::Any, std::move(piece.code), std::move(variables)), piece.type};
}

// As in a script, it is the condition that says what is gone through.
Quoter::Piece Quoter::quantifier(const Expression& call) {
    const Expression& claim = call.items[0].items[0];
    const Expression& among = call.items[0].items[1];
    const bool is_of_all = call.name.text == "all";
    const size_t names = frames_.back().names.size();
    const size_t variable_names = variable_names_.size();
    std::vector<Typed> variables = declare_patterns({&among}, {&among, &claim});
    Typed condition = statement(among);
    Piece claimed = closed(claim);
    if (claimed.type != kFormula)
        checker().convert({.type = claimed.type, .span = claim.span}, kBoolean);
    frames_.back().names.resize(names);
    variable_names_.resize(variable_names);

    for (int twice = 0; twice < 2 && is_of_all && !is_classical_ && among.kind != Written::Is;
         ++twice)
        condition = built(Logic::Unless, among.span, items_of(std::move(condition)));
    std::vector<Typed> parts = items_of(std::move(condition), std::move(claimed.code));
    Typed body = is_of_all ? built(Logic::Implies, call.span, std::move(parts))
                           : joined(Logic::And, call.span, std::move(parts));
    return {quantified(is_of_all ? Logic::All : Logic::Any, std::move(body), std::move(variables)),
            kBoolean};
}

Typed Quoter::quantified(Logic op, Typed body, std::vector<Typed> variables) {
    if (variables.empty()) return body;
    const Span span = body.span;
    variables.insert(variables.begin(), std::move(body));
    return built(op, span, std::move(variables));
}

std::vector<Typed> Quoter::declare_patterns(const Expressions& binders, const Expressions& uses,
                                            bool looks_inside_not) {
    Expressions patterns;
    for (const Expression* each : binders) list_patterns(*each, looks_inside_not, patterns);
    std::vector<Typed> variables;
    // One may have its type only from being compared with another.
    for (const bool is_last_try : {false, true}) {
        for (const Expression* pattern : patterns) {
            if (find_named(*pattern)) continue;
            const std::optional<Type> type = type_from_uses(pattern->name.text, uses);
            if (!type && is_last_try) {
                checker().error(
                    Code::Unbound, pattern->span,
                    fmt::format("nothing says what '{}' ranges over", pattern->name.text),
                    fmt::format("use it in a fact, or add '{} is' and a kind", pattern->name.text));
            }
            if (type || is_last_try)
                variables.push_back(declare(pattern->name, type.value_or(kAny)));
        }
    }
    return variables;
}

void Quoter::list_patterns(const Expression& expression, bool looks_inside_not,
                           Expressions& patterns) {
    const std::string_view name = expression.name.text;
    switch (expression.kind) {
        case Written::Pattern:
            if (name != "?" && !find_named(expression) && !checker().find_local(name))
                patterns.push_back(&expression);
            return;
        case Written::Not:
            if (looks_inside_not) break;
            return;
        case Written::Where:
        case Written::That:
        case Written::If:
        case Written::Inspect:
        case Written::Recalls: return;
        default: break;
    }
    for (const Expression& item : expression.items) list_patterns(item, looks_inside_not, patterns);
}

// A function that is written out may use a name that its caller does.
Typed Quoter::declare(syntax::Name name, Type type) {
    std::string unique(name.text);
    for (int count = 2; std::ranges::count(variable_names_, unique) > 0; ++count)
        unique = fmt::format("{}{}", name.text, count);
    // One after the other, since symbols are numbered as they are met.
    std::vector<Typed> parts = items_of(symbol(unique, name.span));
    parts.push_back(symbol(compilation_.program.type_name(type), name.span));
    Typed variable = built(Logic::Variable, name.span, std::move(parts));
    variable.stands_for = type;
    if (type == kAny) variable.effects |= effect::kBroken;
    variable_names_.push_back(std::move(unique));
    frames_.back().names.push_back({name.text, {variable, type}});
    return variable;
}

// It is the narrowest that it is used as, or if those differ, one that covers them.
std::optional<Type> Quoter::type_from_uses(std::string_view name, const Expressions& uses) {
    std::vector<Type> types;
    for (const Expression* use : uses) note_uses(name, *use, true, types);
    std::optional<Type> found;
    for (const Type type : types) {
        if (type == kAny || (found && compilation_.is_assignable(*found, type))) continue;
        found = !found || compilation_.is_assignable(type, *found)
                    ? type
                    : compilation_.common(type, *found).value_or(*found);
    }
    return found;
}

void Quoter::note_uses(std::string_view name, const Expression& expression, bool is_asserted,
                       std::vector<Type>& types) {
    const std::vector<Expression>& items = expression.items;
    const auto expected_of = [&](size_t i) -> std::optional<Type> {
        switch (expression.kind) {
            case Written::Is:
                if (!is_asserted || !expression.name) return entity_type(kAnyKind);
                return compilation_.resolve({expression.name}, *checker().origin_.module);
            case Written::Does: return entity_type(kAnyKind);
            case Written::Context:
                return i == 0 ? kAny : expression.name.text == "at" ? kTime : entity_type(kAnyKind);
            case Written::In: {
                const Expression& among = items[1];
                if (among.kind == Written::Range || among.kind == Written::List)
                    return among.items.empty() ? kAny : guess_type(among.items[0]);
                const std::optional<Type> list = guess_type(among);
                return list && list->lists > 0 ? list->item() : kAny;
            }
            case Written::Binary: {
                const std::optional<Type> other = guess_type(items[1 - i]);
                const std::string_view sign = expression.name.text;
                if (sign == "*" || sign == "/") return kNumber;
                // To be unequal to an entity says nothing of its kind.
                const bool is_of_any = items[1 - i].kind == Written::Self || sign == "!=";
                return other && other->is(Type::Base::Entity) && is_of_any ? entity_type(kAnyKind)
                                                                           : other;
            }
            case Written::Call: {
                const Found found = checker().look_up(expression.name);
                if (found.kind == Found::Kind::Nothing)
                    return expression.name.text == "believes" && i == 0 ? entity_type(kAnyKind)
                                                                        : kAny;
                const Expressions given = checker().match(expression, found.callee, false);
                const size_t position = std::ranges::find(given, &items[i]) - given.begin();
                return position < given.size() ? found.callee.parameters[position].type : kAny;
            }
            default: return std::nullopt;
        }
    };
    for (size_t i = 0; i < items.size(); ++i) {
        const bool is_it = items[i].name.text == name && items[i].items.empty();
        if (const std::optional<Type> type = is_it ? expected_of(i) : std::nullopt)
            types.push_back(*type);
        note_uses(name, items[i], is_asserted && expression.kind == Written::And, types);
    }
}

std::optional<Type> Quoter::guess_type(const Expression& expression) {
    if (const Named* named = find_named(expression)) return named->piece.type;
    const Program& program = compilation_.program;
    switch (expression.kind) {
        case Written::Number: return kNumber;
        case Written::Duration: return kTime;
        case Written::Text: return kText;
        case Written::Self: return entity_type(kAnyKind);
        case Written::Negate:
        case Written::Context: return guess_type(expression.items[0]);
        case Written::Binary: {
            if (expression.name.text.find_first_of("+-*/%") != 0) return kBoolean;
            const std::optional<Type> left = guess_type(expression.items[0]);
            return left ? left : guess_type(expression.items[1]);
        }
        case Written::Pattern:
        case Written::Call: break;
        default: return std::nullopt;
    }
    if (const Local* local = checker().find_local(expression.name.text)) return local->type;
    if (expression.kind == Written::Pattern) return std::nullopt;
    const Found found = checker().look_up(expression.name);
    if (found.kind == Found::Kind::Function) return found.function->signature.result;
    if (found.kind == Found::Kind::Variable) return program.variables[found.id].result;
    if (found.kind == Found::Kind::Fact || found.kind == Found::Kind::Sensor)
        return program.relations[found.id].result;
    if (expression.name.text == "now") return kTime;
    const std::vector<const Global*> members = compilation_.find_all(
        expression.name.text, *checker().origin_.module, Global::Kind::Member);
    if (members.size() != 1) return std::nullopt;
    return Type{Type::Base::Enumeration, 0, members[0]->id};
}

}  // namespace gr::compiler
