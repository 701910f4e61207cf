#pragma once

#include <bit>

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

    /// `fields` visits a row's relation, key and payload.
    template <typename Visitor, typename Fields>
    void visit(Visitor& visitor, Fields fields) {
        uint32_t count = size_;
        visitor.count(count);
        if constexpr (Visitor::kReads) {
            // Keys that have come to be the same are merged, unless the rows are to keep their ids.
            const bool numbered = !rows_.empty();
            for (Row row; count > 0; --count) {
                fields(row);
                if (row.relation == kNone) visitor.fail();
                if (visitor.failed()) return;
                const Id id =
                    numbered ? add(row.relation, row.key) : find_or_add(row.relation, row.key);
                rows_[id].payload = row.payload;
            }
        } else {
            for_each([&](Id id) { fields(rows_[id]); });
        }
    }

    /// Goes before visit(), for a table whose rows are referred to by id.
    template <typename Visitor>
    void visit_ids(Visitor& visitor) {
        uint32_t count = rows_.size();
        visitor.count(count);
        if constexpr (Visitor::kReads) {
            // They are freed in the order that they are to be taken.
            rows_.grow_to(count);
            if (count > 0) buckets_.grow_to(std::bit_ceil(count), kNone);
            for (Id* link = &free_; count > 0; --count) {
                Id id = 0;
                visitor(id);
                if (id >= rows_.size() || rows_[id].next != kNone) return visitor.fail();
                rows_[id].next = *link = id;
                link = &rows_[id].chain;
            }
        } else {
            for_each([&](Id id) { visitor(id); });
            for (Id id = free_; id != kNone; id = rows_[id].chain) visitor(id);
        }
    }

    /// By relation, and then in order. `visit` may erase the row that it is given.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (Id relation = 0; relation < ends_.size(); ++relation) {
            for (Id id = ends_[relation].first; id != kNone;)
                visit(std::exchange(id, rows_[id].next));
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
