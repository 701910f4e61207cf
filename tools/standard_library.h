// The built-in scripts, for reading.
#pragma once

#include <map>
#include <string_view>

namespace greenroom::tools {

/// The text of each, by a name such as `std/body.role`.
const std::map<std::string_view, std::string_view>& standard_library();

}  // namespace greenroom::tools
