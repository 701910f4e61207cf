#include "cast/touring/meter.h"

#include "cast/appearances.h"
#include "perceive/surroundings.h"

namespace gr {
namespace {

// A few milliseconds of a network's time and of a worker's, and more for a troupe that needs more.
constexpr size_t quota_for(uint32_t minds) { return (size_t{256} + minds) << 10; }
constexpr size_t kMostQuotasHeld = 16;
constexpr size_t kAppearanceBytes = 72;

}  // namespace

bool Meter::pass(Modality sense, std::string_view call, uint32_t minds, Bundle& orders) {
    Queue* queue = queues_.find([&](const Queue& each) { return each.sense.view() == sense.name; });
    if (!queue) {
        queue = &queues_.push(Queue(queues_.heap()));
        queue->sense << sense.name;
    }
    if (queue->waiting().size() >= kMostQuotasHeld * quota_for(minds)) return false;
    if (queue->waiting().empty() && queue->spent < quota_for(minds)) {
        queue->spent += call.size();
        orders.add(Order::Call, sense).raw(call);
    } else {
        queue->held.text(call);
    }
    return true;
}

void Meter::note_movement(Id index) {
    has_moved_.grow_to(index + 1);
    if (!std::exchange(has_moved_[index], true)) moved_.push(index);
}

void Meter::release(uint32_t minds, const Cast& cast, Bundle& orders) {
    release_within(quota_for(minds), cast, orders);
}

void Meter::release_within(size_t quota, const Cast& cast, Bundle& orders) {
    release_movements(quota, cast, orders);
    for (Queue& queue : queues_) {
        ByteReader waiting(queue.waiting());
        while (!waiting.rest().empty() && queue.spent < quota) {
            const std::string_view call = waiting.text();
            queue.spent += call.size();
            orders.add(Order::Call, {queue.sense.view()}).raw(call);
        }
        queue.spent = 0;
        queue.first = queue.held.view().size() - waiting.rest().size();
        if (queue.first <= waiting.rest().size()) continue;
        ByteWriter rest(queues_.heap());
        rest.raw(waiting.rest());
        queue.held = std::move(rest);
        queue.first = 0;
    }
}

void Meter::release_movements(size_t quota, const Cast& cast, Bundle& orders) {
    if (moved_.empty()) return;
    const World& world = cast.surroundings()->world;
    const size_t count = std::min<size_t>(moved_.size(), quota / kAppearanceBytes);
    Array<gr_appearance> latest(moved_.heap());
    for (const Id index : std::span(moved_).first(count)) {
        has_moved_[index] = false;
        const Value who = cast.entities().at(index);
        if (const Id figure = world.figure_of(who); figure != kNone)
            latest.push(appearance_of(who, world.figures()[figure]));
    }
    moved_.erase_if([this](Id index) { return !has_moved_[index]; });
    CallWriter{orders.add(Order::Call, kAppearances)}.put_all(
        Call::SetAppearances, std::span<const gr_appearance>(latest));
}

void Meter::clear() { *this = Meter(queues_.heap()); }

}  // namespace gr
