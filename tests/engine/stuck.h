#pragma once

#include <string>

#include "greenroom/greenroom.h"

namespace engine_test {

/// Describes a step that is not running and is waiting for nothing that could come, if any is.
std::string find_stuck_step(gr_cast& handle);

}  // namespace engine_test
