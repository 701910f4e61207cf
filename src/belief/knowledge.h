#pragma once

#include <span>

#include "base/table.h"
#include "base/terms.h"
#include "program/program.h"

namespace gr {

/// What is believed of one key. A plain fact's value is true or false; an absent row is neither.
struct Belief {
    Value value;
    /// When it took that value.
    Time since = 0;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(value, since);
    }
};

using Facts = Table<Belief>;

/// A mind's facts and keyed variables, and the terms that all of its values refer to.
struct Knowledge {
    Terms terms;
    Facts facts;

    explicit Knowledge(Heap& heap) : terms(heap), facts(heap) {}

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(facts);
    }
};

/// A key is any number of arguments as one value: unknown for none, the argument itself for one,
/// and a list for more. Several that are too large together also give unknown.
inline Value make_key(Terms& terms, std::span<const Value> parts) {
    if (parts.size() > 1) return terms.make(TermKind::List, parts);
    return parts.empty() ? Value() : parts[0];
}

/// Copies out the parts of a key. `terms` may be null if there are fewer than two.
inline void split_key(const Terms* terms, Value key, std::span<Value> parts) {
    if (parts.size() > 1 && key.is_known()) {
        std::ranges::copy(terms->items(key), parts.begin());
    } else {
        std::ranges::fill(parts, key);
    }
}

/// Text that the program also contains becomes its symbol, so that equal text has equal bits.
inline Value make_text(const Program& program, Terms& terms, std::string_view text) {
    const Symbol symbol = program.symbols.find(text);
    return symbol != kNone ? Value::symbol(symbol) : terms.make_text(text);
}

}  // namespace gr
