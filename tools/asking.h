// Asks a cast why, about whatever a user has typed.
#pragma once

#include <string>

#include "narrator.h"

namespace greenroom::tools {

/// Leaves the answer to be read with gr_reason_at. `about` is a goal, an action or a fact, or is
/// empty for whatever the character is doing. Throws a stage::Mistake if it is none of those.
void ask_why(gr_cast* cast, gr_entity who, const std::string& about, Narrator& narrator);

}  // namespace greenroom::tools
