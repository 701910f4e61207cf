#pragma once

#include <bit>

#include "base/array.h"
#include "base/ids.h"

namespace gr {

/// Finds rows by a hash of what they hold. A byte of each hash is kept apart from the rows' ids,
/// seven to a word, so that looking for what is not there, as rules mostly do, reads one word of a
/// table that stays in the cache. Nothing may depend on where in it a row is.
class Directory {
public:
    explicit Directory(Heap& heap) : marks_(heap), rows_(heap) {}

    bool is_full() const { return size_ >= marks_.size() * kUsualLoad; }

    /// Empties it, with room for twice as many.
    void enlarge() {
        const uint32_t groups = std::max(1U, 2 * marks_.size());
        marks_.clear();
        marks_.grow_to(groups);
        rows_.clear();
        rows_.grow_to(size_t{groups} * kGroupSize);
        size_ = 0;
    }

    /// The entry for the row that is wanted, or null. It may be changed to another with that hash.
    template <typename Wanted>
    const Id* find(uint64_t hash, Wanted wanted) const {
        const uint32_t mask = marks_.size() - 1;
        uint32_t group = home_of(hash);
        for (uint32_t left = marks_.size(); left > 0; --left, group = (group + 1) & mask) {
            const uint64_t marks = marks_[group];
            for (uint64_t same = zeros_in(marks ^ mark_of(hash) * kOnes); same != 0;
                 same &= same - 1) {
                const Id* entry = &rows_[group * kGroupSize + std::countr_zero(same) / 8];
                if (wanted(*entry)) return entry;
            }
            if (marks < kOnePassed) break;
        }
        return nullptr;
    }

    /// It must not be full.
    void add(uint64_t hash, Id row) {
        uint32_t group = home_of(hash);
        for (; zeros_in(marks_[group]) == 0; group = (group + 1) & (marks_.size() - 1)) {
            if (marks_[group] < kManyPassed) marks_[group] += kOnePassed;
        }
        const int place = std::countr_zero(zeros_in(marks_[group])) / 8;
        marks_[group] |= mark_of(hash) << 8 * place;
        rows_[group * kGroupSize + place] = row;
        ++size_;
    }

    void replace(const Id* entry, Id row) { rows_[entry - rows_.data()] = row; }

    void erase(uint64_t hash, const Id* entry) {
        const auto position = static_cast<uint32_t>(entry - rows_.data());
        uint32_t group = home_of(hash);
        for (; group != position / kGroupSize; group = (group + 1) & (marks_.size() - 1)) {
            if (marks_[group] < kManyPassed) marks_[group] -= kOnePassed;
        }
        marks_[group] &= ~(uint64_t{0xff} << 8 * (position % kGroupSize));
        --size_;
    }

private:
    static constexpr uint32_t kGroupSize = 7;
    static constexpr uint32_t kUsualLoad = 4;
    static constexpr uint64_t kOnes = 0x0001'0101'0101'0101;
    /// A word's last byte counts the rows that found its group full, and went on to the next. Once
    /// it has lost count it stays as it is.
    static constexpr uint64_t kOnePassed = uint64_t{1} << 56;
    static constexpr uint64_t kManyPassed = 255 * kOnePassed;

    uint32_t home_of(uint64_t hash) const {
        return static_cast<uint32_t>(hash >> 32) & (marks_.size() - 1);
    }
    /// Never zero, which is an empty place.
    static uint64_t mark_of(uint64_t hash) { return hash >> 57 | 0x80; }
    /// The top bit of each of the first seven bytes that is zero.
    static uint64_t zeros_in(uint64_t bytes) {
        constexpr uint64_t kLowBits = 0x7f * kOnes;
        return ~(((bytes & kLowBits) + kLowBits) | bytes) & 0x80 * kOnes;
    }

    Array<uint64_t> marks_;
    Array<Id> rows_;
    uint32_t size_ = 0;
};

/// Several, of which a copy keeps the memory that it has.
class Directories {
public:
    explicit Directories(Heap& heap) : items_(heap) {}
    Directories(const Directories&) = delete;
    Directories(Directories&&) = default;
    Directories& operator=(Directories&&) = default;
    Directories& operator=(const Directories& other) {
        if (this == &other) return *this;
        grow_to(other.items_.size());
        const Directory none(items_.heap());
        for (uint32_t i = 0; i < items_.size(); ++i)
            items_[i] = i < other.items_.size() ? other[i] : none;
        return *this;
    }
    ~Directories() = default;

    Directory& operator[](uint32_t i) { return items_[i]; }
    const Directory& operator[](uint32_t i) const { return items_[i]; }
    void grow_to(uint32_t size) {
        while (items_.size() < size) items_.push(Directory(items_.heap()));
    }

private:
    Array<Directory> items_;
};

}  // namespace gr
