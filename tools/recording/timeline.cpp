#include "recording/timeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "narrator.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

constexpr size_t kMostTakesListed = 10;

}  // namespace

Timeline::Timeline(const Recording& recording, std::optional<size_t> only_take)
    : recording_(recording) {
    const Recording::Contents& contents = recording.contents();
    for (size_t i = 1; i < contents.records.size(); ++i) {
        const gr_record_info& record = contents.records[i];
        if (record.kind == GR_RECORD_START) takes_.push_back({i, i, record.time, record.time});
        Take& take = takes_.back();
        take.end = i + 1;
        if (record.kind == GR_RECORD_CALLS) take.ends = std::max(take.ends, record.time);
    }
    // A run may have ended between two of the stage's steps.
    if (!contents.is_cut_short && !contents.note_times.empty()) {
        takes_.back().ends = std::max(takes_.back().ends, contents.note_times.back());
    }

    if (only_take > takes_.size()) {
        throw Refusal(recording.path(), fmt::format("there is no take {}", *only_take),
                      "the recording has " + counted(takes_.size(), "take"));
    }
    first_ = only_take.value_or(1) - 1;
    last_ = only_take.value_or(takes_.size()) - 1;
}

Point Timeline::find(gr_time time) const {
    for (size_t take = last_ + 1; take-- > first_;) {
        if (takes_[take].begins <= time && time <= takes_[take].ends) return {take, time};
    }
    std::string help;
    for (size_t take = 0; take < std::min(takes_.size(), kMostTakesListed); ++take) {
        help += fmt::format("{}{} runs from {} to {}", take == 0 ? "" : "; ",
                            takes_.size() == 1 ? "it" : fmt::format("take {}", take + 1),
                            words_for_time(takes_[take].begins), words_for_time(takes_[take].ends));
    }
    const bool is_narrowed = last_ - first_ + 1 < takes_.size();
    throw Refusal(recording_.path(),
                  fmt::format("{} is outside {}", words_for_time(time),
                              is_narrowed ? fmt::format("take {}", first_ + 1) : "the recording"),
                  help);
}

size_t Timeline::state_before(Point point) const {
    const Take& take = takes_[point.take];
    for (size_t i = take.end - 1; i > take.first; --i) {
        const gr_record_info& record = recording_.contents().records[i];
        if (record.kind == GR_RECORD_SNAPSHOT && record.time < point.time) return i;
    }
    return take.first;
}

}  // namespace greenroom::tools
