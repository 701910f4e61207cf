#pragma once

#include "compiler/diagnostics.h"
#include "compiler/syntax.h"

namespace gr::compiler {

/// The role in std/drama.role whose plans scenes are written out in terms of.
inline constexpr std::string_view kActorRole = "Actor";

struct Scene : syntax::Heading {
    std::optional<syntax::Expression> turn_limit;
    syntax::Block body;
    syntax::Extent heading;
    syntax::Extent extent;
};

/// The plan that a scene stands for. Its flow becomes one Part, for the first actor, and each turn
/// another, for whoever has it.
syntax::Plan write_out(Scene scene, Diagnostics& diagnostics);

}  // namespace gr::compiler
