#pragma once

#include "compiler/compilation.h"
#include "greenroom/syntax.h"

namespace gr::compiler {

/// Shows `visit` every script of a compilation that has had no errors.
void tour_syntax(Compilation& compilation, gr_visit_syntax visit, void* user);

}  // namespace gr::compiler
