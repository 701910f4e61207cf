// A bit for each cell of a lattice.
#pragma once

#include "space/scenery.h"

namespace gr::space {

class Grid {
public:
    explicit Grid(Heap& heap) : words_(heap) {}

    /// With every bit clear.
    void reset(uint32_t columns, uint32_t rows) {
        columns_ = columns;
        rows_ = rows;
        words_.clear();
        words_.grow_to(stride() * rows);
    }
    uint32_t columns() const { return columns_; }
    uint32_t rows() const { return rows_; }
    bool contains(int column, int row) const {
        return static_cast<uint32_t>(column) < columns_ && static_cast<uint32_t>(row) < rows_;
    }
    /// False outside.
    bool has(int column, int row) const {
        return contains(column, row) && (words_[row * stride() + column / 64] >> column % 64 & 1);
    }
    /// The cell must be inside.
    void set(int column, int row, bool value = true) {
        uint64_t& word = words_[row * stride() + column / 64];
        word = (word & ~(uint64_t{1} << column % 64)) | uint64_t{value} << column % 64;
    }
    std::span<const uint64_t> row(uint32_t row) const {
        return {&words_[row * stride()], stride()};
    }

    bool is_sound() const {
        return columns_ <= Lattice::kMostCells && rows_ <= Lattice::kMostCells &&
               words_.size() == stride() * rows_;
    }
    void visit(auto& visitor) { visitor(columns_, rows_, words_); }

private:
    size_t stride() const { return (columns_ + 63) / 64; }

    uint32_t columns_ = 0;
    uint32_t rows_ = 0;
    Array<uint64_t> words_;
};

}  // namespace gr::space
