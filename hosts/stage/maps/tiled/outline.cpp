#include "stage/maps/tiled/outline.h"

#include <fmt/core.h>

namespace greenroom::stage::maps {
namespace {

using gr::space::towards;

/// Of a wall drawn as a line, in tiles.
constexpr double kLineThickness = 0.1;

/// Tiled gives fractions six figures in XML and fifteen in JSON. Both must make the same map.
double to_six_figures(double value) {
    if (value == std::floor(value)) return value;
    return number_in(fmt::format("{:.6g}", value)).value_or(value);
}

double measure(const Place& place, const Element& object, std::string_view name, double usual = 0) {
    return to_six_figures(object.number(place, name, usual));
}

std::vector<Vec> points_in(const Place& place, std::string_view text) {
    std::vector<Vec> points;
    for (std::string_view pair; !(pair = take_word(text)).empty();) {
        const size_t comma = pair.find(',');
        const std::optional<double> x = number_in(pair.substr(0, comma));
        const std::optional<double> y = number_in(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y) {
            place.refuse(fmt::format("point {} is {}, not two finite numbers", points.size() + 1,
                                     quote(pair)));
        }
        points.push_back({to_six_figures(*x), to_six_figures(*y)});
    }
    if (points.empty()) place.refuse("it has no points");
    return points;
}

/// A rectangle with a quarter of an ellipse for each corner.
Outline rounded(Vec size, Vec radii) {
    constexpr int kSidesToAQuarter = 4;
    Outline outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                         quarter < 2 ? size.y - radii.y : radii.y};
        for (int side = 0; side <= kSidesToAQuarter; ++side) {
            const Vec way = towards(90.0 * quarter + 90.0 * side / kSidesToAQuarter);
            outline.points.push_back(centre + Vec{way.x * radii.x, way.y * radii.y});
        }
    }
    return outline;
}

void drop_repeats(Outline& outline) {
    std::vector<Vec>& points = outline.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (!outline.is_line && !outline.is_spot() && points.front() == points.back()) {
        points.pop_back();
    }
    outline.is_line |= points.size() == 2;
}

Outline drawn_by(const Place& place, const Element& object) {
    if (const Element* shape = object.child("polygon")) {
        return {points_in(place, (*shape)["points"])};
    }
    if (const Element* shape = object.child("polyline")) {
        return {points_in(place, (*shape)["points"]), true};
    }
    const Vec size = size_of(place, object);
    if (object.child("point")) return {{Vec()}};
    if (object.child("text")) return {{size * 0.5}};
    if (object.child("ellipse")) return rounded(size, size * 0.5);
    if (object.child("capsule")) return rounded(size, Vec{0.5, 0.5} * std::min(size.x, size.y));
    return Outline::rectangle(size);
}

void add_area(Reading& reading, const Place& place, const Outline& outline,
              const Substance& substance) {
    const auto [least, most] = Bounds(outline.points);
    reading.add(place, outline.is_upright_rectangle() ? substance.box(least, most)
                                                      : substance.prism(outline.points));
}

}  // namespace

Outline Outline::rectangle(Vec size) {
    Outline outline{{{0, 0}, {0, size.y}, {size.x, size.y}, {size.x, 0}}};
    drop_repeats(outline);
    return outline;
}

bool Outline::is_upright_rectangle() const {
    if (is_line || points.size() != 4) return false;
    const Vec a = points[0];
    const Vec c = points[2];
    const Vec across{c.x, a.y};
    const Vec down{a.x, c.y};
    return (points[1] == across && points[3] == down) || (points[1] == down && points[3] == across);
}

Outline Outline::moved(const std::function<Vec(Vec)>& move) const {
    Outline outline = *this;
    for (Vec& point : outline.points) point = move(point);
    drop_repeats(outline);
    return outline;
}

Vec size_of(const Place& place, const Element& object, Vec usual) {
    const Vec size{measure(place, object, "width", usual.x),
                   measure(place, object, "height", usual.y)};
    if (size.x < 0 || size.y < 0) {
        place.refuse(fmt::format("it is {} by {}, and a size cannot be negative", size.x, size.y));
    }
    return size;
}

Outline outline_of(const Place& place, const Element& object) {
    Outline outline = drawn_by(place, object);
    drop_repeats(outline);
    return outline;
}

Outline placed(const Place& place, const Element& object, const Outline& outline, Vec offset) {
    const Vec origin = offset + Vec{measure(place, object, "x"), measure(place, object, "y")};
    const Vec turn = towards(wrap(measure(place, object, "rotation")));
    return outline.moved([&](Vec point) {
        return origin + turn * point.x + Vec{-turn.y, turn.x} * point.y;
    });
}

void add_outline(Reading& reading, const Place& place, const Outline& outline,
                 const Substance& substance) {
    if (outline.is_spot()) return;
    if (!outline.is_line) return add_area(reading, place, outline, substance);
    for (size_t i = 1; i < outline.points.size(); ++i) {
        const Vec from = outline.points[i - 1];
        const Vec to = outline.points[i];
        check_reach(place, from);
        check_reach(place, to);
        const double length = distance(from, to);
        if (length == 0) continue;
        // Each stretch runs on a little at both ends, so that bends have no gaps.
        const Vec along = (to - from) * (reading.map.cell * kLineThickness / 2 / length);
        const Vec left{-along.y, along.x};
        const Outline wall{
            {from - along - left, to + along - left, to + along + left, from - along + left}};
        add_area(reading, place, wall, substance);
    }
}

}  // namespace greenroom::stage::maps
