// A stage as the page is sent it.
#pragma once

#include <functional>
#include <vector>

#include "narrator.h"
#include "stage/layout.h"
#include "stage/stage.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

/// The protocol's `StageSet`, but for its `title` and `source`.
Json picture_set(const gr_program* program, const stage::Layout& layout, const stage::World& world);

/// Adds to the protocol's `Figure` whatever the world does not know of it.
using Embellish = std::function<void(stage::Index who, Json& figure)>;

/// The protocol's `Frame`, with no offers and no player. Only the nearest figures are embellished.
Json picture_frame(const stage::Layout& layout, const stage::World& world, const View& view,
                   const Embellish& embellish);

void add_shown_values(Playbill& playbill, gr_entity who, Json& figure);

Json picture_offer(const stage::Offer& offer, const stage::Layout& layout,
                   const tools::Narrator& narrator);

}  // namespace greenroom::studio
