// Results as text, for people and for programs.
#pragma once

#include <span>
#include <string>

#include "harness/contest.h"
#include "harness/workload.h"

namespace bench {

/// What an engine that is not exact gives in place of a checksum.
std::string inexact_answer(const Measurement& measurement);

std::string table_heading(const Workload& workload, int runs);

/// The results of one contest, with speeds relative to the workload's yardstick if it took part.
std::string table_rows(const Workload& workload, std::span<const Result> results);

std::string json_lines(const Workload& workload, std::span<const Result> results);

/// In these two, `results` starts with the baseline. A ratio is a time over the baseline's.
std::string table(const Comparison& comparison, std::span<const Result> results);
std::string json_lines(const Study& study, const Comparison& comparison,
                       std::span<const Result> results);

}  // namespace bench
