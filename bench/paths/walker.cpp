#include "paths/walker.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "embedded/walker_role.h"

namespace bench::paths {
namespace {

constexpr gr_time kTickLength = GR_SECOND / 60;
/// Long enough to hold a round of sensing.
constexpr gr_time kLookLength = GR_SECOND / 10;
constexpr gr_vector kBodySize{0.5, 0.5, 1.8};

bool means_no_way(std::string_view reason) {
    return reason == "unreachable" || reason == "blocked";
}

Moves moves_along(const gr_value& route, gr_vector from, gr_vector goal) {
    Moves moves;
    for (const gr_value& point : std::span(route.as.list.items, route.as.list.count)) {
        const gr_vector to = point.as.vector;
        const double across = std::abs(to.x - from.x);
        const double along = std::abs(to.y - from.y);
        const double cells = std::max(across, along);
        if (cells != std::floor(cells) || (across != along && across + along != cells)) {
            throw std::runtime_error("a route has left the grid");
        }
        (across == along ? moves.diagonal : moves.straight) += static_cast<int>(cells);
        from = to;
    }
    if (from.x != goal.x || from.y != goal.y) throw std::runtime_error("a route missed its goal");
    return moves;
}

}  // namespace

Walker::Walker(greenroom::stage::Map map, std::span<const Cell> doors)
    : map_(std::move(map)),
      first_door_(map_.obstacles.size()),
      program_(compile({script("walker", kWalkerRole)})),
      sent_to_(name("sent_to")),
      walk_(name("walk")) {
    for (const Cell door : doors) {
        const gr_vector centre = centre_of(door);
        map_.obstacles.push_back(
            {.corners = {{centre.x - 0.5, centre.y - 0.5, 0}, {centre.x + 0.5, centre.y + 0.5, 2}},
             .is_solid = false,
             .is_opaque = false});
    }
    for (const auto& box : map_.obstacles) {
        for (const auto& corner : box.corners) corners_.push_back({corner.x, corner.y, corner.z});
    }
    for (const auto& box : map_.obstacles) {
        const uint32_t flags = (box.is_solid ? GR_SOLID : 0) | (box.is_opaque ? GR_OPAQUE : 0);
        obstacles_.push_back({GR_BOX, flags, box.colour, 2, &corners_[2 * obstacles_.size()]});
    }
}

void Walker::prepare() {
    cast_ = greenroom::make_cast(program_.get());
    const gr_scenery scenery{.size = sizeof scenery,
                             .cell = 1,
                             .columns = map_.columns,
                             .rows = map_.rows,
                             .obstacles = obstacles_.data(),
                             .obstacle_count = obstacles_.size()};
    require(cast(), gr_set_scenery(cast(), &scenery));
    require(cast(), gr_spawn(cast(), name("Walker"), nullptr, nullptr, 0, &character_));
    stand_at(centre_of({}));
    require(cast(), gr_step(cast(), GR_SECOND, GR_UNLIMITED));
}

std::optional<Moves> Walker::find(Cell start, Cell goal) {
    stand_at(centre_of(start));
    const std::array place{greenroom::vector(centre_of(goal))};
    require(cast(), gr_notify(cast(), character_, greenroom::term(sent_to_, place), GR_NOW));
    require(cast(), gr_step(cast(), kTickLength, GR_UNLIMITED));

    std::optional<Moves> moves;
    gr_ticket ticket = 0;
    while (const gr_output* output = gr_next_output(cast())) {
        if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
        if (output->kind != GR_ACTION_START) continue;
        ticket = output->ticket;
        const gr_value& argument = output->term.arguments[0];
        if (output->term.name == walk_) {
            moves = moves_along(argument, centre_of(start), centre_of(goal));
        } else if (!means_no_way(argument.as.text)) {
            throw std::runtime_error(fmt::format("the route from ({}, {}) to ({}, {}) failed: {}",
                                                 start.x, start.y, goal.x, goal.y,
                                                 argument.as.text));
        }
    }
    if (ticket == 0) throw std::runtime_error("the walker neither set out nor gave up");
    require(cast(), gr_report(cast(), character_, ticket, GR_DONE, nullptr, GR_NOW));
    return moves;
}

void Walker::set_door(size_t door, bool is_shut) {
    const uint32_t flags = is_shut ? GR_SOLID | GR_OPAQUE : 0;
    require(cast(), gr_change_obstacle(cast(), first_door_ + door, flags));
    require(cast(), gr_step(cast(), kLookLength, GR_UNLIMITED));
}

void Walker::stand_at(gr_vector position) {
    const gr_appearance body{
        .entity = character_, .position = position, .size = kBodySize, .flags = GR_ROUND};
    require(cast(), gr_set_appearances(cast(), &body, 1));
}

}  // namespace bench::paths
