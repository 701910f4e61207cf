// The commands of which a body carries out one in a cycle. Figures out of range are clamped.
#pragma once

#include <optional>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// Either leg may be left out. As on the server, this form is open to someone who has just kicked,
/// or who is on the ground.
void dash_by_legs(const Ground& ground, Footballer& player, std::optional<Stride> left,
                  std::optional<Stride> right);
void dash(const Ground& ground, Footballer& player, Stride stride);
void turn(Ground& ground, Footballer& player, double moment);
void kick(Ground& ground, Footballer& player, double power, double angle);
void tackle(Ground& ground, Footballer& player, double angle, bool is_foul);
void catch_ball(Ground& ground, Footballer& player, double angle);
/// `place` is in his team's coordinates.
void move_to(Ground& ground, Footballer& player, Vec place);

}  // namespace greenroom::soccer::simulator
