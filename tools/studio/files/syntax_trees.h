#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "greenroom/greenroom.h"
#include "studio/api.h"

namespace greenroom::studio {

/// A list of the protocol's `ScriptSyntax`, which is empty if the scripts have errors. `file_of`
/// gives the page's name for a path.
Json syntax_trees(const gr_compile_options& scripts,
                  const std::function<std::string(std::string_view)>& file_of);

}  // namespace greenroom::studio
