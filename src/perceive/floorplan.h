// The map that a character makes from the images of its rendered senses.
#pragma once

#include "base/terms.h"
#include "program/senses.h"
#include "space/rooms.h"

namespace gr {

struct Floorplan {
    space::Sketch sketch;
    space::Rooms rooms;

    explicit Floorplan(Heap& heap) : sketch(heap), rooms(heap) {}

    bool is_sound() const { return sketch.is_sound() && rooms.is_sound(); }
    void visit(auto& visitor) { visitor(sketch, rooms); }
};

/// Answers one of the sensors of rooms. `floorplan` is null for one who has made none.
Value ask_of_rooms(const Floorplan* floorplan, Innate word, std::span<const Value> arguments,
                   Terms& terms, Array<Value>& scratch);

}  // namespace gr
