// The floor and walls that one character has seen, as plain data.
#pragma once

#include "space/grid.h"
#include "space/recogniser.h"

namespace gr::space {

class Sketch {
public:
    /// Along each side, at a byte for each cell. One who goes further forgets the far end.
    static constexpr int kMostCells = 512;
    /// Its cells are the scenery's, or as many of those together as are at least this wide.
    static constexpr double kSmallestCell = 0.25;

    enum class Cell : uint8_t { Unseen, Floor, Wall };

    explicit Sketch(Heap& heap) : cells_(heap) {}

    /// Adds what was read in an image through `lens`. `world` is the scenery's lattice: if that is
    /// not what it was, the sketch is begun again. Returns whether any cell changed.
    bool add(const Lattice& world, const Lens& lens, const Recogniser& seen);

    /// The part of the map that it covers, which grows as more is seen.
    const Lattice& lattice() const { return lattice_; }
    Cell at(int column, int row) const {
        return contains(column, row) ? kind_of(cells_[index_of(column, row)]) : Cell::Unseen;
    }
    Cell at(Vec point) const { return at(lattice_.column_of(point.x), lattice_.row_of(point.y)); }

    /// Whether a walker who went there would see something new.
    bool is_unexplored(Vec spot) const;
    /// Whether `test` holds for the block of any wall that is about `radius` or less from a line.
    template <typename Test>
    bool any_wall_along(Vec from, Vec to, double radius, Test test) const;
    /// Makes `walls` the cells of another lattice that its walls overlap.
    void copy_walls(const Lattice& lattice, Grid& walls) const;

    bool is_sound() const;
    void visit(auto& visitor) { visitor(world_, lattice_, cells_); }

private:
    /// A wall's byte also says where in the cell it was seen, in this many parts each way. Floor
    /// and wall can share a cell, so only seeing through that very spot shows that it has gone.
    static constexpr int kParts = 15;
    static constexpr int kFirstWall = static_cast<int>(Cell::Wall);

    static Cell kind_of(uint8_t byte) { return static_cast<Cell>(std::min<int>(byte, kFirstWall)); }
    bool contains(int column, int row) const {
        return static_cast<uint32_t>(column) < lattice_.columns &&
               static_cast<uint32_t>(row) < lattice_.rows;
    }
    size_t index_of(int column, int row) const { return size_t{lattice_.columns} * row + column; }

    void begin(const Lattice& world);
    bool cover(Vec centre, Vec low, Vec high);
    bool add_floor(const Lens& lens, const Recogniser& seen, double range);
    bool add_wall(Vec point);
    /// From the centre of its cell, in cells.
    static Vec offset_of(uint8_t wall);
    bool has_gone(int column, int row, const Lens& lens, const Recogniser& seen) const;

    Lattice world_;
    Lattice lattice_;
    Array<uint8_t> cells_;
};

template <typename Test>
bool Sketch::any_wall_along(Vec from, Vec to, double radius, Test test) const {
    const int first_column = std::max(lattice_.column_of(std::min(from.x, to.x) - radius), 0);
    const int last_column = lattice_.column_of(std::max(from.x, to.x) + radius);
    const int first_row = std::max(lattice_.row_of(std::min(from.y, to.y) - radius), 0);
    const int last_row = lattice_.row_of(std::max(from.y, to.y) + radius);
    for (int row = first_row; row <= last_row && contains(0, row); ++row) {
        for (int column = first_column; column <= last_column && contains(column, row); ++column) {
            if (at(column, row) != Cell::Wall) continue;
            const Block wall{lattice_.centre_of(column, row), {lattice_.cell, lattice_.cell}};
            if (closest_approach(from, to, wall.position) < radius + lattice_.cell && test(wall))
                return true;
        }
    }
    return false;
}

}  // namespace gr::space
