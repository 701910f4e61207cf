#include "belief/facts.h"

namespace gr {

Id Facts::add(Id relation, std::span<const Columns> indexes, Key key, Value value, Time since,
              Value basis) {
    shelves_.grow_to(relation + 1);
    Shelf& shelf = shelves_[relation];
    shelf.indexes = indexes.data();
    shelf.index_count = static_cast<uint8_t>(indexes.size());
    shelf.arity = static_cast<uint8_t>(key.size());
    make_room(1U + shelf.index_count);

    const Id row = new_row(shelf);
    new (&words_[row]) Row{since, basis, relation, shelf.arity};
    Value* column = columns(row);
    for (const Value part : key) {
        shelf.has_had_terms |= part.is_term();
        *column++ = part;
    }
    shelf.has_had_terms |= value.is_term();
    *column = value;

    const uint32_t tag = tag_of(relation, key);
    slots_[position_of(tag, [](Id /*other*/) { return false; })] = {tag, row};
    ++slots_used_;
    link(row);
    ++shelf.count;
    ++size_;
    return row;
}

// A relation's rows are all of one size, so each has its own list of free ones.
Id Facts::new_row(Shelf& shelf) {
    if (shelf.free != kNone) return std::exchange(shelf.free, next(shelf.free));
    const Id row = words_.size();
    words_.extend(kRowWords + shelf.arity + 1 + 1 + shelf.index_count);
    starts_.grow_to(words_.size() / 64 + 1);
    starts_[row / 64] |= uint64_t{1} << row % 64;
    return row;
}

void Facts::set(Id row, Value value, Time since, Value basis) {
    Row& header = (*this)[row];
    Shelf& shelf = shelves_[header.relation];
    // Moving it in that index alone would leave an order that loading could not rebuild.
    const bool moves = shelf.arity < kMostColumns &&
                       std::any_of(shelf.indexes, shelf.indexes + shelf.index_count,
                                   [&](Columns index) { return (index >> shelf.arity) != 0; });
    if (moves) unlink(row);
    columns(row)[shelf.arity] = value;
    shelf.has_had_terms |= value.is_term();
    header.since = since;
    header.basis = basis;
    if (!moves) return;
    make_room(shelf.index_count);
    link(row);
}

void Facts::erase(Id row) {
    const Id relation = (*this)[row].relation;
    unlink(row);
    vacate(position_of(tag_of(relation, key(row)), [row](Id other) { return other == row; }));
    Shelf& shelf = shelves_[relation];
    (*this)[row].relation = kNone;
    links(row)->next = std::exchange(shelf.free, row);
    --shelf.count;
    --size_;
}

// Half of the slots are left empty, because a rule looks for much that is not there.
void Facts::make_room(uint32_t slots) {
    const uint32_t wanted = 2 * (slots_used_ + slots);
    if (wanted <= slots_.size()) return;
    Array<Slot> old(slots_.heap());
    old.swap(slots_);
    slots_.grow_to(std::bit_ceil(std::max(wanted, 8U)));
    for (const Slot slot : old) {
        if (slot.row == kNone) continue;
        slots_[position_of(slot.tag, [](Id /*other*/) { return false; })] = slot;
    }
}

// Those that had to pass over it move back, so no marker is left behind.
void Facts::vacate(uint32_t position) {
    const uint32_t mask = slots_.size() - 1;
    for (uint32_t later = (position + 1) & mask; slots_[later].row != kNone;
         later = (later + 1) & mask) {
        if (((later - slots_[later].tag) & mask) < ((later - position) & mask)) continue;
        slots_[position] = slots_[later];
        position = later;
    }
    slots_[position] = {};
    --slots_used_;
}

void Facts::link(Id row) {
    const Id relation = (*this)[row].relation;
    append(shelves_[relation].first, row, 0);
    for (uint32_t list = 1; list <= shelves_[relation].index_count; ++list) {
        const Group group = group_of(relation, list, columns(row));
        Slot& slot = slots_[group.position];
        slots_used_ += slot.row == kNone;
        slot.tag = group.tag;
        append(slot.row, row, list);
    }
}

void Facts::unlink(Id row) {
    const Id relation = (*this)[row].relation;
    remove(shelves_[relation].first, row, 0);
    for (uint32_t list = 1; list <= shelves_[relation].index_count; ++list) {
        const uint32_t position = group_of(relation, list, columns(row)).position;
        remove(slots_[position].row, row, list);
        if (slots_[position].row == kNone) vacate(position);
    }
}

void Facts::append(Id& first, Id row, uint32_t list) {
    if (first == kNone) {
        links(row)[list] = {kNone, row};
        first = row;
        return;
    }
    const Id last = std::exchange(links(first)[list].previous, row);
    links(last)[list].next = row;
    links(row)[list] = {kNone, last};
}

void Facts::remove(Id& first, Id row, uint32_t list) {
    const Link link = links(row)[list];
    links(link.next == kNone ? first : link.next)[list].previous = link.previous;
    (row == first ? first : links(link.previous)[list].next) = link.next;
}

}  // namespace gr
