// Running with the ball: push it ahead, and catch it up before anyone else can.
#pragma once

#include "soccer/player/race.h"

namespace greenroom::soccer {

/// For a player who has the ball within reach.
Deed dribble(const WorldModel& world, Vec to);
/// Of the shortest push that is worth making.
double dribble_margin(const WorldModel& world, Vec to);

}  // namespace greenroom::soccer
