// One line that somebody has typed, read by the rules of a stage file.
#pragma once

#include <string_view>
#include <vector>

#include "stage/layout.h"

namespace greenroom::stage {

/// `wave(ann, 2)`, or more loosely `wave ann 2`, where a word will do for text. Throws a Mistake.
Term read_typed_action(const gr_program* program, const Layout& layout, std::string_view line);
/// `follow(ann, 2)`, or `follow ann 2`. Only the engine can check its types. Throws a Mistake.
Term read_typed_goal(const gr_program* program, const Layout& layout, std::string_view line);
/// `friend(ann)`, with all its arguments. Throws a Mistake.
Term read_typed_fact(const gr_program* program, const Layout& layout, std::string_view line);
/// What could follow `at 5s:`, such as `give ann fear = 1`. Throws a Mistake.
std::vector<Cue> read_typed_cues(const gr_program* program, Layout layout, std::string_view line);

}  // namespace greenroom::stage
