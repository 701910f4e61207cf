// Reads what a player sends.
#pragma once

#include <string_view>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// Carries out the commands of a datagram, which is not empty, up to the first mistake.
void obey(Ground& ground, Footballer& player, std::string_view datagram);

}  // namespace greenroom::soccer::simulator
