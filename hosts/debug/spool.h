// The latest records of a cast. The game's thread adds to them, and another thread sends them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "greenroom/greenroom.h"

namespace greenroom::debug {

class Spool {
public:
    /// Shared, so that one which is half sent outlasts being dropped.
    using Record = std::shared_ptr<const std::string>;
    /// The number of the record that a reader needs next, once it has begun.
    using Bookmark = std::optional<uint64_t>;

    /// `memory` and `history` are as in gr_debug_options.
    Spool(size_t memory, gr_time history) : memory_(memory), history_(history) {}

    /// Drops the oldest to make room, whether or not they have been read.
    void add(gr_bytes record);
    /// The next few records, if any. A reader that is new, or that has missed some, is first given
    /// a program and a state to begin from.
    std::vector<Record> read(Bookmark& bookmark) const;

private:
    struct Entry {
        Record record;
        gr_record_kind kind = GR_RECORD_CALLS;
        gr_time played = 0;  ///< Up to this record. Unlike game time, no load turns it back.
    };

    static size_t cost_of(const Entry& entry);
    void drop_oldest();
    /// Goes to the latest state that is at least so old, or else the oldest, and gives its program.
    Record begin(Bookmark& bookmark, gr_time age) const;

    size_t memory_;
    gr_time history_;

    mutable std::mutex mutex_;
    std::deque<Entry> entries_;
    uint64_t dropped_ = 0;
    Record dropped_program_;  ///< The last to be dropped, which the oldest entries go by.
    size_t cost_ = 0;
    gr_time latest_time_ = 0;
    gr_time played_ = 0;
};

}  // namespace greenroom::debug
