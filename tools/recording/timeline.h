// Finds a time in a recording. Loading a save may turn time back, so each load begins a new take.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "recording/recording.h"

namespace greenroom::tools {

struct Take {
    size_t first = 0;  ///< Its START record.
    size_t end = 0;    ///< Just past its last record.
    gr_time begins = 0;
    gr_time ends = 0;
};

/// A time in a take, which is counted from 0 here and from 1 for users.
struct Point {
    size_t take = 0;
    gr_time time = 0;
};

/// Whatever is outside the recording is a Refusal that says what is inside.
class Timeline {
public:
    /// Keeps `recording`. With `only_take`, the others are never found.
    Timeline(const Recording& recording, std::optional<size_t> only_take);

    const Take& operator[](size_t take) const { return takes_[take]; }
    Point beginning() const { return {first_, takes_[first_].begins}; }
    Point end() const { return {last_, takes_[last_].ends}; }
    /// In the last take that has this time, which is the one that the game went on from.
    Point find(gr_time time) const;
    /// The last state from which everything at `point` is still to come.
    size_t state_before(Point point) const;

private:
    const Recording& recording_;
    std::vector<Take> takes_;
    size_t first_ = 0;
    size_t last_ = 0;
};

}  // namespace greenroom::tools
