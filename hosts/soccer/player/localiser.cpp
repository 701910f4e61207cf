// The errors in a `see` are roundings and not noise, so each reading is a pair of hard bounds on
// the pose. Expectation propagation finds the normal distribution that best fits all of them.
#include "soccer/player/localiser.h"

#include <numbers>
#include <vector>

#include "soccer/player/range.h"

namespace greenroom::soccer {
namespace {

using Pose = Estimate<3>;

constexpr double kDegreesInARadian = 180 / std::numbers::pi;
constexpr double kHalfDegree = 0.51;  // With a little for taking arcs as straight.
constexpr double kSlack = 0.002;

struct Bound {
    Pose::Row weights;
    double low = 0;
    double high = 0;
    // What it has added to the estimate so far, so that the next sweep can take that back.
    double precision = 0;
    double pull = 0;
};

// The farthest line is always seen from inside the pitch. One at no angle could be either way.
std::optional<double> face_by_line(const Sight& sight) {
    const Sighting* line = nullptr;
    for (const Sighting& each : sight.things) {
        if (each.what == Sighting::Of::Line && (line == nullptr || each.distance > line->distance))
            line = &each;
    }
    if (line == nullptr || line->direction == 0) return std::nullopt;
    return direction(line->place) - line->direction + (line->direction < 0 ? -90 : 90);
}

// The turn and shift that best lay what was seen over the map.
std::optional<Pose> fit_afresh(const Sight& sight) {
    double total = 0;
    size_t count = 0;
    Vec seen_centre;
    Vec true_centre;
    double along = 0;
    double across = 0;
    for (const Sighting& each : sight.things) {
        if (each.what != Sighting::Of::Landmark) continue;
        const double weight = 1 / (0.0008 + squared(0.004 * each.distance));
        const Vec seen = polar(each.distance, each.direction);
        total += weight;
        ++count;
        seen_centre = seen_centre + seen * weight;
        true_centre = true_centre + each.place * weight;
        along += weight * dot(seen, each.place);
        across += weight * cross(seen, each.place);
    }
    std::optional<double> face = face_by_line(sight);
    if (count == 0 || (count == 1 && !face)) return std::nullopt;
    if (!face) {
        face = direction({along - dot(seen_centre, true_centre) / total,
                          across - cross(seen_centre, true_centre) / total});
    }
    const Vec position = (true_centre - rotated(seen_centre, *face)) * (1 / total);
    return Pose{{position.x, position.y, *face}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 25}}}};
}

std::vector<Bound> bounds_near(const Pose& pose, const Sight& sight, double step, double focus) {
    const Vec position{pose.mean[0], pose.mean[1]};
    std::vector<Bound> bounds;
    bounds.reserve(2 * sight.things.size());
    const auto add = [&](const Pose::Row& weights, double low, double high) {
        const double present = pose.along(weights).mean;
        bounds.push_back({weights, present + low, present + high});
    };
    if (const std::optional<double> face = face_by_line(sight)) {
        const double miss = wrap(*face - pose.mean[2]);
        add({0, 0, 1}, miss - kHalfDegree, miss + kHalfDegree);
    }
    for (const Sighting& each : sight.things) {
        const double far = distance(position, each.place);
        if (each.what != Sighting::Of::Landmark || far < 1) continue;
        const Vec way = (each.place - position) * (1 / far);
        const Range range = range_of(each.distance, step, focus);
        add({-way.x, -way.y, 0}, range.low - far - kSlack, range.high - far + kSlack);
        const double swing = kDegreesInARadian / far;
        const double miss = wrap(each.direction - (direction(way) - pose.mean[2]));
        add({way.y * swing, -way.x * swing, -1}, miss - kHalfDegree, miss + kHalfDegree);
    }
    return bounds;
}

// Nothing if the pose cannot be made to keep within them.
std::optional<Pose> kept_within(Pose pose, std::vector<Bound> bounds) {
    constexpr int kSweeps = 2;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
        for (Bound& each : bounds) {
            const Spread with = pose.along(each.weights);
            const double precision = 1 / with.variance - each.precision;
            if (!(precision > 0)) continue;
            const double pull = with.mean / with.variance - each.pull;
            const Spread without{pull / precision, 1 / precision};
            const double outside = std::max(each.low - without.mean, without.mean - each.high);
            if (outside > 4.5 * std::sqrt(without.variance)) return std::nullopt;
            const Spread within = confined(without, each.low, each.high);
            each.precision = 1 / within.variance - precision;
            each.pull = within.mean / within.variance - pull;
            pose.reshape(each.weights, within);
        }
    }
    return pose;
}

}  // namespace

void Localiser::move(const Stride& stride) {
    pose_.mean[2] = wrap(pose_.mean[2] + stride.turn.mean);
    pose_.disturb({0, 0, 1}, stride.turn.variance);
    const Vec shift = polar(stride.length, pose_.mean[2] + stride.direction);
    pose_.mean[0] += shift.x;
    pose_.mean[1] += shift.y;
    pose_.carry_doubt(
        {{{1, 0, -shift.y / kDegreesInARadian}, {0, 1, shift.x / kDegreesInARadian}, {0, 0, 1}}});
    // A wide doubt about the face bends the path, which the line above takes as straight.
    const double bend = std::min(face_variance() / squared(kDegreesInARadian), 1.0) * stride.length;
    pose_.disturb({1, 0, 0}, stride.variance + bend * bend);
    pose_.disturb({0, 1, 0}, stride.variance + bend * bend);
}

void Localiser::jump_to(Vec position) {
    pose_ = {{position.x, position.y, face()},
             {{{0.01, 0, 0}, {0, 0.01, 0}, {0, 0, face_variance() + 1}}}};
}

void Localiser::see(const Sight& sight, double step, double focus_distance) {
    const auto refine = [&](const Pose& pose) {
        return kept_within(pose, bounds_near(pose, sight, step, focus_distance));
    };
    const bool is_worth_keeping = is_placed_ && position_variance() < 1;
    std::optional<Pose> pose = is_worth_keeping ? refine(pose_) : std::nullopt;
    if (!pose) {
        // The referee has moved the player, or messages were lost.
        const std::optional<Pose> fit = fit_afresh(sight);
        if (!fit) return;
        pose = refine(*fit).value_or(*fit);
    }
    pose_ = *pose;
    is_placed_ = true;
}

}  // namespace greenroom::soccer
