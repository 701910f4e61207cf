// One figure's senses at one moment: where to search for what they may reach, and which lines from
// its eye are clear.
#pragma once

#include "space/shadows.h"
#include "space/shortlist.h"
#include "space/survey.h"

namespace gr::space {

/// A test for the boxes that any of a senser's reaches may take in.
class Vicinity {
public:
    explicit Vicinity(const Block& senser)
        : x_(to_float(senser.position.x)),
          y_(to_float(senser.position.y)),
          slack_(static_cast<float>(slack_for(std::fabs(x_) + std::fabs(y_) + senser.radius()))),
          radius_(to_float(senser.radius()) + slack_) {}

    void include(const Reach& reach, const Cone& cone) {
        if (reach.needs_sound) {
            by_sound_ = std::max(by_sound_, rounded_up(reach.range));
        } else if (!(reach.angle <= 180)) {
            all_round_ = std::max(all_round_, rounded_up(reach.range));
        } else {
            in_cone_ = std::max(in_cone_, rounded_up(reach.range));
            if (reach.angle <= angle_ && has_cone_) return;
            has_cone_ = true;
            angle_ = reach.angle;
            left_ = Side(cone.edge(1));
            right_ = Side(cone.edge(-1) * -1);
        }
    }
    /// Nothing further off than this matters.
    void limit_to(double gap) { horizon_ = rounded_up(gap); }

    lanes::Truths operator()(const Extents& box) const {
        const lanes::Floats x = box.x - x_;
        const lanes::Floats y = box.y - y_;
        const lanes::Floats gap_x = lanes::max(lanes::abs(x) - box.half_x, lanes::all(0));
        const lanes::Floats gap_y = lanes::max(lanes::abs(y) - box.half_y, lanes::all(0));
        const lanes::Floats away = gap_x * gap_x + gap_y * gap_y;
        const auto is_within = [&](lanes::Floats range) {
            return away <= (range + radius_) * (range + radius_);
        };
        const auto is_inside = [&](const Side& side) {
            return y * side.x - x * side.y <=
                   box.half_y * std::fabs(side.x) + box.half_x * std::fabs(side.y) + slack_;
        };
        return is_within(lanes::all(horizon_)) &
               (is_within(lanes::max(box.loudness * by_sound_, lanes::all(all_round_))) |
                (is_within(lanes::all(in_cone_)) & is_inside(left_) & is_inside(right_)));
    }

    /// Whether the circle round a silent block passes.
    bool may_hold(const Block& block) const {
        const Vec centre = block.position;
        const double half = block.is_round ? block.radius() : (block.size.x + block.size.y) / 2;
        const double radius = half + slack_for(std::fabs(centre.x) + std::fabs(centre.y) + half);
        const Vec offset{centre.x - x_, centre.y - y_};
        const auto is_within = [&](double range) {
            const double most = range + radius_ + radius;
            return flat_dot(offset, offset) <= most * most;
        };
        const double outside = std::max(offset.y * left_.x - offset.x * left_.y,
                                        offset.y * right_.x - offset.x * right_.y);
        return is_within(outside <= radius + slack_ ? std::max(in_cone_, all_round_) : all_round_);
    }

private:
    /// A direction that has the cone on its right.
    struct Side {
        float x;
        float y;

        explicit Side(Vec along) : x(to_float(along.x)), y(to_float(along.y)) {}
    };

    float x_;
    float y_;
    float slack_;
    float radius_;
    float horizon_ = 1e18F;
    // The longest range of each kind.
    float by_sound_ = 0;
    float all_round_ = 0;
    float in_cone_ = 0;
    // The widest of the cones that are no more than a half turn.
    bool has_cone_ = false;
    double angle_ = 0;
    Side left_{Vec{}};
    Side right_{Vec{}};
};

class Lookout {
public:
    /// `senser` is a figure. All the rest is kept, and `scratch` serves one lookout at a time.
    Lookout(const Survey& survey, Id senser, std::span<const Reach> reaches,
            Survey::Scratch& scratch);

    /// Finds what it senses of the other figures, keeping the `attention` nearest by gap_between().
    /// Returns the gap of the nearest that it had to leave out, or else infinity.
    double sense(uint32_t attention);
    /// Adds the obstacles that it can now sense. Returns whether any was new.
    bool discover(KnownObstacles& known);
    /// Whether any of those reaches takes_in() a silent thing that need not be there. The figure
    /// `except` does not hide it.
    bool would_take_in(uint32_t senses, const Block& thing, Id except);

private:
    using Candidate = Survey::Scratch::Candidate;

    /// Of one reach, for something that is `gap` away.
    const Cone& cone(uint32_t reach, double gap) const {
        return gap == 0 ? all_round_ : scratch_.aims_[reach].cone;
    }
    /// The reaches that have it in range and in their cones.
    uint32_t covering(const Block& thing, Vec axis, double gap, double loudness) const;
    /// Those of them that need no sight, or have it.
    uint32_t unhidden(uint32_t senses, const Block& thing, Vec axis, double gap, Id figure);
    /// Lists those whose gap is above `beyond` and at most `within`. Gives up past `most` of them.
    bool find_candidates(double beyond, double within, size_t most);
    /// Adds those that are not hidden to what is sensed, and answers as sense() does.
    double attend(uint32_t attention);
    /// Gathers what could be in the way of lines that keep within these bounds, which hold the eye.
    void look_over(const Bounds& field);
    /// Whether nothing hides a point of that figure, or of that obstacle. The other is kNone.
    bool sees(Vec point, Id figure, Id obstacle);

    const Survey& survey_;
    Survey::Scratch& scratch_;
    Id senser_;
    const Block& body_;
    Vec eye_;
    std::span<const Reach> reaches_;
    /// A bit for each reach that needs sight.
    uint32_t by_sight_ = 0;
    Cone all_round_;
    Vicinity vicinity_;
    Id last_obstacle_ = kNone;
    Bounds field_;
    Shortlist obstacles_;
    Shortlist figures_;
    Shadows shadows_;
};

}  // namespace gr::space
