// Every benchmark. To add one, give it a source file and list it here.
#pragma once

#include <vector>

#include "harness/workload.h"

namespace bench {

Workload guards_workload();
Workload join_workload();
Workload closure_workload();
Workload ancestors_workload();
Workload lumber_workload();
Workload crowd_workload();
Workload rooms_workload();
Study scale_study();
Study talk_study();
Study village_study();

inline std::vector<Workload> all_workloads() {
    return {guards_workload(), join_workload(),  closure_workload(), ancestors_workload(),
            lumber_workload(), rooms_workload(), crowd_workload()};
}
inline std::vector<Study> all_studies() { return {scale_study(), talk_study(), village_study()}; }

}  // namespace bench
