#include "testing/staging.h"

#include <algorithm>

#include "program/tests.h"

namespace gr {
namespace {

constexpr gr_appearance kFigure{.size = {0.6, 0.6, 1.7}, .flags = GR_ROUND, .colour = 0xFFFFFF};
constexpr uint32_t kWallColour = 0x808080;
constexpr double kWallHeight = 3;
constexpr double kWallThickness = 0.1;

// Puts the ends in order. A wall is most easily written as a line, so that is given a thickness.
void spread(double& low, double& high) {
    const double margin = low == high ? kWallThickness / 2 : 0;
    if (low > high) std::swap(low, high);
    low -= margin;
    high += margin;
}

}  // namespace

gr_status Staging::place(gr_entity who, std::span<const gr_value> placings) {
    gr_appearance& figure = appearances_.try_emplace(who.bits, kFigure).first->second;
    figure.entity = who;
    const auto set_flag = [&](uint32_t flag, bool on) {
        figure.flags = on ? figure.flags | flag : figure.flags & ~flag;
    };
    for (size_t i = 0; i < placings.size(); ++i) {
        const gr_value& given = placings[i];
        if (given.type == GR_UNKNOWN) continue;
        switch (static_cast<Placing>(i)) {
            case Placing::Position: figure.position = given.as.vector; break;
            case Placing::Heading: figure.heading = given.as.number; break;
            case Placing::Size: figure.size = given.as.vector; break;
            case Placing::Loudness: figure.loudness = given.as.number; break;
            case Placing::Solid: set_flag(GR_SOLID, given.as.boolean); break;
            case Placing::Opaque: set_flag(GR_OPAQUE, given.as.boolean); break;
        }
    }
    return gr_set_appearances(&cast_, &figure, 1);
}

gr_status Staging::add_wall(gr_vector from, gr_vector to) {
    if (from.z == 0 && to.z == 0) to.z = kWallHeight;
    spread(from.x, to.x);
    spread(from.y, to.y);
    spread(from.z, to.z);
    walls_.push_back({from, to});

    std::vector<gr_obstacle> obstacles;
    for (const std::array<gr_vector, 2>& wall : walls_)
        obstacles.push_back({GR_BOX, GR_SOLID | GR_OPAQUE, kWallColour, 2, wall.data()});
    const gr_scenery scenery{
        .size = sizeof scenery, .obstacles = obstacles.data(), .obstacle_count = obstacles.size()};
    return gr_set_scenery(&cast_, &scenery);
}

}  // namespace gr
