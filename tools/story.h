// Decides which outputs are worth a row of the transcript.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

enum class Detail : uint8_t { Story, Actions, All };

class Story {
public:
    explicit Story(Detail detail) : detail_(detail) {}

    /// Show it every output, in order, because it remembers what has become a habit.
    bool includes(const gr_output& output);

private:
    struct Habit {
        gr_time last_seen = 0;
        bool was_told = false;
    };

    bool is_news(const gr_output& output);

    Detail detail_;
    /// By character, whether it is being pursued or put aside, goal, and whom it concerns.
    std::map<std::tuple<uint64_t, bool, gr_name, uint64_t>, Habit> habits_;
};

}  // namespace greenroom::tools
