// A cast's world, and what each character makes of it.
#pragma once

#include "perceive/perceiver.h"
#include "perceive/world.h"

namespace gr {

struct Surroundings {
    World world;
    /// By entity. Each that has a mind has one.
    Array<Lazy<Perceiver>> perceivers;

    Surroundings(Heap& heap, const Program& program) : world(heap, program), perceivers(heap) {}

    /// Null if it has no mind.
    Perceiver* perceiver_of(Value who) const { return perceivers[Entities::index_of(who)].get(); }
};

}  // namespace gr
