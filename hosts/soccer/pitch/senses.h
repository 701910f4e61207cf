// What a player is told of the match.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

/// By ViewWidth.
inline constexpr std::array<std::string_view, 3> kWidthWords{"narrow", "normal", "wide"};

std::string sense_body(const Ground& ground, const Footballer& player);
/// Draws on the ground's random numbers for which distant details to leave out.
std::string see(Ground& ground, const Footballer& player);
/// In place of anything that he has said earlier in the cycle.
void say(const Ground& ground, Footballer& speaker, std::string_view speech);
/// Sends what was said in the cycle just gone to those who catch it.
void carry_speech(Ground& ground);

}  // namespace greenroom::soccer::simulator
