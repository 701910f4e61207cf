// What it costs for minds to think in other processes. docs/performance.md gives the method.
#pragma once

#include <string>

#include "harness/workload.h"

namespace bench::remote {

struct Plan {
    std::string url;
    int runs = 1;
    Length length = Length::Full;
    bool json = false;
};

/// Prints the figures, or for a quick run only that the answers are right. Throws if one is not.
/// Call it before this process has any other thread.
void compare(const Plan& plan);

}  // namespace bench::remote
