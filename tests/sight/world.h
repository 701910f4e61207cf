// Worlds to look about in, made by hand or at random.
#pragma once

#include <functional>
#include <vector>

#include "base/random.h"
#include "space/lookout.h"

namespace gr::space {

inline constexpr Reach kVision{.range = 20, .angle = 120, .needs_sight = true};

struct Hit {
    /// Of the way along the line. It is above 1 if nothing is hit.
    double fraction = kMiss;
    /// kNone for the ground.
    Id obstacle = kNone;
};

inline Block person(double x, double y, double heading = 0) {
    return {{x, y}, {0.5, 0.5, 1.8}, heading, true};
}

struct World {
    explicit World(const gr_allocator& allocator = {}) : heap(allocator) {}

    Heap heap;
    Scenery scenery{heap};
    std::vector<Figure> figures;
    Sightlines sightlines{heap, scenery};
    Survey survey{heap, sightlines};
    Survey::Scratch scratch{heap};

    Id add(Obstacle::Shape shape, const std::vector<Vec>& corners, double height = 0);
    Id add_box(Vec low, Vec high) { return add(Obstacle::Shape::Box, {low, high}); }
    Id add(const Block& block);
    void index();
    Lookout lookout(Id senser, std::span<const Reach> reaches) {
        return {survey, senser, reaches, scratch};
    }

    /// Tries every obstacle, with no index.
    Hit first_hit_of_all(Vec from, Vec to, const KnownObstacles* known = nullptr) const;
    /// Tries every obstacle and figure.
    bool is_clear_of_all(Vec from, Vec to, Id except, Id and_except) const;
};

/// Half of these worlds keep to whole and half metres and to eighths of a turn, so that things
/// touch, coincide, and lie along the axes and the borders of cells. Some are at the world's edge.
class Dreamer {
public:
    explicit Dreamer(uint64_t seed);

    uint32_t below(uint32_t count) { return dice_.below(count); }
    double up_to(double most);
    Vec point();
    Block block();
    Reach reach();
    Id add_obstacle(World& world);
    void add_hills(World& world);
    /// Fills it and indexes it.
    void furnish(World& world, uint32_t most_obstacles, uint32_t most_figures);

private:
    Random dice_;
    bool is_tidy_;
    double width_;
    Vec corner_;
};

/// GREENROOM_TEST_SEEDS asks for more than `usual`.
void for_each_dream(uint64_t usual, const std::function<void(Dreamer&)>& check);

}  // namespace gr::space
