// Finds what is near a spot, without looking at everything on the stage.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "stage/geometry.h"

namespace greenroom::stage {

/// A rectangle of the floor, square to the axes.
struct Bounds {
    Vec low;
    Vec high;

    /// There must be at least one point.
    static Bounds round(std::span<const Vec> points, double margin);
    static Bounds round(Vec one, Vec other, double margin);
};

class FloorIndex {
public:
    /// What lies beyond a floor of this size is filed at its edge. The usual `square` is a few
    /// bodies wide.
    explicit FloorIndex(Vec size = {}, double square = 2);

    /// Adds an item, or moves it. Ids should be small.
    void file(uint32_t id, const Bounds& bounds);

    /// Visits all that is within `bounds`, and some that is not. It may do so more than once, and
    /// the order depends on how they came to be there, so nothing should be made of it.
    template <typename Visit>
    void visit(const Bounds& bounds, const Visit& visit) const {
        const Patch patch = patch_under(bounds);
        for (const uint32_t id : sprawling_) {
            if (patches_[id].meets(patch)) visit(id);
        }
        for (int row = patch.south; row <= patch.north; ++row) {
            for (int column = patch.west; column <= patch.east; ++column) {
                for (const uint32_t id : squares_[row * columns_ + column]) visit(id);
            }
        }
    }

private:
    /// The squares from one corner to another. At first it has none.
    struct Patch {
        int west = 0;
        int east = -1;
        int south = 0;
        int north = -1;

        bool operator==(const Patch&) const = default;
        bool meets(const Patch& other) const {
            return west <= other.east && other.west <= east && south <= other.north &&
                   other.south <= north;
        }
    };

    Patch patch_under(const Bounds& bounds) const;
    template <typename Change>
    void change_lists(const Patch& patch, const Change& change);

    double side_;
    int columns_;
    int rows_;
    std::vector<std::vector<uint32_t>> squares_;
    std::vector<uint32_t> sprawling_;  ///< Too large to be worth listing in every square.
    std::vector<Patch> patches_;
};

}  // namespace greenroom::stage
