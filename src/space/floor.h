// Which cells are closed to walkers of one size.
//
// A walker can follow any step between open cells without meeting anything, so long as a diagonal
// one has open cells on both sides. That takes two more rules than closing the cells whose centres
// it cannot stand on. Nobody counts as narrower than a cell, so no fence fits between two open
// centres. And a corner that juts into the way from one centre to the next closes the nearer.
#pragma once

#include <bit>
#include <cstring>

#include "space/window.h"

namespace gr::space {

/// How far from everything the centre of an open cell is.
inline double clearance_for(const Lattice& lattice, double radius) {
    return std::max(radius, lattice.cell / 2);
}

/// It has a line of bits for each row and another for each column, with closed cells all round, so
/// that a search can look along either a word at a time. A line is copied only when it is drawn on.
class Floor {
public:
    /// The first word of a line is all closed, and so is the last.
    static constexpr int kFirstBit = 64;

    explicit Floor(Heap& heap) : places_(heap), words_(heap) {}

    /// With nothing on it but the lattice's edge.
    void reset(const Lattice& lattice, double clearance);
    /// With nothing of its own, to be laid over another of that size.
    void reset_as_overlay(const Lattice& lattice);

    /// Closes those of the cells in `window` that the footprint is in the way of, and returns the
    /// work that took. Only an overlay has anything `beneath` it.
    uint64_t draw(const Footprint& footprint, const Lattice& lattice, double clearance,
                  const Window& window, const Floor* beneath = nullptr);
    /// Opens them, though not along the edge.
    void erase(const Window& window);

    /// Whether it is a sound overlay for that lattice.
    bool is_sound(const Lattice& lattice) const;
    void visit(auto& visitor) { visitor(columns_, rows_, places_, words_); }

private:
    friend class FloorView;

    uint32_t stride() const { return (std::max(columns_, rows_) + 63) / 64 + 2; }
    uint32_t line_count() const { return rows_ + columns_ + 3; }
    static uint32_t line_of_row(int row) { return row + 1; }
    uint32_t line_of_column(int column) const { return rows_ + 2 + column; }
    const uint64_t* line(uint32_t index, const Floor* beneath) const {
        const Id place = places_.empty() ? kNone : places_[index];
        return place == kNone ? beneath->line(index, nullptr) : words_.data() + place;
    }
    uint64_t* own_line(uint32_t index, const Floor* beneath);
    uint64_t close(Stretch columns, int row, const Floor* beneath);

    uint32_t columns_ = 0;
    uint32_t rows_ = 0;
    /// The cells that are clear of the edge.
    Window inner_;
    /// Where each line is among the words, or kNone if it is beneath. Empty if they all are.
    Array<Id> places_;
    Array<uint64_t> words_;
    /// How many of the first words are blank lines, which many rows or columns share.
    uint32_t blank_words_ = 0;
};

/// An overlay and the floor beneath it, as one. Neither may change while it is in use.
class FloorView {
public:
    /// Where a look along a row or a column ends.
    struct Stop {
        int distance = 0;
        /// Otherwise it is an open cell, with a way to one side that the one before did not have.
        bool is_closed = false;
    };

    explicit FloorView(Heap& heap) : lines_(heap) {}
    void show(const Floor& overlay, const Floor& beneath);

    /// The cell may be just off the lattice.
    bool is_closed(int column, int row) const {
        const auto bit = static_cast<unsigned>(column + Floor::kFirstBit);
        return rows_[row][bit / 64] >> bit % 64 & 1;
    }

    /// From a cell of the lattice, in one of the four straight directions.
    template <int kEast, int kNorth>
    Stop look(int column, int row) const {
        const uint64_t* const* line = kEast != 0 ? rows_ + row : columns_ + column;
        return look_along<kEast + kNorth>(line[0], line[-1], line[1], kEast != 0 ? column : row);
    }

    /// The unbroken run of open cells that an open one is in.
    Stretch run_through(int column, int row) const {
        const uint64_t* line = rows_[row];
        return {column + 1 - look_along<-1>(line, line, line, column).distance,
                column - 1 + look_along<1>(line, line, line, column).distance};
    }

private:
    /// How many cells past the first are sure to be in eight bytes that start with its own.
    static constexpr int kAtOnce = 56;

    /// The cells from `bit` on: from the lowest bit up if going forwards, else from the top down.
    template <int kStep>
    static uint64_t read(const uint64_t* line, unsigned bit) {
        static_assert(std::endian::native == std::endian::little);
        uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(line) + bit / 8 - (kStep > 0 ? 0 : 7), 8);
        return kStep > 0 ? bits >> bit % 8 : bits << (7 - bit % 8);
    }

    template <int kStep>
    static Stop look_along(const uint64_t* line, const uint64_t* left, const uint64_t* right,
                           int from) {
        constexpr uint64_t kCells = (uint64_t{1} << kAtOnce) - 1;
        constexpr uint64_t kAhead = kStep > 0 ? kCells << 1 : kCells << (63 - kAtOnce);
        for (int gone = 0;; gone += kAtOnce) {
            const auto bit = static_cast<unsigned>(Floor::kFirstBit + from + kStep * gone);
            const auto openings = [bit](const uint64_t* side) {
                const uint64_t closed = read<kStep>(side, bit);
                return (kStep > 0 ? closed << 1 : closed >> 1) & ~closed;
            };
            const uint64_t closed = read<kStep>(line, bit);
            const uint64_t stops = (closed | openings(left) | openings(right)) & kAhead;
            if (stops == 0) continue;
            const int ahead = kStep > 0 ? std::countr_zero(stops) : std::countl_zero(stops);
            return {gone + ahead, (closed >> (kStep > 0 ? ahead : 63 - ahead) & 1) != 0};
        }
    }

    Array<const uint64_t*> lines_;
    const uint64_t* const* rows_ = nullptr;
    const uint64_t* const* columns_ = nullptr;
};

}  // namespace gr::space
