// Counting how often a sequence of episodes has come round.
#include <algorithm>

#include "belief/evaluator.h"

namespace gr {

// Episodes are given as lists of serial numbers, in rising order. The arguments after the first
// have those that suit each place in the sequence. The first has any lists of those that would
// break a run: the count goes back from the latest, and stops at one of these that is out of place.
Value Evaluator::repetitions(std::span<const Value> arguments) {
    const Terms& terms = situation_.terms();
    const auto latest_before = [&](Value list, double limit) {
        const std::span<const Value> serials = terms.items(list);
        const auto next = std::ranges::find_if_not(
            serials, [&](Value serial) { return serial.as_number() < limit; });
        work += serials.size() / 8;
        return next == serials.begin() ? Value() : *(next - 1);
    };
    const auto latest_of_all = [&](double limit) {
        double latest = -1;
        for (const Value list : terms.items(arguments[0]))
            latest = std::max(latest, latest_before(list, limit).as_number());
        return latest;
    };

    double limit = kDoomed;
    for (uint32_t rounds = 0;; ++rounds) {
        for (size_t place = arguments.size() - 1; place > 0; --place) {
            const Value found = latest_before(arguments[place], limit);
            if (!found.is_number() || latest_of_all(limit) > found.as_number())
                return Value::number(rounds);
            limit = found.as_number();
        }
    }
}

}  // namespace gr
