// A chart with two axes, as inline SVG. Its colours come from the page's styles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace greenroom::rehearsal {

/// How many colours the page has for series.
inline constexpr size_t kColours = 8;

struct Point {
    double x = 0;
    double y = 0;
};

struct Axis {
    enum class Unit : uint8_t { Number, Count, Percent, Seconds };

    double least = 0;
    double most = 1;
    Unit unit = Unit::Number;
};

class Plot {
public:
    /// `y` is widened to round numbers.
    Plot(std::string_view title, Axis x, Axis y);

    /// Each `label` goes into the key, once, with the next colour.
    void line(const std::vector<Point>& points, std::string_view label);
    /// Between two corners. `tip` is shown to a pointer that rests on it.
    void bar(Point from, Point to, std::string_view label, std::string_view tip);
    /// Shades what is inside the outline.
    void band(const std::vector<Point>& outline);
    /// A `<figure>`.
    std::string whole() const;

private:
    size_t colour_of(std::string_view label);
    Point on_the_page(Point point) const;
    std::string path_through(const std::vector<Point>& points) const;
    std::string grid() const;

    std::string title_;
    Axis x_;
    Axis y_;
    std::string marks_;
    std::vector<std::string> labels_;
};

}  // namespace greenroom::rehearsal
