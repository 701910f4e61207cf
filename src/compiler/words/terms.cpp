// The arguments of phrases. They are only matched against each other, and never worked out.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/words/language_builder.h"

namespace gr::compiler {

std::vector<Sketch> LanguageBuilder::terms(Draft& draft, const std::vector<Expression>& written) {
    std::vector<Sketch> all;
    all.reserve(written.size());
    for (const Expression& each : written) all.push_back(term(draft, each));
    return all;
}

// Symbols are numbered as they are met, and compilers differ in which argument they work out first.
Sketch LanguageBuilder::compound_of(Draft& draft, std::string_view name,
                                    const std::vector<Expression>& written) {
    const Value head = symbol(name);
    return Sketch::compound(head, terms(draft, written));
}

Sketch LanguageBuilder::term(Draft& draft, const Expression& written) {
    using Shape = Expression::Kind;
    constexpr std::array<std::string_view, 10> kSigns{"==", "!=", "<", "<=", ">",
                                                      ">=", "+",  "-", "*",  "/"};
    constexpr size_t kLongestList = 32;
    const std::vector<Expression>& items = written.items;
    const auto of = [&](Logic op) { return Sketch::formula(op, terms(draft, items)); };
    const auto amount = [](const Expression& literal, double sign) {
        return Sketch{.value = literal.kind == Shape::Number
                                   ? Value::number(sign * literal.number)
                                   : Value::time(static_cast<Time>(sign * literal.number))};
    };
    switch (written.kind) {
        case Shape::Pattern: return draft.book.variable(written.name.text);
        case Shape::Self: return Sketch::compound(grammar::functor(grammar::Functor::Speaker));
        case Shape::Number:
        case Shape::Duration: return amount(written, 1);
        case Shape::Negate:
            if (items[0].kind != Shape::Number && items[0].kind != Shape::Duration) break;
            return amount(items[0], -1);
        case Shape::Boolean: return {.value = Value::boolean(written.number != 0)};
        case Shape::Text: return {.value = symbol(plain_text(written))};
        case Shape::List:
            if (items.size() > kLongestList) break;
            return Sketch::list(terms(draft, items));
        case Shape::And: return of(Logic::And);
        case Shape::Or: return of(Logic::Or);
        case Shape::Not: return of(Logic::Not);
        case Shape::That:
        case Shape::Goal: return term(draft, items[0]);
        case Shape::Context: return of(written.name.text == "at" ? Logic::At : Logic::Believes);
        case Shape::Call: return named_term(draft, written);
        case Shape::Binary: {
            if (written.name.text == "+" && items[0].kind == Shape::List &&
                items[0].items.size() <= kLongestList) {
                std::vector<Sketch> first = terms(draft, items[0].items);
                return Sketch::list(std::move(first), term(draft, items[1]));
            }
            const auto sign = std::ranges::find(kSigns, written.name.text) - kSigns.begin();
            if (sign == std::ssize(kSigns)) break;
            return of(static_cast<Logic>(static_cast<int>(Logic::Equal) + sign));
        }
        case Shape::Does: {
            const Signature* deed = deed_named(items[1].name.text);
            if (!deed) {
                compilation_.report_unknown(items[1].name, *draft.module, "action or goal",
                                            {Global::Kind::Action, Global::Kind::Plan});
                return {};
            }
            for (Action& action : compilation_.program.actions)
                action.is_spoken_of |= action.name == deed->name;
            std::vector<Sketch> parts{{.value = Value::symbol(deed->name)}, term(draft, items[0])};
            for (Sketch& each : arguments(draft, items[1], deed->parameters))
                parts.push_back(std::move(each));
            return Sketch::formula(Logic::Does, std::move(parts));
        }
        default: break;
    }
    error(Code::Misplaced, written.span, "a grammar cannot match this",
          "use patterns, values, lists and formulas");
    return {};
}

// A name that stands for nothing else is a feature, such as `plural`, or a goal.
Sketch LanguageBuilder::named_term(Draft& draft, const Expression& call) {
    const std::string_view name = call.name.text;
    const size_t count = call.items.size();
    if (name == "hearer" && count == 0)
        return Sketch::compound(grammar::functor(grammar::Functor::Hearer));
    if (name == "now" && count == 0) return Sketch::formula(Logic::Now, {});
    if ((name == "any" || name == "all") && count == 2)
        return Sketch::formula(name == "any" ? Logic::Any : Logic::All, terms(draft, call.items));
    if (name == "believes" && count == 2) {
        const std::vector<Sketch> both = terms(draft, call.items);
        return Sketch::formula(Logic::Believes, {both[1], both[0]});
    }
    if (const auto members = compilation_.find_all(name, *draft.module, Global::Kind::Member);
        !call.has_brackets && !members.empty()) {
        for (const Global* member : members) compilation_.note(call.name, member->name);
        return {.value = symbol(name)};
    }
    const Global* global = compilation_.find(call.name, *draft.module);
    const Relation* fact = global && global->kind == Global::Kind::Relation
                               ? &compilation_.program.relations[global->id]
                               : nullptr;
    if (!fact || fact->form != Relation::Form::Fact) {
        if (global && global->kind == Global::Kind::Function &&
            !global->module->source.is_standard()) {
            error(Code::Misplaced, call.name.span,
                  fmt::format("'{}' would not be worked out here", name), "write its value out");
        }
        // Inside a formula it can only be a slip.
        if (draft.is_of_line && draft.depth > 0 && !deed_named(name)) {
            compilation_.report_unknown(
                call.name, *draft.module, "fact", {Global::Kind::Relation}, {},
                "a thing is a pattern here, as in 'owner(?it) == self if ?it is Axe'");
        }
        ++draft.depth;
        Sketch whole = compound_of(draft, name, call.items);
        --draft.depth;
        return whole;
    }
    std::vector<Sketch> parts = arguments(draft, call, fact->parameters);
    parts.insert(parts.begin(), {.value = symbol(name)});
    return Sketch::formula(Logic::Fact, std::move(parts));
}

std::vector<Sketch> LanguageBuilder::arguments(Draft& draft, const Expression& call,
                                               const std::vector<Parameter>& parameters) {
    if (call.items.size() != parameters.size()) {
        error(Code::Arguments, call.span,
              fmt::format("'{}' takes {}", call.name.text, counted(parameters.size(), "argument")));
        return {};
    }
    std::vector<Sketch> given = terms(draft, call.items);
    for (size_t i = 0; i < given.size(); ++i) {
        const Type type = parameters[i].type;
        if (given[i].is_variable() && type.lists == 0 && draft.book.type_of(given[i]) == Type{})
            draft.book.type_of(given[i]) = type;
        if (type == kFormula) given[i] = Sketch::formula(Logic::Quoted, {given[i]});
    }
    return given;
}

}  // namespace gr::compiler
