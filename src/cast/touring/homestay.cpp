#include "cast/touring/homestay.h"

namespace gr {

Homestay::Homestay(Heap& heap, const gr_cast_options& options)
    : options_{sizeof options_, nullptr, nullptr, options.allocator, options.jobs},
      listed_(heap),
      guests_(heap) {}

void Homestay::list(std::span<const uint64_t> troupes) {
    listed_.clear();
    for (const uint64_t id : troupes) listed_.push(static_cast<gr_troupe_id>(id));
}

void Homestay::let_arrive(gr_troupe_id troupe) {
    if (Guest* found = guests_.find([&](const Guest& each) { return each.id == troupe; }))
        found->has_arrived = true;
}

Homestay::Guest& Homestay::guest(gr_troupe_id id) {
    if (Guest* found = guests_.find([&](const Guest& each) { return each.id == id; }))
        return *found;
    Guest& made = guests_.push({id});
    made.status = gr_create_troupe({}, &options_, &made.troupe, nullptr);
    return made;
}

gr_courier Homestay::courier() {
    gr_courier made{.size = sizeof made, .user = this};
    made.list = [](void* user, const gr_troupe_id** troupes, size_t* count) {
        const Array<gr_troupe_id>& listed = static_cast<Homestay*>(user)->listed_;
        *troupes = listed.data();
        *count = listed.size();
        return GR_OK;
    };
    made.send = [](void* user, gr_troupe_id id, gr_message orders) {
        Guest& to = static_cast<Homestay*>(user)->guest(id);
        to.status = gr_run_troupe(to.troupe, orders, &to.reply, nullptr);
        to.has_arrived = false;
    };
    made.receive = [](void* user, gr_troupe_id id, bool wait, gr_message* reply) {
        const Guest& from = static_cast<Homestay*>(user)->guest(id);
        *reply = from.reply;
        return wait || from.has_arrived ? from.status : GR_PENDING;
    };
    made.ask = [](void* user, gr_troupe_id id, gr_bytes question, bool wait, gr_bytes* answer) {
        const gr_status status = gr_ask_troupe(static_cast<Homestay*>(user)->guest(id).troupe,
                                               question, answer, nullptr);
        return status == GR_WRONG_STATE && !wait ? GR_PENDING : status;
    };
    made.close = [](void* user, gr_troupe_id id) {
        Homestay& self = *static_cast<Homestay*>(user);
        const Guest& leaving = self.guest(id);
        gr_destroy_troupe(leaving.troupe);
        self.guests_.erase(&leaving);
    };
    return made;
}

}  // namespace gr
