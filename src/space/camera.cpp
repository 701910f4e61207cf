#include "space/camera.h"

namespace gr::space {
namespace {

// Nothing is drawn nearer than this, which keeps slopes finite.
constexpr double kNearest = 1e-4;
// What is solid but can be seen through, such as water or a fence, is drawn as a kerb this high.
constexpr double kKerb = 0.05;

/// The part of a ray on the map that is inside something.
struct Depths {
    double entry = 0;
    double exit = 3 * kFarthest;

    bool is_empty() const { return exit < entry || exit <= kNearest; }
    /// Keeps the part where one coordinate, which changes by `step` each metre, is within bounds.
    void clip(double start, double step, double low, double high) {
        if (step == 0) {
            if (start < low || start > high) exit = 0;
            return;
        }
        const double first = (low - start) / step;
        const double second = (high - start) / step;
        entry = std::max(entry, std::min(first, second));
        exit = std::min(exit, std::max(first, second));
    }
};

Depths through_box(Vec from, Vec direction, Vec low, Vec high) {
    Depths depths;
    depths.clip(from.x, direction.x, low.x, high.x);
    depths.clip(from.y, direction.y, low.y, high.y);
    return depths;
}

Depths through_circle(Vec centre, double radius, Vec direction) {
    const double aside = flat_cross(direction, centre);
    if (std::abs(aside) >= radius) return {0, 0};
    const double half = std::sqrt(radius * radius - aside * aside);
    return {flat_dot(direction, centre) - half, flat_dot(direction, centre) + half};
}

// Whether a facet slopes by less than 45 degrees and is seen from above.
bool is_floor(std::span<const Vec> corners, Vec eye) {
    Vec normal;
    Vec previous = corners.back() - corners[0];
    for (const Vec corner : corners) {
        const Vec a = std::exchange(previous, corner - corners[0]);
        const Vec b = previous;
        normal = normal + Vec{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, flat_cross(a, b)};
    }
    const Vec back = eye - corners[0];
    return normal.z * normal.z > flat_dot(normal, normal) &&
           (flat_dot(normal, back) + normal.z * back.z) * normal.z > 0;
}

}  // namespace

/// Paints one thing at a time into the columns of an image, behind whatever is nearer.
class Camera::Canvas {
public:
    explicit Canvas(Image& image) : image_(image), far_(static_cast<float>(image.lens.range())) {
        const size_t pixels = size_t{lens().columns()} * lens().rows();
        const auto fill = [pixels](auto& channel, auto value) {
            channel.clear();
            std::fill_n(channel.extend(pixels), pixels, value);
        };
        fill(image.colours, Image::kSky);
        fill(image.depths, far_);
        fill(image.figures, kNone);
    }

    void finish() {
        for (float& depth : image_.depths) depth = depth == far_ ? 0 : depth;
    }

    const Lens& lens() const { return image_.lens; }

    void use_floor_colour() {
        colour_ = Image::kFloor;
        figure_ = kNone;
    }
    void use_colour(uint32_t colour, Id figure = kNone) {
        colour_ = colour == Image::kFloor ? colour + 1 : colour;
        figure_ = figure;
    }

    /// Calls `draw` for each column that looks at a rectangle of the map, if that is in range.
    template <typename Draw>
    void for_columns_at(const Bounds& bounds, Draw draw) {
        const auto& [low, high] = bounds;
        const Vec eye = lens().eye();
        const Vec nearest{std::clamp(eye.x, low.x, high.x), std::clamp(eye.y, low.y, high.y)};
        const Vec away = nearest - eye;
        if (flat_dot(away, away) >= lens().range() * lens().range()) return;

        Lens::Columns columns{0, lens().columns()};
        if (flat_dot(away, away) > kNearest) {
            Vec left = nearest;
            Vec right = nearest;
            for (const Vec corner : {low, high, Vec{low.x, high.y}, Vec{high.x, low.y}}) {
                if (flat_cross(left - eye, corner - eye) > 0) left = corner;
                if (flat_cross(right - eye, corner - eye) < 0) right = corner;
            }
            columns = lens().columns_between(left, right);
        }
        for (uint32_t column = columns.first; columns.count-- > 0;) {
            draw(column);
            if (++column == lens().columns()) column = 0;
        }
    }

    /// A straight line in the plane of a column. Each x is a depth, and `from` is the nearer.
    void line(uint32_t column, Vec from, Vec to) {
        if (to.x <= kNearest || from.x >= far_) return;
        if (from.x < kNearest) from = between(from, to, (kNearest - from.x) / (to.x - from.x));
        const uint32_t first = rows_above(from.x, from.z);
        const uint32_t second = rows_above(to.x, to.z);
        const Vec run = to - from;
        const double moment = (from.z - lens().eye().z) * run.x - run.z * from.x;
        for (uint32_t row = std::min(first, second); row < std::max(first, second); ++row) {
            const double depth = moment / (lens().slope(row) * run.x - run.z);
            paint(column, row, std::clamp(depth, from.x, to.x));
        }
    }

    /// The faces of something upright that are turned to the eye. `always_shows` gives it a pixel
    /// even if it falls between two rows, so that floor is never seen where there is none.
    void upright(uint32_t column, Depths depths, double base, double top, bool always_shows) {
        if (depths.is_empty()) return;
        if (depths.entry > kNearest) {
            const uint32_t end = rows_above(depths.entry, base);
            uint32_t row = rows_above(depths.entry, top);
            if (always_shows && row == end && row > 0) --row;
            for (; row < end; ++row) paint(column, row, depths.entry);
        }
        const double eye = lens().eye().z;
        if (eye > top) line(column, {depths.entry, 0, top}, {depths.exit, 0, top});
        if (eye < base) line(column, {depths.entry, 0, base}, {depths.exit, 0, base});
    }

private:
    uint32_t rows_above(double depth, double height) const {
        return lens().rows_above((height - lens().eye().z) / depth);
    }

    void paint(uint32_t column, uint32_t row, double depth) {
        const size_t pixel = image_.index_of(column, row);
        if (!(static_cast<float>(depth) < image_.depths[pixel])) return;
        image_.depths[pixel] = static_cast<float>(depth);
        image_.colours[pixel] = colour_;
        image_.figures[pixel] = figure_;
    }

    Image& image_;
    float far_;
    uint32_t colour_ = 0;
    Id figure_ = kNone;
};

void Camera::render(Image& image, std::span<const Figure> figures, Id viewer) {
    Canvas canvas(image);
    draw_ground(canvas);
    const Vec reach{image.lens.range(), image.lens.range(), 3 * kFarthest};
    const Overlapping is_near({image.lens.eye() - reach, image.lens.eye() + reach});
    sightlines_.obstacles().any(is_near, [&](Id id) {
        const Obstacle& obstacle = scenery_.obstacles[id];
        if (obstacle.shape == Obstacle::Shape::Facet) {
            if (obstacle.is_opaque) draw_facet(canvas, obstacle);
        } else if (obstacle.is_opaque || obstacle.is_solid) {
            draw_obstacle(canvas, obstacle);
        }
        return false;
    });
    for (Id id = 0; id < figures.size(); ++id) {
        if (id != viewer) draw_figure(canvas, figures[id], id);
    }
    canvas.finish();
}

void Camera::draw_ground(Canvas& canvas) const {
    const Lens& lens = canvas.lens();
    const Lattice& lattice = scenery_.lattice;
    const Vec end = lattice.origin + Vec{1.0 * lattice.columns, 1.0 * lattice.rows} * lattice.cell;
    canvas.use_floor_colour();
    for (uint32_t column = 0; column < lens.columns(); ++column) {
        Depths depths;
        if (lattice.columns > 0) {
            depths = through_box(lens.eye(), lens.direction(column), lattice.origin, end);
        }
        depths.exit = std::min(depths.exit, lens.range());
        if (depths.is_empty()) continue;
        if (scenery_.heights.empty()) {
            if (lens.eye().z > 0) canvas.line(column, {depths.entry}, {depths.exit});
            continue;
        }
        const auto ground_at = [&](double depth) {
            return Vec{depth, 0, sightlines_.ground_at(lens.along(column, depth))};
        };
        for (Vec from = ground_at(depths.entry); from.x < depths.exit;) {
            // Far off, a step as long as a pixel is wide is fine enough.
            const double step = std::max(lattice.cell, from.x * lens.spread());
            const Vec to = ground_at(std::min(from.x + step, depths.exit));
            canvas.line(column, from, to);
            from = to;
        }
    }
}

void Camera::draw_obstacle(Canvas& canvas, const Obstacle& obstacle) {
    const Lens& lens = canvas.lens();
    const std::span<const Vec> corners = scenery_.corners_of(obstacle);
    const bool is_box = obstacle.shape == Obstacle::Shape::Box;
    const double base = corners[0].z;
    const double top = is_box ? corners[1].z : base + obstacle.height;
    const auto draw = [&](uint32_t column, Depths depths) {
        if (obstacle.is_opaque) return canvas.upright(column, depths, base, top, true);
        if (depths.is_empty()) return;
        const double ground = sightlines_.ground_at(lens.along(column, depths.entry));
        canvas.upright(column, depths, ground, ground + kKerb, true);
    };
    canvas.use_colour(obstacle.colour);
    canvas.for_columns_at(bounds_of(scenery_, obstacle), [&](uint32_t column) {
        if (is_box) {
            draw(column, through_box(lens.eye(), lens.direction(column), corners[0], corners[1]));
            return;
        }
        cut(corners, lens, column);
        for (uint32_t i = 0; i + 1 < crossings_.size(); i += 2) {
            draw(column, {crossings_[i].x, crossings_[i + 1].x});
        }
    });
}

void Camera::draw_facet(Canvas& canvas, const Obstacle& facet) {
    const std::span<const Vec> corners = scenery_.corners_of(facet);
    bool is_first = true;
    canvas.for_columns_at(bounds_of(scenery_, facet), [&](uint32_t column) {
        if (std::exchange(is_first, false)) {
            canvas.use_colour(facet.colour);
            if (is_floor(corners, canvas.lens().eye())) canvas.use_floor_colour();
        }
        cut(corners, canvas.lens(), column);
        if (!crossings_.empty()) canvas.line(column, crossings_[0], crossings_.back());
    });
}

void Camera::draw_figure(Canvas& canvas, const Figure& figure, Id id) {
    const Lens& lens = canvas.lens();
    const Block& block = figure.block;
    const Vec centre = block.position - lens.eye();
    // A box's corners are within this of its centre, however it is turned.
    const double extent = block.radius() * (block.is_round ? 1 : 1.5);
    const Vec corner{extent, extent};
    Vec ahead;
    canvas.use_colour(figure.colour, id);
    canvas.for_columns_at({block.position - corner, block.position + corner}, [&](uint32_t column) {
        const Vec direction = lens.direction(column);
        Depths depths;
        if (block.is_round) {
            depths = through_circle(centre, block.radius(), direction);
        } else {
            // Most figures are out of sight, and are spared the sine.
            if (ahead == Vec{}) ahead = axis_of(block);
            const auto turned = [&](Vec way) {
                return Vec{flat_dot(ahead, way), flat_cross(ahead, way)};
            };
            depths = through_box(turned(centre * -1), turned(direction), block.size * -0.5,
                                 block.size * 0.5);
        }
        canvas.upright(column, depths, block.position.z, block.position.z + block.size.z, false);
    });
}

void Camera::cut(std::span<const Vec> corners, const Lens& lens, uint32_t column) {
    const Vec direction = lens.direction(column);
    crossings_.clear();
    Vec from = corners.back();
    for (const Vec to : corners) {
        const double before = flat_cross(direction, from - lens.eye());
        const double after = flat_cross(direction, to - lens.eye());
        if ((before > 0) != (after > 0)) {
            const Vec point = between(from, to, before / (before - after));
            crossings_.push({flat_dot(direction, point - lens.eye()), 0, point.z});
        }
        from = to;
    }
    std::sort(crossings_.begin(), crossings_.end(),
              [](Vec a, Vec b) { return a.fields() < b.fields(); });
}

}  // namespace gr::space
