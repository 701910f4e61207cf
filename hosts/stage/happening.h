// What a front end needs in order to show a play.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "stage/value.h"

namespace greenroom::stage {

/// A choice that a body with no mind has yet to make.
struct Offer {
    Index from = kNobody;
    Index to = kNobody;
    std::vector<std::string> options;
    gr_time made = 0;
    gr_time limit = 0;  ///< Counted from when it was made. Zero if there is none.

    /// The number, from 1, of the option that a number or some words pick out, or else zero. Words
    /// may be in either case, and may be any part of an option that no other shares.
    size_t find(const Value& option) const;
    auto fields() const { return std::tie(from, to, options, made, limit); }
};

struct Happening {
    enum class Kind : uint8_t {
        Speaks,     ///< `who` begins the line `text`.
        BreaksOff,  ///< It was cut short.
        Acts,       ///< `who` begins `action`, which onlookers know as `text`.
        Offers,
        Chooses,  ///< `who` picks the option `number`, whose words are `text`.
        Lapses,   ///< The offer has ended with no answer.
        Enters,   ///< `who` is now in the region `other`.
        Leaves,
        IsPut,  ///< `who` has been moved, to `other` unless that is nobody.
        ComesOn,
        GoesOff,
        Light,  ///< `who` has begun a fade, which World::light() describes.
        Curtain
    };

    Kind kind = Kind::Acts;
    Index who = kNobody;
    Index other = kNobody;
    std::string text;
    size_t number = 0;
    Term action;
    Offer offer;
};

}  // namespace greenroom::stage
