#include "sight/world.h"

#include <gtest/gtest.h>

namespace gr::space {

Id World::add(Obstacle::Shape shape, const std::vector<Vec>& corners, double height) {
    scenery.obstacles.push({.shape = shape,
                            .is_solid = shape != Obstacle::Shape::Facet,
                            .first_corner = scenery.corners.size(),
                            .corner_count = static_cast<uint32_t>(corners.size()),
                            .height = height});
    scenery.corners.append(corners);
    return scenery.obstacles.size() - 1;
}

Id World::add(const Block& block) {
    figures.push_back({block});
    return static_cast<Id>(figures.size() - 1);
}

void World::index() {
    ASSERT_TRUE(scenery.is_sound());
    sightlines.index();
    survey.index(figures);
}

Hit World::first_hit_of_all(Vec from, Vec to, const KnownObstacles* known) const {
    Hit hit;
    for (Id id = 0; id < scenery.obstacles.size(); ++id) {
        if (!scenery.obstacles[id].is_opaque || (known && !known->has(id))) continue;
        const double fraction = entry_into(scenery, scenery.obstacles[id], from, to);
        if (fraction < hit.fraction) hit = {fraction, id};
    }
    const double fraction = sightlines.ground().entry(from, to);
    return fraction < hit.fraction ? Hit{fraction, kNone} : hit;
}

bool World::is_clear_of_all(Vec from, Vec to, Id except, Id and_except) const {
    for (Id id = 0; id < figures.size(); ++id) {
        if (id == except || id == and_except || !figures[id].is_opaque) continue;
        if (interrupts(figures[id].block, from, to)) return false;
    }
    return first_hit_of_all(from, to).fraction > 1;
}

Dreamer::Dreamer(uint64_t seed)
    : dice_{seed}, is_tidy_(seed % 2 == 0), width_(std::array{6, 16, 40, 120}[seed / 2 % 4]) {
    if (below(3) == 0) corner_ = {kFarthest - 300, 100 - kFarthest};
}

double Dreamer::up_to(double most) {
    const double length = dice_.fraction() * most;
    return is_tidy_ ? std::round(length * 2) / 2 : length;
}

Vec Dreamer::point() { return corner_ + Vec{up_to(width_), up_to(width_), below(2) * up_to(3)}; }

Block Dreamer::block() {
    Block block{point(), {}, is_tidy_ ? 45.0 * below(8) : up_to(720) - 360, below(2) == 0};
    if (below(8) > 0) block.size = {up_to(below(10) == 0 ? 30 : 1.5), up_to(1.5), up_to(2.5)};
    return block;
}

Reach Dreamer::reach() {
    const std::array ranges{-1.0, 0.0, up_to(3), up_to(30), up_to(30), up_to(60), 1e300};
    const std::array angles{0.0, 90.0, 180.0, 270.0, 360.0, 360.0, up_to(360), up_to(180)};
    return {ranges[below(ranges.size())], angles[below(angles.size())], below(3) > 0,
            below(4) == 0};
}

Id Dreamer::add_obstacle(World& world) {
    const Vec start = point();
    switch (below(3)) {
        case 0: return world.add_box(start, start + Vec{up_to(6), up_to(2), up_to(3)});
        case 1: {
            // A star, which is seldom convex, going round either way.
            std::vector<Vec> corners;
            for (const Vec spoke : {Vec{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}) {
                corners.push_back(start + spoke * (0.5 + up_to(2)));
            }
            if (below(2) == 0) std::reverse(corners.begin(), corners.end());
            return world.add(Obstacle::Shape::Prism, corners, up_to(3));
        }
        default: {
            const Vec one{0.5 + up_to(4), up_to(4) - 2, below(2) * up_to(2)};
            const Vec other{0, up_to(3), 0.5 + up_to(3)};
            std::vector corners{start, start + one, start + one + other, start + other};
            corners.resize(3 + below(2));
            return world.add(Obstacle::Shape::Facet, corners);
        }
    }
}

void Dreamer::add_hills(World& world) {
    Lattice& lattice = world.scenery.lattice;
    lattice = {corner_, 1 + up_to(width_ / 8), 1 + below(9), 1 + below(9)};
    for (uint32_t i = 0; i < lattice.columns * lattice.rows; ++i) {
        world.scenery.heights.push(up_to(2.5) - 1.5);
    }
}

void Dreamer::furnish(World& world, uint32_t most_obstacles, uint32_t most_figures) {
    if (below(3) == 0) add_hills(world);
    for (uint32_t left = below(most_obstacles + 1); left > 0; --left) {
        const Id id = add_obstacle(world);
        world.scenery.obstacles[id].is_opaque = below(5) > 0;
    }
    const uint32_t opaque_in_four = below(5);
    for (uint32_t left = 1 + below(most_figures); left > 0; --left) {
        Figure figure{block(), below(2) * up_to(3)};
        figure.is_opaque = below(4) < opaque_in_four;
        if (below(40) == 0) figure.block.position = {up_to(kFarthest), -up_to(kFarthest)};
        if (below(200) == 0) figure.block.size.x = figure.loudness = kFarthest;
        world.figures.push_back(figure);
    }
    world.index();
}

void for_each_dream(uint64_t usual, const std::function<void(Dreamer&)>& check) {
    const char* asked = std::getenv("GREENROOM_TEST_SEEDS");
    const uint64_t count = asked ? std::strtoull(asked, nullptr, 10) : usual;
    for (uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Dreamer dreamer(seed);
        check(dreamer);
    }
}

}  // namespace gr::space
