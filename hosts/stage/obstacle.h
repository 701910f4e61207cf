// A wall, a tree or a pond: something on the stage that never moves.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/geometry.h"

namespace greenroom::stage {

/// As gr_obstacle, but with corners of its own.
struct Obstacle {
    gr_shape shape = GR_BOX;
    std::vector<Vec> corners;
    double height = 0;
    bool is_solid = true;
    bool is_opaque = true;
    uint32_t colour = 0x808080;

    bool operator==(const Obstacle&) const = default;
    auto fields() const { return std::tie(shape, corners, height, is_solid, is_opaque, colour); }
};

}  // namespace greenroom::stage
