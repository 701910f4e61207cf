#include "belief/drift.h"

#include <algorithm>
#include <cmath>

#include "base/maths.h"

namespace gr {
namespace {

// A halving value would never arrive, and a condition on it would be sampled for ever. After this
// many half-lives a billionth of the way is left, and it jumps the rest.
constexpr double kHalfLivesToArrive = 30;

Time later_by(Time time, double seconds) {
    const double microseconds = std::ceil(seconds * kSecond);
    return time + static_cast<Time>(std::clamp(microseconds, 0.0, double{kLongestTime}));
}

int side(double value, double level) { return (value > level) - (value < level); }

}  // namespace

Time Drifting::arrival() const {
    if (start == target || (!halves && rate == 0)) return since;
    return later_by(since, !halves ? std::fabs(target - start) / rate : kHalfLivesToArrive * rate);
}

double Drifting::at(Time time) const {
    if (time <= since || (!halves && rate == 0)) return start;
    if (time >= arrival()) return target;
    const double seconds = static_cast<double>(time - since) / kSecond;
    if (halves) {
        // Whole half-lives are taken exactly, so that after one the value is exactly half way.
        const double halvings = seconds / rate;
        const double whole = std::floor(halvings);
        const double left = maths::exp((whole - halvings) * maths::kLn2);
        const double gap = std::ldexp(left, -static_cast<int>(whole));
        // Rounding could take a mixture of the very largest numbers past them.
        const double mixed = start * gap + target * (1 - gap);
        return std::isfinite(mixed) ? mixed : target;
    }
    return start < target ? std::min(target, start + rate * seconds)
                          : std::max(target, start - rate * seconds);
}

Time Drifting::crossing(double level, Time now) const {
    const int present = side(at(now), level);
    const auto has_crossed = [&](Time time) { return side(at(time), level) != present; };
    Time before = now;
    Time after = arrival();
    if (after <= now || !has_crossed(after)) return kNever;

    // The formula lands within a microsecond or so. Searching from there makes the answer agree
    // exactly with at(), rounding and all.
    const double seconds =
        !halves ? std::fabs(level - start) / rate
                : rate * maths::ln((start - target) / (level - target)) / maths::kLn2;
    if (std::isfinite(seconds)) {
        const Time guess = later_by(since, seconds);
        if (guess - 2 > before && guess - 2 < after && !has_crossed(guess - 2)) before = guess - 2;
        if (guess + 2 > before && guess + 2 < after && has_crossed(guess + 2)) after = guess + 2;
    }
    while (after - before > 1) {
        const Time middle = before + (after - before) / 2;
        (has_crossed(middle) ? after : before) = middle;
    }
    return after;
}

Belief written_value(const Variable& variable, const Value* cells, const Facts* facts, Key key) {
    if (variable.relation != kNone && facts) {
        const Id row = facts->find(variable.relation, key);
        if (row != kNone) return written_in(*facts, row);
    }
    const Time since = variable.drift == Drift::None ? 0 : cells[variable.drift_cell()].as_time();
    return {cells[variable.cell], since};
}

Drifting drift_of(const Variable& variable, const Value* cells, Belief written) {
    const Value* settings = cells + variable.drift_cell();
    const double start = written.value.as_number();
    const Time since = std::clamp(written.since, -kLongestTime, kLongestTime);
    const Value pace = written.half_life.is_time() ? written.half_life : settings[2];
    const double rate =
        pace.is_time() ? static_cast<double>(pace.as_time()) / kSecond : pace.as_number();
    const bool moves = settings[1].is_number() && rate >= 0 && (pace.is_time() || pace.is_number());
    return {pace.is_time(), start, since, moves ? settings[1].as_number() : start,
            moves ? rate : 0};
}

Value value_at(Time now, const Variable& variable, const Value* cells, Belief written) {
    if (variable.drift == Drift::None || !written.value.is_number()) return written.value;
    return Value::number(drift_of(variable, cells, written).at(now));
}

}  // namespace gr
