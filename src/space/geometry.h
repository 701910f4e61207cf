// Points and angles. Lengths are metres with z upwards, and angles are degrees anticlockwise from
// the x axis.
#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/maths.h"

namespace gr::space {

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vec&) const = default;
    auto fields() const { return std::tie(x, y, z); }
    void visit(auto& visitor) { visitor(x, y, z); }
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec v, double scale) { return {v.x * scale, v.y * scale, v.z * scale}; }

/// Exactly `to` when `fraction` reaches 1, so that a body arrives where it was sent.
inline Vec between(Vec from, Vec to, double fraction) {
    return fraction >= 1 ? to : from + (to - from) * fraction;
}

/// As measured on a map, leaving height aside.
inline double distance(Vec a, Vec b) {
    const Vec gap = b - a;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

/// How near the straight path from `from` to `to` comes to `point`, on a map.
inline double closest_approach(Vec from, Vec to, Vec point) {
    const Vec path = to - from;
    const Vec offset = point - from;
    const double length_squared = path.x * path.x + path.y * path.y;
    if (length_squared == 0) return distance(from, point);
    const double fraction = (offset.x * path.x + offset.y * path.y) / length_squared;
    return distance(between(from, to, std::max(fraction, 0.0)), point);
}

/// The same direction, as an angle above -180 and up to 180.
inline double wrap(double degrees) {
    const double angle = std::fmod(degrees, 360.0);
    if (angle > 180) return angle - 360;
    return angle <= -180 ? angle + 360 : angle;
}

/// How far someone at `from`, facing `heading`, must turn left to face `to`.
inline double bearing(Vec from, double heading, Vec to) {
    if (distance(from, to) == 0) return 0;
    return wrap(maths::atan2(to.y - from.y, to.x - from.x) - heading);
}

/// One metre along a heading.
inline Vec towards(double heading) { return {maths::cos(heading), maths::sin(heading)}; }

}  // namespace gr::space
