#include "space/lens.h"

#include <numbers>

namespace gr::space {
namespace {

// Grows with the angle of (x, y), from -2 to 2, and costs only a division.
double turn_of(double x, double y) {
    const double size = std::abs(x) + std::abs(y);
    if (size == 0) return 0;
    const double turn = 1 - x / size;
    return y < 0 ? -turn : turn;
}

}  // namespace

void Lens::aim(const Block& viewer, const Reach& reach, uint32_t columns, uint32_t rows) {
    viewer_ = viewer;
    eye_ = viewer.eye();
    ahead_ = towards(viewer.heading);
    // No two points of a world are further apart than this.
    range_ = reach.range < 0 ? 0 : std::min(reach.range + viewer.radius(), 3 * kFarthest);

    const double angle = std::clamp(reach.angle, 0.0, 360.0);
    if (angle != angle_ || columns != offsets_.size()) {
        angle_ = angle;
        offsets_.clear();
        turns_.clear();
        for (uint32_t column = 0; column < columns; ++column) {
            const Vec offset = offsets_.push(towards(angle * (0.5 - (column + 0.5) / columns)));
            turns_.push(turn_of(offset.x, offset.y));
        }
    }
    directions_.clear();
    const Vec left{-ahead_.y, ahead_.x};
    for (const Vec offset : offsets_) directions_.push(ahead_ * offset.x + left * offset.y);

    rows_per_tilt_ = rows / (kTop - kBottom);
    slopes_.clear();
    for (uint32_t row = 0; row < rows; ++row) {
        const double tilt = kTop - (row + 0.5) / rows_per_tilt_;
        slopes_.push(tilt / (1 - std::abs(tilt)));
    }
}

double Lens::spread() const { return angle_ * (std::numbers::pi / 180) / columns(); }

double Lens::turn_towards(Vec point) const {
    const Vec way = point - eye_;
    return turn_of(way.x * ahead_.x + way.y * ahead_.y, way.y * ahead_.x - way.x * ahead_.y);
}

uint32_t Lens::columns_left_of(Vec point) const {
    const double turn = turn_towards(point);
    const auto is_to_the_left = [turn](double other) { return other > turn; };
    const double* end = std::partition_point(turns_.begin(), turns_.end(), is_to_the_left);
    return static_cast<uint32_t>(end - turns_.begin());
}

Lens::Columns Lens::columns_between(Vec left, Vec right) const {
    const uint32_t first = columns_left_of(left);
    const uint32_t end = columns_left_of(right);
    const bool passes_behind = turn_towards(left) < turn_towards(right);
    return {first % columns(), end + (passes_behind ? columns() : 0) - first};
}

}  // namespace gr::space
