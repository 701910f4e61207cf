#include "space/recogniser.h"

namespace gr::space {
namespace {

// Just more than the rounding of a depth. It puts a point on the right side of a wall's face, which
// is often also the edge of a cell.
constexpr double kRounding = 1e-6;

bool is_floor(const Image& image, size_t pixel) { return image.colours[pixel] == Image::kFloor; }

// Of the lower edge of a row.
double slope_under(const Lens& lens, uint32_t row) {
    return lens.slope(std::min(row + 1, lens.rows() - 1));
}

// Whether something stands in front of what is at this depth.
bool hides(const Image& image, size_t pixel, double depth) {
    return image.depths[pixel] > 0 && image.depths[pixel] < depth;
}

}  // namespace

void Recogniser::read(const Image& image) {
    slices_.clear();
    sightings_.clear();
    walls_.clear();
    floor_.clear();
    floor_ends_.clear();
    for (uint32_t column = 0; column < image.lens.columns(); ++column) {
        read_column(image, column);
        floor_ends_.push(floor_.size());
    }

    std::sort(slices_.begin(), slices_.end(), [](const Slice& a, const Slice& b) {
        return std::tie(a.figure, a.column, a.top) < std::tie(b.figure, b.column, b.top);
    });
    for (const Slice* first = slices_.begin(); first != slices_.end();) {
        const Slice* end = first;
        while (end != slices_.end() && end->figure == first->figure) ++end;
        sightings_.push(make_out(image, {first, end}));
        first = end;
    }
}

// Goes up the column, which is outwards along the floor. Even the thinnest obstacle gets a pixel,
// so what lies between a pixel of floor and the next one up is floor too.
void Recogniser::read_column(const Image& image, uint32_t column) {
    const Lens& lens = image.lens;
    const uint32_t first_stretch = floor_.size();
    const auto add_floor = [&](double from, double to) {
        if (floor_.size() > first_stretch && floor_.back().to >= from * (1 - 2 * kRounding)) {
            floor_.back().to = std::max(floor_.back().to, to);
        } else if (to > from) {
            floor_.push({from, to});
        }
    };

    // The latest floor that was passed, beginning with what the viewer stands on.
    double floor_depth = 0;
    double floor_height = lens.viewer().position.z;
    bool is_on_floor = true;
    double wall_depth = 0;
    for (uint32_t row = lens.rows(); row-- > 0;) {
        const size_t pixel = image.index_of(column, row);
        const double depth = image.depths[pixel];
        if (is_on_floor) {
            // Beyond where this row would meet level ground there may be a dip that is not seen.
            const double level = lens.slope(row) < 0
                                     ? (floor_height - lens.eye().z) / lens.slope(row)
                                     : 2 * floor_depth;
            const double next = depth > 0 ? depth : lens.range();
            add_floor(floor_depth, std::min(next, level) * (1 - kRounding));
        }
        is_on_floor = is_floor(image, pixel);

        if (is_on_floor) {
            floor_depth = depth;
            floor_height = image.height_at(column, row);
        } else if (const Id figure = image.figures[pixel]; figure != kNone) {
            if (row + 1 < lens.rows() && image.figures[pixel + lens.columns()] == figure) {
                slices_.back().top = row;
            } else {
                slices_.push({figure, column, row, row});
            }
        } else if (depth > 0 && depth != wall_depth) {
            wall_depth = depth;
            const double lowest = lens.eye().z + slope_under(lens, row) * depth;
            const bool is_overhead = lowest > floor_height + lens.viewer().size.z;
            if (!is_overhead) walls_.push(lens.along(column, depth * (1 + kRounding)));
        }
    }
}

Sighting Recogniser::make_out(const Image& image, std::span<const Slice> slices) {
    const Lens& lens = image.lens;
    const Id figure = slices[0].figure;
    Sighting sighting{figure, {}, image.colours[image.index_of(slices[0].column, slices[0].top)]};

    Vec directions;
    uint32_t columns = 0;
    double front = lens.range();
    double top = -kFarthest;
    double base = kFarthest;
    Id previous = kNone;
    for (const Slice& slice : slices) {
        if (slice.column != std::exchange(previous, slice.column)) {
            directions = directions + lens.direction(slice.column);
            ++columns;
        }
        const size_t foot = image.index_of(slice.column, slice.bottom);
        const double depth = image.depths[foot];
        front = std::min(front, depth);
        top = std::max(top, image.height_at(slice.column, slice.top));
        base = std::min(base, image.height_at(slice.column, slice.bottom));

        const bool is_at_the_bottom = slice.bottom + 1 == lens.rows();
        if (!is_at_the_bottom && is_floor(image, foot + lens.columns())) {
            base = std::min(base, image.height_at(slice.column, slice.bottom + 1));
        } else {
            base = std::min(base, lens.viewer().position.z);
        }

        const auto is_cut_by = [&](uint32_t beside) {
            if (beside >= lens.columns() && !lens.is_all_round()) return true;
            const size_t pixel =
                image.index_of((beside + lens.columns()) % lens.columns(), slice.top);
            return image.figures[pixel] != figure && !is_floor(image, pixel) &&
                   hides(image, pixel, depth);
        };
        if (is_at_the_bottom || is_cut_by(slice.column - 1) || is_cut_by(slice.column + 1)) {
            sighting.is_whole = false;
        }
    }

    // A lone column may have caught something far thinner than itself. And whatever fills more
    // than a right angle is less likely to be a vast cylinder than something long.
    const double width = columns == 1 ? 0.5 : columns;
    const double half_angle = std::min(width * lens.spread() / 2, 0.78);
    const double sine = half_angle * (1 - half_angle * half_angle / 6);
    const double radius = front * sine / (1 - sine);
    const double length = distance({}, directions);
    // The directions of what lies all around the viewer's feet cancel out.
    const Vec way = length > 0.5 ? directions * ((front + radius) / length) : Vec{};
    sighting.block = {.position = {lens.eye().x + way.x, lens.eye().y + way.y, base},
                      .size = {2 * radius, 2 * radius, std::max(top - base, 0.0)},
                      .is_round = true};
    return sighting;
}

bool would_show(const Image& image, const Block& block) {
    const Lens& lens = image.lens;
    const Vec eye = lens.eye();
    const double away = distance(eye, block.position);
    const double radius = std::min(block.size.x, block.size.y) / 2;
    if (away <= radius || away + radius >= lens.range()) return false;

    const Vec way = block.position - eye;
    const Vec left = Vec{-way.y, way.x} * (radius / away);
    const Lens::Columns columns =
        lens.columns_between(block.position + left, block.position - left);
    const uint32_t end = columns.first + columns.count;
    if (columns.count == 0) return false;
    if (!lens.is_all_round() && (columns.first == 0 || end >= lens.columns())) return false;

    // The box that fits inside it must cover a pixel however it falls, with some to spare.
    constexpr double kEnough = 1.25;
    const double half = 0.7 * radius;
    const double top = way.z + block.size.z;
    const double upper = std::max(top / (away - half), top / (away + half));
    const double lower = std::min(way.z / (away - half), way.z / (away + half));
    if (2 * half < kEnough * lens.spread() * (away + half) ||
        lens.level_of(lower) - lens.level_of(upper) < kEnough) {
        return false;
    }

    const uint32_t first_row = lens.rows_above(upper);
    const uint32_t end_row = lens.rows_above(lower);
    for (uint32_t column = columns.first; column < end; ++column) {
        for (uint32_t row = first_row; row < end_row; ++row) {
            const size_t pixel = image.index_of(column % lens.columns(), row);
            if (hides(image, pixel, away - radius)) return false;
        }
    }
    return true;
}

}  // namespace gr::space
