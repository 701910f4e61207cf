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
    /// Whether a walker going straight would meet a wall. See is_in_the_way().
    bool bars(Vec from, Vec to, double radius) const;
    /// Whether a wall lies between the cells of two points. Each is taken to be too high to see
    /// over.
    bool hides(Vec from, Vec to) const;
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

    bool is_wall_in_the_way(int column, int row, Vec from, Vec to, double radius) const;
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

}  // namespace gr::space
