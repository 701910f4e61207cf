// What a player tells the server to do in one cycle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "soccer/game/geometry.h"

namespace greenroom::soccer {

/// The one thing that a body can do in a cycle, and what should come of it.
struct Deed {
    enum class Kind : uint8_t { Nothing, Dash, Steer, Turn, Kick, Tackle, Catch, Move };

    Kind kind = Kind::Nothing;
    double power = 0;        ///< Or a turn's moment. In steering, the left leg's.
    double right_power = 0;  ///< A leg's is negative if it pushes backwards.
    double angle = 0;
    Vec place;  ///< To move to, in the team's coordinates.

    Vec push;  ///< The body's acceleration, or the ball's for a kick.
    double turn = 0;
};

struct Command {
    Deed deed;
    /// Sent even if it is zero, so that the server's count shows any cycle that was missed.
    std::optional<double> neck_turn;
    bool narrows_view = false;
    bool asks_score = false;
    std::string speech;
};

/// As the server reads it. Empty if there is nothing to do.
std::string write(const Command& command);

}  // namespace greenroom::soccer
