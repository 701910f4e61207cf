// The ground that something stands on, as walkers meet it.
#pragma once

#include <array>

#include "space/scenery.h"

namespace gr::space {

/// An overlap this slight is only touching. It absorbs the rounding of a game's floats.
inline constexpr double kSlack = 1e-4;

/// A rectangle of the map, square to the axes.
struct Plot {
    Vec low;
    Vec high;

    static Plot between(Vec a, Vec b) { return Plot{a, a}.with(b); }
    Plot with(Vec point) const {
        return {{std::min(low.x, point.x), std::min(low.y, point.y)},
                {std::max(high.x, point.x), std::max(high.y, point.y)}};
    }
    Plot widened(double by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
    bool meets(const Plot& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

/// Everything within `rounding()` of a polygon, which may be concave or a single point.
class Footprint {
public:
    explicit Footprint(const Plot& extent);
    explicit Footprint(const Block& block);
    /// `scenery` is kept.
    Footprint(const Scenery& scenery, const Obstacle& obstacle);

    double rounding() const { return rounding_; }
    Plot extent() const;
    /// Whether it could lie unnoticed between two walkers who only touch it.
    bool is_sliver() const;
    /// See steering.h.
    bool is_in_the_way(Vec from, Vec to, double radius) const;

    template <typename Visit>
    void for_each_side(Visit visit) const {
        const std::span<const Vec> all = corners();
        for (size_t next = 0, last = all.size() - 1; next < all.size(); last = next++) {
            visit(all[last], all[next]);
        }
    }

private:
    std::span<const Vec> corners() const {
        return outline_.empty() ? std::span(own_.data(), own_count_) : outline_;
    }
    bool surrounds(Vec point) const;
    Vec nearest_on_outline(Vec point) const;

    std::span<const Vec> outline_;
    std::array<Vec, 4> own_;
    size_t own_count_ = 4;
    double rounding_ = 0;
};

/// Whether a side passes from one side of a line of constant y to the other, and if so, where.
inline bool straddles(Vec a, Vec b, double y) { return (a.y > y) != (b.y > y); }
inline double x_where(Vec a, Vec b, double y) {
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

}  // namespace gr::space
