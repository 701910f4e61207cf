// Taking a struct of options from a game that was built against another release, and telling a
// game why a call failed when there is no cast to ask.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "greenroom/greenroom.h"

namespace gr {

inline gr_status refuse(gr_error* error, gr_status status, std::string_view why) {
    if (error) error->message[why.copy(error->message, sizeof error->message - 1)] = '\0';
    return status;
}

inline constexpr std::string_view kReservedIsSet =
    "`reserved` must be zero, so clear the whole struct before filling it in";

inline bool is_unused(std::span<const uint64_t> reserved) {
    return std::ranges::all_of(reserved, [](uint64_t word) { return word == 0; });
}

/// Returns what is wrong with them, or nothing. Members that the game's release lacked are zero.
/// Once a struct has grown, pass as `first_size` its size in the first release that had it.
/// tests/compatibility fails until that is done.
template <typename Options>
std::string_view take_options(const Options& given, Options& taken,
                              size_t first_size = sizeof(Options)) {
    // Far more than any release will need, so a size above this was never set.
    constexpr size_t kLargest = 4096;
    if (given.size < first_size || given.size > kLargest)
        return "the options' `size` must be set to their sizeof";
    const auto* bytes = reinterpret_cast<const unsigned char*>(&given);
    const size_t known = std::min(given.size, sizeof(Options));
    if (std::any_of(bytes + known, bytes + given.size,
                    [](unsigned char byte) { return byte != 0; }))
        return "the options ask for something that only a later release has";
    taken = {};
    std::memcpy(&taken, bytes, known);
    return {};
}

}  // namespace gr
