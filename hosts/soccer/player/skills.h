// The actions of std.soccer. Each is switched on by a mind, and gives a command every cycle.
#pragma once

#include <cstdint>
#include <span>

#include "soccer/player/arguments.h"
#include "soccer/player/world_model.h"

namespace greenroom::soccer {

/// A skill's work in one cycle. Points are absolute.
struct Attempt {
    const WorldModel& world;
    Vec point;
    double amount = 0;
    int touches = 0;  ///< Kicks so far, since it was switched on.
    Command& command;
    std::optional<Vec>& aim;
};

/// In the order that they are worked out, since where to look depends on how the body moves.
enum class Channel : uint8_t { Legs, Neck, Voice };

struct Skill {
    const char* name;
    Channel channel;
    /// Returns whether it is done.
    bool (*perform)(const Attempt& attempt);
};

std::span<const Skill> all_skills();

}  // namespace greenroom::soccer
