// The charts of a report's page. Each is empty if there is nothing to plot.
#pragma once

#include <string>

#include "rehearsal/report.h"

namespace greenroom::rehearsal {

std::string chart_of_coverage(const Report& report);
std::string chart_of_findings(const Report& report);
std::string chart_of_lengths(const Report& report);
/// One for each of the first few variables whose values change.
std::string charts_of_shown_values(const Report& report);

}  // namespace greenroom::rehearsal
