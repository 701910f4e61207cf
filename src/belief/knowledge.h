#pragma once

#include <span>

#include "base/table.h"
#include "belief/facts.h"

namespace gr {

/// What was last written to a variable.
struct Belief {
    Value value;
    Time since = 0;
    /// A time, if its key has one of its own.
    Value half_life;
};

inline Belief written_in(const Facts& facts, Id row) {
    return {facts.value(row), facts[row].since, facts[row].basis};
}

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
    if (parts.size() > 1 && key.is_term() && terms->items(key).size() == parts.size()) {
        std::ranges::copy(terms->items(key), parts.begin());
    } else {
        std::ranges::fill(parts, parts.size() == 1 ? key : Value());
    }
}

/// The parts of a key that make_key has just made, which last as long as it and the terms do.
inline Key parts_in(const Terms* terms, const Value& key, uint32_t count) {
    return count > 1 ? terms->items(key) : Key(&key, count);
}

/// The nearest value that a variable can have.
inline Value within_bounds(const Variable& variable, const Value* cells, Value value) {
    if (!variable.bounded) return value;
    const Value* bounds = cells + variable.bounds_cell();
    if (value.as_number() < bounds[0].as_number()) return bounds[0];
    return value.as_number() > bounds[1].as_number() ? bounds[1] : value;
}

/// Empty unless it is text. It lasts until a term is made.
inline std::string_view text_of(const Program& program, const Terms& terms, Value text) {
    return text.is_symbol() && text.id() < program.symbols.size() ? program.symbols[text.id()]
                                                                  : terms.text(text);
}

/// Text that the program also contains becomes its symbol, so that equal text has equal bits.
inline Value make_text(const Program& program, Terms& terms, std::string_view text) {
    const Symbol symbol = program.symbols.find(text);
    return symbol != kNone ? Value::symbol(symbol) : terms.make_text(text);
}

}  // namespace gr
