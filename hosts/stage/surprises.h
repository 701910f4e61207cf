// The stage runs any script, by standing in for what it does not know. Where the stand-in is
// unlikely to be what the author expects, they are told.
#pragma once

#include <optional>
#include <string>

#include "stage/layout.h"
#include "stage/senses.h"

namespace greenroom::stage {

struct Surprise {
    std::string message;
    std::string help;
};

/// `declaration` is of an action, or of one of the senses' strangers.
std::optional<Surprise> surprise_in(const gr_declaration& declaration, const gr_program* program,
                                    const Layout& layout, const Senses& senses);

}  // namespace greenroom::stage
