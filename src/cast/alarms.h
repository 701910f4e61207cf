#pragma once

#include "base/array.h"
#include "base/ids.h"

namespace gr {

/// When each sleeping mind must next be woken: a binary heap that knows where each mind is in it.
class Alarms {
public:
    explicit Alarms(Heap& heap) : heap_(heap), positions_(heap) {}

    Time earliest() const { return heap_.empty() ? kNever : heap_[0].due; }
    Time due(Id mind) const { return is_set(mind) ? heap_[positions_[mind]].due : kNever; }

    /// kNever takes the alarm off.
    void set(Id mind, Time time) {
        if (time != due(mind)) change(mind, time);
    }

    /// Takes the earliest alarm off, and returns whose it was.
    Id take_earliest() {
        const Id mind = heap_[0].mind;
        change(mind, kNever);
        return mind;
    }

private:
    struct Alarm {
        Time due;
        Id mind;
    };

    bool is_set(Id mind) const { return mind < positions_.size() && positions_[mind] != kNone; }
    void change(Id mind, Time time);
    void settle(uint32_t position, Alarm alarm);

    Array<Alarm> heap_;
    Array<uint32_t> positions_;
};

}  // namespace gr
