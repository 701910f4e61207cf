// How the ball and the players move, and what they run into.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// One step's worth.
void move_everything(Ground& ground);
/// Parts whatever overlaps, and all but stops it.
void resolve_collisions(Ground& ground);

}  // namespace greenroom::soccer::simulator
