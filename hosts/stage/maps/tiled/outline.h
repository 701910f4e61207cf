// The shapes of Tiled's objects. Until they are made into obstacles, they are in pixels with y
// down.
#pragma once

#include "stage/maps/tiled/element.h"
#include "stage/maps/tiles.h"

namespace greenroom::stage::maps {

struct Outline {
    /// With one point it is a spot, which has no substance.
    std::vector<Vec> points;
    /// Whether it is a line through the points, and not the area inside them.
    bool is_line = false;

    static Outline rectangle(Vec size);
    bool is_spot() const { return points.size() == 1; }
    bool is_upright_rectangle() const;

    Outline moved(const std::function<Vec(Vec)>& move) const;
};

/// An object's `width` and `height`.
Vec size_of(const Place& place, const Element& object, Vec usual = {});
/// Its own shape, from its origin.
Outline outline_of(const Place& place, const Element& object);
/// Turns an outline as the object is turned, and puts it where the object is.
Outline placed(const Place& place, const Element& object, const Outline& outline, Vec offset = {});

/// Adds an outline that is by now in metres: a box, a prism, or a thin wall along a line.
void add_outline(Reading& reading, const Place& place, const Outline& outline,
                 const Substance& substance);

}  // namespace greenroom::stage::maps
