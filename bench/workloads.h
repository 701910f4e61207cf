// Every benchmark. To add one, give it a source file and list it here.
#pragma once

#include <vector>

#include "harness/workload.h"

namespace bench {

Workload guards_workload();

inline std::vector<Workload> all_workloads() { return {guards_workload()}; }

}  // namespace bench
