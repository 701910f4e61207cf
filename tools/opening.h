// Getting a production ready to be played.
#pragma once

#include <optional>
#include <vector>

#include "console.h"
#include "production.h"

namespace greenroom::tools {

struct Opening {
    std::optional<stage::Layout> layout;  ///< Absent if there are errors.
    std::vector<Problem> problems;
};

Opening set_the_stage(Production& production);
/// Complains of the problems.
std::optional<stage::Layout> set_the_stage(Production& production, Console& console);

inline bool can_act(const stage::Member& member) { return member.has_body || member.has_mind; }

}  // namespace greenroom::tools
