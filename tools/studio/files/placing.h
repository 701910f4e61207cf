// What can be placed on a stage, and what placing it does to the stage file.
#pragma once

#include <string>

#include "studio/api.h"

namespace greenroom::studio {

/// A list of the protocol's `Part`.
Json describe_parts(const gr_program* program);

/// The text of a stage file after the protocol's `Placing`. It may be at fault.
std::string after_placing(const Request& placing, const gr_program* program, std::string text);

}  // namespace greenroom::studio
