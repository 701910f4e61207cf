// Saying the opposite of what has just been said.
#pragma once

#include <string>
#include <string_view>

#include "talking/speaker.h"

namespace greenroom::rehearsal {

inline constexpr const char* kRefusal = "No.";

/// "You do not own the axe.", for "I own the axe." It tries the ways that English has, and gives
/// kRefusal if `hearer` would understand none of them.
std::string denial_of(std::string_view line, const tools::Speaker& speaker, stage::Index hearer);

}  // namespace greenroom::rehearsal
