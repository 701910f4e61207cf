// What a sense takes in. The world's senses, the inner eye and empathy all ask here.
#pragma once

#include <array>
#include <cstdint>

#include "space/block.h"

namespace gr::space {

/// One sense, as one character has it just now.
struct Reach {
    /// From the senser's edge to the thing's, so zero is touch. If negative, it senses nothing.
    double range = -1;
    /// The whole width of its cone.
    double angle = 360;
    bool needs_sight = false;
    /// Whether it takes in only what makes a sound, whose loudness multiplies the range.
    bool needs_sound = false;

    bool is_all_round() const { return !(angle < 360); }
    /// Whether a thing that is `gap` away is in range.
    bool covers(double gap, double loudness) const {
        if (!needs_sound) return gap <= range;
        return loudness > 0 && range >= 0 && gap <= range * loudness;
    }
};

/// The cosine and sine of half of a cone's angle.
inline Vec spread_of(double angle) { return towards(std::clamp(angle, 0.0, 360.0) / 2); }

/// The directions that a sense covers, on a map.
class Cone {
public:
    /// All round.
    explicit Cone(Vec apex = {}) : apex_(apex) {}
    Cone(Vec apex, Vec ahead, Vec spread)
        : apex_(apex), ahead_(ahead), spread_(spread), is_all_round_(false) {}
    Cone(const Block& senser, const Reach& reach);

    bool is_all_round() const { return is_all_round_; }
    Vec apex() const { return apex_; }
    Vec ahead() const { return ahead_; }
    /// The direction of its left edge if `side` is 1, and of its right if it is -1.
    Vec edge(double side) const {
        const double sine = side * spread_.y;
        return {ahead_.x * spread_.x - ahead_.y * sine, ahead_.y * spread_.x + ahead_.x * sine};
    }

    /// Its edges are part of it.
    bool contains(Vec point) const {
        if (is_all_round_) return true;
        const Vec offset = point - apex_;
        const double forward = offset.x * ahead_.x + offset.y * ahead_.y;
        const double aside = std::fabs(offset.y * ahead_.x - offset.x * ahead_.y);
        // With no width, the test of its edges would let in what is straight behind.
        return aside * spread_.x <= forward * spread_.y + kHair &&
               (spread_.x <= 0 || forward >= -kHair);
    }
    /// Whether any of a thing's footprint is in it. `axis` is axis_of(thing).
    bool meets(const Block& thing, Vec axis) const;

private:
    /// More than rounding can move a point by.
    static constexpr double kHair = 1e-9;

    Vec apex_;
    Vec ahead_{1, 0};
    Vec spread_{-1, 0};
    bool is_all_round_ = true;
};

/// The few points of a thing that an eye tries to see. All are in the cone.
struct Glimpses {
    std::array<Vec, 7> points;
    uint32_t count = 0;

    /// All but the middle of its top, which is_in_sight() has tried already.
    Glimpses(Vec eye, const Cone& cone, const Block& thing, Vec axis);
};

/// Whether any of a thing that the cone meets can be seen from `eye`.
template <typename IsClear>
bool is_in_sight(Vec eye, const Cone& cone, const Block& thing, Vec axis, IsClear&& is_clear) {
    const Vec top{thing.position.x, thing.position.y, thing.position.z + thing.size.z};
    if (cone.contains(top) && is_clear(eye, top)) return true;
    const Glimpses others(eye, cone, thing, axis);
    for (uint32_t i = 0; i < others.count; ++i) {
        if (is_clear(eye, others.points[i])) return true;
    }
    return false;
}

/// As below, for whoever asks about many things and keeps `cone`, which is Cone(senser, reach).
template <typename IsClear>
bool takes_in(const Block& senser, const Reach& reach, const Cone& cone, const Block& thing,
              double loudness, IsClear is_clear) {
    const Vec axis = axis_of(thing);
    const double gap = gap_between(senser, thing, axis);
    if (!reach.covers(gap, loudness)) return false;
    const Cone used = gap == 0 ? Cone(senser.position) : cone;
    return used.meets(thing, axis) &&
           (!reach.needs_sight || is_in_sight(senser.eye(), used, thing, axis, is_clear));
}

/// Whether `senser` would take in `thing`. `is_clear(from, to)` says whether a line is unbroken by
/// anything but those two. What touches the senser is always in its cone.
template <typename IsClear>
bool takes_in(const Block& senser, const Reach& reach, const Block& thing, double loudness,
              IsClear is_clear) {
    // Most things are well out of range, and need no angle worked out.
    const double least_gap =
        distance(senser.position, thing.position) - senser.radius() - 2 * thing.radius() - 1e-6;
    return reach.covers(std::max(least_gap, 0.0), loudness) &&
           takes_in(senser, reach, Cone(senser, reach), thing, loudness, is_clear);
}

}  // namespace gr::space
