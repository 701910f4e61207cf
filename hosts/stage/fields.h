// Hashes, writes and reads plain data. A struct takes part by listing its members in a method
// called fields(), and an enumeration by giving its last member in a function called last_of().
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <tuple>
#include <type_traits>

#include "base/bytes.h"
#include "base/hash.h"
#include "greenroom/greenroom.h"

namespace greenroom::stage {

constexpr gr_type last_of(gr_type /*any*/) { return GR_LIST; }
constexpr gr_shape last_of(gr_shape /*any*/) { return GR_FACET; }

template <typename T>
concept Growable = requires(T& items) {
    items.push_back(typename T::value_type{});
};

/// Calls `visit` with each number in `state`, as a double, an int64_t or a uint64_t. The size of
/// anything that can grow comes before its items.
template <typename T, typename Visit>
void visit_numbers(const T& state, const Visit& visit) {
    if constexpr (std::is_same_v<T, double> || std::is_same_v<T, int64_t>) {
        visit(state);
    } else if constexpr (std::is_same_v<T, char>) {  // Signed on some platforms only.
        visit(uint64_t{static_cast<uint8_t>(state)});
    } else if constexpr (std::is_unsigned_v<T> || std::is_enum_v<T>) {
        visit(static_cast<uint64_t>(state));
    } else if constexpr (std::ranges::range<T>) {
        if constexpr (Growable<T>) visit(static_cast<uint64_t>(state.size()));
        for (const auto& item : state) visit_numbers(item, visit);
    } else {
        std::apply([&](const auto&... field) { (visit_numbers(field, visit), ...); },
                   state.fields());
    }
}

template <typename T>
uint64_t hash_state(uint64_t hash, const T& state) {
    visit_numbers(state,
                  [&](auto number) { hash = gr::combine(hash, std::bit_cast<uint64_t>(number)); });
    return hash;
}

template <typename T>
void write_state(gr::ByteWriter& out, const T& state) {
    visit_numbers(state, [&]<typename Number>(Number number) {
        if constexpr (std::is_same_v<Number, double>) {
            out.word(std::bit_cast<uint64_t>(number));
        } else if constexpr (std::is_signed_v<Number>) {
            out.signed_integer(number);
        } else {
            out.unsigned_integer(number);
        }
    });
}

/// Makes `in` fail at anything that its type cannot hold, or that is not finite. Whether the
/// fields agree with each other is for the caller to check.
template <typename T>
void read_state(gr::ByteReader& in, T& state, int depth = 0) {
    // Twice what the most deeply nested value needs, and nothing to the machine's stack.
    constexpr int kDeepest = 80;
    if constexpr (std::is_same_v<T, double>) {
        state = std::bit_cast<double>(in.word());
        if (!std::isfinite(state)) in.fail();
    } else if constexpr (std::is_same_v<T, int64_t>) {
        state = in.signed_integer();
    } else if constexpr (std::is_same_v<T, char>) {
        state = static_cast<char>(in.below(256));
    } else if constexpr (std::is_unsigned_v<T>) {
        const uint64_t number = in.unsigned_integer();
        state = static_cast<T>(number);
        if (static_cast<uint64_t>(state) != number) in.fail();
    } else if constexpr (std::is_enum_v<T>) {
        state = static_cast<T>(in.below(static_cast<uint64_t>(last_of(state)) + 1));
    } else if constexpr (Growable<T>) {
        state.clear();
        if (depth == kDeepest) in.fail();
        for (uint32_t left = in.count(); left > 0 && !in.failed(); --left) {
            state.push_back({});
            read_state(in, state.back(), depth + 1);
        }
    } else if constexpr (std::ranges::range<T>) {
        for (auto& item : state) read_state(in, item, depth);
    } else {
        // One list serves both ways, so it is of constant references. `state` itself is not.
        const auto read = [&]<typename Field>(const Field& field) {
            read_state(in, const_cast<Field&>(field), depth);
        };
        std::apply([&](const auto&... field) { (read(field), ...); }, state.fields());
    }
}

}  // namespace greenroom::stage
