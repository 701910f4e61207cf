// Aggregates. Their rows wait on a stack of the evaluator's own, so only a list makes a term.
#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "belief/evaluator.h"

namespace gr {

Evaluator::Result Evaluator::reduce(Reduction reduction, Value mark, uint32_t width) {
    // A loaded program may give anything for the mark.
    const uint32_t first = std::min(mark.id(), collected_.size());
    std::span<Value> items(collected_.data() + first, collected_.end());
    if (width > 1 || reduction == Reduction::Count) items = distinct_items(items, width);

    Result result = Value();
    switch (reduction) {
        case Reduction::List: result = term(situation_.terms().make(TermKind::List, items)); break;
        case Reduction::Count: result = Value::number(static_cast<double>(items.size())); break;
        case Reduction::Sum: result = sum(items, false); break;
        case Reduction::SumOfTimes: result = sum(items, true); break;
        case Reduction::Min:
            if (!items.empty()) result = std::ranges::min(items, {}, size_of);
            break;
        case Reduction::Max:
            if (!items.empty()) result = std::ranges::max(items, {}, size_of);
            break;
    }
    collected_.truncate(first);
    return result;
}

// Keeps the first row with each key, in order, and packs their items at the front. A row's key is
// what follows its item, or the item itself if nothing does.
std::span<Value> Evaluator::distinct_items(std::span<Value> rows, uint32_t width) {
    const auto count = static_cast<uint32_t>(rows.size() / width);
    const uint32_t skipped = width > 1 ? 1 : 0;
    const auto key_at = [&](size_t row) {
        return rows.subspan(row * width + skipped, width - skipped);
    };
    seen_.clear();
    seen_.grow_to(std::bit_ceil(2 * count), kNone);
    const uint32_t mask = seen_.size() - 1;

    size_t kept = 0;
    for (size_t row = 0; row < count; ++row) {
        uint64_t hash = 0;
        for (const Value part : key_at(row)) hash = scramble(hash + part.bits());
        auto slot = static_cast<size_t>(hash & mask);
        while (seen_[slot] != kNone && !std::ranges::equal(key_at(seen_[slot]), key_at(row)))
            slot = (slot + 1) & mask;
        if (seen_[slot] != kNone) continue;
        if (kept < row) std::ranges::copy(rows.subspan(row * width, width), &rows[kept * width]);
        seen_[slot] = static_cast<Id>(kept++);
    }
    for (size_t row = 1; row < kept; ++row) rows[row] = rows[row * width];
    return rows.first(kept);
}

Evaluator::Result Evaluator::sum(std::span<Value> items, bool of_times) {
    if (!std::ranges::all_of(items, of_times ? &Value::is_time : &Value::is_number))
        return refuse(kWrongType);
    // Otherwise the rounding would depend on the order in which the facts came to be believed.
    std::ranges::sort(items, {}, size_of);
    double total = 0;
    for (const Value item : items) total += size_of(item);
    return of_times ? time(total) : number(total);
}

}  // namespace gr
