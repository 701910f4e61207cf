// Points and angles on the pitch: metres and degrees, from the centre spot. +x is towards the
// right goal and +y towards the bottom touch line, so that angles run clockwise on a monitor.
#pragma once

#include <cmath>

#include "space/geometry.h"

namespace greenroom::soccer {

using gr::space::distance;
using gr::space::Vec;
using gr::space::wrap;

inline Vec polar(double length, double angle) { return gr::space::towards(angle) * length; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec v) { return std::sqrt(dot(v, v)); }
inline double direction(Vec v) { return gr::maths::atan2(v.y, v.x); }

inline Vec rotated(Vec v, double angle) {
    const Vec turn = gr::space::towards(angle);
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/// Zero stays zero.
inline Vec unit(Vec v) { return v == Vec{} ? v : v * (1 / length(v)); }
inline Vec capped(Vec v, double longest) { return length(v) > longest ? unit(v) * longest : v; }

}  // namespace greenroom::soccer
