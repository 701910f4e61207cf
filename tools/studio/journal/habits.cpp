#include "studio/journal/habits.h"

#include <fmt/core.h>

#include <string_view>

namespace greenroom::studio {
namespace {

// docs/studio.md gives these as the meanings of the markers.
constexpr gr_time kFleeting = GR_SECOND;
constexpr gr_time kRestFromDithering = 2 * GR_SECOND;
constexpr uint32_t kTimesToDither = 4;
constexpr gr_time kRestFromFailing = 10 * GR_SECOND;
constexpr uint32_t kFailuresToBeStuck = 5;
constexpr gr_time kTimeToBeStuck = 2 * GR_SECOND;

}  // namespace

void Habits::Run::extend(gr_time now, gr_time longest_rest) {
    if (count == 0 || now - last > longest_rest) *this = {now};
    last = now;
    ++count;
}

bool Habits::Run::has_reached(uint32_t times, gr_time length) {
    if (is_told || count < times || last - first < length) return false;
    is_told = true;
    return true;
}

std::optional<BadHabit> Habits::note(const gr_output& output, bool matters,
                                     tools::Narrator& narrator) {
    if (output.kind == GR_STATE_ENTERED) {
        Run& run = entrances_[{output.who.bits, output.text}];
        run.extend(output.time, kFleeting);
        if (!run.has_reached(kTimesToDither, 0)) return std::nullopt;
        return BadHabit{
            Row::Kind::Dithering,
            fmt::format("dithers: keeps leaving the state {} and coming back", output.text)};
    }
    const bool is_end_of_action = output.kind == GR_ACTION_DONE || output.kind == GR_ACTION_FAILED;
    if (!is_end_of_action && !matters) return std::nullopt;

    Pursuit& pursuit = pursuits_[{output.who.bits, output.term.name}];
    switch (output.kind) {
        case GR_GOAL_STARTED:
        case GR_GOAL_RESUMED: pursuit.taken_up = output.time; break;
        case GR_ACTION_DONE:
        case GR_GOAL_SUCCEEDED: pursuit = {}; break;
        case GR_ACTION_FAILED:
        case GR_GOAL_FAILED: return note_failure(output, pursuit, narrator);
        case GR_GOAL_SUSPENDED:
        case GR_GOAL_DROPPED:
            // One that gives way before it has done anything has not changed its mind.
            if (output.time == pursuit.taken_up || output.time - pursuit.taken_up > kFleeting)
                break;
            pursuit.second_thoughts.extend(output.time, kRestFromDithering);
            if (!pursuit.second_thoughts.has_reached(kTimesToDither, 0)) break;
            return BadHabit{Row::Kind::Dithering,
                            fmt::format("dithers: keeps taking up {} and leaving it{}{}",
                                        narrator.words_for(output.term),
                                        *output.text == 0 ? "" : " for ", output.text)};
        default: break;
    }
    return std::nullopt;
}

std::optional<BadHabit> Habits::note_failure(const gr_output& output, Pursuit& pursuit,
                                             tools::Narrator& narrator) {
    if (std::string_view(output.text) == "interrupted") return std::nullopt;
    pursuit.failures.extend(output.time, kRestFromFailing);
    if (!pursuit.failures.has_reached(kFailuresToBeStuck, kTimeToBeStuck)) return std::nullopt;
    return BadHabit{Row::Kind::Stuck,
                    fmt::format("is stuck: {} has failed {} times running{}{}",
                                narrator.name_of(output.term.name), pursuit.failures.count,
                                *output.text == 0 ? "" : ": ", output.text)};
}

}  // namespace greenroom::studio
