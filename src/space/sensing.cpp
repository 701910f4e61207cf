#include "space/sensing.h"

#include "space/rays.h"

namespace gr::space {
namespace {

// An eye aims this far inside a thing's outline, or a tenth of the way in if that is less, so that
// one which leans on a thin wall does not show through it.
constexpr double kInset = 0.05;

// How far along a direction the footprint begins, or else a negative number.
double distance_along(Vec start, Vec direction, const Block& thing, Vec axis) {
    const Vec offset = thing.position - start;
    const double radius = thing.radius();
    const double forward = flat_dot(direction, offset);
    if (std::fabs(flat_cross(direction, offset)) > 2 * radius || forward < -2 * radius) return -1;
    Block slab = thing;
    slab.position.z = 0;
    slab.size.z = 1;
    const Vec from{start.x, start.y};
    const double length = forward + 4 * radius;
    const double fraction = entry_into(slab, axis, from, from + direction * length);
    return fraction == kMiss ? -1 : fraction * length;
}

// From its centre to the point of it that lies furthest to the left, as seen along `view`.
Vec flank_of(const Block& thing, Vec axis, Vec view) {
    const double radius = thing.radius();
    const double kept = std::max(0.9 * radius, radius - kInset);
    if (thing.is_round) {
        const double away = std::sqrt(flat_dot(view, view));
        return away > 0 ? Vec{-view.y, view.x} * (kept / away) : Vec{kept, 0};
    }
    const Vec left{-axis.y, axis.x};
    const auto half = [&](Vec side, double length) {
        return side * (flat_cross(view, side) < 0 ? -length / 2 : length / 2);
    };
    return (half(axis, thing.size.x) + half(left, thing.size.y)) * (kept / radius);
}

}  // namespace

Cone::Cone(const Block& senser, const Reach& reach) : apex_(senser.position) {
    if (!reach.is_all_round()) *this = {apex_, towards(senser.heading), spread_of(reach.angle)};
}

bool Cone::meets(const Block& thing, Vec axis) const {
    return contains(thing.position) || distance_along(apex_, edge(1), thing, axis) >= 0 ||
           distance_along(apex_, edge(-1), thing, axis) >= 0;
}

Glimpses::Glimpses(Vec eye, const Cone& cone, const Block& thing, Vec axis) {
    const double top = thing.position.z + thing.size.z;
    const auto add = [&](Vec spot) { points[count++] = {spot.x, spot.y, top}; };
    const auto add_if_in_cone = [&](Vec spot) {
        const bool is_in = cone.contains(spot);
        if (is_in) add(spot);
        return is_in;
    };
    const auto add_where_met = [&](Vec direction) {
        const double away = distance_along(cone.apex(), direction, thing, axis);
        if (away >= 0) add(cone.apex() + direction * away);
    };

    const Vec nearest = nearest_on(thing, axis, cone.apex());
    if (thing.radius() > 0) {
        const Vec flank = flank_of(thing, axis, thing.position - cone.apex());
        const bool has_left = add_if_in_cone(thing.position + flank);
        const bool has_right = add_if_in_cone(thing.position - flank);
        if (!has_left || !has_right) {
            for (const Vec direction : {cone.edge(1), cone.edge(-1), cone.ahead()}) {
                add_where_met(direction);
            }
        }
        // The middle of a long thing may be far from the part that is at hand.
        if (!thing.is_round) add_if_in_cone(nearest);
    }
    // Its top may be hidden by a roof or a bough.
    const bool has_nearest = cone.contains(nearest);
    if (thing.size != Vec{} && (has_nearest || count > 0)) {
        const Vec spot = has_nearest ? nearest : points[0];
        const double middle = thing.position.z + thing.size.z / 2;
        const bool is_tall = eye.z > thing.position.z && eye.z < middle;
        points[count++] = {spot.x, spot.y, is_tall ? eye.z : middle};
    }
}

}  // namespace gr::space
