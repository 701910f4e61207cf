// Each piece of running state has one `visit` that lists its fields. Hashing, collecting garbage,
// saving and loading are visitors over that list.
#pragma once

#include <bit>
#include <cmath>
#include <type_traits>

#include "base/array.h"
#include "base/hash.h"
#include "base/terms.h"

namespace gr {

/// The tables of a program that state refers to.
enum class Referent : uint8_t { Kind, Role, Relation, Variable, Goal, Step, Plan, Place };

/// A field that holds an id in one of them, or kNone. A save says what it stands for, so that it
/// can be found again in an edited program.
struct Reference {
    Referent table;
    Id& id;
};

/// What a visitor does with whatever it has no use for.
struct Leaves {
    /// Whether it fills fields in.
    static constexpr bool kReads = false;
    /// Whether it may be spared whatever is known to hold no terms.
    static constexpr bool kWantsOnlyTerms = false;

    static void value(Value& /*item*/) {}
    static void integer(auto& /*item*/) {}
    static void text(std::string_view& /*item*/) {}
    static void reference(Reference /*item*/) {}
    static void count(uint32_t& /*size*/) {}
    /// Returns whether to go into a part that is made on first use.
    static bool presence(bool present) { return present; }
};

/// Walks state down to its leaves, which it passes to `Actions`: something like Leaves. One that
/// reads also has heap(), fail() and failed().
template <typename Actions>
struct Visitor : Actions {
    using Actions::Actions;

    template <typename... Fields>
    void operator()(Fields&&... fields) {
        (field(fields), ...);
    }

private:
    static constexpr uint64_t reversed(uint64_t bits) {
        uint64_t result = 0;
        for (int byte = 0; byte < 8; ++byte, bits >>= 8) result = result << 8 | (bits & 0xff);
        return result;
    }

    template <typename T>
    void field(T& item) {
        if constexpr (std::is_same_v<T, Value>) {
            Actions::value(item);
        } else if constexpr (std::is_same_v<T, Reference>) {
            Actions::reference(item);
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            Actions::text(item);
        } else if constexpr (std::is_enum_v<T>) {
            auto number = static_cast<std::underlying_type_t<T>>(item);
            Actions::integer(number);
            if constexpr (Actions::kReads) item = static_cast<T>(number);
        } else if constexpr (std::is_same_v<T, double>) {
            // With its bytes reversed, a round number is a small integer, and is stored briefly.
            uint64_t bits = reversed(std::bit_cast<uint64_t>(item));
            Actions::integer(bits);
            if constexpr (Actions::kReads) {
                item = std::bit_cast<double>(reversed(bits));
                if (!std::isfinite(item)) Actions::fail();
            }
        } else if constexpr (std::is_integral_v<T>) {
            Actions::integer(item);
        } else {
            item.visit(*this);
        }
    }

    template <typename T>
    void field(Array<T>& items) {
        uint32_t size = items.size();
        Actions::count(size);
        if constexpr (Actions::kReads) {
            while (items.size() < size && !Actions::failed()) field(items.push({}));
        } else {
            for (T& item : items) field(item);
        }
    }

    template <typename T>
    void field(Lazy<T>& part) {
        if (!Actions::presence(static_cast<bool>(part))) return;
        if constexpr (Actions::kReads) part.need(Actions::heap());
        if (part) return field(*part.get());
        Heap unused;
        T empty(unused);
        field(empty);
    }
};

struct Hashing : Leaves {
    const Terms* terms = nullptr;
    uint64_t hash = 0;

    void value(Value item) { integer(item.is_term() ? terms->content_hash(item) : item.bits()); }
    void integer(auto item) { hash = combine(hash, static_cast<uint64_t>(item)); }
    void text(std::string_view item) { integer(hash_text(item)); }
    void reference(Reference item) { integer(item.id); }
    void count(uint32_t size) { integer(size); }
    /// A part not yet made is hashed as an empty one, so that when it was made does not matter.
    static bool presence(bool /*present*/) { return true; }
};

struct KeepingTerms : Leaves {
    static constexpr bool kWantsOnlyTerms = true;

    Terms* terms = nullptr;
    uint32_t roots = 0;

    void value(Value item) {
        ++roots;
        if (item.is_term()) terms->keep(item);
    }
};

}  // namespace gr
