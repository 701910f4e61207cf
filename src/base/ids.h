#pragma once

#include <cstdint>
#include <limits>

namespace gr {

/// An index into one of a program's tables, or into a pool.
using Id = uint32_t;
inline constexpr Id kNone = std::numeric_limits<Id>::max();

/// A name or a piece of text that appears in a program.
using Symbol = uint32_t;

/// Microseconds of game time.
using Time = int64_t;
inline constexpr Time kMillisecond = 1000;
inline constexpr Time kSecond = 1000 * kMillisecond;
inline constexpr Time kNever = std::numeric_limits<Time>::max();
/// About 71 years: the most that fits in a Value.
inline constexpr Time kLongestTime = (Time{1} << 51) - 1;

}  // namespace gr
