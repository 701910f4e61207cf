// Shows a recording, from a file or from a running game, by replaying it with tracing on.
#pragma once

#include <memory>
#include <string>

#include "studio/shows/show.h"

namespace greenroom::studio {

// Each keeps `jobs` and all that `house` names, and throws a tools::Refusal if it cannot begin.

std::unique_ptr<Show> open_replay(const std::string& path, House house, gr_job_system jobs);
/// `address` is what the game printed: `HOST:PORT/TOKEN`.
std::unique_ptr<Show> attach_to_game(const std::string& address, House house, gr_job_system jobs);

}  // namespace greenroom::studio
