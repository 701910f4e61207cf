// A soccer team on the practice pitch, which the user can edit and change the past of.
#pragma once

#include <cstdint>
#include <memory>

#include "commands.h"
#include "production.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

/// Null if either team is at fault, as `console` is told.
std::unique_ptr<Show> open_match(tools::Production production, const tools::Fixture& fixture,
                                 uint64_t seed, House house, tools::Console& console);

}  // namespace greenroom::studio
