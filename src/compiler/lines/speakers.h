#pragma once

#include "compiler/lines/flow.h"

namespace gr::compiler::lines {

/// As gr_line gives them.
using Speakers = std::set<std::string>;

Speakers speakers_of(const Saying& saying, const Flow& flow, const Compilation& compilation);
/// For a `line` of a vocabulary.
Speakers speakers_of(const syntax::Wording& line, const Compilation& compilation);

}  // namespace gr::compiler::lines
