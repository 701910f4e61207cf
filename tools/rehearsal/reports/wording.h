// The words that the forms of a report share.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rehearsal/report.h"

namespace greenroom::rehearsal {

struct KindWords {
    Kind kind;
    const char* name;  ///< For programs.
    const char* heading;
};

inline constexpr std::array<KindWords, 7> kKinds{
    {{Kind::Error, "error", "Errors"},
     {Kind::Violation, "violation", "Violated assertions"},
     {Kind::BrokenScene, "broken_scene", "Broken scenes"},
     {Kind::Stuck, "stuck", "Stuck"},
     {Kind::Dithering, "dithering", "Dithering"},
     {Kind::FailingGoal, "failing_goal", "Goals that always fail"},
     {Kind::Warning, "warning", "Warnings"}}};

inline const KindWords& words_for(Kind kind) { return kKinds.at(static_cast<size_t>(kind)); }
const char* noun_for(gr_landmark_kind kind);
const char* noun_for(gr_cost_kind kind);
/// That of its kind, unless it is no fault.
const char* heading_for(const Finding& finding);

/// How much of one sort of landmark has been reached.
struct Coverage {
    std::string noun;
    size_t all = 0;
    std::vector<size_t> runs_needed;  ///< For each that was reached, least first.

    double share() const {
        return static_cast<double>(runs_needed.size()) / static_cast<double>(all);
    }
};

/// Leaves out the sorts of which the production has none.
std::vector<Coverage> coverage_in(const Report& report);

/// "pond/pond.role:3:5"
std::string words_for(const Place& place);
/// "2h 5m", "1m 30s" or "12.5s"
std::string words_for_length(gr_time length);
/// "20 runs of pond, ...", as a sentence.
std::string overview_of(const Report& report);
/// Which roles are not counted in what was reached, as a sentence. Empty if all are.
std::string omissions_in(const Report& report);
/// "2 faults. Never reached: 3 lines."
std::string verdict_of(const Report& report);
/// "In 7 of 20 runs (3 random, 4 contrary). Also bob."
std::string frequency_of(const Finding& finding, const Report& report);
/// "Seed 3, random, at 12.5s"
std::string moment_of(const Finding& finding, const Report& report);
/// For a shell: those that open its recording, or else one that makes the recording.
std::vector<std::string> commands_for(const Finding& finding, const Report& report);

/// Safe in XML and HTML, as text or as an attribute, whatever bytes it has.
std::string escaped(std::string_view text);

}  // namespace greenroom::rehearsal
