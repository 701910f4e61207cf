// The order in which things happen on the practice pitch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "soccer/game/truth.h"
#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// An empty pitch, before kick-off.
Ground lay_out(const Rules& rules, uint64_t seed);
/// Anything at all may be passed.
void receive(Ground& ground, size_t client, std::string_view datagram);
void step(Ground& ground);
Truth truth_of(const Ground& ground);

}  // namespace greenroom::soccer::simulator
