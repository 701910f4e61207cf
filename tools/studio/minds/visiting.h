// The `gr_for_each` calls of inspect.h, for lambdas.
#pragma once

#include "greenroom/inspect.h"

namespace greenroom::studio {

/// Gives `visit` every item. It must not throw.
template <typename Item, typename Visit>
gr_status visit_each(gr_status (*for_each)(gr_cast*, gr_entity, bool (*)(void*, const Item*),
                                           void*),
                     gr_cast* cast, gr_entity who, Visit visit) {
    const auto forward = [](void* user, const Item* item) {
        (*static_cast<Visit*>(user))(*item);
        return true;
    };
    return for_each(cast, who, forward, &visit);
}

}  // namespace greenroom::studio
