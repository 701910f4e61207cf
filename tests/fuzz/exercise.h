// A game that makes up plausible answers to whatever a cast asks, for any program.
#pragma once

#include <cstdint>

#include "greenroom/greenroom.hpp"

namespace fuzz {

/// A cast with one of each kind and role, as far as they will start. `seed` decides the rest.
greenroom::Cast populated_cast(const gr_program* program, uint64_t seed);

/// Plays a few seconds under a budget: gives goals and events, answers actions and sensors,
/// despawns someone, and asks why. Returns a hash of all that it was told and of the final state.
uint64_t exercise(gr_cast* cast, uint64_t seed);

}  // namespace fuzz
