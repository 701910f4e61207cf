#pragma once

#include <cstdint>

#include "base/hash.h"

namespace gr {

/// A SplitMix64 stream. Its whole state is one word, which keeps a mind small and easy to save.
struct Random {
    uint64_t state = 0;

    uint64_t next() { return scramble(state += kGoldenRatio); }
    /// From 0 to count - 1.
    uint32_t below(uint32_t count) { return static_cast<uint32_t>(((next() >> 32) * count) >> 32); }
    /// From 0 up to, but not including, 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
};

}  // namespace gr
