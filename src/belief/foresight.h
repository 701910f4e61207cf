#pragma once

#include <array>

#include "base/array.h"
#include "base/value.h"

namespace gr {

/// Finds how long drift and the clock will leave a result as it is, so that a mind can sleep
/// through a decay instead of looking on every beat. It follows a run with interval arithmetic:
/// beside each number that is moving it keeps the least and the most that this could be, up to each
/// of a few horizons. A horizon is clear if every test would go the same way until then.
struct Foresight {
    /// Each is four times as far as the one before, and the last is for ever.
    static constexpr uint32_t kHorizons = 6;

    struct Range {
        double low = 0;
        double high = 0;
    };
    using Spread = std::array<Range, kHorizons>;

    /// Whether runs are being followed. If not, whatever moves is looked at again on the next beat.
    bool follows = false;
    /// Whether the caller judges for itself the results that move.
    bool gives_spreads = false;
    /// How many horizons are clear, from the nearest.
    uint32_t clear = kHorizons;
    std::array<Time, kHorizons> ends{};

    /// For each register, row of an aggregate and result: its place among the spreads, or kNone if
    /// it is still.
    Array<Id> registers;
    Array<Id> collected;
    Array<Id> results;
    Array<Spread> spreads;
    /// The register that the present instruction writes.
    uint32_t writing = 0;

    explicit Foresight(Heap& heap)
        : registers(heap), collected(heap), results(heap), spreads(heap) {}

    void open(Time now, Time beat) {
        clear = kHorizons;
        for (uint32_t i = 0; i + 1 < kHorizons; ++i)
            ends[i] = std::min((now / beat + (Time{3} << 2 * i)) * beat, kLongestTime);
        ends.back() = kLongestTime;
    }
    /// The first beat on which something might have changed.
    Time close(Time now, Time beat) {
        follows = gives_spreads = false;
        if (clear == kHorizons) return kNever;
        return (clear == 0 ? now / beat * beat : ends[clear - 1]) + beat;
    }

    /// Gives up each horizon from the first for which `holds` is false.
    template <typename Holds>
    void require(Holds holds) {
        uint32_t horizon = 0;
        while (horizon < clear && holds(horizon)) ++horizon;
        clear = horizon;
    }
    void require_still(Id spread) {
        if (spread == kNone) return;
        require([&](uint32_t i) { return spreads[spread][i].low == spreads[spread][i].high; });
    }
    Range range(Id spread, double present, uint32_t horizon) const {
        return spread == kNone ? Range{present, present} : spreads[spread][horizon];
    }
    /// `between` gives the range up to each horizon that is still clear.
    template <typename Between>
    Id add(Between between) {
        // Following a long search would cost more than it could save.
        if (spreads.size() == kMostSpreads) clear = 0;
        if (clear == 0) return kNone;
        Spread spread;
        for (uint32_t i = 0; i < clear; ++i) spread[i] = between(i);
        spreads.push(spread);
        return spreads.size() - 1;
    }
    /// The present instruction reads something that goes steadily one way, as `at` gives it.
    template <typename At>
    void reads_moving(double present, At at) {
        registers[writing] = add([&](uint32_t i) {
            const double then = at(ends[i]);
            return Range{std::min(present, then), std::max(present, then)};
        });
    }

private:
    static constexpr uint32_t kMostSpreads = 4096;
};

}  // namespace gr
