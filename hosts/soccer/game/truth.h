// How a match really stands at one step, in absolute coordinates. No player is ever told this.
#pragma once

#include <array>
#include <cstdint>

#include "soccer/game/calls.h"

namespace greenroom::soccer {

struct Figure {
    bool is_present = false;
    bool is_keeper = false;
    bool has_kicked = false;  ///< In the step just gone.
    Vec position;
    Vec velocity;
    double body = 0;
    double neck = 0;  ///< From the body.
    double cone = 120;
    double stamina = 0;
};

struct Truth {
    uint32_t cycle = 0;  ///< The server's clock, which stands still in a pause.
    Mode mode;
    std::array<uint32_t, 2> score{};  ///< Left, then right.
    Vec ball;
    Vec ball_velocity;
    std::array<Figure, 2 * kTeamSize> players;  ///< The left's by number, then the right's.
};

}  // namespace greenroom::soccer
