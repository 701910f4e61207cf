// Reads the stage's notes as far ahead as they are needed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

#include "recording/recording.h"

namespace greenroom::tools {

class NoteReader {
public:
    /// Keeps `recording`.
    NoteReader(const Recording& recording, gr_time from)
        : recording_(recording), times_(recording.contents().note_times) {
        while (next_ < times_.size() && times_[next_] < from) ++next_;
    }

    /// Those on a step at `now`, and up to the one after, are all among them. The caller takes out
    /// those that it has used, and those that it has no use for.
    Notes& covering(gr_time now) {
        for (; next_ < times_.size() && reached_ <= now; reached_ = times_[next_++]) {
            Notes more = recording_.notes(next_);
            std::ranges::move(more.positions, std::back_inserter(notes_.positions));
            std::ranges::move(more.asides, std::back_inserter(notes_.asides));
            std::ranges::move(more.marks, std::back_inserter(notes_.marks));
            std::ranges::move(more.tableaux, std::back_inserter(notes_.tableaux));
            std::ranges::move(more.cycles, std::back_inserter(notes_.cycles));
        }
        return notes_;
    }

private:
    const Recording& recording_;
    const std::vector<gr_time>& times_;
    size_t next_ = 0;
    gr_time reached_ = 0;
    Notes notes_;
};

}  // namespace greenroom::tools
