// Every record that --json prints. Each function returns one line, with its newline.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "narrator.h"
#include "problem.h"
#include "stage/geometry.h"

namespace greenroom::tools::json {

std::string problem(const Problem& problem);
std::string test(const gr_test& test, const std::vector<Problem>& failures);
std::string totals(std::initializer_list<std::pair<const char*, size_t>> counts);

/// `position` is where the character is.
std::string event(const gr_output& output, stage::Vec position, Narrator& narrator);
std::string cue(gr_time time, std::string_view who, std::string_view wording);
std::string end_of_run(uint64_t hash);

}  // namespace greenroom::tools::json
