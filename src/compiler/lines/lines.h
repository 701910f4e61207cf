#pragma once

#include "compiler/compilation.h"

namespace gr::compiler {

/// Fills the program's line book. The scripts must have no errors.
void gather_lines(Compilation& compilation);

}  // namespace gr::compiler
