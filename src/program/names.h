#pragma once

#include <bit>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "base/ids.h"
#include "greenroom/greenroom.h"

namespace gr {

/// What the game calls each symbol that names something. A symbol's number changes with any edit,
/// so a gr_name is a hash of its text instead, which a game can keep across reloads.
class Names {
public:
    /// Zero for a symbol that names nothing.
    gr_name of(Symbol symbol) const { return by_symbol_[symbol]; }
    /// Zero if there is no such name.
    Symbol symbol(gr_name name) const { return table_[position_of(name)].symbol; }

    static gr_name spelled(std::string_view text) { return static_cast<gr_name>(hash_text(text)); }

    void make_room(size_t symbols, size_t names) {
        by_symbol_.assign(symbols, 0);
        table_.assign(std::bit_ceil(2 * names + 1), {});
        mask_ = table_.size() - 1;
    }

    /// Of two spellings with one hash, the later to be added takes the next free number.
    void add(Symbol symbol, std::string_view text) {
        gr_name name = spelled(text);
        while (name == 0 || this->symbol(name) != 0) ++name;
        table_[position_of(name)] = {name, symbol};
        by_symbol_[symbol] = name;
    }

private:
    struct Entry {
        gr_name name = 0;
        Symbol symbol = 0;
    };

    size_t position_of(gr_name name) const {
        size_t position = name & mask_;
        while (table_[position].name != name && table_[position].name != 0)
            position = (position + 1) & mask_;
        return position;
    }

    std::vector<gr_name> by_symbol_;
    std::vector<Entry> table_;
    size_t mask_ = 0;
};

}  // namespace gr
