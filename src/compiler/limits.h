// What the compiler accepts. docs/limits.md states these for authors.
#pragma once

#include <cstddef>

#include "program/limits.h"

namespace gr::compiler::limits {

using namespace gr::limits;

inline constexpr size_t kProductionBytes = size_t{32} << 20;
inline constexpr size_t kScripts = 10'000;
/// Blocks and brackets inside each other. This and the next two bound the compiler's recursion.
inline constexpr int kNesting = 100;
/// Operators applied one to the result of another, or the branches of one `if`.
inline constexpr int kChain = 500;
/// Functions, constants and variables that each need the next to be worked out first.
inline constexpr int kDependencies = 200;
inline constexpr size_t kChannels = 64;
/// The events in a sense's queue, or the holders of a claim.
inline constexpr uint32_t kCapacity = 10'000;
/// The roles or kinds that one descends from.
inline constexpr size_t kAncestors = 100;
/// Steps and instructions. Each role has its own copy of what it inherits.
inline constexpr size_t kProgramSize = 8'000'000;
/// A rule is compiled for each way through its `or`s, and again for each fact that it reads.
inline constexpr size_t kRuleWays = 100;
inline constexpr size_t kRuleParts = 32;
inline constexpr size_t kRulePatterns = 64;
inline constexpr size_t kDiagnostics = 100;

}  // namespace gr::compiler::limits
