#pragma once

#include <span>

#include "base/table.h"
#include "base/visitor.h"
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
        facts.visit(visitor, [&](Facts::Row& row) {
            visitor(Reference{Referent::Relation, row.relation}, row.key, row.payload);
        });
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

/// The nearest value that a variable can have.
inline Value within_bounds(const Variable& variable, const Value* cells, Value value) {
    if (!variable.bounded) return value;
    const Value* bounds = cells + variable.bounds_cell();
    if (value.as_number() < bounds[0].as_number()) return bounds[0];
    return value.as_number() > bounds[1].as_number() ? bounds[1] : value;
}

/// Text that the program also contains becomes its symbol, so that equal text has equal bits.
inline Value make_text(const Program& program, Terms& terms, std::string_view text) {
    const Symbol symbol = program.symbols.find(text);
    return symbol != kNone ? Value::symbol(symbol) : terms.make_text(text);
}

}  // namespace gr
