#pragma once

#include <array>

#include "base/terms.h"

namespace gr {

/// The same value among other terms. `from` may be null if it is not a term.
inline Value copy_value(Value value, const Terms* from, Terms& to, Heap& heap) {
    if (!value.is_term()) return value;
    if (from->kind(value) == TermKind::Text) return to.make_text(from->text(value));
    const std::span<const Value> items = from->items(value);
    // Characters send each other short lists all the time, and a steady step must not allocate.
    std::array<Value, 32> few;
    Array<Value> many(heap);
    Value* copies = items.size() <= few.size() ? few.data() : many.extend(items.size());
    for (size_t i = 0; i < items.size(); ++i) copies[i] = copy_value(items[i], from, to, heap);
    return to.make(from->kind(value), {copies, items.size()});
}

}  // namespace gr
