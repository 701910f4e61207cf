// One figure's senses at one moment: where to search for what they may reach, and which lines from
// its eye are clear.
#pragma once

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

class Survey::Lookout {
public:
    Lookout(const Survey& survey, Id senser, std::span<const Reach> reaches, Scratch& scratch)
        : survey_(survey),
          scratch_(scratch),
          senser_(senser),
          body_(survey.figures_[senser].block),
          eye_(body_.eye()),
          reaches_(reaches.first(std::min<size_t>(reaches.size(), kMostReaches))),
          all_round_(body_.position),
          vicinity_(body_) {
        for (uint32_t i = 0; i < reaches_.size(); ++i) {
            const Reach& reach = reaches_[i];
            if (!(reach.range >= 0)) continue;
            if (reach.needs_sight) by_sight_ |= 1U << i;
            Scratch::Aim& aim = scratch.aims_[i];
            if (reach.is_all_round()) {
                aim.cone = all_round_;
            } else {
                if (aim.angle != reach.angle) aim.spread = spread_of(reach.angle);
                aim.angle = reach.angle;
                aim.cone = Cone(body_.position, survey.ahead_of(senser), aim.spread);
            }
            vicinity_.include(reach, aim.cone);
        }
    }

    Id senser() const { return senser_; }
    const Block& body() const { return body_; }
    Vec eye() const { return eye_; }
    std::span<const Reach> reaches() const { return reaches_; }
    /// A bit for each reach that needs sight.
    uint32_t by_sight() const { return by_sight_; }
    const Vicinity& vicinity() const { return vicinity_; }
    /// Of one reach, for something that is `gap` away.
    const Cone& cone(uint32_t reach, double gap) const {
        return gap == 0 ? all_round_ : scratch_.aims_[reach].cone;
    }

    /// Gathers what could be in the way of lines that keep within these bounds.
    void look_over(const Bounds& bounds) {
        const Sightlines& sightlines = survey_.sightlines_;
        scratch_.obstacles_.draw_up(sightlines.obstacles(), bounds, [&](Id id) {
            return sightlines.scenery().obstacles[id].is_opaque;
        });
        scratch_.figures_.draw_up(survey_.tree_, bounds, [&](Id id) {
            return survey_.figures_[id].is_opaque && id != senser_;
        });
    }

    /// Whether nothing hides a point of that figure, or of that obstacle. The other is kNone.
    bool sees(Vec point, Id figure, Id obstacle) {
        const Sightlines& sightlines = survey_.sightlines_;
        const auto obstacle_stops = [&](Id id) {
            if (id == obstacle || !sightlines.is_stopped_by(id, eye_, point)) return false;
            last_obstacle_ = id;
            return true;
        };
        const auto figure_stops = [&](Id id) {
            return id != figure && id != senser_ && survey_.is_stopped_by(id, eye_, point);
        };
        // What hid the last point most often hides this one.
        if (last_obstacle_ != kNone && obstacle_stops(std::exchange(last_obstacle_, kNone))) {
            return false;
        }
        const Along line(eye_, point);
        return !scratch_.obstacles_.any(line, obstacle_stops) &&
               !scratch_.figures_.any(line, figure_stops) &&
               sightlines.ground().entry(eye_, point) == kMiss;
    }

private:
    const Survey& survey_;
    Scratch& scratch_;
    Id senser_;
    const Block& body_;
    Vec eye_;
    std::span<const Reach> reaches_;
    uint32_t by_sight_ = 0;
    Cone all_round_;
    Vicinity vicinity_;
    Id last_obstacle_ = kNone;
};

}  // namespace gr::space
