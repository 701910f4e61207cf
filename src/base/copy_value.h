#pragma once

#include "base/terms.h"

namespace gr {

/// The same value among other terms. `from` may be null if it is not a term.
inline Value copy_value(Value value, const Terms* from, Terms& to, Heap& heap) {
    if (!value.is_term()) return value;
    if (from->kind(value) == TermKind::Text) return to.make_text(from->text(value));
    Array<Value> items(heap);
    for (const Value item : from->items(value)) items.push(copy_value(item, from, to, heap));
    return to.make(from->kind(value), items);
}

}  // namespace gr
