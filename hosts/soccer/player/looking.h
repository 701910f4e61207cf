// Turning the neck. A player's view is always narrow, since only that gives a `see` every cycle.
#pragma once

#include "soccer/player/race.h"

namespace greenroom::soccer {

/// How things will stand in the next cycle if the deed comes off.
struct Prospect {
    Vec position;
    double body = 0;
    Flight ball;
};

Prospect prospect_after(const WorldModel& world, const Deed& deed);
double neck_turn_towards(const WorldModel& world, const Prospect& next, Vec point);
/// To wherever it has most to learn, without losing the ball.
double neck_turn_to_learn(const WorldModel& world, const Prospect& next);

}  // namespace greenroom::soccer
