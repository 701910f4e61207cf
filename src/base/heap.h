// Where a cast's memory comes from.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include "greenroom/greenroom.h"

namespace gr {

/// Hands out the host's memory. Each block is preceded by a pointer back to its heap, so that a
/// container needs no allocator of its own and a mind stays small. Blocks are 8-byte aligned.
class Heap {
public:
    explicit Heap(const gr_allocator& allocator = {}) : allocator_(allocator) {}
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() = default;

    void* allocate(size_t size) {
        size += sizeof(Header);
        void* memory =
            allocator_.allocate ? allocator_.allocate(allocator_.user, size) : std::malloc(size);
        if (!memory) std::abort();
        return new (memory) Header{this} + 1;
    }

    static void release(void* block, size_t size) {
        const gr_allocator& allocator = of(block).allocator_;
        Header* memory = static_cast<Header*>(block) - 1;
        if (allocator.release) {
            allocator.release(allocator.user, memory, size + sizeof(Header));
        } else {
            std::free(memory);
        }
    }

    /// A block of no bytes, which is never released.
    void* empty_block() { return &empty_ + 1; }

    static Heap& of(const void* block) { return *(static_cast<const Header*>(block) - 1)->heap; }

private:
    struct alignas(8) Header {
        Heap* heap;
    };

    Header empty_{this};
    gr_allocator allocator_;
};

/// A part that takes one pointer of space until it is first needed.
template <typename T>
class Lazy {
public:
    Lazy() = default;
    Lazy(Lazy&& other) noexcept : item_(std::exchange(other.item_, nullptr)) {}
    Lazy& operator=(Lazy&& other) noexcept {
        std::swap(item_, other.item_);
        return *this;
    }
    ~Lazy() {
        if (!item_) return;
        item_->~T();
        Heap::release(item_, sizeof(T));
    }

    template <typename... Arguments>
    T& need(Heap& heap, Arguments&&... arguments) {
        if (!item_)
            item_ = new (heap.allocate(sizeof(T))) T(heap, std::forward<Arguments>(arguments)...);
        return *item_;
    }

    explicit operator bool() const { return item_ != nullptr; }
    T* get() const { return item_; }
    T* operator->() const { return item_; }

private:
    T* item_ = nullptr;
};

}  // namespace gr
