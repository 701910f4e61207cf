// Where the referee puts the ball, and where he lets players stand.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// The nearest place that is at most `margin` outside the lines.
Vec within(Vec place, double margin);
/// Whether any of a ball at `place` is in the area that `side` defends.
bool is_in_penalty_area(const Rules& rules, Side side, Vec place);
/// Either goal, for a ball that has gone straight from one place to the other.
bool has_entered_goal(const Rules& rules, Vec from, Vec to);
/// The nearer front corner, for a place in the area that `side` defends.
Vec out_of_penalty_area(Side side, Vec place);
/// Straight out to the front edge, for a place in either goal area.
Vec out_of_goal_area(Vec place);

void keep_on_ground(Ground& ground);
void clear_from_ball(Ground& ground, Side side);
/// Keeps the side that is not taking a goal kick out of the penalty area.
void clear_penalty_area(Ground& ground);
/// Before and during a kick-off.
void keep_to_halves(Ground& ground);
/// Sends the offenders back behind the ball.
void bring_onside(Ground& ground);

}  // namespace greenroom::soccer::simulator
