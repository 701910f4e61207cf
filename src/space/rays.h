// Where a straight line first enters a shape, as a fraction of the way along it.
//
// Grazing counts, or one could see along the seam between two tiles. But a level line passes over a
// top that it lies on, one that starts inside a shape leaves it freely, and one may end on a
// surface.
#pragma once

#include "space/scenery.h"

namespace gr::space {

/// The fraction given when it enters nothing.
inline constexpr double kMiss = 2;
/// What is met later than this is the surface that the line ends on, give or take rounding.
inline constexpr double kAlmostThere = 1 - 1e-6;

/// The product of their lengths on a map and the cosine, or the sine, of the turn from a to b.
inline double flat_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double flat_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
/// Twice the area of a footprint. It is negative if the corners go round clockwise.
double signed_area(std::span<const Vec> corners);

double entry_into(const Block& block, Vec ahead, Vec from, Vec to);
double entry_into(const Scenery& scenery, const Obstacle& obstacle, Vec from, Vec to);

}  // namespace gr::space
