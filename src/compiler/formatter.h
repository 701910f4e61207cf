#pragma once

#include <optional>

#include "compiler/diagnostics.h"

namespace gr::compiler {

/// Lays a script out as docs/editors.md says. Gives nothing, and reports why, if it cannot be read.
std::optional<std::string> lay_out(const Source& source, Diagnostics& diagnostics);

}  // namespace gr::compiler
