#include "space/survey.h"

namespace gr::space {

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

}  // namespace gr::space
