// What a rehearsal can find wrong.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "greenroom/greenroom.h"

namespace greenroom::rehearsal {

/// A gr_place that outlasts its output.
struct Place {
    std::string file;
    uint32_t line = 0;  ///< Zero if there is none.
    uint32_t column = 0;

    bool operator==(const Place&) const = default;
    bool operator<(const Place& other) const {
        return std::tie(file, line, column) < std::tie(other.file, other.line, other.column);
    }
};

Place kept(gr_place place);
/// Whether it is in the production's own scripts, and not in the standard library.
bool is_authors(gr_place place);

/// In the order that they are reported.
enum class Kind : uint8_t { Error, Violation, BrokenScene, Stuck, Dithering, FailingGoal, Warning };

/// Something that came up in one run. Those with the same kind, place and subject are alike.
struct Incident {
    Kind kind = Kind::Error;
    Place place;
    std::string subject;
    std::string who;  ///< Empty if there is nobody to ask about it.
    gr_time time = 0;
    std::string text;
    std::string help;
    std::string about;  ///< The goal or action to ask `why` about, if any.
    bool is_fault = true;

    bool is_like(const Incident& other) const {
        return kind == other.kind && place == other.place && subject == other.subject;
    }
};

/// "12.5s", to a tenth of a second.
std::string roughly(gr_time time);

}  // namespace greenroom::rehearsal
