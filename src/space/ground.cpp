#include "space/ground.h"

namespace gr::space {
namespace {

// A line may dip this far into a slope, so that rounding does not stop one that lies along it.
constexpr double kGive = 1e-7;

// The same point, with the centres of cells at whole numbers.
Vec in_cells(const Lattice& lattice, Vec point) {
    return {(point.x - lattice.origin.x) / lattice.cell - 0.5,
            (point.y - lattice.origin.y) / lattice.cell - 0.5, point.z};
}

uint32_t whole_part(double position, uint32_t count) {
    return position > 0 ? static_cast<uint32_t>(std::min(position, count - 1.0)) : 0;
}

// The ground between four centres. Its points are in cells.
class Patch {
public:
    Patch(const Scenery& scenery, Vec within)
        : column_(whole_part(within.x, scenery.lattice.columns)),
          row_(whole_part(within.y, scenery.lattice.rows)) {
        const Lattice& lattice = scenery.lattice;
        const double* first = &scenery.heights[size_t{row_} * lattice.columns + column_];
        const size_t east = column_ + 1 < lattice.columns ? 1 : 0;
        const size_t north = row_ + 1 < lattice.rows ? lattice.columns : 0;
        south_west_ = first[0];
        south_east_ = first[east];
        north_west_ = first[north];
        north_east_ = first[north + east];
    }

    double highest() const {
        return std::max(std::max(south_west_, south_east_), std::max(north_west_, north_east_));
    }
    double height_at(Vec point) const {
        const double x = std::clamp(point.x - column_, 0.0, 1.0);
        const double y = std::clamp(point.y - row_, 0.0, 1.0);
        const double south = south_west_ + (south_east_ - south_west_) * x;
        const double north = north_west_ + (north_east_ - north_west_) * x;
        return south + (north - south) * y;
    }

private:
    uint32_t column_;
    uint32_t row_;
    double south_west_, south_east_, north_west_, north_east_;
};

// The fractions at which a line passes each column, or each row, of centres.
class Crossings {
public:
    Crossings(double start, double end, uint32_t count)
        : start_(start), run_(end - start), last_(count - 1.0) {
        line_ =
            run_ > 0 ? std::max(std::floor(start) + 1, 0.0) : std::min(std::ceil(start) - 1, last_);
        aim();
    }

    double next() const { return next_; }
    void pass(double fraction) {
        if (next_ > fraction) return;
        line_ += run_ > 0 ? 1 : -1;
        aim();
    }

private:
    void aim() {
        next_ = run_ != 0 && line_ >= 0 && line_ <= last_ ? (line_ - start_) / run_ : kMiss;
    }

    double start_;
    double run_;
    double last_;
    double line_;
    double next_ = kMiss;
};

// Where the parabola through three evenly spaced values falls through zero, from 0 to 1.
double descent(double first, double middle, double last) {
    const double a = 2 * (first + last) - 4 * middle;
    const double b = last - first - a;
    const double room = b * b - 4 * a * first;
    const bool must_cross = first >= 0 && last < 0;
    if (room <= 0 && !must_cross) return kMiss;
    const double root = std::sqrt(std::max(room, 0.0));
    // Two forms of the same root, each free of cancellation where it is used.
    const double above = b < 0 ? 2 * first : -b - root;
    const double below = b < 0 ? root - b : 2 * a;
    if (below == 0) return must_cross ? 0 : kMiss;
    const double at = above / below;
    if (must_cross) return std::clamp(at, 0.0, 1.0);
    return at >= 0 && at < 1 ? at : kMiss;
}

}  // namespace

void Ground::index() {
    lowest_ = highest_ = scenery_.heights.empty() ? 0 : scenery_.heights[0];
    for (const double height : scenery_.heights) {
        lowest_ = std::min(lowest_, height);
        highest_ = std::max(highest_, height);
    }
}

double Ground::height_at(Vec point) const {
    if (scenery_.heights.empty()) return 0;
    const Vec place = in_cells(scenery_.lattice, point);
    return Patch(scenery_, place).height_at(place);
}

double Ground::low_entry(Vec from, Vec to) const {
    const auto in_time = [](double fraction) { return fraction < kAlmostThere ? fraction : kMiss; };
    if (lowest_ == highest_) {
        const bool goes_under = from.z >= highest_ - kGive && to.z < highest_ - kGive;
        return goes_under ? in_time(std::max(from.z - highest_, 0.0) / (from.z - to.z)) : kMiss;
    }
    const Lattice& lattice = scenery_.lattice;
    const Vec start = in_cells(lattice, from);
    const Vec end = in_cells(lattice, to);
    Crossings columns(start.x, end.x, lattice.columns);
    Crossings rows(start.y, end.y, lattice.rows);
    Vec near = start;
    for (double done = 0; done < 1;) {
        const double next = std::min({1.0, columns.next(), rows.next()});
        const Vec far = between(start, end, next);
        const Vec middle = (near + far) * 0.5;
        const Patch patch(scenery_, middle);
        if (std::min(near.z, far.z) < patch.highest()) {
            const auto clearance = [&](Vec at) { return at.z + kGive - patch.height_at(at); };
            const double at = descent(clearance(near), clearance(middle), clearance(far));
            if (at != kMiss) return in_time(done + (next - done) * at);
        }
        columns.pass(next);
        rows.pass(next);
        near = far;
        done = next;
    }
    return kMiss;
}

}  // namespace gr::space
