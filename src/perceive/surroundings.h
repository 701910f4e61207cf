// A cast's world, and what each character makes of it.
#pragma once

#include "perceive/eyesight.h"
#include "perceive/onlookers.h"

namespace gr {

struct Surroundings {
    World world;
    /// By entity. Each that has a mind has one.
    Array<Lazy<Perceiver>> perceivers;
    Onlookers onlookers;
    /// For the images that the game asks to see.
    Lazy<Eyesight> viewfinder;

    Surroundings(Heap& heap, const Program& program)
        : world(heap, program), perceivers(heap), onlookers(heap, perceivers) {}

    /// Null if it has no mind.
    Perceiver* perceiver_of(Value who) const { return perceivers[Entities::index_of(who)].get(); }
};

}  // namespace gr
