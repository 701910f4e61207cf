// Players differ. Seventeen types are drawn for each match, and handed out at the first kick-off.
#pragma once

#include <string>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

void draw_types(Ground& ground);
/// The message that gives the ranges they are drawn from.
std::string player_param();
/// Keepers stay type 0, and the others get 1, 2 and so on, in order of number.
void hand_out_types(Ground& ground);
/// An opponent learns only that it has changed.
void tell_type(Ground& ground, const Footballer& listener, const Footballer& subject);

}  // namespace greenroom::soccer::simulator
