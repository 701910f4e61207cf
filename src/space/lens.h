// Which way each pixel of an image looks.
#pragma once

#include "base/array.h"
#include "space/sensing.h"

namespace gr::space {

/// A cylindrical projection, so that any angle up to 360 works. All the pixels of a column look the
/// same way on the map, and all those of a row have the same slope. Columns count from the left
/// and rows from the top.
class Lens {
public:
    /// Neighbouring columns, which carry on from the last to the first.
    struct Columns {
        uint32_t first = 0;
        uint32_t count = 0;
    };

    explicit Lens(Heap& heap) : offsets_(heap), turns_(heap), directions_(heap), slopes_(heap) {}

    /// There must be at least one column and one row.
    void aim(const Block& viewer, const Reach& reach, uint32_t columns, uint32_t rows);

    const Block& viewer() const { return viewer_; }
    Vec eye() const { return eye_; }
    /// How far it sees, from the eye and on the map.
    double range() const { return range_; }
    uint32_t columns() const { return directions_.size(); }
    uint32_t rows() const { return slopes_.size(); }
    bool is_all_round() const { return angle_ == 360; }
    /// The angle between two columns, in radians: how wide a pixel is at one metre.
    double spread() const;

    Vec direction(uint32_t column) const { return directions_[column]; }
    /// How far its pixels' rays rise for each metre on the map.
    double slope(uint32_t row) const { return slopes_[row]; }
    /// The point on the map that is so far along a column.
    Vec along(uint32_t column, double depth) const { return eye_ + direction(column) * depth; }

    /// How far down the image a slope is, in pixels.
    double level_of(double slope) const {
        return std::clamp<double>((kTop - tilt_of(slope)) * rows_per_tilt_, 0, slopes_.size());
    }
    /// How many rows look above this slope.
    uint32_t rows_above(double slope) const {
        return static_cast<uint32_t>(std::floor(level_of(slope) + 0.5));
    }
    /// How many columns look to the left of this point.
    uint32_t columns_left_of(Vec point) const;
    /// Those that look between two points, from the one clockwise to the other.
    Columns columns_between(Vec left, Vec right) const;

private:
    /// Rows are evenly spaced in tilt, which is close to the angle and needs no trigonometry.
    static double tilt_of(double slope) { return slope / (1 + std::abs(slope)); }
    /// From 34 degrees up to 76 down: a walker must see the floor at its feet.
    static constexpr double kTop = 0.4;
    static constexpr double kBottom = -0.8;

    double turn_towards(Vec point) const;

    Block viewer_;
    Vec eye_;
    Vec ahead_;
    double range_ = 0;
    double angle_ = 0;
    double rows_per_tilt_ = 0;
    /// For each column: its direction for a viewer who faces along x, and its turn_towards().
    Array<Vec> offsets_;
    Array<double> turns_;
    Array<Vec> directions_;
    Array<double> slopes_;
};

}  // namespace gr::space
