#pragma once

#include <functional>
#include <optional>

#include "harness/workload.h"

namespace bench {

/// Calls `run` in a process of its own, so that no run inherits the heap or compiled code of
/// another. Returns nothing if it crashes or throws; what it threw goes to standard error.
std::optional<Measurement> in_fresh_process(const std::function<Measurement()>& run);

}  // namespace bench
