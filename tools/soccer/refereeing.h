// The referee's calls, in words for the home team's coach.
#pragma once

#include <string>
#include <string_view>

#include "soccer/game/calls.h"

namespace greenroom::tools {

inline constexpr const char* kReferee = "referee";

/// "our kick in". `ours` is the home team's side.
std::string words_for_mode(soccer::Mode mode, soccer::Side ours);
/// "calls our kick in", for any word that a server may send.
std::string words_of_referee(std::string_view word, soccer::Side ours);

}  // namespace greenroom::tools
