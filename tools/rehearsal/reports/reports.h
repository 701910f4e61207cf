// The forms that a report is given in.
#pragma once

#include <string>

#include "rehearsal/report.h"

namespace greenroom::rehearsal {

/// For reading at a terminal.
std::string as_summary(const Report& report);
/// JSON Lines.
std::string as_records(const Report& report);
std::string as_junit(const Report& report);
/// One HTML page, which needs no other file.
std::string as_page(const Report& report);

}  // namespace greenroom::rehearsal
