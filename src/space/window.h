// Rectangles of a lattice's cells.
#pragma once

#include "space/footprint.h"

namespace gr::space {

/// Columns or rows, from the first to the last. It is empty if they are the wrong way round.
struct Stretch {
    int first = 0;
    int last = -1;

    int size() const { return std::max(last - first + 1, 0); }
    bool has(int index) const { return index >= first && index <= last; }
    int distance_to(int index) const { return std::max(std::max(first - index, index - last), 0); }
    /// Those of these that are from `low` to `high`, which may be any numbers at all.
    Stretch within(double low, double high) const {
        if (!(low <= high && low <= last && high >= first)) return {};
        return {low <= first ? first : static_cast<int>(std::ceil(low)),
                high >= last ? last : static_cast<int>(std::floor(high))};
    }
    void visit(auto& visitor) { visitor(first, last); }
};

struct Window {
    Stretch columns;
    Stretch rows;

    static Window all_of(const Lattice& lattice) {
        return {{0, static_cast<int>(lattice.columns) - 1},
                {0, static_cast<int>(lattice.rows) - 1}};
    }
    /// The cells whose centres are in the extent.
    static Window inside(const Lattice& lattice, const Plot& extent) {
        const Window all = all_of(lattice);
        const Vec low = (extent.low - lattice.origin) * (1 / lattice.cell);
        const Vec high = (extent.high - lattice.origin) * (1 / lattice.cell);
        return {all.columns.within(low.x - 0.5, high.x - 0.5),
                all.rows.within(low.y - 0.5, high.y - 0.5)};
    }
    /// The cells that the extent overlaps or touches.
    static Window under(const Lattice& lattice, const Plot& extent) {
        return inside(lattice, extent.widened(lattice.cell / 2 + kSlack));
    }

    Window with(const Window& other) const {
        if (area() == 0 || other.area() == 0) return area() == 0 ? other : *this;
        const auto both = [](Stretch a, Stretch b) {
            return Stretch{std::min(a.first, b.first), std::max(a.last, b.last)};
        };
        return {both(columns, other.columns), both(rows, other.rows)};
    }
    int area() const { return columns.size() * rows.size(); }
    bool has(int column, int row) const { return columns.has(column) && rows.has(row); }
    void visit(auto& visitor) { visitor(columns, rows); }
};

/// The ground under some cells of one row.
inline Plot extent_of(const Lattice& lattice, Stretch columns, int row) {
    return Plot{lattice.centre_of(columns.first, row), lattice.centre_of(columns.last, row)}
        .widened(lattice.cell / 2);
}

/// Whether `test(column, row)` holds for any cell within `margin` of a line. It may try a few more.
template <typename Test>
bool any_cell_along(const Lattice& lattice, Vec from, Vec to, double margin, Test test) {
    if (from.y > to.y) std::swap(from, to);
    const Stretch rows = Window::under(lattice, Plot::between(from, to).widened(margin)).rows;
    const double reach = margin + lattice.cell / 2 + kSlack;
    for (int row = rows.first; row <= rows.last; ++row) {
        const double y = lattice.centre_of(0, row).y;
        const double enters =
            straddles(from, to, y - reach) ? x_where(from, to, y - reach) : from.x;
        const double leaves = straddles(from, to, y + reach) ? x_where(from, to, y + reach) : to.x;
        const Plot crossed = Plot::between({enters, y}, {leaves, y}).widened(reach);
        const Stretch columns = Window::inside(lattice, crossed).columns;
        for (int column = columns.first; column <= columns.last; ++column) {
            if (test(column, row)) return true;
        }
    }
    return false;
}

}  // namespace gr::space
