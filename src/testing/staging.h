#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "greenroom/greenroom.h"

namespace gr {

/// Puts a test's figures and walls where characters can sense them, as a game would.
class Staging {
public:
    explicit Staging(gr_cast& cast) : cast_(cast) {}

    /// `placings` has a value for each Placing.
    gr_status place(gr_entity who, std::span<const gr_value> placings);
    gr_status add_wall(gr_vector from, gr_vector to);

private:
    gr_cast& cast_;
    /// As each was last placed, even if it has since been taken away.
    std::map<uint64_t, gr_appearance> appearances_;
    std::vector<std::array<gr_vector, 2>> walls_;
};

}  // namespace gr
