// The random numbers and checksums of every workload. They are exact in a double as well, so an
// engine in any language can reproduce them.
#pragma once

#include <cstdint>

namespace bench {

inline constexpr uint64_t kMultiplier = 48271;
inline constexpr uint64_t kModulus = 2147483647;

constexpr uint32_t fold(uint32_t checksum, uint32_t next) {
    return static_cast<uint32_t>((checksum * kMultiplier + next) % kModulus);
}

/// Draw once per statement: C++ leaves the order of a call's arguments open.
class Dice {
public:
    explicit Dice(uint32_t seed) : state_(seed) {}

    /// From 0 to count - 1.
    uint32_t below(uint32_t count) {
        state_ = fold(state_, 0);
        return state_ % count;
    }

private:
    uint32_t state_;
};

}  // namespace bench
