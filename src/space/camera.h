// Draws what a figure sees, on the CPU.
#pragma once

#include "space/image.h"
#include "space/survey.h"

namespace gr::space {

/// What one thread needs in order to draw. It keeps nothing that affects a result.
///
/// Everything but a facet stands upright, so a column of the image cuts it in a rectangle. That is
/// one ray on the map for each column, where a ray for each pixel would cost thirty times as much.
class Camera {
public:
    /// `sightlines` is kept.
    Camera(Heap& heap, const Sightlines& sightlines)
        : scenery_(sightlines.scenery()), sightlines_(sightlines), crossings_(heap) {}

    /// Fills in an image whose lens has been aimed. The figure `viewer`, if any, is left out.
    void render(Image& image, std::span<const Figure> figures, Id viewer);

private:
    class Canvas;

    void draw_ground(Canvas& canvas) const;
    void draw_obstacle(Canvas& canvas, const Obstacle& obstacle);
    void draw_facet(Canvas& canvas, const Obstacle& facet);
    static void draw_figure(Canvas& canvas, const Figure& figure, Id id);
    void cut(std::span<const Vec> corners, const Lens& lens, uint32_t column);

    const Scenery& scenery_;
    const Sightlines& sightlines_;
    /// Where a column cuts the edges of a polygon, nearest first. Each x is a depth.
    Array<Vec> crossings_;
};

}  // namespace gr::space
