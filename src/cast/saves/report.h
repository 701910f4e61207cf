#pragma once

#include "base/text.h"
#include "base/value.h"
#include "greenroom/greenroom.h"

namespace gr {

/// What a load could not keep as it was.
class Report {
public:
    explicit Report(Heap& heap) : entries_(heap), texts_(heap) {}

    /// Whom the entries that follow are about.
    void concern(Value who, std::string_view name) {
        who_ = who;
        name_ = name;
    }

    template <typename... Parts>
    void add(gr_change_kind kind, std::string_view subject, gr_place place, const Parts&... parts) {
        const uint32_t name = keep(name_);
        const uint32_t kept_subject = keep(subject);
        entries_.push({kind, who_, name, kept_subject, keep(parts...), place});
    }

    /// Null past the last.
    const gr_change* at(size_t index) {
        if (index >= entries_.size()) return nullptr;
        const Entry& entry = entries_[index];
        const char* texts = texts_.view().data();
        shown_ = {entry.kind,         {entry.who.handle()},
                  texts + entry.name, texts + entry.subject,
                  texts + entry.text, entry.place};
        return &shown_;
    }

private:
    struct Entry {
        gr_change_kind kind;
        Value who;
        uint32_t name;
        uint32_t subject;
        uint32_t text;
        gr_place place;
    };

    template <typename... Parts>
    uint32_t keep(const Parts&... parts) {
        const auto start = static_cast<uint32_t>(texts_.view().size());
        (texts_ << ... << parts).terminate();
        return start;
    }

    Array<Entry> entries_;
    TextBuilder texts_;
    Value who_;
    std::string_view name_;
    gr_change shown_{};
};

}  // namespace gr
