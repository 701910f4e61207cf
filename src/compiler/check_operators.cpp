// Arithmetic and comparison.
#include <array>

#include "compiler/checker.h"
#include "compiler/quoter.h"

namespace gr::compiler {
namespace {

struct Operator {
    char sign;
    Type left;
    Type right;
    Type result;
    Builtin builtin;
};

// Adding, subtracting and multiplying numbers have instructions of their own.
constexpr std::array<Operator, 15> kOperators{{
    {'/', kNumber, kNumber, kNumber, Builtin::Divide},
    {'%', kNumber, kNumber, kNumber, Builtin::Remainder},
    {'+', kTime, kTime, kTime, Builtin::AddTimes},
    {'-', kTime, kTime, kTime, Builtin::SubtractTimes},
    {'*', kTime, kNumber, kTime, Builtin::ScaleTime},
    {'*', kNumber, kTime, kTime, Builtin::ScaleTime},
    {'/', kTime, kNumber, kTime, Builtin::DivideTime},
    {'/', kTime, kTime, kNumber, Builtin::TimeRatio},
    {'%', kTime, kTime, kTime, Builtin::TimeRemainder},
    {'+', kVector, kVector, kVector, Builtin::AddVectors},
    {'-', kVector, kVector, kVector, Builtin::SubtractVectors},
    {'*', kVector, kNumber, kVector, Builtin::ScaleVector},
    {'*', kNumber, kVector, kVector, Builtin::ScaleVector},
    {'/', kVector, kNumber, kVector, Builtin::DivideVector},
    {'+', kText, kText, kText, Builtin::Concatenate},
}};

std::string advice_for(Type left, Type right) {
    if (left == kText || right == kText)
        return R"(to put a value in text, write "... {value} ...")";
    if (left.lists != right.lists) return "to add an item to a list, write list + [item]";
    const bool time_and_number =
        (left == kTime && right == kNumber) || (left == kNumber && right == kTime);
    return time_and_number ? "a time has a unit, as in 2s" : "";
}

}  // namespace

Typed Checker::arithmetic(syntax::Name sign, Typed left, Typed right, Span span) {
    if (left.is_broken() || right.is_broken()) return broken(span);
    const char which = sign.text[0];
    const auto fits = [&](Type a, Type b) {
        return compilation_.is_assignable(left.type, a) &&
               compilation_.is_assignable(right.type, b);
    };
    if (which != '/' && which != '%' && fits(kNumber, kNumber)) {
        return made({.kind = Typed::Kind::Arithmetic,
                     .type = kNumber,
                     .span = span,
                     .items = items_of(std::move(left), std::move(right)),
                     .op = which == '+'   ? Op::Add
                           : which == '-' ? Op::Subtract
                                          : Op::Multiply});
    }
    for (const Operator& candidate : kOperators) {
        if (candidate.sign != which || !fits(candidate.left, candidate.right)) continue;
        return applied(candidate.builtin, candidate.result, span,
                       items_of(std::move(left), std::move(right)));
    }
    if (const std::optional<Type> both = compilation_.common(left.type, right.type);
        which == '+' && both && both->lists > 0) {
        return applied(Builtin::JoinLists, *both, span,
                       items_of(std::move(left), std::move(right)));
    }
    return error(Code::Type, sign.span,
                 fmt::format("'{}' does not work on {} and {}", which,
                             compilation_.describe(left.type), compilation_.describe(right.type)),
                 advice_for(left.type, right.type));
}

Typed Checker::negation(const Expression& expression) {
    Typed operand = value(expression.items[0]);
    if (operand.type != kTime && operand.type != kVector)
        operand = convert(std::move(operand), kNumber);
    const Span span = expression.span;
    return arithmetic({"*", span}, std::move(operand), constant(Value::number(-1), kNumber, span),
                      span);
}

Typed Checker::comparison(const Expression& expression) {
    if (expression.items[1].kind == Expression::Kind::Context) {
        if (const std::optional<Expression> moved = Quoter(*this).with_context_moved(expression))
            return comparison(*moved);
    }
    const Expression& left = expression.items[0];
    const Expression& right = expression.items[1];
    for (const Expression& side : expression.items) {
        if (side.kind != Expression::Kind::Unknown) continue;
        return error(Code::Type, side.span, "'unknown' satisfies no comparison",
                     "write 'known x' or 'not known x'");
    }
    if (expression.name.text == "==" && is_unbound(left) != is_unbound(right)) {
        Typed found = value(is_unbound(left) ? right : left);
        Typed bound = place(is_unbound(left) ? &left : &right, found.type);
        if (bound.kind == Typed::Kind::Anything)
            bound = {.kind = Typed::Kind::Bind, .span = expression.span, .id = new_temporary()};
        if (bound.kind != Typed::Kind::Bind)
            return compare(expression.name, std::move(bound), std::move(found), expression.span);
        bound.type = kBoolean;
        bound.items = items_of(std::move(found));
        return made(std::move(bound));
    }
    if (expression.name.text == "==" && is_goal_pattern(right)) {
        const Typed kept = temporary(new_temporary(), kGoal, left.span);
        Typed keeping = binding(kept.id, left.span, items_of(value(left, kGoal)));
        return both(std::move(keeping), goal_match(kept, right), expression.span);
    }
    // Whichever side is not a bare name goes first, to say which enumeration the other is from.
    if (left.kind == Expression::Kind::Call && !left.has_brackets &&
        right.kind != Expression::Kind::Pattern &&
        (right.has_brackets || find_local(right.name.text))) {
        Typed second = value(right);
        Typed first = infer(left, second.type);
        return compare(expression.name, std::move(first), std::move(second), expression.span);
    }
    Typed first = value(left);
    Typed second = infer(right, first.type);
    return compare(expression.name, std::move(first), std::move(second), expression.span);
}

Typed Checker::compare(syntax::Name sign, Typed left, Typed right, Span span) {
    const std::optional<Type> type = compilation_.common(left.type, right.type);
    const bool orders = sign.text != "==" && sign.text != "!=";
    if (!type) {
        return error(
            Code::Type, sign.span,
            fmt::format("{} cannot be compared with {}", compilation_.describe(left.type),
                        compilation_.describe(right.type)),
            left.type == kTime || right.type == kTime ? "a time has a unit, as in 2s" : "");
    }
    if (orders && *type != kNumber && *type != kTime && *type != kAny) {
        return error(Code::Type, sign.span,
                     fmt::format("'{}' compares numbers or times, not {}", sign.text,
                                 compilation_.describe(*type)),
                     *type == kVector ? "compare its length(), or its x, y or z" : "");
    }
    Typed test = logic(Typed::Kind::Test, span, items_of(std::move(left), std::move(right)));
    const bool strict = sign.text.size() == 1;
    test.op = !orders          ? (sign.text == "==" ? Op::IfEqual : Op::IfUnequal)
              : *type == kTime ? (strict ? Op::IfEarlier : Op::IfNotLater)
                               : (strict ? Op::IfLess : Op::IfAtMost);
    test.flag = sign.text[0] == '>';
    return test;
}

}  // namespace gr::compiler
