// What a rendered sense takes in.
#pragma once

#include "base/ids.h"
#include "space/lens.h"

namespace gr::space {

/// A picture in flat false colour. Its pixels go row by row from the top left.
struct Image {
    /// Whatever can be walked on is in this colour, and nothing else is.
    static constexpr uint32_t kFloor = 0x5a5f55;
    /// Where there is nothing in range.
    static constexpr uint32_t kSky = 0x000000;

    Lens lens;
    Array<uint32_t> colours;
    /// From the eye, on the map. Zero where there is nothing in range.
    Array<float> depths;
    /// Which figure each pixel shows, or kNone.
    Array<Id> figures;

    explicit Image(Heap& heap) : lens(heap), colours(heap), depths(heap), figures(heap) {}

    size_t index_of(uint32_t column, uint32_t row) const {
        return size_t{row} * lens.columns() + column;
    }
    /// Of what a pixel shows, in the world.
    double height_at(uint32_t column, uint32_t row) const {
        return lens.eye().z + lens.slope(row) * depths[index_of(column, row)];
    }
};

}  // namespace gr::space
