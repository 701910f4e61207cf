// Literals, and the expressions that build values from others.
#include "base/limits.h"
#include "compiler/checker.h"
#include "compiler/lexer.h"
#include "compiler/limits.h"
#include "compiler/quoter.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;

}  // namespace

Typed Checker::value(const Expression& expression, Type wanted) {
    return convert(infer(expression, wanted), wanted);
}

Typed Checker::duration(const Expression& expression) {
    if (expression.kind != Written::Range) return value(expression, kTime);
    Typed low = value(expression.items[0], kTime);
    Typed high = value(expression.items[1], kTime);
    check_order(low, high, expression.span);
    return applied(Builtin::Random, kTime, expression.span,
                   items_of(std::move(low), std::move(high)), effect::kRandom);
}

// The time may be a bare unit: 0.1/s.
Typed Checker::rate(const Expression& expression, std::string_view if_negative) {
    if (expression.kind != Written::Binary || expression.name.text != "/")
        return error(Code::Type, expression.span, "a rate is a number over a time",
                     "write it like 0.1/s");
    const Expression& per = expression.items[1];
    const double unit = per.kind == Written::Call ? unit_length(per.name.text) : 0;
    Typed amount = value(expression.items[0], kNumber);
    Typed time = unit > 0 ? constant(Value::time(static_cast<Time>(unit)), kTime, per.span)
                          : value(per, kTime);
    if (amount.constant.as_number() < 0 || (time.constant.is_time() && time.constant.as_time() < 0))
        error(Code::Type, expression.span, "a rate cannot be negative", std::string(if_negative));
    return applied(Builtin::PerTime, kNumber, expression.span,
                   items_of(std::move(amount), std::move(time)));
}

std::vector<Typed> Checker::drift(const syntax::Drift& written) {
    constexpr std::string_view kEitherWay = "a variable drifts towards its target from either side";
    Typed target = value(written.target, kNumber);
    Typed pace = written.halving ? value(written.rate, kTime) : rate(written.rate, kEitherWay);
    if (pace.constant.is_time() && pace.constant.as_time() <= 0)
        error(Code::Type, pace.span, "a half-life must be more than zero", std::string(kEitherWay));
    return items_of(std::move(target), std::move(pace));
}

Typed Checker::infer(const Expression& expression, Type hint) {
    // One expression is bounded by the parser, but each name in it may lead to another.
    if (compilation_.expression_depth > 2 * limits::kChain) {
        return error(Code::Limit, expression.span,
                     "the functions that lead here are nested too deeply",
                     "shorten the chain of them");
    }
    ++compilation_.expression_depth;
    Typed result = infer_by_kind(expression, hint);
    --compilation_.expression_depth;
    return result;
}

Typed Checker::infer_by_kind(const Expression& expression, Type hint) {
    const Span span = expression.span;
    switch (expression.kind) {
        case Written::Error: return broken(span);
        case Written::Number: return constant(Value::number(expression.number), kNumber, span);
        case Written::Duration:
            return constant(Value::time(static_cast<Time>(expression.number)), kTime, span);
        case Written::Boolean:
            return constant(Value::boolean(expression.number != 0), kBoolean, span);
        case Written::Unknown: return constant({}, kAny, span);
        case Written::Self:
            return applied(Builtin::Self, entity_type(origin_.role ? origin_.role->kind : kAnyKind),
                           span, {}, effect::kState);
        case Written::Piece:
            return constant(Value::symbol(compilation_.symbol(unescape(span.text()))), kText, span);
        case Written::Text: return text(expression);
        case Written::Pattern: return pattern(expression);
        case Written::Call: return call(expression, hint);
        case Written::Vector: return vector(expression, hint);
        case Written::List: return list(expression, hint);
        case Written::Field: return field(expression);
        case Written::Index: {
            Typed items = value(expression.items[0], kAny.list());
            Typed position = value(expression.items[1], kNumber);
            if (position.constant.as_number() < 1)
                return error(Code::Type, position.span, "the first item of a list is number 1");
            const Type type = items.type.lists > 0 ? items.type.item() : kAny;
            return applied(Builtin::Item, type, span,
                           items_of(std::move(items), std::move(position)));
        }
        case Written::Negate: return negation(expression);
        case Written::Binary: {
            if (expression.name.text.find_first_of("+-*/%") != 0) break;
            const bool alike = expression.name.text == "+" || expression.name.text == "-";
            Typed left = infer(expression.items[0], alike ? hint : kAny);
            Typed right = infer(expression.items[1], alike ? left.type : kAny);
            return arithmetic(expression.name, std::move(left), std::move(right), span);
        }
        case Written::Range:
            return error(Code::Misplaced, span, "a range is not a value",
                         "for a number picked from it, write random(low, high)");
        case Written::If: return choice(expression, hint);
        case Written::Goal: return goal_value(expression);
        case Written::That: return Quoter(*this).formula(expression);
        case Written::Context:
        case Written::Does: return Quoter(*this).judged(expression);
        case Written::Where:
            return error(Code::Misplaced, span, "'where' cannot stand here",
                         "write [e where c] for a list, or put it alone in count, sum, min, max, "
                         "all or any");
        case Written::TimerChange: return timer_change(expression);
        case Written::Part: return part(expression);
        case Written::Cast: return cast(span);
        case Written::Utility:
            return plan_utility(expression.items[0],
                                expression.items.size() > 1 ? &expression.items[1] : nullptr);
        default: break;
    }
    // As a value, a condition only says whether there is any match.
    const size_t outer = locals.size();
    Typed result = condition(expression);
    locals.resize(outer);
    return result;
}

Typed Checker::text(const Expression& expression) {
    std::vector<Typed> parts;
    for (const Expression& part : expression.items) {
        const Type type = parts.emplace_back(value(part)).type;
        if (type == kNumber) compilation_.inserted_numbers.insert(part.span.text().data());
        if (type != kTimer) continue;
        error(Code::Type, part.span, "a timer cannot be put in text",
              fmt::format("write {}.left", part.span.text()));
    }
    if (parts.empty())
        return constant(Value::symbol(compilation_.symbol("")), kText, expression.span);
    if (parts.size() == 1 && expression.items[0].kind == Written::Piece)
        return constant(parts[0].constant, kText, expression.span);
    return applied(Builtin::Concatenate, kText, expression.span, std::move(parts));
}

Typed Checker::vector(const Expression& expression, Type hint) {
    const std::vector<Expression>& items = expression.items;
    const auto is_tight = [](const Expression& item) { return item.tight_comma.has_value(); };
    const auto tight = static_cast<size_t>(std::ranges::count_if(items, is_tight));
    // (1,5) might be a number in brackets, unless only a vector will do.
    const bool is_plain =
        tight == items.size() - 1 && (tight == 2 || (tight == 1 && hint == kVector));
    if (tight > 0 && !is_plain) {
        return refuse_decimal_comma(*std::ranges::find_if(items, is_tight)->tight_comma);
    }
    if (items.size() != 2 && items.size() != 3) {
        return error(Code::Arguments, expression.span, "a vector has two or three numbers",
                     "a list goes in square brackets");
    }
    std::vector<Typed> parts;
    for (const Expression& item : items) parts.push_back(value(item, kNumber));
    parts.resize(3, constant(Value::number(0), kNumber, expression.span));
    return applied(Builtin::MakeVector, kVector, expression.span, std::move(parts));
}

Typed Checker::list(const Expression& expression, Type hint) {
    if (expression.items.size() == 1 && expression.items[0].kind == Written::Where) {
        return gather(expression.items[0], Reduction::List, hint.lists > 0 ? hint.item() : kAny,
                      expression.span);
    }
    Type type = kAny;
    std::vector<Typed> items;
    for (const Expression& item : expression.items) {
        // Three or more numbers with no spaces at all can only be a list of whole numbers.
        const bool plainly_tight = expression.items.size() > 2 && expression.items[1].tight_comma &&
                                   expression.items[2].tight_comma;
        if (item.tight_comma && !plainly_tight) return refuse_decimal_comma(*item.tight_comma);
        Typed next = infer(item, hint.lists > 0 ? hint.item() : type);
        const std::optional<Type> both = compilation_.common(type, next.type);
        items.push_back(both ? std::move(next) : convert(std::move(next), type));
        type = both.value_or(type);
    }
    if (type.lists + 1U >= gr::limits::kTermDepth)
        return error(Code::Limit, expression.span,
                     fmt::format("lists must be nested less than {} deep", gr::limits::kTermDepth));
    return applied(Builtin::MakeList, type.list(), expression.span, std::move(items));
}

Typed Checker::field(const Expression& expression) {
    const Expression& owner = expression.items[0];
    const syntax::Name name = expression.name;
    if (!name) return broken(expression.span);
    const Global* global = owner.kind == Written::Call && !find_local(owner.name.text)
                               ? compilation_.find(owner.name, *origin_.module)
                               : nullptr;
    if (global && global->kind == Global::Kind::Enumeration) {
        const Type type{Type::Base::Enumeration, 0, global->id};
        if (std::optional<Typed> member = enumeration_member(name, type);
            member && member->type == type)
            return *member;
        std::vector<std::string_view> members;
        std::vector<Typed> all;
        for (const Symbol member : compilation_.program.enumerations[global->id].members) {
            members.push_back(compilation_.program.symbols[member]);
            all.push_back(constant(Value::symbol(member), type, name.span));
        }
        if (name.text == "all")
            return applied(Builtin::MakeList, type.list(), expression.span, std::move(all));
        return error(Code::UnknownName, name.span,
                     fmt::format("{} has no member '{}'", owner.name.text, name.text),
                     suggest(name.text, members));
    }

    if (owner.kind == Written::Self)
        return error(Code::UnknownName, expression.span,
                     "a role's own names need nothing before them",
                     fmt::format("write '{}'", name.text));
    Typed whole = value(owner);
    if (whole.is_broken()) return whole;
    if (whole.type == kTimer) return timer_field(whole, name, expression.span);
    const size_t axis =
        name.text.size() == 1 ? std::string_view("xyz").find(name.text) : std::string_view::npos;
    if (whole.type != kVector || axis == std::string_view::npos) {
        return error(
            Code::UnknownName, name.span,
            fmt::format("{} has no '{}'", compilation_.describe(whole.type), name.text),
            whole.type == kVector ? "it has x, y and z"
            : whole.type.lists > 0
                ? "for its length, write count(list)"
                : fmt::format(
                      "what is known of another comes from a sensor or a fact, as in {}(who)",
                      name.text));
    }
    return applied(Builtin::Component, kNumber, expression.span,
                   items_of(std::move(whole), constant(Value::number(static_cast<double>(axis)),
                                                       kNumber, name.span)));
}

Typed Checker::choice(const Expression& expression, Type hint) {
    if (expression.items.size() != 3) return broken(expression.span);
    const size_t outer = locals.size();
    Typed test = condition(expression.items[0]);
    Typed yes = infer(expression.items[1], hint);
    locals.resize(outer);
    Typed no = infer(expression.items[2], hint == kAny ? yes.type : hint);
    const std::optional<Type> type = compilation_.common(yes.type, no.type);
    if (!type) return convert(std::move(no), yes.type);
    return made({Typed::Kind::If, *type, expression.span,
                 items_of(std::move(test), std::move(yes), std::move(no))});
}

Typed Checker::pattern(const Expression& expression) {
    const std::string_view name = expression.name.text;
    if (const Local* local = find_local(name)) return read(*local, expression.span);
    if (name == "?") {
        return error(Code::Unbound, expression.span, "'?' cannot stand here",
                     "it matches an argument of a fact or an event, in a condition");
    }
    std::vector<std::string_view> names;
    for (const Local& local : locals) names.push_back(local.name.text);
    if (in_rule && !compilation_.diagnostics.is_excused(name)) {
        error(Code::Unbound, expression.span, fmt::format("'{}' has no value in this rule", name),
              // Any one letter is near to any other.
              name.size() > 2 ? suggest(name, names, std::string(kHowRulesBind))
                              : std::string(kHowRulesBind));
    } else if (!compilation_.diagnostics.is_excused(name)) {
        error(
            Code::Unbound, expression.span, fmt::format("'{}' has no value here", name),
            suggest(
                name, names,
                fmt::format(
                    "a fact, an event or a list must give it one first, as in '{} in list and ...'",
                    name)));
    }
    // Declared all the same, so that it is reported once.
    locals.push_back({expression.name, kAny, Local::Kind::Pattern, false, new_temporary()});
    return broken(expression.span);
}

Typed Checker::goal_value(const Expression& expression) {
    const Expression& named = expression.items[0];
    const Found goal = find(named.name, {Found::Kind::Goal}, "a goal");
    if (goal.kind != Found::Kind::Goal) return broken(expression.span);
    std::vector<Typed> items = arguments(named, goal.callee);
    items.insert(items.begin(),
                 constant(Value::symbol(compilation_.symbol(named.name.text)), kText, named.span));
    return applied(Builtin::MakeGoal, kGoal, expression.span, std::move(items));
}

}  // namespace gr::compiler
