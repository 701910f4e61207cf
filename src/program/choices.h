// The form that `compete` and `blend` are compiled to.
#pragma once

#include "base/ids.h"

namespace gr {

/// One line of a `compete`. It enters the contest once for each match of its `for`.
struct Competitor {
    /// Routines. The last two can read what the first binds.
    Id matches = kNone;
    Id measures = kNone;
    Id cooldown = kNone;
    /// Steps. With a `for`, each is a passage of its own, as a spawned step is, and runs in a copy
    /// of the plan's frame.
    Id step = kNone;
    Id when_losing = kNone;
    /// As they were written, for `why`.
    Symbol text = 0;
    Symbol truth_text = 0;
    /// Left empty for a plain number.
    Symbol worth_text = 0;
    /// The patterns that its `for` binds, in order, each followed by a space.
    Symbol patterns = 0;
    Id place = kNone;
    /// Whether it has an `activation`, and not a `worth`.
    bool is_activated = false;
    bool bores = false;
    /// Whether it is suspended when it loses, and not dropped.
    bool resumes = false;
    bool once = false;
};

/// What a competitor's `measures` gives, in order.
namespace measure {
inline constexpr uint32_t kTruth = 0;
/// The utility of its goal's best plan; unknown if none applies; true if it is already achieved.
inline constexpr uint32_t kPlan = 1;
/// Its `worth` times its truth, or unknown if that truth is zero.
inline constexpr uint32_t kWorth = 2;
inline constexpr uint32_t kBoringAfter = 3;
inline constexpr uint32_t kFreshAfter = 4;
// With an activation, these are in place of the last three. Rates are by the second.
inline constexpr uint32_t kLowest = 2;
inline constexpr uint32_t kHighest = 3;
inline constexpr uint32_t kRise = 4;
inline constexpr uint32_t kFall = 5;
inline constexpr uint32_t kCount = 6;
}  // namespace measure

/// Each match of a blend is a candidate, and then these for each objective.
namespace objective {
inline constexpr uint32_t kText = 0;
inline constexpr uint32_t kScore = 1;
inline constexpr uint32_t kWeight = 2;
inline constexpr uint32_t kLeast = 3;
inline constexpr uint32_t kCount = 4;
}  // namespace objective

}  // namespace gr
