// The world as one character takes it to be.
#pragma once

#include <optional>
#include <string>

#include "studio/playbill.h"

namespace greenroom::studio {

/// The protocol's `Outlook`, or null for a character without senses.
Json describe_outlook(Playbill& playbill, gr_entity who,
                      const std::optional<std::string>& hiding_from);

}  // namespace greenroom::studio
