// Copies of minds that are away, to be looked at, saved, or kept when the tour ends.
#include "cast/handle.h"
#include "cast/saves/loader.h"
#include "cast/touring/leg.h"
#include "perceive/surroundings.h"

namespace gr {
namespace {

constexpr uint32_t kMostFetchedAhead = 1024;

}  // namespace

// Whoever looks at one mind after another is likely to go on, as a debugger does for its plots.
gr_status Tour::fetch(Value who) {
    const gr_cast::Busy busy(owner_);
    Leg& leg = *leg_of(who);
    if (!is_in_real_time()) flush(leg);
    const Id first = Entities::index_of(who);
    if (absentees_[first].copy == leg.revision) return check();

    const bool goes_on = first >= fetched_up_to_ && first - fetched_up_to_ < fetched_count_;
    fetched_count_ = goes_on ? std::min(fetched_count_ * 4, kMostFetchedAhead) : 2;
    fetched_up_to_ = std::min(first + fetched_count_ - 1, absentees_.size());
    Array<Id> wanted(legs_.heap());
    for (Id index = first; index < fetched_up_to_; ++index) {
        if (absentees_[index].leg == &leg && absentees_[index].copy != leg.revision)
            wanted.push(index);
    }
    const gr_status status = fetch_from(leg, wanted, !is_in_real_time() || is_gathered_);
    if (status != GR_PENDING) return status;
    return absentees_[first].copy != 0 ? GR_OK
                                       : owner_.fail(GR_PENDING, "the character's troupe is late");
}

// In real time the troupe may not yet have been sent a mind, and then leaves it out.
gr_status Tour::fetch_from(Leg& leg, std::span<const Id> indices, bool wait) {
    if (indices.empty()) return check();
    const std::optional<std::string_view> minds = ask(leg, Enquiry::Minds, indices, wait);
    if (!minds) return status_ ? check() : GR_PENDING;
    Heap& heap = legs_.heap();
    TextBuilder problem(heap);
    Array<Id> loaded(heap);
    cast().take_in_copies([&] {
        if (save::Loader(*minds, heap, cast(), problem).load_minds(loaded) != GR_OK)
            give_up(GR_BAD_DATA, "a troupe has sent minds that are not valid");
    });
    for (const Id index : loaded) absentee(index).copy = leg.revision;
    if (cast().surroundings()) cast().surroundings()->world.refresh();
    return status_ || loaded.size() == indices.size() ? check() : GR_PENDING;
}

gr_status Tour::fetch_everyone() {
    if (const gr_status status = gather()) return status;
    const gr_cast::Busy busy(owner_);
    for (const Lazy<Leg>& leg : legs_) {
        Array<Id> wanted(legs_.heap());
        for (Id index = 0; index < absentees_.size(); ++index) {
            if (absentees_[index].leg == leg.get() && absentees_[index].copy != leg->revision)
                wanted.push(index);
        }
        if (fetch_from(*leg.get(), wanted, true) == GR_PENDING)
            return owner_.fail(GR_WRONG_STATE,
                               "the replay is of a tour, and some minds are on their way");
    }
    return check();
}

void Tour::drop_copies() {
    for (Id index = 0; index < absentees_.size(); ++index) {
        if (std::exchange(absentees_[index].copy, 0) != 0) cast().vacate(index, true);
    }
}

gr_status Tour::come_home() {
    if (const gr_status status = fetch_everyone()) return status;
    cast().claims().distant.clear();
    for (Id index = 0; index < absentees_.size(); ++index) {
        if (absentees_[index].leg && cast().program().has_backstage) cast().claims().concern(index);
    }
    cast().note_newcomer();
    cast().note_world_changed();
    return GR_OK;
}

}  // namespace gr
