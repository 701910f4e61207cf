// The room that a body or a thing takes up.
#pragma once

#include "space/geometry.h"

namespace gr::space {

/// No coordinate or size may be larger, which leaves a float good to a few millimetres.
inline constexpr double kFarthest = 50'000;

/// An upright box, turned about its centre.
struct Block {
    /// The centre of its underside.
    Vec position;
    /// Along its heading, across it, and upwards.
    Vec size;
    double heading = 0;
    /// Whether it is the cylinder that is as wide as the longer of those sides.
    bool is_round = false;

    bool operator==(const Block&) const = default;
    /// Of the circle that it is taken for when it walks or senses.
    double radius() const { return std::max(size.x, size.y) / 2; }
    Vec eye() const { return {position.x, position.y, position.z + 0.9 * size.z}; }
    void visit(auto& visitor) { visitor(position, size, heading, is_round); }
};

/// Which way its first side runs. That is slow to work out, so whoever asks much about one block
/// keeps it, and passes it as `ahead`.
inline Vec axis_of(const Block& block) {
    return block.is_round || block.heading == 0 ? Vec{1, 0} : towards(block.heading);
}

/// The point of its footprint that is nearest to `point`, which is that point if it is inside.
inline Vec nearest_on(const Block& block, Vec ahead, Vec point) {
    const Vec offset{point.x - block.position.x, point.y - block.position.y};
    if (block.is_round) {
        const double away = distance(block.position, point);
        return block.position + offset * (away <= block.radius() ? 1 : block.radius() / away);
    }
    const Vec left{-ahead.y, ahead.x};
    const auto along = [&](Vec axis, double length) {
        return axis * std::clamp(offset.x * axis.x + offset.y * axis.y, -length / 2, length / 2);
    };
    return block.position + along(ahead, block.size.x) + along(left, block.size.y);
}
inline Vec nearest_on(const Block& block, Vec point) {
    return nearest_on(block, axis_of(block), point);
}

/// How far `walker` is from touching `other`, on a map. Zero if they overlap.
inline double gap_between(const Block& walker, const Block& other, Vec ahead) {
    const double away = other.is_round
                            ? distance(walker.position, other.position) - other.radius()
                            : distance(walker.position, nearest_on(other, ahead, walker.position));
    // Rounding can leave a point that is inside a turned box a hair away from it.
    const double gap = away - walker.radius();
    return gap > 1e-9 ? gap : 0;
}
inline double gap_between(const Block& walker, const Block& other) {
    return gap_between(walker, other, axis_of(other));
}

}  // namespace gr::space
