// Notices a character that dithers or is stuck, by what it keeps on doing.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "narrator.h"
#include "studio/journal/row.h"

namespace greenroom::studio {

struct BadHabit {
    Row::Kind kind = Row::Kind::Stuck;
    std::string text;
};

class Habits {
public:
    /// Show it every output, in order. `matters` says that it is about a goal that has a span. A
    /// habit is given once, until the character has left off for a while.
    std::optional<BadHabit> note(const gr_output& output, bool matters, tools::Narrator& narrator);

private:
    /// The same thing, again and again without a rest.
    struct Run {
        gr_time first = 0;
        gr_time last = 0;
        uint32_t count = 0;
        bool is_told = false;

        void extend(gr_time now, gr_time longest_rest);
        /// True only the first time that it is so.
        bool has_reached(uint32_t times, gr_time length);
    };

    struct Pursuit {
        gr_time taken_up = 0;
        Run second_thoughts;
        Run failures;
    };

    std::optional<BadHabit> note_failure(const gr_output& output, Pursuit& pursuit,
                                         tools::Narrator& narrator);

    /// By character, and goal or action.
    std::map<std::pair<uint64_t, gr_name>, Pursuit> pursuits_;
    std::map<std::pair<uint64_t, std::string>, Run> entrances_;
};

}  // namespace greenroom::studio
