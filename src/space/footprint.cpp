#include "space/footprint.h"

#include <limits>

namespace gr::space {
namespace {

double dot_on_map(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
double turn(Vec a, Vec b, Vec c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

Vec nearest_between(Vec a, Vec b, Vec point) {
    const double length_squared = dot_on_map(b - a, b - a);
    if (length_squared == 0) return a;
    return between(a, b, std::max(dot_on_map(point - a, b - a) / length_squared, 0.0));
}

bool cross(Vec a, Vec b, Vec c, Vec d) {
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0 &&
           Plot::between(a, b).meets(Plot::between(c, d));
}

}  // namespace

Footprint::Footprint(const Plot& extent)
    : own_{{extent.low,
            {extent.high.x, extent.low.y},
            extent.high,
            {extent.low.x, extent.high.y}}} {}

Footprint::Footprint(const Block& block) {
    if (block.is_round) {
        own_[0] = block.position;
        own_count_ = 1;
        rounding_ = block.radius();
        return;
    }
    const Vec ahead = towards(block.heading);
    const Vec front = ahead * (block.size.x / 2);
    const Vec left = Vec{-ahead.y, ahead.x} * (block.size.y / 2);
    const Vec centre = block.position;
    own_ = {centre + front + left, centre - front + left, centre - front - left,
            centre + front - left};
}

Footprint::Footprint(const Scenery& scenery, const Obstacle& obstacle)
    : outline_(scenery.corners_of(obstacle)) {
    if (obstacle.shape == Obstacle::Shape::Box) *this = Footprint(extent());
}

Plot Footprint::extent() const {
    Plot extent{corners()[0], corners()[0]};
    for (const Vec& corner : corners()) extent = extent.with(corner);
    return extent.widened(rounding_);
}

bool Footprint::is_sliver() const {
    double twice_area = 0;
    double perimeter = 0;
    for_each_side([&](Vec a, Vec b) {
        twice_area += turn(corners()[0], a, b);
        perimeter += distance(a, b);
    });
    return rounding_ < 2 * kSlack && std::abs(twice_area) <= 4 * kSlack * perimeter;
}

bool Footprint::surrounds(Vec point) const {
    bool is_inside = false;
    for_each_side([&](Vec a, Vec b) {
        is_inside ^= straddles(a, b, point.y) && x_where(a, b, point.y) > point.x;
    });
    return is_inside;
}

Vec Footprint::nearest_on_outline(Vec point) const {
    Vec nearest;
    double least = std::numeric_limits<double>::infinity();
    for_each_side([&](Vec a, Vec b) {
        const Vec spot = nearest_between(a, b, point);
        const double away = dot_on_map(spot - point, spot - point);
        if (away >= least) return;
        least = away;
        nearest = spot;
    });
    return nearest;
}

bool Footprint::is_in_the_way(Vec from, Vec to, double radius) const {
    constexpr double kFirstStep = kSlack / 100;
    const double length = distance(from, to);
    if (length <= kFirstStep) return false;
    const double reach = std::max(radius + rounding_, kSlack);
    // The first step settles which side of the outline it is on, if it starts exactly on it.
    from = between(from, to, kFirstStep / length);
    const Vec nearest = nearest_on_outline(from);
    if (surrounds(from)) return dot_on_map(nearest - from, to - from) < 0;

    const double allowed = std::min(reach, distance(from, nearest));
    const double limit = std::max(allowed - kSlack, allowed / 2);
    bool meets = false;
    for_each_side([&](Vec a, Vec b) {
        meets = meets || closest_approach(from, to, a) < limit ||
                closest_approach(a, b, to) < limit || cross(from, to, a, b);
    });
    return meets;
}

}  // namespace gr::space
