#include "perceive/world.h"

namespace gr {
namespace {

uint64_t print_of_shape(const space::Scenery& scenery, const space::Obstacle& obstacle) {
    uint64_t print =
        combine(static_cast<uint64_t>(obstacle.shape), Value::number(obstacle.height).bits());
    for (const space::Vec corner : scenery.corners_of(obstacle)) {
        for (const double part : {corner.x, corner.y, corner.z})
            print = combine(print, Value::number(part).bits());
    }
    return print;
}

}  // namespace

World::World(Heap& heap, const Program& program)
    : notices(heap, program),
      scenery_(heap),
      sightlines_(heap, scenery_),
      atlas_(heap, scenery_),
      figures_(heap),
      owners_(heap),
      figure_ids_(heap),
      survey_(heap, sightlines_) {
    index_scenery();
}

void World::set_scenery(space::Scenery& scenery, Array<Id>& renumbered) {
    const auto print_of = [](const space::Scenery& of, const space::Obstacle& obstacle) {
        return combine(print_of_shape(of, obstacle), obstacle.is_solid);
    };
    Array<std::pair<uint64_t, Id>> arriving(owners_.heap());
    for (const space::Obstacle& obstacle : scenery.obstacles)
        arriving.push({print_of(scenery, obstacle), arriving.size()});
    std::ranges::sort(arriving);
    renumbered.clear();
    for (const space::Obstacle& obstacle : scenery_.obstacles) {
        const uint64_t print = print_of(scenery_, obstacle);
        const auto* same = std::ranges::lower_bound(arriving, std::pair(print, Id{0}));
        renumbered.push(same != arriving.end() && same->first == print ? same->second : kNone);
    }
    std::swap(scenery_, scenery);
    index_scenery();
}

void World::index_scenery() {
    sightlines_.index();
    atlas_.index();
    is_surveyed_ = false;
    layout_ = 0;
    for (const space::Obstacle& obstacle : scenery_.obstacles)
        layout_ = combine(layout_, print_of_shape(scenery_, obstacle));
    Visitor<Hashing> ground;
    ground(scenery_.lattice, scenery_.heights);
    ground_print_ = ground.hash;
}

void World::change_obstacle(Id id, bool is_solid, bool is_opaque) {
    space::Obstacle& obstacle = scenery_.obstacles[id];
    obstacle.is_opaque = is_opaque;
    if (std::exchange(obstacle.is_solid, is_solid) != is_solid) atlas_.redraw(id);
}

bool World::place(Value who, const space::Figure& figure) {
    if (const Id id = figure_of(who); id != kNone) {
        if (figures_[id] == figure) return false;
        figures_[id] = figure;
    } else {
        figure_ids_.grow_to(Entities::index_of(who) + 1, kNone);
        figure_ids_[Entities::index_of(who)] = figures_.size();
        figures_.push(figure);
        owners_.push(who);
    }
    is_surveyed_ = false;
    return true;
}

bool World::remove(Value who) {
    const Id id = figure_of(who);
    if (id == kNone) return false;
    figures_[id] = figures_.back();
    owners_[id] = owners_.back();
    figure_ids_[Entities::index_of(owners_[id])] = id;
    figure_ids_[Entities::index_of(who)] = kNone;
    figures_.pop();
    owners_.pop();
    is_surveyed_ = false;
    return true;
}

void World::refresh() {
    if (!std::exchange(is_surveyed_, true)) survey_.index(figures_);
}

bool World::index(const Entities& entities) {
    if (!scenery_.is_sound() || figures_.size() != owners_.size()) return false;
    figure_ids_.grow_to(entities.index_limit(), kNone);
    for (Id id = 0; id < owners_.size(); ++id) {
        const Value who = owners_[id];
        if (!who.is_entity() || !entities.exists(who) || !is_in_bounds(figures_[id]) ||
            std::exchange(figure_ids_[Entities::index_of(who)], id) != kNone)
            return false;
    }
    index_scenery();
    return true;
}

bool is_in_bounds(space::Vec point) {
    return std::fabs(point.x) <= space::kFarthest && std::fabs(point.y) <= space::kFarthest &&
           std::fabs(point.z) <= space::kFarthest;
}

bool is_in_bounds(const space::Figure& figure) {
    const space::Block& block = figure.block;
    return is_in_bounds(block.position) && is_in_bounds(block.size) &&
           std::min({block.size.x, block.size.y, block.size.z}) >= 0 &&
           std::fabs(block.heading) <= 180 && figure.loudness >= 0 &&
           figure.loudness <= space::kFarthest;
}

space::Block bounds_of(const space::Scenery& scenery, Id obstacle) {
    const space::Obstacle& it = scenery.obstacles[obstacle];
    space::Vec low = scenery.corners_of(it)[0];
    space::Vec high = low + space::Vec{0, 0, it.height};
    for (const space::Vec corner : scenery.corners_of(it)) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y), std::min(low.z, corner.z)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y), std::max(high.z, corner.z)};
    }
    return {{(low.x + high.x) / 2, (low.y + high.y) / 2, low.z}, high - low};
}

}  // namespace gr
