// Each piece of running state has one `visit` that lists its fields. Hashing and collecting
// garbage are visitors over that list.
#pragma once

#include <type_traits>

#include "base/array.h"
#include "base/hash.h"
#include "base/terms.h"

namespace gr {

/// Walks state down to its leaves, which it passes to `Leaves` as values or integers.
template <typename Leaves>
struct Visitor : Leaves {
    template <typename... Fields>
    void operator()(Fields&... fields) {
        (field(fields), ...);
    }

private:
    template <typename T>
    void field(T& item) {
        if constexpr (std::is_same_v<T, Value>) {
            Leaves::value(item);
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            Leaves::integer(static_cast<uint64_t>(item));
        } else {
            item.visit(*this);
        }
    }

    template <typename T>
    void field(Array<T>& items) {
        Leaves::integer(items.size());
        for (T& item : items) field(item);
    }

    /// A part not yet made is visited as an empty one, so that when it was made does not matter.
    template <typename T>
    void field(Lazy<T>& part) {
        if (part) return field(*part.get());
        Heap unused;
        T empty(unused);
        field(empty);
    }
};

struct Hashing {
    const Terms* terms = nullptr;
    uint64_t hash = 0;

    void value(Value item) { integer(item.is_term() ? terms->content_hash(item) : item.bits()); }
    void integer(uint64_t item) { hash = combine(hash, item); }
};

struct KeepingTerms {
    Terms* terms = nullptr;

    void value(Value item) const { terms->keep(item); }
    static void integer(uint64_t /*item*/) {}
};

}  // namespace gr
