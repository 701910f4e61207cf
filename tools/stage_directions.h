// Puts into words what the stage does and the cast does not.
#pragma once

#include "narrator.h"
#include "stage/stage.h"

namespace greenroom::tools {

std::string sentence_for(const stage::Cue& cue);
/// Empty for what the actions already tell.
std::string sentence_for(const stage::Happening& happening, const stage::Stage& stage,
                         const Narrator& narrator);

}  // namespace greenroom::tools
