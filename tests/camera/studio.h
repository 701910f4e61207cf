// A world with one rendered eye in it, and all that follows from what that sees.
#pragma once

#include <string>

#include "sight/world.h"
#include "space/camera.h"
#include "space/rooms.h"

namespace gr::space {

struct Studio : World {
    using World::World;

    Camera camera{heap, sightlines};
    Image image{heap};
    Recogniser recogniser{heap};
    Sketch sketch{heap};
    RoomFinder finder{heap};
    Rooms rooms{heap};

    /// Each '#' is a metre of wall, each '~' of water, and the first line is at y = 0.
    void build(const std::vector<std::string>& plan);
    /// Renders, recognises and sketches. Returns whether the sketch changed.
    bool look(const Block& viewer, const Reach& reach = kVision, uint32_t columns = 64,
              uint32_t rows = 32);
    void look_around(double x, double y);
};

}  // namespace gr::space
