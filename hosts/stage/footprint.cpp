#include "stage/footprint.h"

#include <algorithm>

namespace greenroom::stage {
namespace {

// Going alongside something must not seem to be going into it.
constexpr double kRounding = 1e-9;

bool closes_in(double at_start, double nearest, double reach) {
    return nearest < std::min(reach, at_start - kRounding);
}

// Positive if `point` is to the left of the line.
double side_of(Vec from, Vec to, Vec point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

double gap_between_lines(Vec a, Vec b, Vec c, Vec d) {
    const bool cross =
        side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
    return cross ? 0
                 : std::min({closest_approach(a, b, c), closest_approach(a, b, d),
                             closest_approach(c, d, a), closest_approach(c, d, b)});
}

template <typename Test>
size_t count_edges(Outline outline, const Test& test) {
    size_t count = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
        if (test(outline[i], outline[(i + 1) % outline.size()])) ++count;
    }
    return count;
}

bool covers(Outline outline, Vec point) {
    const auto lies_due_east = [point](Vec a, Vec b) {
        return (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y);
    };
    return count_edges(outline, lies_due_east) % 2 == 1;
}

}  // namespace

std::array<Vec, 4> outline_of(const Block& box) {
    const Vec way = gr::space::towards(box.heading);
    const Vec ahead = way * (box.size.x / 2);
    const Vec left = Vec{-way.y, way.x} * (box.size.y / 2);
    const Vec centre = box.position;
    return {centre + ahead + left, centre - ahead + left, centre - ahead - left,
            centre + ahead - left};
}

std::array<Vec, 4> outline_between(Vec corner, Vec opposite) {
    return {corner, Vec{opposite.x, corner.y}, opposite, Vec{corner.x, opposite.y}};
}

bool stands_in(Outline outline, Vec spot, double radius) {
    const auto is_near = [&](Vec a, Vec b) { return closest_approach(a, b, spot) < radius; };
    return covers(outline, spot) || count_edges(outline, is_near) > 0;
}

bool overlap(const Block& one, const Block& other) {
    if (one.is_round && other.is_round) {
        return distance(one.position, other.position) < one.radius() + other.radius();
    }
    if (other.is_round) return overlap(other, one);
    const double radius = one.is_round ? one.radius() : std::min(one.size.x, one.size.y) / 2;
    return stands_in(outline_of(other), one.position, radius - kGraze);
}

bool runs_into(Outline outline, Vec from, Vec to, double radius) {
    const auto is_met = [&](Vec a, Vec b) {
        return closes_in(closest_approach(a, b, from), gap_between_lines(from, to, a, b), radius);
    };
    return count_edges(outline, is_met) > 0 && !covers(outline, from);
}

bool runs_into(const Block& block, Vec from, Vec to, double radius) {
    if (!block.is_round) return runs_into(outline_of(block), from, to, radius);
    return closes_in(distance(from, block.position), closest_approach(from, to, block.position),
                     radius + block.radius());
}

}  // namespace greenroom::stage
