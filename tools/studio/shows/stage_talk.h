// What the Talk tab is told of a sentence while it is being typed.
#pragma once

#include "stage/stage.h"
#include "studio/api.h"

namespace greenroom::studio {

/// The protocol's `Draft`. It changes nothing on the stage.
Json describe_draft(stage::Stage& stage, const Request& request);

}  // namespace greenroom::studio
