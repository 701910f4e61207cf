#pragma once

#include "cast/touring/meter.h"
#include "cast/touring/tour.h"

namespace gr {

/// What the world knows of one troupe.
struct Tour::Leg {
    gr_troupe_id id;
    /// If not, it is being emptied.
    bool is_listed = false;
    bool has_begun = false;
    /// Whether it owes a reply.
    bool is_busy = false;
    uint32_t size = 0;
    /// Its cast's time, once it has run all of its orders.
    Time clock = 0;
    /// Until then it has nothing to do, unless it is given something.
    Time next_activity = 0;
    /// Changes whenever copies of its minds go out of date.
    uint64_t revision = 0;
    /// Not yet sent.
    Bundle orders;
    Meter meter;

    Leg(Heap& heap, gr_troupe_id given) : id(given), orders(heap), meter(heap) {}
};

}  // namespace gr
