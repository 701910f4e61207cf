// A modeller's triangles, in metres with z upwards.
#pragma once

#include <array>

#include "stage/maps/reading.h"

namespace greenroom::stage::maps {

struct Triangle {
    /// Anticlockwise, as seen from the front.
    std::array<Vec, 3> corners;
    uint32_t colour = 0;

    /// Out of its front, and as long as twice its area.
    Vec normal() const;
    Vec centre() const { return (corners[0] + corners[1] + corners[2]) * (1.0 / 3); }
    /// Whether it is no steeper than 45 degrees, whichever way up it is.
    bool is_level() const;
    bool is_walkable() const { return is_level() && normal().z > 0; }
};

using Mesh = std::vector<Triangle>;

inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Bounds bounds_of(const Mesh& mesh);

/// Cuts a face, which may be concave, into triangles. Those with no area are left out.
void add_face(Mesh& mesh, std::vector<Vec> corners, uint32_t colour);

Mesh parse_obj(Reading& reading, std::string_view text);

}  // namespace greenroom::stage::maps
