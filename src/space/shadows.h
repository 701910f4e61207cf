// Where tall boxes hide everything from one eye. What lies well inside needs no lines tried.
#pragma once

#include "space/box_tree.h"
#include "space/rays.h"

namespace gr::space {

class Shadows {
public:
    explicit Shadows(Vec eye) : eye_(eye) {}

    void clear() { count_ = 0; }
    /// It leaves out a box that the eye is in, over or under, and any past the first few.
    void add(Vec low, Vec high) {
        const Vec least = low - eye_;
        const Vec most = high - eye_;
        const bool is_beside = std::max({least.x, least.y, -most.x, -most.y}) > kLeastGap;
        if (count_ == shadows_.size() || !is_beside || least.z >= 0 || most.z <= 0) return;
        Vec left = least;
        Vec right = least;
        for (const Vec corner : {Vec{most.x, least.y}, most, Vec{least.x, most.y}}) {
            if (flat_cross(left, corner) > 0) left = corner;
            if (flat_cross(right, corner) < 0) right = corner;
        }
        shadows_[count_++] = {
            {Border({}, left), Border(right, {}), Border(right, left)}, low.z, high.z};
    }

    /// If so, every line from the eye to the thing is stopped. If not, they still may be.
    bool hide(const Block& thing) const {
        const Vec centre = thing.position - eye_;
        const double half = thing.is_round ? thing.radius() : (thing.size.x + thing.size.y) / 2;
        const double room = half + slack_for(std::fabs(centre.x) + std::fabs(centre.y) + 2 * half);
        const double top = thing.position.z + thing.size.z;
        // With no branches, since none could be predicted.
        bool is_hidden = false;
        for (uint32_t i = 0; i < count_; ++i) {
            const Shadow& shadow = shadows_[i];
            bool is_inside = thing.position.z >= shadow.base;
            is_inside &= top < shadow.top;
            for (const Border& border : shadow.borders) is_inside &= border.clears(centre, room);
            is_hidden |= is_inside;
        }
        return is_hidden;
    }

private:
    static constexpr double kLeastGap = 1e-3;

    /// A line that has the shadow on its right.
    class Border {
    public:
        Border() = default;
        Border(Vec from, Vec to)
            : x_(to.x - from.x),
              y_(to.y - from.y),
              offset_(x_ * from.y - y_ * from.x),
              length_(std::fabs(x_) + std::fabs(y_)) {}

        /// Whether a square that reaches `half` from its centre is wholly on that side.
        bool clears(Vec centre, double half) const {
            return x_ * centre.y - y_ * centre.x + half * length_ < offset_;
        }

    private:
        double x_, y_, offset_, length_;
    };
    /// Between the box's outermost corners, as seen from the eye, and beyond the line joining them.
    struct Shadow {
        std::array<Border, 3> borders;
        double base, top;
    };

    Vec eye_;
    uint32_t count_ = 0;
    std::array<Shadow, 8> shadows_;
};

}  // namespace gr::space
