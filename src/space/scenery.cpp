#include "space/scenery.h"

namespace gr::space {
namespace {

// False for what is not a number.
bool is_near(double coordinate) { return std::fabs(coordinate) <= kFarthest; }
bool is_in_the_world(Vec point) { return is_near(point.x) && is_near(point.y) && is_near(point.z); }

bool is_sound_lattice(const Lattice& lattice) {
    return is_in_the_world(lattice.origin) && lattice.cell >= Scenery::kSmallestCell &&
           is_near(lattice.cell) && lattice.columns <= Lattice::kMostCells &&
           lattice.rows <= Lattice::kMostCells && (lattice.columns == 0) == (lattice.rows == 0) &&
           is_in_the_world(lattice.origin +
                           Vec{lattice.columns * lattice.cell, lattice.rows * lattice.cell});
}

bool is_sound_obstacle(const Obstacle& obstacle, const Scenery& scenery) {
    if (uint64_t{obstacle.first_corner} + obstacle.corner_count > scenery.corners.size()) {
        return false;
    }
    const std::span<const Vec> corners = scenery.corners_of(obstacle);
    switch (obstacle.shape) {
        case Obstacle::Shape::Box:
            return corners.size() == 2 && corners[0].x <= corners[1].x &&
                   corners[0].y <= corners[1].y && corners[0].z <= corners[1].z;
        case Obstacle::Shape::Prism:
            return corners.size() >= 3 && obstacle.height >= 0 && is_near(obstacle.height);
        case Obstacle::Shape::Facet: return corners.size() >= 3;
    }
    return false;
}

}  // namespace

bool Scenery::is_sound() const {
    return is_sound_lattice(lattice) &&
           (heights.empty() || heights.size() == lattice.columns * lattice.rows) &&
           std::all_of(heights.begin(), heights.end(), is_near) &&
           std::all_of(corners.begin(), corners.end(), is_in_the_world) &&
           std::all_of(obstacles.begin(), obstacles.end(),
                       [&](const Obstacle& each) { return is_sound_obstacle(each, *this); });
}

}  // namespace gr::space
