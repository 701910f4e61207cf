// What running costs, and how it comes back.
#pragma once

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// Carries out and pays for the dash that he has asked for.
void run(Ground& ground, Footballer& player);
/// One step's worth.
void recover(const Ground& ground, Footballer& player);
/// As at the start of a half.
void refresh(const Ground& ground, Footballer& player);

}  // namespace greenroom::soccer::simulator
