#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/value.h"

namespace gr {

/// Rows found by a relation and a key. A row keeps its id until it is erased, and each relation's
/// rows are listed in the order they were added, so no search depends on hashing.
template <typename Payload>
class Table {
public:
    struct Row {
        Value key;
        Payload payload{};
        Id relation = kNone;  // kNone while the row is free.
        Id next = kNone;
        Id previous = kNone;
        Id chain = kNone;  // The next in its bucket, or among the free rows.
    };

    explicit Table(Heap& heap) : rows_(heap), buckets_(heap), ends_(heap) {}

    uint32_t size() const { return size_; }
    /// Every row's id is below this.
    Id id_limit() const { return rows_.size(); }
    Row& operator[](Id id) { return rows_[id]; }
    const Row& operator[](Id id) const { return rows_[id]; }
    Id first(Id relation) const { return relation < ends_.size() ? ends_[relation].first : kNone; }

    Id find(Id relation, Value key) const {
        if (size_ == 0) return kNone;
        Id id = buckets_[bucket_of(relation, key)];
        while (id != kNone && (rows_[id].key != key || rows_[id].relation != relation)) {
            id = rows_[id].chain;
        }
        return id;
    }

    Id find_or_add(Id relation, Value key) {
        const Id found = find(relation, key);
        return found != kNone ? found : add(relation, key);
    }

    void erase(Id id) {
        const Row row = rows_[id];
        Id* link = &buckets_[bucket_of(row.relation, row.key)];
        while (*link != id) link = &rows_[*link].chain;
        *link = row.chain;
        Ends& ends = ends_[row.relation];
        (row.previous == kNone ? ends.first : rows_[row.previous].next) = row.next;
        (row.next == kNone ? ends.last : rows_[row.next].previous) = row.previous;
        rows_[id] = {.chain = std::exchange(free_, id)};
        --size_;
    }

    void clear() {
        rows_.clear();
        buckets_.clear();
        ends_.clear();
        free_ = kNone;
        size_ = 0;
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(size_);
        for (const Ends& ends : ends_) {
            for (Id id = ends.first; id != kNone; id = rows_[id].next) {
                visitor(rows_[id].relation, rows_[id].key, rows_[id].payload);
            }
        }
    }

private:
    struct Ends {
        Id first = kNone;
        Id last = kNone;
    };

    size_t bucket_of(Id relation, Value key) const {
        return scramble(key.bits() + relation * kGoldenRatio) & (buckets_.size() - 1);
    }

    void link_into_bucket(Id id) {
        rows_[id].chain = std::exchange(buckets_[bucket_of(rows_[id].relation, rows_[id].key)], id);
    }

    Id add(Id relation, Value key) {
        if (size_ == buckets_.size()) {
            // As many rows as buckets means that none of the rows is free.
            buckets_.clear();
            buckets_.grow_to(std::max(4U, size_ * 2), kNone);
            for (Id id = 0; id < rows_.size(); ++id) link_into_bucket(id);
        }
        if (free_ == kNone) {
            free_ = rows_.size();
            rows_.push({});
        }
        const Id id = std::exchange(free_, rows_[free_].chain);
        ends_.grow_to(relation + 1);
        Ends& ends = ends_[relation];
        rows_[id] = {.key = key, .relation = relation, .previous = ends.last};
        (ends.last == kNone ? ends.first : rows_[ends.last].next) = id;
        ends.last = id;
        link_into_bucket(id);
        ++size_;
        return id;
    }

    Array<Row> rows_;
    Array<Id> buckets_;
    Array<Ends> ends_;
    Id free_ = kNone;
    uint32_t size_ = 0;
};

}  // namespace gr
