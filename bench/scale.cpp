// How Greenroom's costs grow with sleeping minds and with plans, and fall with threads.
// docs/performance.md says what each comparison runs and times.
#include "guards/crowd.h"
#include "scale/comparisons.h"
#include "workloads.h"

namespace bench {
namespace {

Measurement run_among(int sleepers, Length length) {
    const auto make_crowd = [sleepers](guards::Ledger& ledger) {
        return guards::make_greenroom_crowd_among_sleepers(ledger, sleepers / guards::kAgents);
    };
    return guards::measure(make_crowd, guards::kEveryoneWritten.value, length);
}

}  // namespace

Study scale_study() {
    return {.name = "scale",
            .summary = "Greenroom against itself, with more minds, plans and threads",
            .comparisons = {{.parameter = "sleeping",
                             .summary = "10,000 busy minds, alone and among sleeping ones",
                             .time_unit = "ns/agent-tick",
                             .baseline = 0,
                             .scaled = 90'000,
                             .run = run_among,
                             .quick = guards::kEveryoneWritten.quick,
                             .full = guards::kEveryoneWritten.full},
                            {.parameter = "plans",
                             .summary = "A role with ten plans for each of its goals",
                             .time_unit = "ns/decision",
                             .baseline = 500,
                             .scaled = scale::kMostPlans,
                             .run = scale::decide_among},
                            {.parameter = "threads",
                             .summary = "2,000 woggles at 60 steps a second, in wall time",
                             .time_unit = "us/step",
                             .baseline = 1,
                             .scaled = 2,
                             .run = scale::run_woggles}}};
}

}  // namespace bench
