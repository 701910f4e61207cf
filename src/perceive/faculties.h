// All that one thread needs in order to sense, recollect and find the way for any character.
#pragma once

#include "perceive/observer.h"
#include "perceive/recollection.h"
#include "perceive/wayfinder.h"

namespace gr {

struct Faculties {
    Observer observer;
    Recollection recollection;
    Wayfinder wayfinder;
    space::KnownObstacles whole_map;

    Faculties(Heap& heap, const Program& program, const World& world, Time beat)
        : observer(heap, program, world, beat),
          recollection(heap),
          wayfinder(heap, world),
          whole_map(heap) {
        whole_map.all = true;
    }
};

}  // namespace gr
