// A soccer match as the page is sent it, whether it is being played or replayed.
#pragma once

#include "recording/match_tableau.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

/// The protocol's `StageSet`, but for its `title` and `source`.
Json picture_pitch(Playbill& playbill);
/// The protocol's `Frame`, with its `match`, and nothing on the stage.
Json picture_match(const tools::MatchTableau& tableau, const View& view);

}  // namespace greenroom::studio
