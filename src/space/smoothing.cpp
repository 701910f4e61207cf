// From the nodes of a search to the points of a route.
#include "space/pathfinder.h"

namespace gr::space {

void Pathfinder::trace() {
    Array<Vec>& route = journey_.route;
    route.clear();
    Cell cell = frontier_[search_.best].cell;
    if (search_.best_mark != kNone) {
        const auto end = last_leg(journey_.marks[search_.best_mark], centre_of(cell));
        if (end) route.push(*end);
    }
    const auto add = [&](Vec point) {
        if (route.empty() || distance(route.back(), point) > kSlack / 100) route.push(point);
    };

    // It is traced backwards, and a cell is kept only where the direction changes.
    Cell direction;
    const auto go = [&](int east, int north, int cells) {
        if (cells == 0) return;
        const Cell turned = Cell::at(east, north);
        if (std::exchange(direction, turned).bits() != turned.bits()) add(centre_of(cell));
        cell = Cell::at(cell.column + east * cells, cell.row + north * cells);
    };
    Id id = frontier_[search_.best].parent;
    // Only in a damaged save could the parents go round in a circle.
    for (uint32_t left = frontier_.size(); id != kNone && left > 0; --left, ++work_) {
        const Cell parent = frontier_[id].cell;
        const int east = parent.column < cell.column ? -1 : 1;
        const int north = parent.row < cell.row ? -1 : 1;
        const int across = std::abs(parent.column - cell.column);
        const int along = std::abs(parent.row - cell.row);
        const int diagonal = std::min(across, along);
        go(east, 0, across - diagonal);
        go(0, north, along - diagonal);
        go(east, north, diagonal);
        id = frontier_[id].parent;
    }
    add(centre_of(cell));
    if (route.size() > 1 && distance(route.back(), journey_.start) <= kSlack) route.pop();
    std::ranges::reverse(route);

    if (!journey_.is_smoothed) {
        journey_.progress = Progress::Found;
        return;
    }
    enter(Stage::Smoothing);
    if (weighs_) search_.toll = toll_of(journey_.start, route[0]);
}

/// Leaves out one point, if the walker can go straight past it and be none the worse.
void Pathfinder::smooth() {
    Array<Vec>& route = journey_.route;
    const Vec from = search_.done == 0 ? journey_.start : route[search_.done - 1];
    const Vec point = route[search_.cursor++];

    if (search_.cursor == route.size()) {
        route.truncate(search_.done);
        // It may now be coming at the mark from another side.
        const bool may_turn = !weighs_ && search_.best_mark != kNone && gap_ > 0;
        const Vec nearer = may_turn ? approach(journey_.marks[search_.best_mark], from) : point;
        const Vec end = may_turn && is_clear(from, nearer) ? nearer : point;
        if (distance(from, end) > 0) route.push(end);
        journey_.progress = Progress::Found;
        return;
    }

    const Vec next = route[search_.cursor];
    bool is_needed = !is_clear(from, next);
    if (weighs_) {
        const Toll onwards = toll_of(point, next);
        const Toll as_found{search_.toll.cost + onwards.cost,
                            search_.toll.exposure + onwards.exposure};
        if (!is_needed) {
            const Toll straight = toll_of(from, next);
            is_needed = straight.cost > as_found.cost + kSlack ||
                        straight.exposure > as_found.exposure + kSlack;
        }
        search_.toll = is_needed ? onwards : as_found;
    }
    if (is_needed) route[search_.done++] = point;
}

}  // namespace gr::space
