// What the calls of profile.h have in common.
#pragma once

#include <tuple>

#include "cast/inspect/visiting.h"
#include "greenroom/profile.h"

namespace gr {

/// For sorting. Place ids follow the order of compiling, which means nothing to an author.
inline auto order_of_place(const Program& program, Id place) {
    const gr_place where = program.place(place);
    return std::tuple(std::string_view(where.path), where.line, where.column);
}

/// Calls `show_all` with an Audience, and the profiles of all the lanes added up.
template <typename Item, typename ShowAll>
gr_status show_profile(gr_cast* cast, bool (*visit)(void*, const Item*), void* user,
                       ShowAll show_all) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (cast->tour) return cast->fail(GR_WRONG_STATE, "a cast on tour cannot be profiled");
    if (!cast->core().profile())
        return cast->fail(GR_WRONG_STATE, "there is no profile; call gr_start_profiling first");
    Profile total(cast->heap);
    for (uint32_t lane = 0; lane < cast->core().lane_count(); ++lane)
        total.add(*cast->core().profile(lane).get());
    return show_to(*cast, visit, user,
                   [&](Audience<Item>& audience) { show_all(audience, total); });
}

}  // namespace gr
