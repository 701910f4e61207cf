// The runs behind `greenroom-bench scale`, other than the one that it borrows from guards.
#pragma once

#include "harness/workload.h"

namespace bench::scale {

inline constexpr int kMostPlans = 5000;

/// `plans` must divide kMostPlans. The answer does not depend on it.
Measurement decide_among(int plans, Length length);

Measurement run_woggles(int threads, Length length);

}  // namespace bench::scale
