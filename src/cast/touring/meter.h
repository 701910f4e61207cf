#pragma once

#include "cast/touring/bundle.h"

namespace gr {

/// In real time, lets only so much of each sense into one message to a troupe. The rest waits for
/// the next, while whatever comes by another modality goes ahead of it.
class Meter {
public:
    explicit Meter(Heap& heap) : queues_(heap), moved_(heap), has_moved_(heap) {}

    /// Adds a call to the orders, or holds it back. Returns false if the sense's queue is full.
    bool pass(Modality sense, std::string_view call, uint32_t minds, Bundle& orders);
    /// Only the latest appearance of each entity is ever sent, so these need no bound.
    void note_movement(Id index);
    /// Comes just before the orders are sent, and fills them up with what has been held back.
    void release(uint32_t minds, const Cast& cast, Bundle& orders);
    void release_all(const Cast& cast, Bundle& orders) { release_within(SIZE_MAX, cast, orders); }
    void clear();

private:
    struct Queue {
        TextBuilder sense;
        /// Each call is a text.
        ByteWriter held;
        size_t first = 0;
        /// On the orders that are being gathered.
        size_t spent = 0;

        explicit Queue(Heap& heap) : sense(heap), held(heap) {}
        std::string_view waiting() const { return held.view().substr(first); }
    };

    void release_within(size_t quota, const Cast& cast, Bundle& orders);
    void release_movements(size_t quota, const Cast& cast, Bundle& orders);

    Array<Queue> queues_;
    /// Longest waiting first.
    Array<Id> moved_;
    Array<bool> has_moved_;
};

}  // namespace gr
