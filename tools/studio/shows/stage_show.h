// A production on the stage, which the user can play in, edit and change the past of.
#pragma once

#include <memory>

#include "console.h"
#include "production.h"
#include "remote/agency.h"
#include "stage/stage.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

/// Null if the production is at fault, as `console` is told. Keeps that, the options' jobs, and
/// `host`, which may be null.
std::unique_ptr<Show> open_stage(tools::Production production, const stage::Options& options,
                                 House house, tools::Agency* host, tools::Console& console);

}  // namespace greenroom::studio
