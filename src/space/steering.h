// Getting past other walkers.
#pragma once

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

/// Where to head for next on the way to `goal`: that itself if nobody would be met soon, and
/// otherwise a point close by and to one side. `is_open(point)` says whether it can go there.
template <typename IsOpen>
Vec way_round(const Block& self, Vec goal, double speed, std::span<const Walker> others,
              IsOpen is_open);

}  // namespace gr::space
