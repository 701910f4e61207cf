#pragma once

#include "compiler/compilation.h"
#include "greenroom/syntax.h"

namespace gr::compiler {

/// The scripts may have errors.
void tour_mentions(std::deque<Module>& modules, Concordance& concordance, gr_visit_mention visit,
                   void* user);

}  // namespace gr::compiler
