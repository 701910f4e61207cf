#pragma once

#include <functional>

#include "greenroom/greenroom.h"

namespace bench {

/// Is given a workload's cast as soon as it is made.
using SendOnTour = std::function<void(gr_cast*)>;

}  // namespace bench
