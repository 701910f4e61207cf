// The shapes of things as on a map, and when a round body comes up against one.
#pragma once

#include <array>
#include <span>

#include "space/block.h"
#include "stage/geometry.h"

namespace greenroom::stage {

using gr::space::Block;

/// Brushing something by no more than this is not meeting it. A planned route may well touch.
inline constexpr double kGraze = 0.001;

/// The corners of a polygon, in order. It may be concave.
using Outline = std::span<const Vec>;

std::array<Vec, 4> outline_of(const Block& box);
/// Square to the axes.
std::array<Vec, 4> outline_between(Vec corner, Vec opposite);

/// Whether a circle there would overlap it.
bool stands_in(Outline outline, Vec spot, double radius);
/// Two boxes are given the benefit of the doubt at their ends.
bool overlap(const Block& one, const Block& other);

/// Whether a circle that goes straight from `from` to `to` comes up against it. One that overlaps
/// it already is free to go any way that is no deeper.
bool runs_into(Outline outline, Vec from, Vec to, double radius);
bool runs_into(const Block& block, Vec from, Vec to, double radius);

}  // namespace greenroom::stage
