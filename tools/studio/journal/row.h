// Something that happened, in words.
#pragma once

#include <cstdint>
#include <string>

#include "studio/api.h"

namespace greenroom::studio {

struct Row {
    /// From Error on, they are troubles.
    enum class Kind : uint8_t {
        Goal,
        Action,
        Say,
        Feeling,
        Event,
        State,
        Stage,
        Error,
        Failure,
        Dithering,
        Stuck
    };

    gr_time time = 0;
    Kind kind = Kind::Stage;
    std::string who;
    std::string text;
    std::string about;  ///< The goal or action to ask why of, if any.
    gr_place place{};   ///< Its path belongs to the journal, since a program may be gone.
    uint32_t depth = 0;
    bool is_minor = false;  ///< As Story::is_minor.

    bool is_trouble() const { return kind >= Kind::Error; }
};

const char* name_of(Row::Kind kind);

}  // namespace greenroom::studio
