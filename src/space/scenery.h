// The part of a world that stays put, as plain data. Sight and routes each index it for themselves.
#pragma once

#include <span>

#include "base/array.h"
#include "base/ids.h"
#include "space/block.h"

namespace gr::space {

struct Obstacle {
    enum class Shape : uint8_t {
        Box,    // between its two corners, the lower first
        Prism,  // its corners are a footprint, which may be concave, at the height of its base
        Facet,  // a flat convex polygon at any slant. It is never solid
    };

    Shape shape = Shape::Box;
    /// Whether it is in the way of walking, and of seeing.
    bool is_solid = true;
    bool is_opaque = true;
    /// 0xRRGGBB.
    uint32_t colour = 0;
    uint32_t first_corner = 0;
    uint32_t corner_count = 0;
    /// Of a prism.
    double height = 0;

    void visit(auto& visitor) {
        visitor(shape, is_solid, is_opaque, colour, first_corner, corner_count, height);
    }
};

/// How a rectangle of the map is divided into square cells.
struct Lattice {
    /// Along each side. A search keeps a few bytes for every cell.
    static constexpr uint32_t kMostCells = 4096;

    /// The outer corner of cell (0, 0).
    Vec origin;
    double cell = 0.5;
    uint32_t columns = 0;
    uint32_t rows = 0;

    bool operator==(const Lattice&) const = default;
    Vec centre_of(int column, int row) const {
        return {origin.x + (column + 0.5) * cell, origin.y + (row + 0.5) * cell};
    }
    /// These may be off the lattice.
    int column_of(double x) const { return static_cast<int>(std::floor((x - origin.x) / cell)); }
    int row_of(double y) const { return static_cast<int>(std::floor((y - origin.y) / cell)); }
    void visit(auto& visitor) { visitor(origin, cell, columns, rows); }
};

struct Scenery {
    static constexpr double kSmallestCell = 0.01;

    /// Where there is ground to walk on, and how finely routes are planned over it. It has no cells
    /// if the world has no edges.
    Lattice lattice;
    Array<Obstacle> obstacles;
    Array<Vec> corners;
    /// The ground at the centre of each cell, row by row. Empty if it is all at zero.
    Array<double> heights;

    explicit Scenery(Heap& heap) : obstacles(heap), corners(heap), heights(heap) {}

    std::span<const Vec> corners_of(const Obstacle& obstacle) const {
        return {corners.data() + obstacle.first_corner, obstacle.corner_count};
    }
    /// Whether it is safe to index and to plan routes over, as one that was loaded may not be.
    bool is_sound() const;
    void visit(auto& visitor) { visitor(lattice, obstacles, corners, heights); }
};

/// Which of the scenery's obstacles someone knows of.
struct KnownObstacles {
    /// One bit for each. Those past the end are not known.
    Array<uint64_t> bits;
    bool all = false;

    explicit KnownObstacles(Heap& heap) : bits(heap) {}

    bool has(Id id) const {
        return all || (id / 64 < bits.size() && (bits[id / 64] >> id % 64 & 1));
    }
    void add(Id id) {
        bits.grow_to(id / 64 + 1);
        bits[id / 64] |= uint64_t{1} << id % 64;
    }
    void visit(auto& visitor) { visitor(bits, all); }
};

}  // namespace gr::space
