// Makes out things, floor and walls in an image. It reads nothing of the world itself.
#pragma once

#include "space/image.h"

namespace gr::space {

/// One thing, as its pixels make it out to be.
struct Sighting {
    Id figure = kNone;
    /// Only its front shows, so it is taken for a cylinder. It has no heading.
    Block block;
    uint32_t colour = 0;
    /// False if the frame, or something nearer, may have cut part of it off.
    bool is_whole = true;
};

/// What one thread needs in order to read images. The answers last until the next read().
class Recogniser {
public:
    /// A length of floor along a column, by depth.
    struct Stretch {
        double from = 0;
        double to = 0;
    };

    explicit Recogniser(Heap& heap)
        : slices_(heap), sightings_(heap), walls_(heap), floor_(heap), floor_ends_(heap) {}

    void read(const Image& image);

    /// In order of figure.
    std::span<const Sighting> sightings() const { return sightings_; }
    /// Points just inside whatever stands in the viewer's way.
    std::span<const Vec> walls() const { return walls_; }
    /// Nearest first.
    std::span<const Stretch> floor_along(uint32_t column) const {
        const uint32_t first = column == 0 ? 0 : floor_ends_[column - 1];
        return {floor_.data() + first, floor_ends_[column] - first};
    }

private:
    /// The pixels of one figure that lie together in one column.
    struct Slice {
        Id figure = kNone;
        uint32_t column = 0;
        uint32_t top = 0;
        uint32_t bottom = 0;
    };

    void read_column(const Image& image, uint32_t column);
    static Sighting make_out(const Image& image, std::span<const Slice> slices);

    Array<Slice> slices_;
    Array<Sighting> sightings_;
    Array<Vec> walls_;
    Array<Stretch> floor_;
    Array<uint32_t> floor_ends_;
};

/// The inner eye: whether the image would surely show something that stood there. It might not if
/// that is small, far off, partly hidden or at the edge of the frame.
bool would_show(const Image& image, const Block& block);

}  // namespace gr::space
