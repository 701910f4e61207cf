// How players come and go.
#pragma once

#include <cstddef>
#include <string_view>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// Answers a client who has no player: an `init`, a `reconnect`, or anything else.
void greet(Ground& ground, size_t client, std::string_view datagram);
void leave(Ground& ground, Footballer& player);

}  // namespace greenroom::soccer::simulator
