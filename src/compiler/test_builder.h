#pragma once

#include "compiler/compilation.h"

namespace gr::compiler {

/// Adds a `test` block to the program. Every role must have been compiled.
void build_test(Compilation& compilation, Module& module, const syntax::Test& written);

}  // namespace gr::compiler
