// The cells that a search has come to, and those that it has still to go on from.
#pragma once

#include <bit>

#include "base/array.h"
#include "base/ids.h"

namespace gr::space {

struct Cell {
    int16_t column = 0;
    int16_t row = 0;

    static Cell at(int column, int row) {
        return {static_cast<int16_t>(column), static_cast<int16_t>(row)};
    }
    uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }
    void visit(auto& visitor) { visitor(column, row); }
};

/// Its memory grows with the search, and not with the lattice.
class Frontier {
public:
    struct Node {
        static constexpr uint64_t kUnreached = UINT64_MAX;

        uint64_t cost = kUnreached;
        Cell cell;
        Id parent = kNone;
        /// These three are for a search that weighs each cell. The weight is zero until it has.
        uint32_t walked = 0;
        uint16_t weight = 0;
        bool is_shunned = false;
        bool is_settled = false;

        void visit(auto& visitor) {
            visitor(cost, cell, parent, walked, weight, is_shunned, is_settled);
        }
    };

    /// A node that has since been queued again more cheaply is left in the queue.
    struct Entry {
        uint64_t key = 0;
        Id node = 0;

        void visit(auto& visitor) { visitor(key, node); }
    };

    explicit Frontier(Heap& heap) : nodes_(heap), queue_(heap), slots_(heap) {}

    void clear() {
        nodes_.clear();
        queue_.clear();
        slots_.clear();
    }
    uint32_t size() const { return nodes_.size(); }
    Node& operator[](Id id) { return nodes_[id]; }

    /// Adds one if there is none. They are numbered in order.
    Id node_at(Cell cell) {
        if (nodes_.size() * kSlotsPerNode >= slots_.size()) [[unlikely]] {
            rehash();
        }
        Id& slot = slot_for(cell);
        if (slot == kNone) {
            slot = nodes_.size();
            nodes_.push({.cell = cell});
        }
        return slot;
    }

    bool is_exhausted() const { return queue_.empty(); }
    void push(Entry entry) {
        queue_.extend(1);
        sift_up(queue_.size() - 1, entry);
    }
    /// The least. The library's heaps would each settle ties in their own way.
    Entry pop() {
        Entry* queue = queue_.data();
        const Entry least = queue[0];
        const Entry last = queue_.pop();
        const size_t size = queue_.size();
        // The hole sinks all the way, which takes no branch that is hard to foresee. An only
        // child is compared with `last`, which still lies beside it.
        size_t hole = 0;
        for (size_t child = 1; child < size; child = 2 * hole + 1) {
            child += queue[child + 1].key < queue[child].key;
            queue[hole] = queue[child];
            hole = child;
        }
        if (size > 0) sift_up(hole, last);
        return least;
    }

    bool is_sound(uint32_t columns, uint32_t rows) const {
        const auto is_sound_node = [&](const Node& node) {
            return static_cast<uint32_t>(node.cell.column) < columns &&
                   static_cast<uint32_t>(node.cell.row) < rows &&
                   (node.parent == kNone || node.parent < size());
        };
        return std::ranges::all_of(nodes_, is_sound_node) &&
               std::ranges::all_of(queue_, [&](const Entry& entry) { return entry.node < size(); });
    }
    void visit(auto& visitor) { visitor(nodes_, queue_); }

private:
    static constexpr uint32_t kSlotsPerNode = 4;
    static constexpr uint32_t kFewestSlots = 8192;

    Id& slot_for(Cell cell) {
        const uint32_t mixed = cell.bits() * 0x9e3779b1U;
        auto slot = static_cast<uint32_t>(uint64_t{mixed} * slots_.size() >> 32);
        while (slots_[slot] != kNone && nodes_[slots_[slot]].cell.bits() != cell.bits()) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slots_[slot];
    }

    [[gnu::noinline]] void rehash() {
        const uint32_t count = std::max(kFewestSlots, std::bit_ceil(size() * kSlotsPerNode + 1));
        slots_.clear();
        std::fill_n(slots_.extend(count), count, kNone);
        for (Id id = 0; id < size(); ++id) slot_for(nodes_[id].cell) = id;
    }

    void sift_up(size_t hole, Entry entry) {
        Entry* queue = queue_.data();
        for (; hole > 0 && entry.key < queue[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
            queue[hole] = queue[(hole - 1) / 2];
        }
        queue[hole] = entry;
    }

    Array<Node> nodes_;
    Array<Entry> queue_;
    /// Finds a cell's node. It is made again after a load.
    Array<Id> slots_;
};

}  // namespace gr::space
