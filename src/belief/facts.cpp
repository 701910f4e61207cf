#include "belief/facts.h"

namespace gr {

Id Facts::add(Id relation, std::span<const Columns> indexes, Key key, Value value, Time since,
              Value basis) {
    shelves_.grow_to(relation + 1);
    Shelf& shelf = shelves_[relation];
    shelf.indexes = indexes.data();
    shelf.index_count = static_cast<uint8_t>(indexes.size());
    shelf.arity = static_cast<uint8_t>(key.size());
    make_room(shelf);

    const Id row = new_row(shelf);
    new (&words_[row]) Row{since, basis, relation, shelf.arity};
    Value* column = columns(row);
    for (const Value part : key) {
        shelf.has_had_terms |= part.is_term();
        *column++ = part;
    }
    shelf.has_had_terms |= value.is_term();
    *column = value;

    directories_[0].add(hash_of(relation, key), row);
    link(row);
    ++shelf.count;
    ++size_;
    return row;
}

// A relation's rows are all of one size, so each has its own list of free ones.
Id Facts::new_row(Shelf& shelf) {
    if (shelf.free != kNone) {
        send_for(next(shelf.free));
        return std::exchange(shelf.free, next(shelf.free));
    }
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
    if (moves) {
        make_room(shelf);
        unlink(row);
    }
    columns(row)[shelf.arity] = value;
    shelf.has_had_terms |= value.is_term();
    header.since = since;
    header.basis = basis;
    if (moves) link(row);
}

void Facts::erase(Id row) {
    const Id relation = (*this)[row].relation;
    unlink(row);
    const uint64_t hash = hash_of(relation, key(row));
    directories_[0].erase(hash,
                          directories_[0].find(hash, [row](Id other) { return other == row; }));
    Shelf& shelf = shelves_[relation];
    (*this)[row].relation = kNone;
    links(row)->next = std::exchange(shelf.free, row);
    --shelf.count;
    --size_;
}

void Facts::make_room(const Shelf& shelf) {
    directories_.grow_to(shelf.index_count + 1);
    for (uint32_t list = 0; list <= shelf.index_count; ++list) {
        if (directories_[list].is_full()) [[unlikely]]
            enlarge(list);
    }
}

void Facts::enlarge(uint32_t list) {
    Directory& directory = directories_[list];
    directory.enlarge();
    for_each([&](Id row) {
        const Id relation = (*this)[row].relation;
        if (list == 0) return directory.add(hash_of(relation, key(row)), row);
        // Only the first of a list comes after one that is last.
        if (list <= shelves_[relation].index_count &&
            next(links(row)[list].previous, list) == kNone)
            directory.add(hash_of(relation, list, columns(row)), row);
    });
}

void Facts::link(Id row) {
    const Id relation = (*this)[row].relation;
    append(shelves_[relation].first, row, 0);
    for (uint32_t list = 1; list <= shelves_[relation].index_count; ++list) {
        const Group group = group_of(relation, list, columns(row));
        Id first = group.entry ? *group.entry : kNone;
        append(first, row, list);
        if (!group.entry) directories_[list].add(group.hash, row);
    }
}

void Facts::unlink(Id row) {
    const Id relation = (*this)[row].relation;
    remove(shelves_[relation].first, row, 0);
    for (uint32_t list = 1; list <= shelves_[relation].index_count; ++list) {
        const Link link = links(row)[list];
        if (link.next != kNone && next(link.previous, list) == row) {
            links(link.previous)[list].next = link.next;
            links(link.next)[list].previous = link.previous;
            continue;
        }
        const Group group = group_of(relation, list, columns(row));
        Id first = *group.entry;
        remove(first, row, list);
        first == kNone ? directories_[list].erase(group.hash, group.entry)
                       : directories_[list].replace(group.entry, first);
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
