#include "space/rays.h"

#include <limits>

namespace gr::space {
namespace {

// The part of an endless line that lies within each of the limits given so far.
struct Stretch {
    double enter = -std::numeric_limits<double>::infinity();
    double leave = std::numeric_limits<double>::infinity();

    void keep(double one_end, double other_end) {
        enter = std::max(enter, std::min(one_end, other_end));
        leave = std::min(leave, std::max(one_end, other_end));
    }
    void keep_if(bool is_within) {
        if (!is_within) leave = -1;
    }
    void keep_between(double start, double run, double low, double high) {
        if (run == 0) return keep_if(start >= low && start <= high);
        keep((low - start) / run, (high - start) / run);
    }
    void keep_heights(double start, double rise, double low, double high) {
        keep_if(rise != 0 || start < high);
        keep_between(start, rise, low, high);
    }
    double entry() const {
        return enter >= 0 && enter <= leave && leave > 0 && enter < kAlmostThere ? enter : kMiss;
    }
};

double entry_into_box(Vec low, Vec high, Vec from, Vec run) {
    Stretch inside;
    inside.keep_between(from.x, run.x, low.x, high.x);
    inside.keep_between(from.y, run.y, low.y, high.y);
    inside.keep_heights(from.z, run.z, low.z, high.z);
    return inside.entry();
}

// The cylinder stands on the origin.
double entry_into_cylinder(double radius, double height, Vec from, Vec run) {
    Stretch inside;
    const double length_squared = flat_dot(run, run);
    if (length_squared == 0) {
        inside.keep_if(flat_dot(from, from) <= radius * radius);
    } else {
        const double aside = flat_cross(run, from);
        const double room = radius * radius * length_squared - aside * aside;
        if (room < 0) return kMiss;
        const double nearest = -flat_dot(from, run);
        const double half = std::sqrt(room);
        inside.keep((nearest - half) / length_squared, (nearest + half) / length_squared);
    }
    inside.keep_heights(from.z, run.z, 0, height);
    return inside.entry();
}

// Its edges are part of it.
bool encloses(std::span<const Vec> corners, Vec point) {
    bool is_inside = false;
    Vec a = corners.back() - point;
    for (const Vec corner : corners) {
        const Vec b = corner - point;
        const double turn = flat_cross(a, b);
        if (turn == 0 && flat_dot(a, b) <= 0) return true;
        if ((a.y > 0) != (b.y > 0) && (turn > 0) == (b.y > 0)) is_inside = !is_inside;
        a = b;
    }
    return is_inside;
}

double entry_into_prism(std::span<const Vec> corners, double height, Vec from, Vec run) {
    Stretch level;
    level.keep_heights(from.z, run.z, corners[0].z, corners[0].z + height);
    if (level.leave <= 0 || level.enter >= kAlmostThere) return kMiss;
    if (level.enter >= 0 && encloses(corners, from + run * level.enter)) return level.enter;

    // Each corner's side of the line is worked out once, so none slips between its two edges.
    const double winding = signed_area(corners) < 0 ? -1 : 1;
    double first = kMiss;
    Vec a = corners.back() - from;
    double a_side = winding * flat_cross(run, a);
    for (const Vec corner : corners) {
        const Vec b = corner - from;
        const double b_side = winding * flat_cross(run, b);
        if (a_side >= 0 && b_side <= 0 && a_side != b_side) {
            const Vec crossing = between(a, b, a_side / (a_side - b_side));
            const double at = flat_dot(crossing, run) / flat_dot(run, run);
            if (at >= 0 && at >= level.enter && at <= level.leave) first = std::min(first, at);
        }
        a = b;
        a_side = b_side;
    }
    return first < kAlmostThere ? first : kMiss;
}

double volume(Vec run, Vec a, Vec b) {
    return run.x * (a.y * b.z - a.z * b.y) + run.y * (a.z * b.x - a.x * b.z) +
           run.z * (a.x * b.y - a.y * b.x);
}

double magnitude(Vec v) { return std::fabs(v.x) + std::fabs(v.y) + std::fabs(v.z); }

// Two triangles work out the same volume for the edge that they share, so a mesh has no cracks.
double entry_into_facet(std::span<const Vec> corners, Vec from, Vec run) {
    double first = kMiss;
    const Vec a = corners[0] - from;
    for (size_t i = 2; i < corners.size(); ++i) {
        const Vec b = corners[i - 1] - from;
        const Vec c = corners[i] - from;
        const double u = volume(run, b, c);
        const double v = volume(run, c, a);
        const double w = volume(run, a, b);
        if (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0) continue;
        const double size = magnitude(a) + magnitude(b) + magnitude(c);
        const bool is_edge_on = std::fabs(u + v + w) <= 1e-14 * magnitude(run) * size * size;
        if (is_edge_on) continue;
        const double at = volume(a, b, c) / (u + v + w);
        if (at > 1 - kAlmostThere) first = std::min(first, at);
    }
    return first < kAlmostThere ? first : kMiss;
}

}  // namespace

double signed_area(std::span<const Vec> corners) {
    double area = 0;
    for (size_t i = 2; i < corners.size(); ++i) {
        area += flat_cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    return area;
}

double entry_into(const Block& block, Vec ahead, Vec from, Vec to) {
    if (block.radius() == 0) return kMiss;
    const Vec start = from - block.position;
    const Vec run = to - from;
    if (block.is_round) return entry_into_cylinder(block.radius(), block.size.z, start, run);
    const auto turned = [&](Vec v) { return Vec{flat_dot(ahead, v), flat_cross(ahead, v), v.z}; };
    const Vec high{block.size.x / 2, block.size.y / 2, block.size.z};
    return entry_into_box({-high.x, -high.y, 0}, high, turned(start), turned(run));
}

double entry_into(const Scenery& scenery, const Obstacle& obstacle, Vec from, Vec to) {
    const std::span<const Vec> corners = scenery.corners_of(obstacle);
    switch (obstacle.shape) {
        case Obstacle::Shape::Box: return entry_into_box(corners[0], corners[1], from, to - from);
        case Obstacle::Shape::Prism:
            return entry_into_prism(corners, obstacle.height, from, to - from);
        case Obstacle::Shape::Facet: return entry_into_facet(corners, from, to - from);
    }
    return kMiss;
}

}  // namespace gr::space
