// The clock, the lines and the restarts.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// Stops play, and puts the ball at rest at `place`.
void call(Ground& ground, Mode mode, Vec place);
void play_on(Ground& ground);
/// Makes the calls that are due, after everything has moved.
void judge(Ground& ground, Vec ball_was);
void kick_off_if_due(Ground& ground);

}  // namespace greenroom::soccer::simulator
