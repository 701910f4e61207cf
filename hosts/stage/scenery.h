// All the obstacles of a stage, and whether they leave room for a body.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "stage/floor_index.h"
#include "stage/obstacle.h"

namespace greenroom::stage {

/// An obstacle with a name, by which it can be opened and closed. It may be in several pieces.
struct Gate {
    std::string name;
    size_t first = 0;
    size_t count = 0;
    bool is_open = false;

    auto fields() const { return std::tie(name, first, count, is_open); }
};

class Scenery {
public:
    Scenery() = default;
    Scenery(Vec size, std::vector<Obstacle> obstacles, std::vector<Gate> gates = {});

    /// As they are when closed.
    std::span<const Obstacle> obstacles() const { return obstacles_; }
    std::span<const Gate> gates() const { return gates_; }
    /// Null if there is none of that name.
    const Gate* find_gate(std::string_view name) const;
    void set_open(std::string_view gate, bool is_open);
    /// An open obstacle is neither solid nor opaque.
    bool is_open(size_t obstacle) const { return is_open_[obstacle]; }

    /// These go by footprints alone, and allow a graze.
    bool leaves_room(Vec spot, double radius) const;
    bool stops(Vec from, Vec to, double radius) const;

    auto fields() const { return std::tie(obstacles_, gates_); }

private:
    template <typename Test>
    bool is_any_solid(const Bounds& bounds, const Test& test) const;

    std::vector<Obstacle> obstacles_;
    std::vector<Gate> gates_;
    std::vector<bool> is_open_;
    FloorIndex solids_;
};

}  // namespace greenroom::stage
