// What a program may hold, whether it was compiled or loaded. docs/limits.md states these.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/limits.h"

namespace gr::limits {

inline constexpr size_t kNameBytes = 255;
/// Counted in a byte at run time, with room for a value or two after the arguments.
inline constexpr size_t kParameters = 100;
/// The ways in which one fact is indexed. Any other search of it makes do with one of those.
inline constexpr size_t kIndexes = 8;
/// The named values of one plan.
inline constexpr size_t kNames = 10'000;
/// The working values of one expression or function.
inline constexpr size_t kRegisters = 2 * kNames;
/// Half of what a mind may hold, to leave room for its plans; and likewise its starting steps.
inline constexpr size_t kVariableCells = 16'000;
inline constexpr size_t kFirstSteps = 2048;
/// The episodes kept of one event.
inline constexpr uint32_t kEpisodes = 1000;

}  // namespace gr::limits
