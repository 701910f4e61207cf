// Getting a body from place to place, and to the ball.
#pragma once

#include "soccer/player/race.h"

namespace greenroom::soccer {

/// Where the player will be after that many cycles without a dash.
Vec coasted(const WorldModel& world, int cycles);
/// How far that many dashes take it from rest.
double sprint(const WorldModel& world, int dashes);
/// What it loses by having to turn that far first.
double cycles_to_turn(const WorldModel& world, double angle);

Deed turn_to(const WorldModel& world, double direction);
Deed face_point(const WorldModel& world, Vec point);
/// `effort` is from 0 to 1.
Deed run_to(const WorldModel& world, Vec point, double effort);
/// To where the ball can soonest be within reach: of the feet, or in its own area, of the hands.
Deed run_to_ball(const WorldModel& world, bool is_to_catch);

}  // namespace greenroom::soccer
