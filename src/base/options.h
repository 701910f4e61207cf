// Taking a struct of options from a game that was built against another release, and telling a
// game why a call failed when there is no cast to ask.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "greenroom/greenroom.h"

namespace gr {

inline gr_status refuse(gr_error* error, gr_status status, std::string_view why) {
    if (error) error->message[why.copy(error->message, sizeof error->message - 1)] = '\0';
    return status;
}

/// Returns what is wrong with them, or nothing. Members that the game's release lacked are zero.
/// `first_size` is the struct's size in the first release that had it.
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
