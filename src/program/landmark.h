#pragma once

#include <string>

#include "base/ids.h"

namespace gr {

/// Something that an author wrote and may want to hear of. Each role's copy has its own, and they
/// share a place.
struct Landmark {
    enum class Kind : uint8_t {
        Plan,         // `subject` is the plan
        Scene,        // the plan of its script, or kNone
        Line,         // the step that says it
        Option,       // the branch that is taken for it
        WrittenLine,  // the symbol of its id
        Turn,         // the goal of having a scene's line said, by an actor or a player
        Assertion,    // its step
    };

    Kind kind = Kind::Plan;
    Id subject = kNone;
    Id place = kNone;
    std::string text;
};

}  // namespace gr
