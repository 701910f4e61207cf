#include "cast/alarms.h"

namespace gr {

void Alarms::change(Id mind, Time time) {
    if (!is_set(mind)) {
        positions_.grow_to(mind + 1, kNone);
        heap_.push({time, mind});
        return settle(heap_.size() - 1, {time, mind});
    }
    if (time != kNever) return settle(positions_[mind], {time, mind});
    const uint32_t gap = std::exchange(positions_[mind], kNone);
    const Alarm last = heap_.pop();
    if (gap < heap_.size()) settle(gap, last);
}

// Moves a gap up or down to where the alarm belongs, and puts it there.
void Alarms::settle(uint32_t position, Alarm alarm) {
    const auto fill_from = [&](uint32_t other) {
        heap_[position] = heap_[other];
        positions_[heap_[position].mind] = position;
        position = other;
    };
    while (position > 0 && heap_[(position - 1) / 2].due > alarm.due) fill_from((position - 1) / 2);
    for (uint32_t child = position * 2 + 1; child < heap_.size(); child = position * 2 + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1].due < heap_[child].due) ++child;
        if (heap_[child].due >= alarm.due) break;
        fill_from(child);
    }
    heap_[position] = alarm;
    positions_[alarm.mind] = position;
}

}  // namespace gr
