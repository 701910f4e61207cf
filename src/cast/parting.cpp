// What a cast needs when its minds are not all with it.
#include "cast/cast.h"

namespace gr {

void Cast::vacate(Id index, bool keeps_role) {
    const Id role = seats_[index].role;
    detach_outputs();
    free_mind(index);
    if (keeps_role) seats_[index].role = role;
}

void Cast::note_mind_elsewhere(Value who, bool has_one) {
    has_one ? entities_.set_has_mind(Entities::index_of(who), true) : unload(who);
}

void Cast::forget_openings() {
    departures_ = 0;
    rounds_.has_newcomers = false;
}

uint64_t Cast::weight_if_due(Id index, Time by) const {
    return due_.contains(index) || alarms_.due(index) <= by ? weight_of(index) : 0;
}

void Cast::think_with_shares(Time end, std::span<const uint64_t> shares) {
    const Time from = now_;
    wake_by(end);
    shares_.clear();
    shares_.append(shares.first(std::min<size_t>(shares.size(), visiting_.size())));
    shares_.grow_to(visiting_.size());
    think_from(from);
}

}  // namespace gr
