#pragma once

#include "cast/cast.h"
#include "perceive/surroundings.h"

namespace gr {

/// Of one who has a perceiver, between steps. `whole_map` is kept.
inline Outlook outlook_in(Cast& cast, Value who, const space::KnownObstacles& whole_map) {
    const Surroundings& surroundings = *cast.surroundings();
    const Knowledge* knowledge = cast.mind_of(who).knowledge.get();
    return {cast.program(),
            surroundings.world,
            *surroundings.perceiver_of(who),
            knowledge ? &knowledge->facts : nullptr,
            whole_map,
            who,
            cast.now()};
}

}  // namespace gr
