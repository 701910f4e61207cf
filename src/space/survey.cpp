#include "space/survey.h"

#include <limits>

#include "space/lookout.h"

namespace gr::space {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// No gap is as wide as this.
constexpr double kAcrossTheWorld = 4 * kFarthest;

}  // namespace

Survey::Survey(Heap& heap, const Sightlines& sightlines)
    : sightlines_(sightlines), facings_(heap), tree_(heap) {}

void Survey::index(std::span<const Figure> figures) {
    figures_ = figures;
    facings_.grow_to(figures.size());
    tree_.build(static_cast<uint32_t>(figures.size()), [&](Id id) {
        const double heading = figures[id].block.heading;
        if (facings_[id].heading != heading) {
            const Vec ahead = towards(heading);
            facings_[id] = {heading, ahead.x, ahead.y};
        }
        return extent_of(bounds_of_figure(id), figures[id].loudness);
    });
}

Bounds Survey::bounds_of_figure(Id figure) const {
    const Block& block = figures_[figure].block;
    Vec half{block.radius(), block.radius()};
    if (!block.is_round) {
        const double cosine = std::fabs(facings_[figure].x);
        const double sine = std::fabs(facings_[figure].y);
        half = {(block.size.x * cosine + block.size.y * sine) / 2,
                (block.size.x * sine + block.size.y * cosine) / 2};
    }
    return {block.position - half, block.position + Vec{half.x, half.y, block.size.z}};
}

double Survey::sense(Id senser, std::span<const Reach> reaches, uint32_t attention,
                     Scratch& scratch) const {
    scratch.sensed.clear();
    Lookout lookout(*this, senser, reaches, scratch);
    double left_out = kInfinity;
    const size_t few = std::min<size_t>(attention, figures_.size()) * 4 + 32;
    if (find_candidates(lookout, -1, kInfinity, few, scratch)) {
        left_out = attend(lookout, attention, scratch);
    } else {
        // In a throng it works outwards, ring by ring, until its attention is used up.
        double beyond = -1;
        for (double within = 0.5; left_out == kInfinity && beyond < kAcrossTheWorld; within *= 2) {
            find_candidates(lookout, beyond, within, figures_.size(), scratch);
            left_out = attend(lookout, attention, scratch);
            beyond = within;
        }
    }
    std::sort(scratch.sensed.begin(), scratch.sensed.end(),
              [](Sensed a, Sensed b) { return a.figure < b.figure; });
    return left_out;
}

bool Survey::find_candidates(const Lookout& lookout, double beyond, double within, size_t most,
                             Scratch& scratch) const {
    scratch.candidates_.clear();
    const std::span<const Reach> reaches = lookout.reaches();
    Vicinity vicinity = lookout.vicinity();
    vicinity.limit_to(within);
    return !tree_.any(vicinity, [&](Id id) {
        if (id == lookout.senser()) return false;
        const Figure& figure = figures_[id];
        const double gap = gap_between(lookout.body(), figure.block, ahead_of(id));
        if (gap <= beyond || gap > within) return false;
        uint32_t senses = 0;
        for (uint32_t i = 0; i < reaches.size(); ++i) {
            if (reaches[i].covers(gap, figure.loudness) &&
                lookout.cone(i, gap).meets(figure.block, ahead_of(id))) {
                senses |= 1U << i;
            }
        }
        if (senses != 0) scratch.candidates_.push({gap, {id, senses}});
        return scratch.candidates_.size() > most;
    });
}

double Survey::attend(Lookout& lookout, uint32_t attention, Scratch& scratch) const {
    using Candidate = Scratch::Candidate;
    Array<Candidate>& candidates = scratch.candidates_;
    if (scratch.sensed.size() + candidates.size() > attention) {
        std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
            return std::tie(a.gap, a.sensed.figure) < std::tie(b.gap, b.sensed.figure);
        });
    }
    Bounds field{lookout.eye(), lookout.eye()};
    bool must_look = false;
    for (const Candidate& candidate : candidates) {
        if ((candidate.sensed.senses & lookout.by_sight()) == 0) continue;
        field.include(bounds_of_figure(candidate.sensed.figure));
        must_look = true;
    }
    if (must_look) lookout.look_over(field);

    for (const Candidate& candidate : candidates) {
        Sensed sensed = candidate.sensed;
        const Id id = sensed.figure;
        const auto is_clear = [&](Vec, Vec point) { return lookout.sees(point, id, kNone); };
        for (uint32_t left = sensed.senses & lookout.by_sight(); left != 0; left &= left - 1) {
            const auto reach = static_cast<uint32_t>(std::countr_zero(left));
            const Cone& cone = lookout.cone(reach, candidate.gap);
            if (!is_in_sight(lookout.eye(), cone, figures_[id].block, ahead_of(id), is_clear)) {
                sensed.senses &= ~(1U << reach);
            }
        }
        if (sensed.senses == 0) continue;
        if (scratch.sensed.size() == attention) return candidate.gap;
        scratch.sensed.push(sensed);
    }
    return kInfinity;
}

bool Survey::is_clear(Vec from, Vec to, Id except, Id and_except) const {
    const auto stops = [&](Id id) {
        return id != except && id != and_except && is_stopped_by(id, from, to);
    };
    return sightlines_.is_clear(from, to) && !tree_.any(Along(from, to), stops);
}

}  // namespace gr::space
