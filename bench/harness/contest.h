// Runs engines against each other on equal terms.
#pragma once

#include <string>
#include <vector>

#include "harness/workload.h"

namespace bench {

/// The engine on both sides of a comparison.
inline constexpr const char* kOurEngine = "greenroom";

struct Result {
    std::string engine;
    int variant = 0;
    Measurement median;
};

/// Runs each of the workload's engines `runs` times, and returns a result for each in order.
/// Throws if any run fails or gives the wrong answer.
std::vector<Result> hold_contest(const Workload& workload, const Variant& variant, Length length,
                                 int runs);

/// The same for the two sides of a comparison. The baseline's result comes first.
std::vector<Result> hold_contest(const Comparison& comparison, Length length, int runs);

}  // namespace bench
