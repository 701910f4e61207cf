// Settles a level match by penalties. All are taken at one goal, and the taker may dribble.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

void begin_shoot_out(Ground& ground);
/// In place of all the referee's other calls, after everything has moved.
void judge_shoot_out(Ground& ground, Vec ball_was);
void note_penalty_kick(Ground& ground, const Footballer& player, Vec push);
/// A catch or a parry.
void note_penalty_save(Ground& ground, const Footballer& keeper);
/// The kick is a miss if the taker's side has fouled, and a goal if the other has.
void call_penalty_foul(Ground& ground, Side offenders);

}  // namespace greenroom::soccer::simulator
