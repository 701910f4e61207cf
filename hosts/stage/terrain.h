// The ground: a bounded height field, made by adding simple shapes together.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "stage/geometry.h"

namespace greenroom::stage {

struct Landform {
    enum class Shape : uint8_t {
        Hill,      ///< Round and smooth. A pit is a hill of negative height.
        Pedestal,  ///< Round, with sheer sides.
        Plateau    ///< Rectangular, with sheer sides.
    };

    Shape shape = Shape::Hill;
    Vec centre;
    Vec reach;  ///< From the centre to the rim, along x and along y.
    double height = 0;

    auto fields() const { return std::tie(shape, centre, reach, height); }
};

constexpr Landform::Shape last_of(Landform::Shape /*any*/) { return Landform::Shape::Plateau; }

/// The ground of a map: its height at the centre of each square cell, row by row from the south.
struct Relief {
    double cell = 1;
    uint32_t columns = 0;
    std::vector<double> heights;

    auto fields() const { return std::tie(cell, columns, heights); }
};

struct Terrain {
    Vec size{20, 20};  ///< The corner opposite (0, 0).
    std::vector<Landform> landforms;
    Relief relief;

    bool is_level() const { return landforms.empty() && relief.heights.empty(); }
    double height_at(Vec point) const;
    Vec on_ground(Vec point) const { return {point.x, point.y, height_at(point)}; }
    /// The nearest point that is at least `margin` from every edge.
    Vec keep_inside(Vec point, double margin) const;
    bool contains(Vec point, double margin) const { return keep_inside(point, margin) == point; }
    auto fields() const { return std::tie(size, landforms, relief); }
};

}  // namespace greenroom::stage
