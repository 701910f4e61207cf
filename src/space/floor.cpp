#include "space/floor.h"

#include <limits>

namespace gr::space {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr uint64_t kAllClosed = ~uint64_t{0};

/// Calls `visit(word, bits)` for each word of a line that holds some of the cells.
template <typename Visit>
void for_each_word(Stretch cells, Visit visit) {
    if (cells.size() == 0) return;
    const int first = cells.first + Floor::kFirstBit;
    const int last = cells.last + Floor::kFirstBit;
    for (int word = first / 64; word <= last / 64; ++word) {
        const uint64_t from_first = word == first / 64 ? kAllClosed << first % 64 : kAllClosed;
        const uint64_t to_last = word == last / 64 ? kAllClosed >> (63 - last % 64) : kAllClosed;
        visit(word, from_first & to_last);
    }
}

void open_cells(uint64_t* line, Stretch cells) {
    for_each_word(cells, [line](int word, uint64_t bits) { line[word] &= ~bits; });
}

/// The part of a row that one side of a footprint closes.
class Margin {
public:
    Margin(Vec a, Vec b, double reach, double cell) : a_(a), b_(b), reach_(reach), cell_(cell) {
        const double length = distance(a, b);
        if (length > 0) outwards_ = Vec{a.y - b.y, b.x - a.x} * (reach / length);
    }

    /// From the least x to the greatest.
    std::pair<double, double> at(double y) const {
        double low = kInfinity;
        double high = -kInfinity;
        const auto include = [&](double x, double either_way) {
            low = std::min(low, x - either_way);
            high = std::max(high, x + either_way);
        };
        // Besides its circle, a corner closes the cells whose column or row it is in. One that is
        // on the line between two counts as in whichever this side leads into.
        const double half_cell = cell_ / 2 + kSlack / 2;
        for (const auto& [corner, side] : {std::pair(a_, b_ - a_), std::pair(b_, a_ - b_)}) {
            const double away = std::abs(corner.y - y);
            if (away >= reach_) {
                const bool leads_here = (y > corner.y ? side.y : -side.y) > kSlack;
                if (away <= half_cell && leads_here) include(corner.x, reach_);
                continue;
            }
            const double circle = std::sqrt(reach_ * reach_ - away * away);
            include(corner.x, away <= half_cell ? reach_ : std::max(circle, half_cell));
            if (std::abs(side.x) > kSlack) include(corner.x + std::copysign(half_cell, side.x), 0);
        }
        for (const Vec offset : {outwards_, outwards_ * -1}) {
            if (straddles(a_ + offset, b_ + offset, y)) {
                include(x_where(a_ + offset, b_ + offset, y), 0);
            }
        }
        return {low, high};
    }

private:
    Vec a_;
    Vec b_;
    Vec outwards_;
    double reach_;
    double cell_;
};

/// Calls `visit(from, to)` for each part of a line of constant y that is inside the outline.
template <typename Visit>
void for_each_part_inside(const Footprint& footprint, double y, Visit visit) {
    for (double x = -kInfinity;;) {
        double next = kInfinity;
        bool is_inside = false;
        footprint.for_each_side([&](Vec a, Vec b) {
            if (!straddles(a, b, y)) return;
            const double crossing = x_where(a, b, y);
            if (crossing <= x) return;
            next = std::min(next, crossing);
            is_inside = !is_inside;
        });
        if (next == kInfinity) return;
        if (is_inside) visit(x, next);
        x = next;
    }
}

}  // namespace

void Floor::reset_as_overlay(const Lattice& lattice) {
    columns_ = lattice.columns;
    rows_ = lattice.rows;
    places_.clear();
    words_.clear();
    blank_words_ = 0;
}

void Floor::reset(const Lattice& lattice, double clearance) {
    reset_as_overlay(lattice);
    const Vec size = Vec{1.0 * columns_, 1.0 * rows_} * lattice.cell;
    inner_ = Window::inside(
        lattice, Plot{lattice.origin, lattice.origin + size}.widened(kSlack - clearance));
    if (inner_.area() == 0) inner_ = {};

    const Id wall = 0;
    const Id blank_row = stride();
    const Id blank_column = 2 * stride();
    blank_words_ = 3 * stride();
    words_.grow_to(blank_words_, kAllClosed);
    open_cells(&words_[blank_row], inner_.columns);
    open_cells(&words_[blank_column], inner_.rows);
    Id* places = places_.extend(line_count());
    std::fill_n(places, line_count(), wall);
    std::fill_n(places + line_of_row(inner_.rows.first), inner_.rows.size(), blank_row);
    std::fill_n(places + line_of_column(inner_.columns.first), inner_.columns.size(), blank_column);
}

uint64_t* Floor::own_line(uint32_t index, const Floor* beneath) {
    if (places_.empty()) std::fill_n(places_.extend(line_count()), line_count(), kNone);
    if (places_[index] == kNone || places_[index] < blank_words_) {
        uint64_t* copy = words_.extend(stride());
        std::copy_n(line(index, beneath), stride(), copy);
        places_[index] = words_.size() - stride();
    }
    return &words_[places_[index]];
}

uint64_t Floor::close(Stretch columns, int row, const Floor* beneath) {
    uint64_t closed = 0;
    for_each_word(columns, [&](int word, uint64_t bits) {
        bits &= ~line(line_of_row(row), beneath)[word];
        if (bits != 0) own_line(line_of_row(row), beneath)[word] |= bits;
        for (; bits != 0; bits &= bits - 1, ++closed) {
            const int column = word * 64 + std::countr_zero(bits) - kFirstBit;
            own_line(line_of_column(column), beneath)[(row + kFirstBit) / 64] |= uint64_t{1}
                                                                                 << row % 64;
        }
    });
    return 1 + closed / 4;
}

uint64_t Floor::draw(const Footprint& footprint, const Lattice& lattice, double clearance,
                     const Window& window, const Floor* beneath) {
    const double reach =
        clearance + footprint.rounding() + (footprint.is_sliver() ? kSlack : -kSlack);
    const auto in_cells = [&](double offset) { return offset / lattice.cell - 0.5; };
    uint64_t work = 2;
    const auto close_between = [&](double low, double high, int row) {
        const double left = lattice.origin.x;
        work +=
            close(window.columns.within(in_cells(low - left), in_cells(high - left)), row, beneath);
    };
    const auto for_each_row = [&](const Plot& extent, auto visit) {
        const Stretch rows = window.rows.within(in_cells(extent.low.y - lattice.origin.y),
                                                in_cells(extent.high.y - lattice.origin.y));
        for (int row = rows.first; row <= rows.last; ++row) visit(row, lattice.centre_of(0, row).y);
    };

    footprint.for_each_side([&](Vec a, Vec b) {
        const Margin margin(a, b, reach, lattice.cell);
        for_each_row(Plot::between(a, b).widened(reach), [&](int row, double y) {
            const auto [low, high] = margin.at(y);
            close_between(low, high, row);
        });
    });
    for_each_row(footprint.extent(), [&](int row, double y) {
        for_each_part_inside(footprint, y,
                             [&](double low, double high) { close_between(low, high, row); });
    });
    return work;
}

void Floor::erase(const Window& window) {
    const Stretch columns = inner_.columns.within(window.columns.first, window.columns.last);
    const Stretch rows = inner_.rows.within(window.rows.first, window.rows.last);
    for (int row = rows.first; row <= rows.last; ++row) {
        open_cells(own_line(line_of_row(row), nullptr), columns);
    }
    for (int column = columns.first; column <= columns.last; ++column) {
        open_cells(own_line(line_of_column(column), nullptr), rows);
    }
}

bool Floor::is_sound(const Lattice& lattice) const {
    if (columns_ != lattice.columns || rows_ != lattice.rows) return false;
    if (places_.empty()) return true;
    if (places_.size() != line_count()) return false;
    // Nothing but the closed cells all round keeps a search on the lattice.
    for (uint32_t index = 0; index < places_.size(); ++index) {
        const Id place = places_[index];
        if (place == kNone) continue;
        if (index == 0 || index == rows_ + 1 || index == line_count() - 1) return false;
        if (size_t{place} + stride() > words_.size()) return false;
        const auto length = static_cast<int>(index <= rows_ ? columns_ : rows_);
        bool is_fenced = words_[place] == kAllClosed;
        for_each_word({length, static_cast<int>(stride()) * 64 - kFirstBit - 1},
                      [&](int word, uint64_t bits) {
                          is_fenced = is_fenced && (words_[place + word] & bits) == bits;
                      });
        if (!is_fenced) return false;
    }
    return true;
}

void FloorView::show(const Floor& overlay, const Floor& beneath) {
    lines_.clear();
    const uint32_t count = beneath.line_count();
    const uint64_t** lines = lines_.extend(count);
    for (uint32_t index = 0; index < count; ++index) {
        lines[index] = beneath.words_.data() + beneath.places_[index];
    }
    for (uint32_t index = 0; index < overlay.places_.size(); ++index) {
        const Id place = overlay.places_[index];
        if (place != kNone) lines[index] = overlay.words_.data() + place;
    }
    rows_ = lines + Floor::line_of_row(0);
    columns_ = lines + beneath.line_of_column(0);
}

}  // namespace gr::space
