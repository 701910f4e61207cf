#pragma once

#include "compiler/compilation.h"
#include "program/condition.h"

namespace gr::compiler {

/// Seals the program that has just been compiled, which is `built`'s own, and adds `source` to it.
/// The compilation's diagnostics are replaced by the condition's.
gr_status build_condition(Compilation& compilation, const Source& source,
                          const gr_condition_options& options, gr_condition& built);

}  // namespace gr::compiler
