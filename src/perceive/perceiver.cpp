#include "perceive/perceiver.h"

#include "perceive/world.h"

namespace gr {

Memory& Perceiver::find_or_add(Value what) {
    if (Memory* found = find(what)) return *found;
    const ptrdiff_t position = position_of(what) - memories.begin();
    memories.push({});
    std::move_backward(memories.begin() + position, memories.end() - 1, memories.end());
    return memories[position] = {what};
}

void Perceiver::forget(Value what) {
    if (const Memory* memory = find(what)) memories.erase(memory);
}

void Perceiver::renumber_obstacles(std::span<const Id> renumbered, uint64_t new_layout) {
    layout = new_layout;
    if (known.bits.empty() && believed_solid.empty()) return;
    space::KnownObstacles kept(memories.heap());
    for (Id id = 0; id < renumbered.size(); ++id) {
        if (renumbered[id] != kNone && known.has(id)) kept.add(renumbered[id]);
    }
    known = std::move(kept);
    for (Id& id : believed_solid) id = id < renumbered.size() ? renumbered[id] : kNone;
    believed_solid.erase_if([](Id id) { return id == kNone; });
}

// It goes on believing what it did until it senses the obstacle again.
void Perceiver::note_obstacle(Id obstacle, bool is_solid_now) {
    if (const Id* believed = believed_solid.find([&](Id id) { return id == obstacle; })) {
        believed_solid.erase(believed);
        known.add(obstacle);
    } else if (known.has(obstacle)) {
        known.bits[obstacle / 64] &= ~(uint64_t{1} << obstacle % 64);
        if (!is_solid_now) believed_solid.push(obstacle);
    }
}

bool Perceiver::is_sound(Time now) const {
    // Across the whole world in a microsecond.
    constexpr double kFastest = 2 * space::kFarthest * kSecond;
    const auto is_possible = [now](const Memory& memory) {
        const space::Vec velocity = memory.velocity;
        return is_in_bounds(memory.figure) && memory.last >= 0 && memory.last <= now &&
               std::fabs(memory.direction) <= 180 &&
               std::max({std::fabs(velocity.x), std::fabs(velocity.y), std::fabs(velocity.z)}) <=
                   kFastest;
    };
    const auto is_of_an_entity = [](const Memory& memory) { return memory.what.is_entity(); };
    return is_possible(self) && std::ranges::all_of(memories, is_possible) &&
           std::ranges::all_of(memories, is_of_an_entity) && !known.all &&
           (!floorplan || floorplan->is_sound()) && (!journey || journey->is_sound());
}

void Perceiver::fit_to(const Program& program, uint64_t new_layout, Time now) {
    uint64_t print = 0;
    for (const Sense& sense : program.senses)
        print = combine(print, hash_text(program.symbols[sense.name]));
    const Senses all = static_cast<Senses>((uint64_t{1} << program.senses.size()) - 1);
    const Senses kept = std::exchange(senses_print, print) == print ? all : 0;
    supplied &= kept;
    has_looked &= kept != 0;
    for (Memory& memory : memories) {
        if ((memory.senses & ~kept) != 0) memory.last = now;
        memory.senses &= kept;
        memory.readers &= kept;
    }
    if (std::exchange(layout, new_layout) != new_layout) {
        known.bits.clear();
        believed_solid.clear();
    }

    // With no eyes to put it right, it would only grow stale.
    if (std::ranges::none_of(program.senses, &Sense::is_rendered)) floorplan = {};

    // Those whom it knew in another cast may have other ids in this.
    const auto is_out_of_order = [](const Memory& a, const Memory& b) {
        return a.what.bits() >= b.what.bits();
    };
    if (std::ranges::adjacent_find(memories, is_out_of_order) == memories.end()) return;
    Array<Memory> unsorted(memories.heap());
    unsorted.swap(memories);
    for (const Memory& memory : unsorted) find_or_add(memory.what) = memory;
}

}  // namespace gr
