#pragma once

#include "compiler/compilation.h"

namespace gr::compiler {

/// Gives a condition's routine its clauses, by which a test or `why` says what was false. `checked`
/// is the one expression `written`, or the two joined by `and`.
void add_clauses(Compilation& compilation, Id routine, const Typed& checked, uint32_t temporaries,
                 const std::vector<const syntax::Expression*>& written);

}  // namespace gr::compiler
