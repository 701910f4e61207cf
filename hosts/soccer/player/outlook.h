// The match as one player believes it to be, in absolute coordinates, for showing to people.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "soccer/game/geometry.h"

namespace greenroom::soccer {

struct Impression {
    Vec position;
    Vec velocity;
    uint32_t age = 0;  ///< In cycles, since it was seen or heard of.
    bool is_ours = false;
    uint32_t number = 0;  ///< Zero if it was too far off to read.
};

struct Outlook {
    bool is_placed = false;  ///< Until it is, the rest means nothing.
    Vec position;
    double body = 0;
    double face = 0;
    double cone = 0;
    double stamina = 0;  ///< From 0 to 1.
    std::optional<Impression> ball;
    std::vector<Impression> players;
    std::optional<Vec> aim;  ///< Where its present skill is going, or sending the ball.
};

}  // namespace greenroom::soccer
