// What the referee makes of each touch of the ball: offside, faults, back passes and fouls.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// A kick or tackle that gives the ball that `push`, unless it is an offence.
void note_kick(Ground& ground, const Footballer& player, Vec push);
/// The ball has bounced off him.
void note_bump(Ground& ground, const Footballer& player);
/// A kick or tackle that failed.
void note_miss(Ground& ground, const Footballer& player);
void note_parry(Ground& ground, const Footballer& keeper);
void note_catch(Ground& ground, const Footballer& keeper);
/// After a tackle that won the ball.
void judge_tackle(Ground& ground, Footballer& tackler, bool is_deliberate);

}  // namespace greenroom::soccer::simulator
