// Edits a stage file as its author would, leaving the rest of the text as it is.
#pragma once

#include <string>
#include <string_view>

#include "stage/layout.h"

namespace greenroom::studio {

/// Such as `(3, 4.5)`.
std::string written(stage::Vec point);

/// `name: Role(arguments)`. Throws a Rejection if any of them would spill into the rest of a line.
std::string casting(const std::string& name, const std::string& role, const std::string& arguments);

/// A file that sets the stage as it is when there is none.
std::string bare_stage_text(const gr_program* program);

// These take and give plain text.

/// Adds to the last block with that heading, `cast` or `obstacles`, or else starts one.
std::string with_line(std::string text, std::string_view heading, std::string_view line);
/// Throws a Rejection unless that is the name of a place or a member of the cast.
std::string with_position(std::string text, const std::string& name, stage::Vec position);

}  // namespace greenroom::studio
