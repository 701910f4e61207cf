// What the `gr_for_each` calls of inspect.h have in common.
#pragma once

#include "cast/handle.h"
#include "greenroom/inspect.h"

namespace gr {

static_assert(GR_NEVER == kNever);

/// The game's function, which is called until it asks to stop.
template <typename Item>
class Audience {
public:
    using Visit = bool (*)(void* user, const Item* item);

    Audience(Visit visit, void* user) : visit_(visit), user_(user) {}

    bool is_listening() const { return visit_ != nullptr; }
    void show(const Item& item) {
        if (visit_ && !visit_(user_, &item)) visit_ = nullptr;
    }

private:
    Visit visit_;
    void* user_;
};

/// Calls `show_all` with an Audience, and meanwhile has the cast refuse calls.
template <typename Item, typename ShowAll>
gr_status show_to(gr_cast& cast, bool (*visit)(void*, const Item*), void* user, ShowAll show_all) {
    if (!visit) return cast.fail(GR_BAD_ARGUMENT, "there is no function to visit them with");
    const gr_cast::Busy busy(cast);
    Audience<Item> audience(visit, user);
    show_all(audience);
    return GR_OK;
}

/// The same, of a character.
template <typename Item, typename ShowAll>
gr_status show_to(gr_cast* cast, gr_entity who, bool (*visit)(void*, const Item*), void* user,
                  ShowAll show_all) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    return show_to(*cast, visit, user, show_all);
}

}  // namespace gr
