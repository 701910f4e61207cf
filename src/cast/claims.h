#pragma once

#include "base/array.h"
#include "base/visitor.h"

namespace gr {

/// One mind's wish for one claim.
struct Bid {
    Id claim = kNone;
    /// A hash.
    uint64_t key = 0;
    Id index = kNone;
    /// Among its mind's sensors.
    Id row = kNone;
    /// True while it is granted, and until then the time that it was made.
    Value value;
    bool is_answered = false;

    /// Before any time, for one that has been granted.
    Time since() const { return value.is_time() ? value.as_time() : value.is_true() ? -1 : kNever; }
    bool is_for_the_same_as(const Bid& other) const {
        return claim == other.claim && key == other.key;
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(claim, key, index, row, value, is_answered);
    }
};

/// A claim is one of its mind's sensors, so all of this can be worked out from the minds.
struct Claims {
    /// Everyone who has one, and perhaps others.
    Array<Id> claimants;
    Array<Bid> bids;
    /// Of minds that are on tour, as last heard.
    Array<Bid> distant;
    bool changed = false;

    explicit Claims(Heap& heap) : claimants(heap), bids(heap), distant(heap) {}
    void concern(Id index) {
        claimants.push(index);
        changed = true;
    }
};

}  // namespace gr
