#include "stage/file/obstacle_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stage/file/scenery_reader.h"
#include "stage/file/syntax.h"

namespace greenroom::stage {
namespace {

constexpr size_t kMostPieces = 100'000;
// Every edge of a polygon is looked at whenever a body is near it.
constexpr size_t kMostPoints = 1000;
// A wall follows uneven ground in level pieces of about this length.
constexpr double kLongestPiece = 1;

struct Details {
    Obstacle pattern;
    double thickness = 0;
    bool is_open = false;
};

Details read_details(std::string_view shape, Cursor& cursor, bool has_name) {
    const bool is_fence = shape == "fence";
    Details details{{.height = is_fence ? 1 : 2.5, .is_opaque = !is_fence}, is_fence ? 0.1 : 0.2};
    Obstacle& pattern = details.pattern;
    Words choices{"height", "colour", "solid", "opaque", "open"};
    if (is_fence || shape == "wall") choices.emplace_back("thickness");
    for (Words given; !cursor.at_end();) {
        cursor.accept(",");
        const bool is_denied = cursor.accept("not");
        const Span span = cursor.peek().span;
        const std::string_view detail =
            cursor.fresh_choice(is_denied ? Words{"solid", "opaque"} : choices, given);
        if (detail == "height") {
            pattern.height = cursor.number("the height", kSmallestSize, kLongestSide);
        } else if (detail == "thickness") {
            details.thickness = cursor.number("the thickness", kSmallestSize, kLongestSide);
        } else if (detail == "colour") {
            pattern.colour = packed_colour(read_colour(cursor));
        } else if (detail != "open") {
            (detail == "solid" ? pattern.is_solid : pattern.is_opaque) = !is_denied;
        } else if (has_name) {
            details.is_open = true;
        } else {
            throw Mistake{span, "only an obstacle with a name can be open",
                          fmt::format("begin the line with 'gate: {}'", shape)};
        }
    }
    return details;
}

bool is_flat(const std::vector<Vec>& points) {
    const Vec along = points[1] - points[0];
    return std::ranges::all_of(points, [&](Vec point) {
        return along.x * (point.y - points[0].y) == along.y * (point.x - points[0].x);
    });
}

}  // namespace

void ObstacleReader::read(Cursor& cursor) {
    line_ = cursor.peek().span;
    const bool has_name = cursor.peek(1).is(":");
    if (has_name) {
        const std::string_view name = cursor.word("the name of an obstacle").spelling;
        if (std::ranges::count(gates_, name, &Gate::name) > 0) {
            throw Mistake{line_, fmt::format("there is already an obstacle called '{}'", name),
                          "give each its own name"};
        }
        gates_.push_back({std::string(name), obstacles_.size()});
        cursor.take();
    }
    const std::string_view shape = cursor.choice({"box", "wall", "fence", "polygon"});
    std::vector<Vec> points = read_points(shape, cursor);
    Details details = read_details(shape, cursor, has_name);
    if (shape == "wall" || shape == "fence") {
        add_line(points, details.thickness, details.pattern);
    } else {
        add(std::move(points), details.pattern);
    }
    if (!has_name) return;
    gates_.back().count = obstacles_.size() - gates_.back().first;
    gates_.back().is_open = details.is_open;
}

std::vector<Vec> ObstacleReader::read_points(std::string_view shape, Cursor& cursor) const {
    if (shape == "box") {
        cursor.expect("from", "write 'box from (x, y) to (x, y)'");
        const auto [low, high] = read_corners(shape, cursor, layout_);
        return {low, high};
    }
    const bool is_polygon = shape == "polygon";
    const std::string_view word = is_polygon ? "round" : "along";
    cursor.expect(word, fmt::format("write '{} {} (x, y), (x, y), (x, y)'", shape, word));
    const Token& first = cursor.peek();
    const auto is_point_next = [&] {
        const Token& next = cursor.peek(1);
        return next.is("(") || next.value.type == GR_TEXT ||
               find_mark(next.spelling, next.span, layout_);
    };
    std::vector<Vec> points;
    do {
        const Vec point = read_position(cursor, layout_);
        if (points.empty() || distance(point, points.back()) >= kGraze) points.push_back(point);
    } while (is_point_next() && cursor.accept(","));

    if (is_polygon && points.size() > 1 && points.front() == points.back()) points.pop_back();
    const size_t fewest = is_polygon ? 3 : 2;
    if (points.size() < fewest || points.size() > kMostPoints) {
        throw Mistake{cursor.span_from(first),
                      fmt::format("a {} has from {} to {} different points, with commas between",
                                  shape, fewest, kMostPoints)};
    }
    if (is_polygon && is_flat(points)) {
        throw Mistake{cursor.span_from(first), "this polygon has no area",
                      "a 'wall' can run along a line"};
    }
    return points;
}

// It ends just at its first and last points, so that a gap is as wide as it is written.
void ObstacleReader::add_line(const std::vector<Vec>& points, double thickness,
                              const Obstacle& pattern) {
    const bool is_closed = points.front() == points.back();
    for (size_t i = 1; i < points.size(); ++i) {
        const Vec step = points[i] - points[i - 1];
        const Vec mitre = step * (thickness / 2 / distance({}, step));
        const Vec from = i > 1 || is_closed ? points[i - 1] - mitre : points[i - 1];
        const Vec to = i + 1 < points.size() || is_closed ? points[i] + mitre : points[i];

        const int pieces = static_cast<int>(std::ceil(distance(from, to) / kLongestPiece));
        const auto joint = [&](int n) {
            return between(from, to, static_cast<double>(n) / pieces);
        };
        const auto ground = [&](int n) { return layout_.terrain.height_at(joint(n)); };
        for (int start = 0, end = 1; end <= pieces; ++end) {
            if (end < pieces && ground(end) == ground(start) && ground(end + 1) == ground(start)) {
                continue;
            }
            add_stretch(joint(std::exchange(start, end)), joint(end), thickness, pattern);
        }
    }
}

void ObstacleReader::add_stretch(Vec from, Vec to, double thickness, const Obstacle& pattern) {
    const Vec side = Vec{from.y - to.y, to.x - from.x} * (thickness / 2 / distance(from, to));
    if (from.x == to.x || from.y == to.y) {
        const Bounds bounds = Bounds::round(from - side, to + side, 0);
        add({bounds.low, bounds.high}, pattern);
    } else {
        add({from - side, to - side, to + side, from + side}, pattern);
    }
}

// Two corners make a box. It reaches from the lowest ground at a corner to its height above the
// highest.
void ObstacleReader::add(std::vector<Vec> corners, Obstacle obstacle) {
    if (obstacles_.size() - from_the_map_ == kMostPieces) {
        throw Mistake{line_, fmt::format("obstacles come to at most {} pieces", kMostPieces)};
    }
    obstacle.shape = corners.size() == 2 ? GR_BOX : GR_PRISM;
    const std::array<Vec, 4> box = outline_between(corners[0], corners[1]);
    std::vector<double> grounds;
    for (const Vec corner : obstacle.shape == GR_BOX ? Outline(box) : Outline(corners)) {
        grounds.push_back(layout_.terrain.height_at(corner));
    }
    const auto [lowest, highest] = std::ranges::minmax(grounds);
    obstacle.height += highest - lowest;
    for (Vec& corner : corners) corner.z = lowest;
    if (obstacle.shape == GR_BOX) corners[1].z += obstacle.height;
    obstacle.corners = std::move(corners);
    obstacles_.push_back(std::move(obstacle));
}

}  // namespace greenroom::stage
