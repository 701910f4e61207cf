// A timer is a value, so it is saved, edited and watched as any variable is, and needs no clock of
// its own: a condition compares the present with when it is due.
#include <algorithm>
#include <array>

#include "belief/evaluator.h"

namespace gr {

Evaluator::Result Evaluator::change_timer(std::span<const Value> arguments) {
    std::array<Value, kTimerParts> parts;
    const std::span<const Value> before = situation_.terms().items(arguments[0]);
    if (before.size() == parts.size()) std::ranges::copy(before, parts.begin());
    auto& [length, due, left, pauses_value] = parts;
    Id pauses = pauses_value.is_known() ? pauses_value.id() : 0;

    switch (static_cast<TimerChange>(arguments[1].id())) {
        case TimerChange::Start:
            // Something that is no value stands for a length left out.
            if (arguments[2] != arguments[1]) length = arguments[2];
            if (!length.is_time()) return refuse("the timer is started, but its length is unknown");
            due = {};
            left = Value::time(std::max(Time{0}, length.as_time()));
            pauses &= ~1U;
            break;
        case TimerChange::Pause: pauses |= 1; break;
        case TimerChange::Resume: pauses &= ~1U; break;
        case TimerChange::Cancel: due = left = {}; break;
        case TimerChange::Hold: pauses += 2; break;
        default: pauses -= pauses >= 2 ? 2 : 0;
    }

    if (pauses == 0 && left.is_time()) {
        due = Value::time(std::min(subject.now + std::exchange(left, {}).as_time(), kLongestTime));
    } else if (pauses != 0 && due.is_time() && due.as_time() > subject.now) {
        left = Value::time(std::exchange(due, {}).as_time() - subject.now);
    }
    pauses_value = Value::index(pauses);
    return term(situation_.terms().make(TermKind::List, parts));
}

}  // namespace gr
