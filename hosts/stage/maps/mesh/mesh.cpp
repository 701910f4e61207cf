#include "stage/maps/mesh/mesh.h"

namespace greenroom::stage::maps {
namespace {

/// Whether the triangle can be cut from a face with these corners, and this normal.
bool is_ear(const Triangle& ear, const std::vector<Vec>& corners, Vec normal) {
    if (dot(ear.normal(), normal) < 0) return false;
    const auto is_inside = [&](Vec point) {
        for (size_t i = 0; i < 3; ++i) {
            const Vec from = ear.corners[i];
            const Vec side = ear.corners[(i + 1) % 3] - from;
            if (point == from || dot(cross(side, point - from), normal) < 0) return false;
        }
        return true;
    };
    return ear.normal() == Vec() || std::ranges::none_of(corners, is_inside);
}

}  // namespace

Vec Triangle::normal() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }

bool Triangle::is_level() const {
    // Rounding must not make a patchwork of a slope of just 45 degrees.
    constexpr double kLeeway = 1.001;
    const Vec out = normal();
    return distance({}, out) <= std::abs(out.z) * kLeeway;
}

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const Triangle& triangle : mesh) {
        for (const Vec corner : triangle.corners) bounds.include(corner);
    }
    return bounds;
}

void add_face(Mesh& mesh, std::vector<Vec> corners, uint32_t colour) {
    constexpr double kLeastArea = 1e-10;
    Vec normal;
    for (size_t i = 2; i < corners.size(); ++i) {
        normal = normal + Triangle{{corners[0], corners[i - 1], corners[i]}}.normal();
    }
    size_t misses = 0;
    for (size_t tip = 1; corners.size() >= 3; tip %= corners.size()) {
        const size_t count = corners.size();
        const Triangle ear{
            {corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]}, colour};
        // A face that crosses itself may have no ear. What is left of it is then cut anyhow.
        if (misses < count && !is_ear(ear, corners, normal)) {
            ++misses;
            ++tip;
            continue;
        }
        if (misses < count) misses = 0;
        if (std::sqrt(dot(ear.normal(), ear.normal())) > 2 * kLeastArea) mesh.push_back(ear);
        corners.erase(corners.begin() + static_cast<ptrdiff_t>(tip));
    }
}

}  // namespace greenroom::stage::maps
