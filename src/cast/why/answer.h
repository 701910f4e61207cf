#pragma once

#include "cast/exporter.h"

namespace gr {

/// The reasons given for the latest `why`. They have terms of their own, to outlast a despawn.
class Answer {
public:
    struct Heading {
        gr_reason_kind kind = GR_REASON_NOTHING;
        uint32_t depth = 0;
        Time time = 0;
        Id place = kNone;
    };

    explicit Answer(Heap& heap)
        : entries_(heap), values_(heap), terms_(heap), texts_(heap), exporter_(heap) {}

    /// Begins a reason, whose sentence is then to be written to what this returns.
    TextBuilder& add(const Heading& heading) {
        end_sentence();
        entries_.push({heading, 0, values_.size(), 0, static_cast<uint32_t>(texts_.view().size())});
        return texts_;
    }

    /// Gives the reason being written its term, unless it has one.
    void concern(gr_name name, std::span<const Value> arguments, const Terms* terms) {
        Entry& entry = entries_.back();
        if (entry.name != 0 || name == 0) return;
        entry.name = name;
        entry.count = static_cast<uint32_t>(arguments.size());
        for (const Value argument : arguments)
            values_.push(copy_value(argument, terms, terms_, values_.heap()));
    }

    void end_sentence() {
        if (!entries_.empty()) (texts_ << ".").terminate();
    }
    TextBuilder& sentence() { return texts_; }
    bool is_starting_a_sentence() const {
        return texts_.view().size() == entries_[size() - 1].text;
    }
    uint32_t size() const { return entries_.size(); }

    /// Null past the last.
    const gr_reason* at(const Cast& cast, size_t index) {
        if (index >= entries_.size()) return nullptr;
        const Entry& entry = entries_[index];
        exporter_.reset(cast, &terms_);
        const gr_value* arguments =
            exporter_.convert({values_.data() + entry.first_value, entry.count});
        shown_ = {entry.heading.kind,
                  entry.heading.depth,
                  entry.heading.time,
                  {entry.name, entry.count, arguments},
                  cast.program().place(entry.heading.place),
                  texts_.view().data() + entry.text};
        return &shown_;
    }

private:
    struct Entry {
        Heading heading;
        gr_name name = 0;
        uint32_t first_value = 0;
        uint32_t count = 0;
        uint32_t text = 0;
    };

    Array<Entry> entries_;
    Array<Value> values_;
    Terms terms_;
    TextBuilder texts_;
    Exporter exporter_;
    gr_reason shown_{};
};

}  // namespace gr
