// Finding those who wait for a claim that nobody is going to let go.
#pragma once

#include <string>
#include <vector>

#include "rehearsal/faults/log.h"

namespace greenroom::rehearsal {

struct Deadlock {
    stage::Index who = stage::kNobody;
    gr_name name = 0;
    std::string claim;  ///< With its arguments.
    std::string why;    ///< Such as "bob holds it, and is waiting for fork".
};

/// A claim will not be let go if each holder is itself in a deadlock, or is waiting for ever.
std::vector<Deadlock> find_deadlocks(Log& log);

}  // namespace greenroom::rehearsal
