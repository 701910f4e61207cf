#include "studio/shows/reloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace greenroom::studio {

void tell_of_reload(gr_cast* cast, gr_time time, Spectator& spectator) {
    constexpr size_t kMostChangesTold = 20;
    size_t count = 0;
    while (gr_change_at(cast, count) != nullptr) ++count;
    spectator.on_aside(time, "",
                       count == 0
                           ? "Reloaded. Everyone carries on."
                           : fmt::format("Reloaded, with {}.", tools::counted(count, "change")));
    for (size_t i = 0; i < std::min(count, kMostChangesTold); ++i) {
        const gr_change& change = *gr_change_at(cast, i);
        spectator.on_aside(time, change.who_name, change.text);
    }
}

}  // namespace greenroom::studio
