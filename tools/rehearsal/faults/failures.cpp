#include "rehearsal/faults/failures.h"

#include <fmt/core.h>

#include "story.h"

namespace greenroom::rehearsal {

bool is_only_stopped(std::string_view reason) {
    return reason == "interrupted" || reason == "its condition no longer holds" ||
           reason == "cooling down" || reason == "its target is gone";
}

void Failures::hear(stage::Index who, const gr_output& output) {
    const bool is_ending = output.kind == GR_GOAL_SUCCEEDED || output.kind == GR_GOAL_FAILED ||
                           output.kind == GR_GOAL_DROPPED;
    Record* record = is_ending ? record_for(output) : nullptr;
    if (record == nullptr) return;
    const std::string_view reason = output.text;
    if (output.kind != GR_GOAL_FAILED || is_only_stopped(reason)) {
        record->has_ended_well = true;
        return;
    }
    if (reason == "script error" || reason == "it ran without end") return;  // Reported as errors.
    const Latest before = std::exchange(latest_, {record, who, output.time, output.depth});
    if (record->failures++ > 0) return;
    if (before.who == who && before.time == output.time && before.depth > output.depth &&
        before.record != record)
        record->cause = before.record->goal;
    record->first_failure = {
        .kind = Kind::FailingGoal,
        .place = record->goal.second,
        .who = log_.name_of(who),
        .time = output.time,
        .text = fmt::format("{} {}", log_.name_of(who), log_.narrator().sentence_for(output)),
        .about = log_.narrator().name_of(output.term.name)};
}

// A scene that fails is reported as broken.
Record* Failures::record_for(const gr_output& output) {
    const auto own = programme_.goals.find(output.term.name);
    const bool is_own = own != programme_.goals.end();
    if (!is_own && (!is_authors(output.place) || tools::is_backstage(output, programme_.program) ||
                    programme_.scenes.contains(output.term.name)))
        return nullptr;
    const auto [entry, is_new] =
        records_.try_emplace({output.term.name, is_own ? own->second : kept(output.place)});
    if (is_new) entry->second.goal = entry->first;
    return &entry->second;
}

std::vector<Record> Failures::records() const {
    std::vector<Record> all;
    all.reserve(records_.size());
    for (const auto& entry : records_) all.push_back(entry.second);
    return all;
}

}  // namespace greenroom::rehearsal
