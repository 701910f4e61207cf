#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace bench::guards {

/// Alarms that are due from 1 to 15 ticks ahead. There is no cancelling one: it is cheaper for
/// the owner to ignore it when it rings.
template <class Alarm>
class TimerWheel {
public:
    void set(uint32_t tick, Alarm alarm) { bucket(tick).push_back(alarm); }

    /// Call for every tick in turn. `ring` may set further alarms.
    template <class Ring>
    void ring_due(uint32_t tick, Ring ring) {
        for (const Alarm& alarm : bucket(tick)) ring(alarm);
        bucket(tick).clear();
    }

private:
    std::vector<Alarm>& bucket(uint32_t tick) { return buckets_[tick % buckets_.size()]; }

    std::array<std::vector<Alarm>, 16> buckets_;
};

}  // namespace bench::guards
