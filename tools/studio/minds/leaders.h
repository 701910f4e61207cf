// What a character is doing, in few enough words that a whole team can be watched at once.
#pragma once

#include "studio/playbill.h"

namespace greenroom::studio {

/// The protocol's `Leader`s, outermost first.
Json describe_leaders(Playbill& playbill, gr_entity who);

}  // namespace greenroom::studio
