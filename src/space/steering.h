// Getting past other walkers.
#pragma once

#include <array>
#include <span>

#include "space/block.h"

namespace gr::space {

struct Walker {
    Block block;
    /// In metres a second.
    Vec velocity;
};

/// Whether a walker going straight would meet the block. If it is already touching it, that does
/// not count so long as it is moving away.
bool is_in_the_way(const Block& block, Vec from, Vec to, double radius);

/// Points all round a walker, from the most promising to the least.
struct Sidesteps {
    static constexpr size_t kMost = 24;

    std::array<Vec, kMost> points;
    /// Zero if it has no need of any.
    size_t count = 0;
};

Sidesteps sidesteps(const Block& self, Vec goal, double speed, std::span<const Walker> others);

/// Where to head for next on the way to `goal`: that itself if nobody would be met soon, and
/// otherwise a point close by and to one side. `is_open(point)` says whether it can go there.
template <typename IsOpen>
Vec way_round(const Block& self, Vec goal, double speed, std::span<const Walker> others,
              IsOpen is_open) {
    const Sidesteps choices = sidesteps(self, goal, speed, others);
    for (const Vec& point : std::span(choices.points.data(), choices.count)) {
        if (is_open(point)) return point;
    }
    return goal;
}

}  // namespace gr::space
