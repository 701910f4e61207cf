// Our own hashing, so that no result depends on the standard library in use.
#pragma once

#include <cstdint>
#include <string_view>

namespace gr {

/// SplitMix64's finaliser: every bit of the input affects every bit of the result.
constexpr uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

inline constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

constexpr uint64_t combine(uint64_t hash, uint64_t next) {
    return scramble(hash * 31 + kGoldenRatio + scramble(next));
}

constexpr uint64_t hash_text(std::string_view text) {
    uint64_t hash = text.size();
    for (const char byte : text) hash = (hash ^ static_cast<uint8_t>(byte)) * kGoldenRatio + 1;
    return scramble(hash);
}

}  // namespace gr
