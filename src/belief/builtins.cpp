// The language's operators and built-in functions. The compiler checks types, but a loaded program
// or save may hold any value anywhere. So these need only be safe with the wrong type, and they
// refuse it where it would otherwise make a value that is not well formed.
#include <array>
#include <cmath>

#include "base/limits.h"
#include "base/maths.h"
#include "belief/describe.h"
#include "belief/evaluator.h"

namespace gr {
namespace {

constexpr std::string_view kDividedByZero = "divided by zero";

using Triple = std::array<double, 3>;

double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// Takes the sign of the divisor, so that an angle or a time of day wraps round.
double wrapped_remainder(double a, double b) {
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

}  // namespace

Evaluator::Result Evaluator::refuse(std::string_view why) {
    fault_.clear() << why;
    return std::nullopt;
}

Evaluator::Result Evaluator::number(double x) {
    if (std::isnan(x)) return refuse("the result is not a number");
    if (std::isinf(x)) return refuse("the result is too large to be a number");
    return Value::number(x);
}

Evaluator::Result Evaluator::time(double microseconds) {
    if (!(std::fabs(microseconds) <= double{kLongestTime})) {
        return refuse("the result is longer than a time can be (71 years)");
    }
    return Value::time(static_cast<Time>(std::round(microseconds)));
}

Evaluator::Result Evaluator::term(Value made) {
    if (!made.is_known()) {
        fault_.clear() << "this text or list would be too large: over " << limits::kTermSize
                       << " long, or " << limits::kTermDepth << " deep";
        return std::nullopt;
    }
    if (situation_.terms().footprint() > limits::kTermCells) {
        return refuse("the character has run out of room for text, lists and vectors");
    }
    return made;
}

Evaluator::Result Evaluator::apply(Builtin builtin, std::span<const Value> arguments) {
    switch (builtin) {
        case Builtin::Self: return subject.self;
        case Builtin::ChangeTimer: return change_timer(arguments);
        case Builtin::Repetitions: return repetitions(arguments);
        case Builtin::Concatenate: return concatenate(arguments);
        case Builtin::MakeList: return term(situation_.terms().make(TermKind::List, arguments));
        case Builtin::MakeGoal: return term(situation_.terms().make(TermKind::Goal, arguments));
        case Builtin::MakeFormula:
            return term(situation_.terms().make(TermKind::Formula, arguments));
        case Builtin::Judge: return situation_.judge(arguments[0], dependencies);
        default: break;
    }
    if (!std::ranges::all_of(arguments, &Value::is_known)) return Value();

    const Value a = arguments.front();
    const Value b = arguments.back();
    if (builtin <= Builtin::Chance) return apply_to_numbers(builtin, a.as_number(), b.as_number());
    if (builtin <= Builtin::PerTime) return apply_to_times(builtin, a, b);
    if (builtin <= Builtin::Random) return apply_to_either(builtin, arguments);
    if (builtin <= Builtin::Dot) return apply_to_vectors(builtin, arguments);
    if (builtin <= Builtin::Pick) return apply_to_lists(builtin, arguments);
    if (builtin <= Builtin::IsKind) {
        dependencies.reads |= reads_of(read_bit::kEntities);
        dependencies.entities |= Entities::bit_of(a);
        if (builtin == Builtin::HasMind) return Value::boolean(entities_.has_mind(a));
        return Value::boolean(entities_.exists(a) &&
                              program_.is_kind_of(entities_.kind_of(a), b.id()));
    }
    dependencies.reads |= reads_of(read_bit::kTree);
    return situation_.rank_of(a, builtin);
}

Evaluator::Result Evaluator::apply_to_numbers(Builtin builtin, double a, double b) {
    switch (builtin) {
        case Builtin::Divide: return b == 0 ? refuse(kDividedByZero) : number(a / b);
        case Builtin::Remainder:
            return b == 0 ? refuse(kDividedByZero) : number(wrapped_remainder(a, b));
        case Builtin::Abs: return number(std::fabs(a));
        case Builtin::Floor: return number(std::floor(a));
        case Builtin::Ceil: return number(std::ceil(a));
        case Builtin::Round: return number(std::round(a));
        case Builtin::Sqrt:
            return a < 0 ? refuse("the square root of a negative number is not a number")
                         : number(std::sqrt(a));
        case Builtin::Exp: return number(maths::exp(a));
        case Builtin::Ln:
            return a <= 0 ? refuse("the logarithm of zero or less is not a number")
                          : number(maths::ln(a));
        case Builtin::Sin: return number(maths::sin(a));
        case Builtin::Cos: return number(maths::cos(a));
        case Builtin::Atan2: return number(maths::atan2(a, b));
        default: return Value::boolean(subject.random->fraction() < a);
    }
}

Evaluator::Result Evaluator::apply_to_times(Builtin builtin, Value a, Value b) {
    const double x = size_of(a);
    const double y = size_of(b);
    switch (builtin) {
        case Builtin::AddTimes: return time(x + y);
        case Builtin::SubtractTimes: return time(x - y);
        case Builtin::ScaleTime: return time(x * y);
        case Builtin::AbsTime: return time(std::fabs(x));
        default: break;
    }
    if (y == 0) return refuse(kDividedByZero);
    switch (builtin) {
        case Builtin::DivideTime: return time(x / y);
        case Builtin::TimeRatio: return number(x / y);
        case Builtin::TimeRemainder: return time(wrapped_remainder(x, y));
        default: return number(x / (y / kSecond));
    }
}

Evaluator::Result Evaluator::apply_to_either(Builtin builtin, std::span<const Value> arguments) {
    const double a = size_of(arguments[0]);
    const double b = size_of(arguments[1]);
    double result = 0;
    switch (builtin) {
        case Builtin::Min: result = std::min(a, b); break;
        case Builtin::Max: result = std::max(a, b); break;
        case Builtin::Clamp: result = std::min(std::max(a, b), size_of(arguments[2])); break;
        case Builtin::Ramp: {
            const double top = size_of(arguments[2]);
            return number(top == b ? (a >= top ? 1 : 0)
                                   : std::clamp((a - b) / (top - b), 0.0, 1.0));
        }
        default: result = a + (b - a) * subject.random->fraction();
    }
    return arguments[0].is_time() ? time(result) : number(result);
}

Evaluator::Result Evaluator::apply_to_vectors(Builtin builtin, std::span<const Value> arguments) {
    Terms& terms = situation_.terms();
    if (builtin == Builtin::MakeVector) {
        if (!std::ranges::all_of(arguments, &Value::is_number)) return refuse(kWrongType);
        return term(terms.make(TermKind::Vector, arguments));
    }
    const auto has_three = [&](Value value) {
        return value.is_number() || terms.items(value).size() == 3;
    };
    if (!std::ranges::all_of(arguments, has_three)) return refuse(kWrongType);

    // A number stands for a vector with that in each place, so scaling works in either order.
    const auto triple = [&](Value value) -> Triple {
        if (value.is_number()) return {value.as_number(), value.as_number(), value.as_number()};
        const std::span<const Value> items = terms.items(value);
        return {items[0].as_number(), items[1].as_number(), items[2].as_number()};
    };
    const Triple a = triple(arguments.front());
    Triple b = triple(arguments.back());
    switch (builtin) {
        case Builtin::Component: return number(b[0] == 0 ? a[0] : b[0] == 1 ? a[1] : a[2]);
        case Builtin::Length: return number(std::sqrt(dot(a, a)));
        case Builtin::Dot: return number(dot(a, b));
        case Builtin::Unit:
            b.fill(std::sqrt(dot(a, a)));
            if (b[0] == 0) return arguments[0];
            break;
        case Builtin::DivideVector:
            if (b[0] == 0) return refuse(kDividedByZero);
            break;
        default: break;
    }

    std::array<Value, 3> items;
    for (size_t i = 0; i < items.size(); ++i) {
        const Result item = number(builtin == Builtin::AddVectors        ? a[i] + b[i]
                                   : builtin == Builtin::SubtractVectors ? a[i] - b[i]
                                   : builtin == Builtin::ScaleVector     ? a[i] * b[i]
                                                                         : a[i] / b[i]);
        if (!item) return item;
        items[i] = *item;
    }
    return term(terms.make(TermKind::Vector, items));
}

Evaluator::Result Evaluator::apply_to_lists(Builtin builtin, std::span<const Value> arguments) {
    Terms& terms = situation_.terms();
    const std::span<const Value> items = terms.items(arguments[0]);
    const auto count = static_cast<uint32_t>(items.size());
    switch (builtin) {
        case Builtin::Count: return Value::number(count);
        case Builtin::Pick: return count == 0 ? Value() : items[subject.random->below(count)];
        case Builtin::Item: {
            const double position = arguments[1].as_number();
            if (position != std::floor(position) || position < 1) {
                return refuse("a position in a list is a whole number, and the first is 1");
            }
            return position > count ? Value() : items[static_cast<size_t>(position) - 1];
        }
        default:
            scratch_.clear();
            scratch_.append(items);
            scratch_.append(terms.items(arguments[1]));
            work += scratch_.size() / 16;
            return term(terms.make(TermKind::List, scratch_));
    }
}

Evaluator::Result Evaluator::concatenate(std::span<const Value> parts) {
    Terms& terms = situation_.terms();
    const Describer describer{program_, entities_, &terms, text_.clear()};
    for (const Value part : parts) {
        if (text_.view().size() > limits::kTermSize) break;
        describer.value(part);
    }
    work += text_.view().size() / 32;
    return term(make_text(program_, terms, text_.view()));
}

}  // namespace gr
