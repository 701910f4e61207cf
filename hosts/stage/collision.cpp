#include "stage/collision.h"

namespace greenroom::stage {
namespace {

// The first in the layout, of the solid figures within `bounds`, with a block that passes `test`.
template <typename Test>
Index first_that(const Surroundings& around, Index who, const Bounds& bounds, const Test& test) {
    Index first = kNobody;
    around.solid_figures.visit(bounds, [&](Index index) {
        const Figure& other = around.figures[index];
        if (index == who || index >= first || !other.is_on_stage()) return;
        const bool is_grounded = !other.act(Part::Legs).is_airborne(around.now);
        if ((is_grounded && test(other, other.block())) ||
            (other.is_doing(Verb::Jump) && test(other, other.block_at(other.landing())))) {
            first = index;
        }
    });
    return first;
}

}  // namespace

std::optional<Index> hindrance(const Surroundings& around, Index who, Vec from, Vec to,
                               double graze) {
    const double radius = around.figures[who].radius();
    const auto is_met = [&](const Figure& /*other*/, const Block& block) {
        return runs_into(block, from, to, std::max(radius - graze, block.is_round ? 0 : kGraze));
    };
    const Index other = first_that(around, who, Bounds::round(from, to, radius), is_met);
    if (other == kNobody && !around.scenery.stops(from, to, radius)) return std::nullopt;
    return other;
}

bool stops_a_jump(const Surroundings& around, Index who, Vec from, Vec to) {
    const double radius = around.figures[who].radius();
    const auto is_met = [&](const Figure& other, const Block& block) {
        return !other.build.is_body && runs_into(block, from, to, std::max(radius, kGraze));
    };
    return around.scenery.stops(from, to, radius) ||
           first_that(around, who, Bounds::round(from, to, radius), is_met) != kNobody;
}

bool has_room(const Surroundings& around, Index who, Vec spot) {
    const Figure& figure = around.figures[who];
    const Block mine = figure.room_at(spot);
    const auto is_inside = [&](const Figure& /*other*/, const Block& block) {
        return overlap(mine, block);
    };
    const Bounds bounds = Bounds::round(spot, spot, figure.build.furthest_reach());
    return first_that(around, who, bounds, is_inside) == kNobody &&
           (!figure.build.is_body || around.scenery.leaves_room(spot, figure.radius()));
}

}  // namespace greenroom::stage
