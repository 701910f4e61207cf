// What the user can do to a run on the stage. Each throws a Mistake if it cannot be done.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "studio/shows/stage_reel.h"

namespace greenroom::studio {

Change reloading(std::shared_ptr<const Edition> edition);
/// Releases whoever was being played.
Change taking(std::optional<std::string> player);
/// A line as for `run --as`.
Change commanding(std::string line);
/// As in `greenroom talk`, so the player is first put beside the hearer.
Change saying(std::string hearer, std::string_view text);
/// A line as in a stage file.
Change cueing(std::string line);

}  // namespace greenroom::studio
