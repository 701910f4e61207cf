#pragma once

#include "studio/shows/show.h"

namespace greenroom::studio {

/// Tells of the reload that the cast has just been through, and of the first changes that it made.
void tell_of_reload(gr_cast* cast, gr_time time, Spectator& spectator);

}  // namespace greenroom::studio
