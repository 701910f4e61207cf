// Everywhere on a mesh that someone could stand, as Recast finds it.
#pragma once

#include "stage/maps/mesh/mesh.h"

namespace greenroom::stage::maps {

/// A surface in one cell that is level enough and has headroom.
struct Footing {
    uint32_t cell = 0;
    /// Footings are in one region if there is a way to walk between them.
    uint32_t region = 0;
    /// Of its highest point, rounded up.
    double height = 0;
};

struct Footings {
    /// By cell, and the lowest first in each.
    std::vector<Footing> all;
    uint32_t region_count = 0;
    /// The most that neighbouring cells can differ in height, and be walked between.
    double climb = 0;
};

/// The map's size must be set, and the mesh must lie within it.
Footings find_footings(const Reading& reading, const Mesh& mesh);

}  // namespace greenroom::stage::maps
