// The built-in functions. A script's own names come before these.
#include <array>

#include "compiler/checker.h"
#include "compiler/quoter.h"

namespace gr::compiler {
namespace {

struct Entry {
    std::string_view name;
    /// One letter for each parameter and then one for the result: n for a number, v a vector,
    /// g a goal, f a formula, e an entity, b a Boolean, l a list, i its item, and x a number or a
    /// time throughout.
    std::string_view types;
    Builtin builtin;
    Effects effects = 0;
};

constexpr std::array<Entry, 26> kBuiltins{{
    {"abs", "xx", Builtin::Abs},
    {"floor", "nn", Builtin::Floor},
    {"ceil", "nn", Builtin::Ceil},
    {"round", "nn", Builtin::Round},
    {"sqrt", "nn", Builtin::Sqrt},
    {"exp", "nn", Builtin::Exp},
    {"ln", "nn", Builtin::Ln},
    {"sin", "nn", Builtin::Sin},
    {"cos", "nn", Builtin::Cos},
    {"atan2", "nnn", Builtin::Atan2},
    {"min", "xxx", Builtin::Min},
    {"max", "xxx", Builtin::Max},
    {"clamp", "xxxx", Builtin::Clamp},
    {"ramp", "xxxn", Builtin::Ramp},
    {"length", "vn", Builtin::Length},
    {"unit", "vv", Builtin::Unit},
    {"dot", "vvn", Builtin::Dot},
    {"count", "ln", Builtin::Count},
    {"random", "xxx", Builtin::Random, effect::kRandom},
    {"chance", "nb", Builtin::Chance, effect::kRandom},
    {"pick", "li", Builtin::Pick, effect::kRandom},
    {"has_mind", "eb", Builtin::HasMind, effect::kState},
    {"priority", "gn", Builtin::Priority, effect::kState},
    {"importance", "gn", Builtin::Importance, effect::kState},
    {"holds", "fb", Builtin::Judge},
    {"now", "t", Builtin::Self, effect::kState | effect::kClock},
}};

Type type_for(char letter, const std::vector<Typed>& so_far) {
    const Type first = so_far.empty() ? kAny : so_far[0].type;
    switch (letter) {
        case 'v': return kVector;
        case 'g': return kGoal;
        case 'f': return kFormula;
        case 'e': return entity_type(kAnyKind);
        case 'b': return kBoolean;
        case 'l': return kAny.list();
        case 'i': return first.lists > 0 ? first.item() : kAny;
        case 'x': return first == kTime ? kTime : kNumber;
        default: return kNumber;
    }
}

}  // namespace

std::vector<std::string_view> Checker::builtin_names() {
    std::vector<std::string_view> names{"sum", "all", "any", "believes"};
    for (const Entry& entry : kBuiltins) names.push_back(entry.name);
    return names;
}

std::optional<Typed> Checker::builtin(const Expression& call) {
    if (std::optional<Typed> result = aggregate(call)) return result;
    // If it is declared as something else, the quoter would only hand it back.
    if (call.name.text == "believes" && look_up(call.name).kind == Found::Kind::Nothing)
        return Quoter(*this).judged(call);
    const auto entry = std::ranges::find(kBuiltins, call.name.text, &Entry::name);
    if (entry == kBuiltins.end()) return std::nullopt;
    const size_t count = entry->types.size() - 1;
    for (const Expression& argument : call.items) {
        if (argument.tight_comma && call.items.size() > count)
            return refuse_decimal_comma(*argument.tight_comma);
        if (argument.label)
            return error(Code::Arguments, argument.label.span,
                         "a built-in function's arguments have no names");
    }
    if (call.items.size() != count) {
        return error(Code::Arguments, call.span,
                     fmt::format("'{}' takes {}, but is given {}", entry->name,
                                 counted(count, "argument"), call.items.size()),
                     entry->builtin == Builtin::Random ? "write random(low, high)" : "");
    }
    if (count == 0)
        return Typed{.kind = Typed::Kind::Read,
                     .type = kTime,
                     .span = call.span,
                     .op = Op::Now,
                     .effects = entry->effects};

    std::vector<Typed> given;
    for (size_t i = 0; i < count; ++i) {
        Typed argument = infer(call.items[i], kAny);
        const bool sets_type = i == 0 && entry->types[0] == 'x' && argument.type == kTime;
        given.push_back(
            convert(std::move(argument), sets_type ? kTime : type_for(entry->types[i], given)));
    }
    if (entry->builtin == Builtin::Chance && given[0].constant.as_number() > 1) {
        error(Code::NoEffect, given[0].span, "this chance is a certainty",
              "a chance runs from 0 to 1");
    }
    if (entry->builtin == Builtin::Judge) return Quoter::truth_of(std::move(given[0]));
    const Type result = type_for(entry->types.back(), given);
    const Builtin which =
        entry->builtin == Builtin::Abs && result == kTime ? Builtin::AbsTime : entry->builtin;
    return applied(which, result, call.span, std::move(given), entry->effects);
}

}  // namespace gr::compiler
