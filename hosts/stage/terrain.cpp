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

double keep_within(double coordinate, double length, double margin) {
    const double inset = std::min(margin, length / 2);
    return std::clamp(coordinate, inset, length - inset);
}

}  // namespace

double Terrain::height_at(Vec point) const {
    double height = 0;
    for (const Landform& landform : landforms) height += height_of(landform, point);
    return height;
}

Vec Terrain::keep_inside(Vec point, double margin) const {
    return {keep_within(point.x, size.x, margin), keep_within(point.y, size.y, margin), point.z};
}

}  // namespace greenroom::stage
