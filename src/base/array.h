#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "base/heap.h"

namespace gr {

/// A growable array on a cast's heap, in 16 bytes. Growing moves the items, so running state
/// refers to them by index.
template <typename T>
class Array {
public:
    explicit Array(Heap& heap) : items_(static_cast<T*>(heap.empty_block())) {}
    Array(const Array&) = delete;
    Array(Array&& other) noexcept : Array(other.heap()) { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    /// Keeps its own memory, so copying into the same array again allocates nothing.
    Array& operator=(const Array& other) {
        if (this == &other) return *this;
        clear();
        append(other);
        return *this;
    }
    ~Array() {
        clear();
        if (capacity_ > 0) Heap::release(items_, capacity_ * sizeof(T));
    }

    Heap& heap() const { return Heap::of(items_); }
    uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    T* data() { return items_; }
    const T* data() const { return items_; }
    T* begin() { return items_; }
    const T* begin() const { return items_; }
    T* end() { return items_ + size_; }
    const T* end() const { return items_ + size_; }
    T& back() { return (*this)[size_ - 1]; }

    T& operator[](size_t index) {
        assert(index < size_);
        return items_[index];
    }
    const T& operator[](size_t index) const {
        assert(index < size_);
        return items_[index];
    }

    T& push(T item) {
        if (size_ == capacity_) [[unlikely]]
            reserve(size_t{size_} + 1);
        return *new (items_ + size_++) T(std::move(item));
    }

    /// `items` must not be part of this array.
    void append(std::span<const T> items) {
        reserve(size_ + items.size());
        std::uninitialized_copy(items.begin(), items.end(), end());
        size_ += static_cast<uint32_t>(items.size());
    }

    /// Adds room for plain items, which the caller must set.
    T* extend(size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        reserve(size_ + count);
        return items_ + std::exchange(size_, static_cast<uint32_t>(size_ + count));
    }

    T pop() {
        T item = std::move(back());
        truncate(size_ - 1);
        return item;
    }

    void grow_to(size_t size, const T& fill = {}) {
        if (size <= size_) [[likely]]
            return;
        reserve(size);
        while (size_ < size) new (items_ + size_++) T(fill);
    }

    void truncate(size_t size) {
        assert(size <= size_);
        std::destroy(items_ + size, end());
        size_ = static_cast<uint32_t>(size);
    }

    void clear() { truncate(0); }

    /// Keeps the order of the rest, as does erase_if.
    void erase(const T* item) {
        T* gap = items_ + (item - items_);
        std::move(gap + 1, end(), gap);
        truncate(size_ - 1);
    }

    template <typename Predicate>
    void erase_if(Predicate unwanted) {
        truncate(std::remove_if(begin(), end(), unwanted) - begin());
    }

    /// Returns null if no item is wanted.
    template <typename Predicate>
    T* find(Predicate wanted) {
        T* found = std::find_if(begin(), end(), wanted);
        return found == end() ? nullptr : found;
    }

    void reserve(size_t capacity) {
        if (capacity > capacity_) [[unlikely]] {
            reallocate(std::max(capacity, size_t{capacity_} + capacity_ / 2));
        }
    }

    void swap(Array& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    [[gnu::noinline]] void reallocate(size_t capacity) {
        static_assert(alignof(T) <= 8);
        if (capacity > UINT32_MAX) std::abort();
        T* items = static_cast<T*>(heap().allocate(capacity * sizeof(T)));
        std::uninitialized_move(begin(), end(), items);
        std::destroy(begin(), end());
        if (capacity_ > 0) Heap::release(items_, capacity_ * sizeof(T));
        items_ = items;
        capacity_ = static_cast<uint32_t>(capacity);
    }

    T* items_;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
};

}  // namespace gr
