#include "stage/floor_index.h"

#include <array>
#include <utility>

namespace greenroom::stage {
namespace {

constexpr double kMostSquaresASide = 256;
constexpr int kMostSquaresAnItem = 256;

}  // namespace

Bounds Bounds::round(std::span<const Vec> points, double margin) {
    Bounds all{points[0], points[0]};
    for (const Vec point : points) {
        all.low = {std::min(all.low.x, point.x), std::min(all.low.y, point.y)};
        all.high = {std::max(all.high.x, point.x), std::max(all.high.y, point.y)};
    }
    return {all.low - Vec{margin, margin}, all.high + Vec{margin, margin}};
}

Bounds Bounds::round(Vec one, Vec other, double margin) {
    return round(std::array{one, other}, margin);
}

FloorIndex::FloorIndex(Vec size, double square)
    : side_(std::max(square, std::max(size.x, size.y) / kMostSquaresASide)),
      columns_(static_cast<int>(size.x / side_) + 1),
      rows_(static_cast<int>(size.y / side_) + 1),
      squares_(static_cast<size_t>(columns_) * rows_) {}

FloorIndex::Patch FloorIndex::patch_under(const Bounds& bounds) const {
    const auto square = [this](double metres, int count) {
        return static_cast<int>(std::clamp(metres / side_, 0.0, count - 1.0));
    };
    return {square(bounds.low.x, columns_), square(bounds.high.x, columns_),
            square(bounds.low.y, rows_), square(bounds.high.y, rows_)};
}

template <typename Change>
void FloorIndex::change_lists(const Patch& patch, const Change& change) {
    if ((patch.east - patch.west + 1) * (patch.north - patch.south + 1) > kMostSquaresAnItem) {
        change(sprawling_);
        return;
    }
    for (int row = patch.south; row <= patch.north; ++row) {
        for (int column = patch.west; column <= patch.east; ++column) {
            change(squares_[row * columns_ + column]);
        }
    }
}

void FloorIndex::file(uint32_t id, const Bounds& bounds) {
    if (id >= patches_.size()) patches_.resize(size_t{id} + 1);
    const Patch before = std::exchange(patches_[id], patch_under(bounds));
    if (before == patches_[id]) return;
    change_lists(before, [id](std::vector<uint32_t>& ids) { std::erase(ids, id); });
    change_lists(patches_[id], [id](std::vector<uint32_t>& ids) { ids.push_back(id); });
}

}  // namespace greenroom::stage
