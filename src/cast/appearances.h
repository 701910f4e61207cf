// Between the game's account of a thing and the engine's.
#pragma once

#include "cast/handle.h"
#include "perceive/observer.h"

namespace gr {

/// Where the game's percepts are put while they are checked.
struct PerceptBuffer {
    Array<space::Figure> figures;
    Array<Sighting> sightings;
    Array<Percepts::Field> fields;

    explicit PerceptBuffer(Heap& heap) : figures(heap), sightings(heap), fields(heap) {}
};

inline space::Vec vec_of(gr_vector vector) { return {vector.x, vector.y, vector.z}; }
space::Figure figure_of(const gr_appearance& appearance);
gr_appearance appearance_of(Value who, const space::Figure& figure);

// Each of these returns GR_OK if a call may go ahead.
gr_status check_senses(gr_cast* cast);
gr_status check_thing(gr_cast& cast, gr_entity entity);
gr_status check_appearance(gr_cast& cast, const gr_appearance& appearance);

}  // namespace gr
