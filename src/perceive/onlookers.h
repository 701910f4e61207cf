#pragma once

#include <span>

#include "perceive/perceiver.h"

namespace gr {

/// A character has begun to sense something.
struct Glimpse {
    Value who;
    Value what;
};

/// Finds who is sensing a thing, without asking everyone. It follows from the perceivers, so it is
/// never saved, and is kept only from the first time that it is asked.
class Onlookers {
public:
    /// Keeps the perceivers, which are by entity.
    Onlookers(Heap& heap, const Array<Lazy<Perceiver>>& perceivers)
        : perceivers_(perceivers), lists_(heap) {}

    /// The indices of their entities, in order. They last until the next call.
    std::span<const Id> of(Value what);
    void note(std::span<const Glimpse> glimpses);
    /// For when a perceiver has come from elsewhere.
    void start_again() { is_kept_ = false; }

private:
    void add(Id who, Value what);
    void prune(Array<Id>& list, Value what) const;

    const Array<Lazy<Perceiver>>& perceivers_;
    /// By entity: all who are sensing it, and some who have ceased to.
    Array<Array<Id>> lists_;
    bool is_kept_ = false;
};

}  // namespace gr
