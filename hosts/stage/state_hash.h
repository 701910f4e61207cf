// Hashes plain data. A struct takes part by listing its members in a method called fields().
#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <tuple>
#include <type_traits>

#include "base/hash.h"

namespace greenroom::stage {

template <typename T>
uint64_t hash_state(uint64_t hash, const T& state) {
    if constexpr (std::is_same_v<T, double>) {
        return gr::combine(hash, std::bit_cast<uint64_t>(state));
    } else if constexpr (std::is_same_v<T, char>) {  // Signed on some platforms only.
        return gr::combine(hash, static_cast<uint8_t>(state));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return gr::combine(hash, static_cast<uint64_t>(state));
    } else if constexpr (std::ranges::sized_range<T>) {
        for (const auto& item : state) hash = hash_state(hash, item);
        return gr::combine(hash, std::ranges::size(state));
    } else {
        const auto add = [&hash](const auto&... field) { ((hash = hash_state(hash, field)), ...); };
        std::apply(add, state.fields());
        return hash;
    }
}

}  // namespace greenroom::stage
