#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "greenroom/greenroom.h"

namespace bench::guards {

/// Numbers entities in the order they are added, and finds either from the other. An entity's
/// bits are opaque, so this is a hash table, and a flat one, as a game would use.
class EntityNumbers {
public:
    explicit EntityNumbers(uint32_t capacity) : slots_(std::bit_ceil(2 * capacity), kEmpty) {
        entities_.reserve(capacity);
    }

    void add(gr_entity entity) {
        slots_[slot_of(entity)] = static_cast<uint32_t>(entities_.size());
        entities_.push_back(entity);
    }

    gr_entity entity(uint32_t number) const { return entities_[number]; }
    /// The entity must have been added.
    uint32_t number(gr_entity entity) const { return slots_[slot_of(entity)]; }

private:
    static constexpr uint32_t kEmpty = UINT32_MAX;
    static constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

    size_t slot_of(gr_entity entity) const {
        const size_t mask = slots_.size() - 1;
        size_t slot = (entity.bits * kGoldenRatio) >> std::countl_zero(uint64_t{mask});
        while (slots_[slot] != kEmpty && entities_[slots_[slot]].bits != entity.bits) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    std::vector<gr_entity> entities_;
    std::vector<uint32_t> slots_;
};

}  // namespace bench::guards
