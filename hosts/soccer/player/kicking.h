// What can be done with a ball that is within reach, and what would come of it.
#pragma once

#include "soccer/player/race.h"

namespace greenroom::soccer {

double kicking_reach(const WorldModel& world);
bool is_kickable(const WorldModel& world);
/// The first speed that leaves the ball going at `arriving` when it gets there.
double speed_to_pass(const WorldModel& world, Vec to, double arriving);

/// Gives the ball that velocity, or the nearest that one kick can.
Deed kick(const WorldModel& world, Vec velocity);

struct Strike {
    Deed deed;
    bool is_away = false;  ///< Otherwise it only sets the ball up for a harder kick.
};

Strike strike(const WorldModel& world, Vec at, double speed, bool may_set_up);

/// The ball as it would leave, now or from where the player will meet it.
Flight flight_of_strike(const WorldModel& world, const Race& race, Vec at, double speed);
double pass_margin(const WorldModel& world, const Race& race, Vec to, double arriving);
double shot_margin(const WorldModel& world, const Race& race, Vec at);

/// Keeps the ball in reach, and as far as it can be from opponents.
Deed shield(const WorldModel& world);

double tackle_chance(const WorldModel& world);
Deed tackle(const WorldModel& world, Vec towards);
/// Nothing if it would fail, or be against the rules of the penalty area.
std::optional<Deed> catch_ball(const WorldModel& world);

}  // namespace greenroom::soccer
