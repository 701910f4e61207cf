// Conditions that are more or less true. `and` takes the least, `or` the greatest, and `not` the
// rest.
#include "compiler/checker.h"
#include "compiler/lexer.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;

bool is_connective(const syntax::Expression& expression) {
    return expression.kind == Written::And || expression.kind == Written::Or ||
           expression.kind == Written::Not;
}

void list_conjuncts(const syntax::Expression& expression,
                    std::vector<const syntax::Expression*>& parts) {
    if (expression.kind != Written::And) return parts.push_back(&expression);
    for (const syntax::Expression& item : expression.items) list_conjuncts(item, parts);
}

size_t parameter_named(const syntax::Function& function, const syntax::Expression& insertion) {
    const auto is_it = [&](const syntax::Parameter& each) {
        return insertion.kind == Written::Call && !insertion.has_brackets &&
               each.name.text == insertion.name.text;
    };
    return std::ranges::find_if(function.parameters, is_it) - function.parameters.begin();
}

}  // namespace

// This is told before any pattern has its type, so it goes by the names alone.
bool Checker::is_fuzzy(const Expression& expression) {
    const auto any_is = [this](std::span<const Expression> items) {
        return std::ranges::any_of(items,
                                   [this](const Expression& item) { return is_fuzzy(item); });
    };
    if (is_connective(expression)) return any_is(expression.items);
    const std::string_view name = expression.name.text;
    switch (expression.kind) {
        case Written::Number:
        case Written::Negate:
        case Written::Utility: return true;
        case Written::Binary: return name.find_first_of("+-*/%") == 0;
        case Written::Field: return name == "x" || name == "y" || name == "z";
        case Written::If:
            return expression.items.size() == 3 && any_is(std::span(expression.items).subspan(1));
        case Written::Pattern:
        case Written::Call: break;
        default: return false;
    }
    if (const Local* local = find_local(name); local || expression.kind == Written::Pattern)
        return local && local->type == kNumber;
    const Found found = look_up(expression.name);
    switch (found.kind) {
        case Found::Kind::Function: return found.function->signature.result == kNumber;
        case Found::Kind::Variable:
            return compilation_.program.variables[found.id].result == kNumber;
        case Found::Kind::Fact:
        case Found::Kind::Sensor:
            return !expression.is_disputed &&
                   compilation_.program.relations[found.id].result == kNumber;
        default:
            return is_builtin(name) && name != "all" && name != "any" && name != "chance" &&
                   name != "has_mind";
    }
}

Typed Checker::or_zero(Typed value) {
    const Span span = value.span;
    const Typed kept = temporary(new_temporary(), kNumber, span);
    return chosen(binding(kept.id, span, items_of(std::move(value))), kept, number(0, span));
}

Typed Checker::truth(const Expression& expression) {
    const Span span = expression.span;
    std::vector<const Expression*> parts;
    if (expression.kind == Written::And || !is_fuzzy(expression)) {
        list_conjuncts(expression, parts);
        return truth_of_all(parts);
    }
    if (expression.kind == Written::Not)
        return arithmetic({"-", span}, number(1, span), truth(expression.items[0]), span);
    if (expression.kind == Written::Or) {
        Typed first = truth(expression.items[0]);
        return applied(Builtin::Max, kNumber, span,
                       items_of(std::move(first), truth(expression.items[1])));
    }
    Typed degree = value(expression, kNumber);
    if (degree.function && degree.function->fuzzy) return degree;
    return or_zero(applied(Builtin::Clamp, kNumber, span,
                           items_of(std::move(degree), number(0, span), number(1, span))));
}

// What follows a search is as true as it is for the best match.
Typed Checker::truth_of_all(std::span<const Expression* const> parts) {
    const Span span = parts[0]->span;
    const auto rest = [&] {
        return parts.size() == 1 ? number(1, span) : truth_of_all(parts.subspan(1));
    };
    if (is_fuzzy(*parts[0])) {
        Typed first = truth(*parts[0]);
        if (parts.size() == 1) return first;
        return applied(Builtin::Min, kNumber, span, items_of(std::move(first), rest()));
    }
    const size_t outer = locals.size();
    Typed gate = condition(*parts[0]);
    const bool searches = locals.size() > outer && parts.size() > 1;
    Typed beyond = rest();
    locals.resize(outer);
    if (!searches) return chosen(std::move(gate), std::move(beyond), number(0, span));
    return or_zero(reduced(Reduction::Max, items_of(std::move(beyond), std::move(gate)), span));
}

void Checker::fuzzy_body(const syntax::Function& source, Function& function) {
    if (source.result)
        error(Code::Misplaced, source.result->name.span,
              "what is fuzzy is always a number from 0 to 1", "leave out the type");
    function.signature.result = kNumber;
    function.fuzzy = &source;
    const Span span = source.name.span;
    function.body = made(
        {Typed::Kind::Sequence,
         {},
         span,
         items_of(made({Typed::Kind::Return, {}, span, items_of(truth(*source.body[0].value))}))});
    if (!source.phrase) return;
    for (const Expression& part : source.phrase->items) {
        if (part.kind == Written::Piece) continue;
        if (const size_t index = parameter_named(source, part); index < source.parameters.size()) {
            compilation_.note(part.name, source.parameters[index].name);
        } else {
            error(Code::UnknownName, part.span, "only a parameter's name can stand in this phrase");
        }
    }
}

std::string Checker::phrase_of(const Expression& condition) {
    if (is_connective(condition)) {
        const Source& source = *condition.span.source;
        std::string words;
        uint32_t told = condition.span.begin;
        for (const Expression& item : condition.items) {
            words += Span{&source, told, std::max(told, item.span.begin)}.text();
            words += phrase_of(item);
            told = item.span.end;
        }
        return on_one_line(
            words.append(Span{&source, told, std::max(told, condition.span.end)}.text()));
    }
    const Found found = condition.kind == Written::Call && !find_local(condition.name.text)
                            ? look_up(condition.name)
                            : Found{};
    const syntax::Function* fuzzy = found.function ? found.function->fuzzy : nullptr;
    if (!fuzzy || !fuzzy->phrase) return on_one_line(condition.span.text());
    const std::vector<const Expression*> given = match(condition, found.callee, false);
    std::string words;
    for (const Expression& part : fuzzy->phrase->items) {
        const size_t which = parameter_named(*fuzzy, part);
        words += which < given.size() && given[which] ? on_one_line(given[which]->span.text())
                                                      : unescape(part.span.text());
    }
    return words;
}

}  // namespace gr::compiler
