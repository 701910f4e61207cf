// What a sense takes in. The world's senses, the inner eye and empathy all ask here.
#pragma once

#include "space/block.h"

namespace gr::space {

/// One sense, as one character has it just now.
struct Reach {
    /// From the senser's edge to the thing's, so zero is touch. If negative, it senses nothing.
    double range = -1;
    /// The whole width of its cone.
    double angle = 360;
    bool needs_sight = false;
    /// Whether it takes in only what makes a sound, whose loudness multiplies the range.
    bool needs_sound = false;
};

/// Whether `senser` would take in `thing`. `is_clear(from, to)` says whether a line is unbroken by
/// anything but those two.
template <typename IsClear>
bool takes_in(const Block& senser, const Reach& reach, const Block& thing, double loudness,
              IsClear is_clear);

}  // namespace gr::space
