// What each instruction does to the ranges that a Foresight keeps. One that it cannot follow needs
// its operands to be still, so the answer may be too cautious, but is never too bold.
#include <bit>
#include <cmath>

#include "belief/evaluator.h"

namespace gr {
namespace {

using Range = Foresight::Range;

bool has_size(Value value) { return value.is_number() || value.is_time(); }

Value resized(Value like, double size) {
    if (!like.is_time()) return Value::number(size);
    return Value::time(
        static_cast<Time>(std::clamp(size, -double{kLongestTime}, double{kLongestTime})));
}

// Whether its extremes lie where each argument is at one end of its range.
bool is_monotonic(Builtin builtin) {
    using enum Builtin;
    return builtin == Divide || (builtin >= Abs && builtin <= Ln) ||
           (builtin >= AddTimes && builtin <= TimeRatio) || (builtin >= AbsTime && builtin <= Ramp);
}

// Those that are so only while their last argument keeps its sign.
bool turns_at_zero(Builtin builtin) {
    using enum Builtin;
    return builtin == Divide || builtin == Abs || (builtin >= DivideTime && builtin <= PerTime);
}

Range arithmetic(Op op, Range a, Range b) {
    if (op == Op::Add) return {a.low + b.low, a.high + b.high};
    if (op == Op::Subtract) return {a.low - b.high, a.high - b.low};
    const auto [low, high] =
        std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}

bool is_decided(Op op, Range a, Range b) {
    if (op == Op::IfLess || op == Op::IfEarlier) return a.high < b.low || a.low >= b.high;
    if (op == Op::IfAtMost || op == Op::IfNotLater) return a.high <= b.low || a.low > b.high;
    return a.high < b.low || a.low > b.high || (a.low == a.high && b.low == b.high);
}

}  // namespace

void Evaluator::foresee(const Instruction& now, const std::array<const Value*, 4>& spaces) {
    Foresight& sight = foresight;
    sight.registers.grow_to(registers_.size(), kNone);
    const auto base = static_cast<uint32_t>(spaces[0] - registers_.data());
    sight.writing = base + now.result;
    const auto spread_of = [&](Operand operand) {
        return operand.space() == Space::Register ? sight.registers[base + operand.index()] : kNone;
    };
    const auto value_of = [&](Operand operand) {
        return spaces[static_cast<size_t>(operand.space())][operand.index()];
    };
    const auto range_of = [&](Operand operand, uint32_t horizon) {
        return sight.range(spread_of(operand), size_of(value_of(operand)), horizon);
    };
    const auto either_moves = [&] {
        return (spread_of(now.a) != kNone || spread_of(now.b) != kNone) &&
               has_size(value_of(now.a)) && has_size(value_of(now.b));
    };
    Id* const window = sight.registers.data() + sight.writing;
    const auto require_still = [&](uint32_t first) {
        for (uint32_t i = first; i < now.count; ++i) sight.require_still(window[i]);
    };

    switch (now.op) {
        case Op::Move: *window = spread_of(now.a); return;
        case Op::Return: sight.registers[base] = spread_of(now.a); return;
        case Op::Add:
        case Op::Subtract:
        case Op::Multiply:
            *window = !either_moves() ? kNone : finite(sight.add([&](uint32_t i) {
                return arithmetic(now.op, range_of(now.a, i), range_of(now.b, i));
            }));
            return;
        case Op::Apply:
            *window = foresee_builtin(static_cast<Builtin>(now.target), now.a.bits);
            return;
        case Op::Yield:
            if (!sight.gives_spreads) return require_still(0);
            sight.results.clear();
            return sight.results.append({window, now.count});
        case Op::Collect:
            require_still(1);
            if (registers_[sight.writing].is_known()) sight.collected.append({window, now.count});
            return;
        case Op::Reduce:
            *window = foresee_reduction(static_cast<Reduction>(now.target), now.count);
            return;
        case Op::IfEqual:
        case Op::IfUnequal:
        case Op::IfLess:
        case Op::IfAtMost:
        case Op::IfEarlier:
        case Op::IfNotLater:
            if (!either_moves()) return;
            return sight.require([&](uint32_t i) {
                return is_decided(now.op, range_of(now.a, i), range_of(now.b, i));
            });
        case Op::IfHeld: sight.require_still(spread_of(now.a)); return require_still(0);
        case Op::NextNumber: sight.require_still(spread_of(now.b)); [[fallthrough]];
        case Op::NextItem:
        case Op::Crossing:
        case Op::Reaching: sight.require_still(spread_of(now.a)); break;
        case Op::NextFact:
            if (const uint32_t index = now.b.bits & fact_flag::kIndex; index > 0) {
                for (Columns left = program_.relations[now.a.bits].indexes[index - 1]; left != 0;
                     left &= left - 1)
                    sight.require_still(window[1 + std::countr_zero(left)]);
            }
            break;
        case Op::Call:
        case Op::Stop:
        case Op::Jump:
        case Op::IfTrue:
        case Op::IfKnown: return;
        default: break;
    }
    if (!is_search(now.op)) require_still(0);
    std::fill_n(window, is_search(now.op) ? now.count + 1 : 1, kNone);
}

// Passing the largest number would be an error, which is a change too.
Id Evaluator::finite(Id spread) {
    if (spread == kNone) return spread;
    foresight.require([&](uint32_t i) {
        const Range range = foresight.spreads[spread][i];
        return std::isfinite(range.low) && std::isfinite(range.high);
    });
    return spread;
}

Id Evaluator::foresee_builtin(Builtin builtin, uint32_t count) {
    Foresight& sight = foresight;
    const std::span<const Id> spreads(sight.registers.data() + sight.writing, count);
    const std::span<const Value> present(registers_.data() + sight.writing, count);
    if (std::cmp_equal(std::ranges::count(spreads, kNone), count)) return kNone;
    if (!is_monotonic(builtin) || !std::ranges::all_of(present, has_size)) {
        for (const Id spread : spreads) sight.require_still(spread);
        return kNone;
    }
    if (builtin == Builtin::Ramp) {
        for (const Id spread : spreads.subspan(1)) sight.require_still(spread);
    } else if (turns_at_zero(builtin) && spreads.back() != kNone) {
        const Foresight::Spread& last = sight.spreads[spreads.back()];
        sight.require([&](uint32_t i) { return last[i].low >= 0 || last[i].high <= 0; });
    }

    return finite(sight.add([&](uint32_t horizon) {
        Range extremes{HUGE_VAL, -HUGE_VAL};
        std::array<Value, 3> corner;
        for (uint32_t ends = 0; ends < 1U << count; ++ends) {
            bool is_new = true;
            for (uint32_t i = 0; i < count; ++i) {
                const Range range = sight.range(spreads[i], size_of(present[i]), horizon);
                const bool is_high = (ends >> i & 1) != 0;
                is_new &= !is_high || range.low != range.high;
                corner[i] = resized(present[i], is_high ? range.high : range.low);
            }
            if (!is_new) continue;
            const Result result = apply(builtin, {corner.data(), count});
            if (!result) return Range{-HUGE_VAL, HUGE_VAL};
            extremes = {std::min(extremes.low, size_of(*result)),
                        std::max(extremes.high, size_of(*result))};
        }
        return extremes;
    }));
}

Id Evaluator::foresee_reduction(Reduction reduction, uint32_t width) {
    Foresight& sight = foresight;
    const uint32_t first = std::min(registers_[sight.writing].id(), collected_.size());
    const std::span<const Id> spreads(sight.collected.data() + first, sight.collected.end());
    Id result = kNone;
    if (width > 1 || reduction <= Reduction::Count) {
        for (const Id spread : spreads) sight.require_still(spread);
    } else if (std::ranges::count(spreads, kNone) != std::ssize(spreads)) {
        const auto join = [reduction](double a, double b) {
            return reduction == Reduction::Min   ? std::min(a, b)
                   : reduction == Reduction::Max ? std::max(a, b)
                                                 : a + b;
        };
        result = finite(sight.add([&](uint32_t horizon) {
            Range whole;
            for (uint32_t i = 0; i < spreads.size(); ++i) {
                const Range item = sight.range(spreads[i], size_of(collected_[first + i]), horizon);
                whole =
                    i == 0 ? item : Range{join(whole.low, item.low), join(whole.high, item.high)};
            }
            return whole;
        }));
    }
    sight.collected.truncate(first);
    return result;
}

}  // namespace gr
