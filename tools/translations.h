#pragma once

#include <optional>
#include <string>

#include "console.h"
#include "greenroom/greenroom.hpp"

namespace greenroom::tools {

/// Throws a Refusal.
Translation read_translation(const std::string& path, std::string_view bytes);
/// For --translation, which may not have been given. It warns of any lines that are left out.
Translation open_translation(const std::optional<std::string>& path, const gr_program* program,
                             Console& console);

}  // namespace greenroom::tools
