#include "debug/spool.h"

#include <utility>

#include "greenroom/greenroom.hpp"

namespace greenroom::debug {
namespace {

// Small records would otherwise take several times the memory that they are counted for.
constexpr size_t kOverheadOfARecord = 128;
// A reader that has stopped holds on to no more than this, and one record.
constexpr size_t kEnoughAtOnce = size_t{64} << 10;

}  // namespace

size_t Spool::cost_of(const Entry& entry) { return entry.record->size() + kOverheadOfARecord; }

void Spool::add(gr_bytes record) {
    gr_record_info info{};
    gr_inspect_record(record, &info, nullptr);
    Record copy = std::make_shared<const std::string>(view(record));

    const std::scoped_lock lock(mutex_);
    if (info.kind == GR_RECORD_CALLS) played_ += info.time - latest_time_;
    latest_time_ = info.time;
    entries_.push_back({std::move(copy), info.kind, played_});
    cost_ += cost_of(entries_.back());
    while (cost_ > memory_ && entries_.size() > 1) drop_oldest();
}

void Spool::drop_oldest() {
    const Entry& oldest = entries_.front();
    if (oldest.kind == GR_RECORD_PROGRAM) dropped_program_ = oldest.record;
    cost_ -= cost_of(oldest);
    entries_.pop_front();
    ++dropped_;
}

std::vector<Spool::Record> Spool::read(Bookmark& bookmark) const {
    const std::scoped_lock lock(mutex_);
    std::vector<Record> records;
    if (!bookmark || *bookmark < dropped_) {
        // One that has fallen behind skips to the present, or it would soon do so again.
        Record program = begin(bookmark, bookmark ? 0 : history_);
        if (!program) return records;
        records.push_back(std::move(program));
    }
    uint64_t& next = *bookmark;
    for (size_t cost = 0; cost < kEnoughAtOnce && next - dropped_ < entries_.size(); ++next) {
        const Entry& entry = entries_[next - dropped_];
        records.push_back(entry.record);
        cost += cost_of(entry);
    }
    return records;
}

Spool::Record Spool::begin(Bookmark& bookmark, gr_time age) const {
    const Record* program = &dropped_program_;
    Record chosen;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (entry.kind == GR_RECORD_PROGRAM) program = &entry.record;
        if (entry.kind != GR_RECORD_START && entry.kind != GR_RECORD_SNAPSHOT) continue;
        if (chosen && played_ - entry.played < age) break;
        chosen = *program;
        bookmark = dropped_ + i;
    }
    return chosen;
}

}  // namespace greenroom::debug
