#include "studio/minds/condition.h"

namespace greenroom::studio {

Condition::Condition(Playbill& /*playbill*/, std::string text,
                     const std::optional<std::string>& /*who*/)
    : text_(std::move(text)) {}

bool Condition::holds_for(Playbill& /*playbill*/, gr_entity /*who*/) { return false; }

}  // namespace greenroom::studio
