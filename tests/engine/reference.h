#pragma once

#include "greenroom/greenroom.h"

namespace engine_test {

/// Does what gr_step does, without any of its economies: it visits every mind, and before every
/// single step of a plan it evaluates every watched condition. Any change or wake-up that the
/// engine's bookkeeping misses shows up as a difference between the two.
void step_evaluating_everything(gr_cast& handle, gr_time elapsed);

}  // namespace engine_test
