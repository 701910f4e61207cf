#include "stage/scenery.h"

#include <algorithm>
#include <utility>

#include "stage/footprint.h"

namespace greenroom::stage {
namespace {

// Even a body that takes no room is stopped by a wall.
double reach_of(double radius) { return std::max(radius - kGraze, kGraze); }

}  // namespace

Scenery::Scenery(Vec size, std::vector<Obstacle> obstacles, std::vector<Gate> gates)
    : obstacles_(std::move(obstacles)),
      gates_(std::move(gates)),
      is_open_(obstacles_.size()),
      solids_(size) {
    for (uint32_t id = 0; id < obstacles_.size(); ++id) {
        const Obstacle& obstacle = obstacles_[id];
        if (obstacle.is_solid && obstacle.shape != GR_FACET) {
            solids_.file(id, Bounds::round(obstacle.corners, 0));
        }
    }
    for (const Gate& gate : gates_) set_open(gate.name, gate.is_open);
}

const Gate* Scenery::find_gate(std::string_view name) const {
    const auto found = std::ranges::find(gates_, name, &Gate::name);
    return found == gates_.end() ? nullptr : &*found;
}

void Scenery::set_open(std::string_view gate, bool is_open) {
    const auto found = std::ranges::find(gates_, gate, &Gate::name);
    if (found == gates_.end()) return;
    found->is_open = is_open;
    for (size_t piece = 0; piece < found->count; ++piece) is_open_[found->first + piece] = is_open;
}

template <typename Test>
bool Scenery::is_any_solid(const Bounds& bounds, const Test& test) const {
    bool is_found = false;
    solids_.visit(bounds, [&](uint32_t id) {
        if (is_found || is_open_[id]) return;
        const std::vector<Vec>& corners = obstacles_[id].corners;
        is_found = obstacles_[id].shape == GR_BOX ? test(outline_between(corners[0], corners[1]))
                                                  : test(corners);
    });
    return is_found;
}

bool Scenery::leaves_room(Vec spot, double radius) const {
    const double reach = reach_of(radius);
    return !is_any_solid(Bounds::round(spot, spot, reach),
                         [&](Outline outline) { return stands_in(outline, spot, reach); });
}

bool Scenery::stops(Vec from, Vec to, double radius) const {
    const double reach = reach_of(radius);
    return is_any_solid(Bounds::round(from, to, reach),
                        [&](Outline outline) { return runs_into(outline, from, to, reach); });
}

}  // namespace greenroom::stage
