// Coming to know obstacles. One may be far larger than any range, so an eye tries points along
// whatever stretches of its outline are in range and in the cone.
#include "space/lookout.h"

namespace gr::space {
namespace {

// Between the points tried at eye level, which find a wall through a doorway, and between those
// along the top, which find it over a lower one.
constexpr double kLevelSpacing = 1;
constexpr double kTopSpacing = 4;
constexpr double kMostSteps = 32;
// Points keep this share of a side clear of its ends, which may touch what hides the rest.
constexpr double kMargin = 0.01;

// One obstacle, as it lies from one senser.
class Outline {
public:
    Outline(const Scenery& scenery, Id id, const Block& senser)
        : obstacle_(scenery.obstacles[id]),
          bounds_(bounds_of(scenery, obstacle_)),
          corners_(scenery.corners_of(obstacle_)),
          eye_(senser.eye()),
          radius_(senser.radius()) {
        const Vec above{eye_.x, eye_.y, bounds_.high.z + 1};
        const Vec below{eye_.x, eye_.y, bounds_.low.z - 1};
        const double fraction = entry_into(scenery, obstacle_, above, below);
        is_overlaid_ = fraction != kMiss;
        plumb_ = is_facet() ? between(above, below, fraction) : Vec{eye_.x, eye_.y, level()};

        if (obstacle_.shape == Obstacle::Shape::Box) {
            const auto [low, high] = bounds_;
            rectangle_ = {low, Vec{high.x, low.y}, high, Vec{low.x, high.y}};
            corners_ = rectangle_;
        }
        winding_ = signed_area(corners_);
        double nearest = is_overlaid_ ? 0 : 4 * kFarthest;
        Vec last = corners_.back();
        for (const Vec corner : corners_) {
            nearest =
                std::min(nearest, closest_approach(std::exchange(last, corner), corner, eye_));
            centre_ = centre_ + corner * (1.0 / static_cast<double>(corners_.size()));
        }
        gap_ = nearest - radius_ > 1e-9 ? nearest - radius_ : 0;
    }
    Outline(const Outline&) = delete;

    double gap() const { return gap_; }

    /// Whether `accept(point)` for any of the points tried.
    template <typename Accept>
    bool any_point(double range, const Cone& cone, Accept accept) const {
        if (is_overlaid_ && accept(plumb_)) return true;
        // Its far sides show only from over or under it.
        const bool is_side_on =
            !is_facet() && !is_overlaid_ && eye_.z >= bounds_.low.z && eye_.z < bounds_.high.z;
        Vec last = corners_.back();
        for (const Vec corner : corners_) {
            const Vec start = std::exchange(last, corner);
            if (is_side_on && winding_ * flat_cross(corner - start, eye_ - start) > 0) continue;
            if (any_on_side(start, corner, range + radius_, cone, accept)) return true;
        }
        return false;
    }

private:
    bool is_facet() const { return obstacle_.shape == Obstacle::Shape::Facet; }
    double level() const { return std::clamp(eye_.z, bounds_.low.z, bounds_.high.z); }

    template <typename Accept>
    bool any_on_side(Vec start, Vec end, double reach, const Cone& cone, Accept accept) const {
        if (closest_approach(start, end, eye_) > reach + 1e-9) return false;
        const Vec run = end - start;
        const Vec offset = eye_ - start;
        // The fractions at which it comes into range, crosses the cone's edges, and goes out.
        std::array<double, 4> cuts{0, 1, 1, 1};
        if (const double length_squared = flat_dot(run, run); length_squared > 0) {
            const double aside = flat_cross(run, offset);
            const double room = std::max(reach * reach * length_squared - aside * aside, 0.0);
            const auto at = [&](double along) {
                return std::clamp((flat_dot(run, offset) + along) / length_squared, 0.0, 1.0);
            };
            cuts.fill(at(std::sqrt(room)));
            cuts[0] = at(-std::sqrt(room));
        }
        for (const size_t i : {1, 2}) {
            const Vec edge = cone.edge(i == 1 ? 1 : -1);
            const double slant = flat_cross(edge, run);
            if (cone.is_all_round() || slant == 0) continue;
            cuts[i] = std::clamp(flat_cross(edge, offset) / slant, cuts[0], cuts[3]);
        }
        if (cuts[1] > cuts[2]) std::swap(cuts[1], cuts[2]);

        for (size_t i = 0; i < 3; ++i) {
            // A stretch of no length matters only as the whole of the side or of the cone.
            const bool is_inner = i == 1 && cuts[1] > cuts[0] && cuts[2] < cuts[3];
            if (cuts[i] == cuts[i + 1] && !is_inner && (i > 0 || cuts[0] != cuts[3])) continue;
            const Vec a = between(start, end, cuts[i]);
            const Vec b = between(start, end, cuts[i + 1]);
            if (cone.contains((a + b) * 0.5) && any_on_stretch(a, b, accept)) return true;
        }
        return false;
    }

    template <typename Accept>
    bool any_on_stretch(Vec a, Vec b, Accept accept) const {
        const auto any_at = [&](double spacing, auto place) {
            const double steps = std::clamp(std::ceil(distance(a, b) / spacing), 1.0, kMostSteps);
            for (int step = 0; step <= static_cast<int>(steps); ++step) {
                const double fraction = kMargin + (1 - 2 * kMargin) * step / steps;
                if (accept(place(between(a, b, fraction)))) return true;
            }
            return false;
        };
        if (is_facet()) {
            // A facet shares its edges with its neighbours, so the points are drawn in a little.
            return any_at(kLevelSpacing, [&](Vec point) {
                return between(point, centre_, kMargin / (1 + distance(point, centre_)));
            });
        }
        const auto at_height = [](double z) { return [z](Vec on) { return Vec{on.x, on.y, z}; }; };
        return any_at(kLevelSpacing, at_height(level())) ||
               (bounds_.high.z > eye_.z && any_at(kTopSpacing, at_height(bounds_.high.z)));
    }

    const Obstacle& obstacle_;
    Bounds bounds_;
    std::span<const Vec> corners_;
    std::array<Vec, 4> rectangle_;
    Vec eye_;
    double radius_;
    /// Whether the eye is over, under or in it, and if so the point of it that is in line.
    bool is_overlaid_;
    Vec plumb_;
    Vec centre_;
    double winding_;
    double gap_;
};

}  // namespace

bool Lookout::discover(KnownObstacles& known) {
    const Scenery& scenery = survey_.sightlines_.scenery();
    if (known.all || scenery.obstacles.empty()) return false;
    Bounds field{eye_, eye_};
    scratch_.unknown_.clear();
    survey_.sightlines_.obstacles().any(vicinity_, [&](Id id) {
        if (known.has(id)) return false;
        scratch_.unknown_.push(id);
        field.include(bounds_of(scenery, scenery.obstacles[id]));
        return false;
    });
    if (scratch_.unknown_.empty()) return false;
    if (by_sight_ != 0) look_over(field);

    bool is_any_new = false;
    for (const Id id : scratch_.unknown_) {
        const Outline outline(scenery, id, body_);
        for (uint32_t i = 0; i < reaches_.size() && !known.has(id); ++i) {
            const Reach& reach = reaches_[i];
            if (!reach.covers(outline.gap(), 0)) continue;
            const auto is_sensed = [&](Vec point) {
                return !reach.needs_sight || sees(point, kNone, id);
            };
            if (outline.any_point(reach.range, cone(i, outline.gap()), is_sensed)) {
                known.add(id);
                is_any_new = true;
            }
        }
    }
    return is_any_new;
}

}  // namespace gr::space
