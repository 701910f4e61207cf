// What the user can do to a run on the stage. Each throws a Mistake if it cannot be done.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "studio/shows/stage_reel.h"

namespace greenroom::studio {

Change reloading(std::shared_ptr<const Edition> edition);
/// Releases whoever was being played.
Change taking(std::optional<std::string> player);
/// A line as for `run --as`.
Change commanding(std::string line);
/// A line as in a stage file.
Change cueing(std::string line);

}  // namespace greenroom::studio
