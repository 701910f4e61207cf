#pragma once

#include <span>
#include <string_view>

#include "base/array.h"
#include "base/value.h"

namespace gr {

enum class TermKind : uint8_t { Free, Text, Vector, List, Goal, Formula };

/// One mind's text, vectors, lists, goals and formulas. Each is stored once, so that comparing and
/// hashing them costs no more than for a number. A term's id depends on when garbage was last
/// collected, so nothing but equality may be read from it.
class Terms {
public:
    explicit Terms(Heap& heap) : entries_(heap), cells_(heap), buckets_(heap) {}

    /// These return unknown for a term over limits::kTermSize or kTermDepth. What they are given
    /// must not point into this table.
    Value make(TermKind kind, std::span<const Value> items);
    Value make_text(std::string_view text);

    /// Free for a value that is not a term.
    TermKind kind(Value value) const {
        return value.is_term() ? entries_[value.id()].kind : TermKind::Free;
    }
    /// These are empty for a value that has none, and last until the next term is made.
    std::span<const Value> items(Value value) const {
        if (kind(value) <= TermKind::Text) return {};
        const Entry& entry = entries_[value.id()];
        return {cells_.data() + entry.first, entry.size};
    }
    std::string_view text(Value value) const {
        if (kind(value) != TermKind::Text) return {};
        const Entry& entry = entries_[value.id()];
        return {reinterpret_cast<const char*>(cells_.data() + entry.first), entry.size};
    }

    /// The same for equal values in any table.
    uint64_t content_hash(Value value) const {
        return value.is_term() ? entries_[value.id()].hash : value.bits();
    }

    uint32_t footprint() const { return cells_.size() + (entries_.size() - free_count_) * 4; }
    bool wants_collecting() const { return footprint() > collect_above_; }
    /// To collect garbage, keep every value still in use, then sweep. Ids do not change.
    void keep(Value value);
    /// `roots` is how many values had to be gone through, which puts off the next collection.
    void sweep(uint32_t roots = 0);

private:
    struct Entry {
        uint64_t hash = 0;
        uint32_t first = 0;
        uint32_t size = 0;    // Items, or bytes of text.
        uint32_t weight = 0;  // The size, counting the terms inside.
        Id next = kNone;      // In its bucket, or among the free entries.
        TermKind kind = TermKind::Free;
        uint8_t depth = 0;
        bool kept = false;

        uint32_t cell_count() const { return kind == TermKind::Text ? (size + 7) / 8 : size; }
    };

    Value intern(Entry entry, const void* content, size_t bytes);
    void rebuild_buckets(uint32_t count);

    Array<Entry> entries_;
    Array<Value> cells_;
    Array<Id> buckets_;
    Id free_ = kNone;
    uint32_t free_count_ = 0;
    uint32_t collect_above_ = 256;
};

}  // namespace gr
