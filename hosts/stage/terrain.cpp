#include "stage/terrain.h"

#include <algorithm>
#include <cmath>

namespace greenroom::stage {
namespace {

double height_of(const Landform& landform, Vec point) {
    const double x = (point.x - landform.centre.x) / landform.reach.x;
    const double y = (point.y - landform.centre.y) / landform.reach.y;
    const double inside = 1 - (x * x + y * y);  // 1 at the centre, and 0 on a round rim.
    switch (landform.shape) {
        // Squaring levels the rim as well as the top.
        case Landform::Shape::Hill: return inside > 0 ? landform.height * inside * inside : 0;
        case Landform::Shape::Pedestal: return inside >= 0 ? landform.height : 0;
        case Landform::Shape::Plateau:
            return std::abs(x) <= 1 && std::abs(y) <= 1 ? landform.height : 0;
    }
    return 0;
}

// It slopes evenly from each centre to the next.
double height_of(const Relief& relief, Vec point) {
    if (relief.heights.empty()) return 0;
    const size_t columns = relief.columns;
    const size_t rows = relief.heights.size() / columns;
    const double x = std::clamp(point.x / relief.cell - 0.5, 0.0, static_cast<double>(columns - 1));
    const double y = std::clamp(point.y / relief.cell - 0.5, 0.0, static_cast<double>(rows - 1));
    const auto along = [&](size_t row) {
        const auto column = static_cast<size_t>(x);
        const double west = relief.heights[row * columns + column];
        const double east = relief.heights[row * columns + std::min(column + 1, columns - 1)];
        return west + (east - west) * (x - std::floor(x));
    };
    const auto row = static_cast<size_t>(y);
    const double south = along(row);
    return south + (along(std::min(row + 1, rows - 1)) - south) * (y - std::floor(y));
}

double keep_within(double coordinate, double length, double margin) {
    const double inset = std::min(margin, length / 2);
    return std::clamp(coordinate, inset, length - inset);
}

}  // namespace

double Terrain::height_at(Vec point) const {
    double height = height_of(relief, point);
    for (const Landform& landform : landforms) height += height_of(landform, point);
    return height;
}

Vec Terrain::keep_inside(Vec point, double margin) const {
    return {keep_within(point.x, size.x, margin), keep_within(point.y, size.y, margin), point.z};
}

}  // namespace greenroom::stage
