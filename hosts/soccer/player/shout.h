// What one player can tell the others in the ten letters that the server allows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "soccer/game/geometry.h"

namespace greenroom::soccer {

/// How things will be in the next cycle, which is when it is heard.
struct Shout {
    Vec ball;
    Vec ball_velocity;
    Vec speaker;
    bool has_kicked = false;
};

std::string spell(const Shout& shout);
std::optional<Shout> read_shout(std::string_view text);

}  // namespace greenroom::soccer
