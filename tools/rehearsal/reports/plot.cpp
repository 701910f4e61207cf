#include "rehearsal/reports/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

constexpr double kPlotWidth = 400;
constexpr double kPlotHeight = 200;
// The edges of the area that is plotted in.
constexpr double kLeft = 44;
constexpr double kRight = kPlotWidth - 18;
constexpr double kTop = 8;
constexpr double kBottom = kPlotHeight - 22;
constexpr double kMostIntervals = 5;

double interval_for(const Axis& axis) {
    const double least = (axis.most - axis.least) / kMostIntervals;
    if (axis.unit == Axis::Unit::Seconds && least > 10) {
        for (const double seconds :
             {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400}) {
            if (seconds >= least) return seconds;
        }
    }
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double digit = least / power;
    const double interval = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    return axis.unit == Axis::Unit::Count ? std::max(interval, 1.0) : interval;
}

Axis with_some_length(Axis axis) {
    const double size = std::max(std::abs(axis.least), 1.0);
    if (axis.most - axis.least < size * 1e-9) axis.most = axis.least + size;
    return axis;
}

Axis rounded_out(Axis axis) {
    const double interval = interval_for(axis);
    return {std::floor(axis.least / interval + 1e-9) * interval,
            std::ceil(axis.most / interval - 1e-9) * interval, axis.unit};
}

std::vector<double> ticks_on(const Axis& axis) {
    const double interval = interval_for(axis);
    const double first = std::ceil(axis.least / interval - 1e-9);
    std::vector<double> ticks;
    for (int i = 0; i <= kMostIntervals && (first + i) * interval <= axis.most + interval * 1e-9;
         ++i)
        ticks.push_back((first + i) * interval + 0.0);  // Adding zero turns -0 into 0.
    return ticks;
}

std::string label_for(double value, const Axis& axis) {
    if (axis.unit == Axis::Unit::Seconds) return words_for_length(std::llround(value * GR_SECOND));
    return fmt::format("{:g}{}", value, axis.unit == Axis::Unit::Percent ? "%" : "");
}

}  // namespace

Plot::Plot(std::string_view title, Axis x, Axis y)
    : title_(escaped(title)), x_(with_some_length(x)), y_(rounded_out(with_some_length(y))) {}

void Plot::line(const std::vector<Point>& points, std::string_view label) {
    marks_ += fmt::format(R"(<polyline class="c{}" points="{}"><title>{}</title></polyline>)",
                          colour_of(label), path_through(points), escaped(label));
}

void Plot::bar(Point from, Point to, std::string_view label, std::string_view tip) {
    marks_ += fmt::format(R"(<polygon class="c{}" points="{}"><title>{}</title></polygon>)",
                          colour_of(label),
                          path_through({from, {to.x, from.y}, to, {from.x, to.y}}), escaped(tip));
}

void Plot::band(const std::vector<Point>& outline) {
    marks_ += fmt::format(R"(<polygon class="band" points="{}"/>)", path_through(outline));
}

std::string Plot::whole() const {
    std::string key;
    for (size_t i = 0; i < labels_.size(); ++i)
        key += fmt::format(R"(<li><i class="c{}"></i>{}</li>)", i % kColours, escaped(labels_[i]));
    return fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 {1} {2}" role="img" )"
        R"(aria-label="{0}">{3}{4}</svg><ul class="key">{5}</ul></figure>)"
        "\n",
        title_, kPlotWidth, kPlotHeight, grid(), marks_, key);
}

size_t Plot::colour_of(std::string_view label) {
    const auto index = static_cast<size_t>(std::ranges::find(labels_, label) - labels_.begin());
    if (index == labels_.size()) labels_.emplace_back(label);
    return index % kColours;
}

Point Plot::on_the_page(Point point) const {
    return {std::lerp(kLeft, kRight, (point.x - x_.least) / (x_.most - x_.least)),
            std::lerp(kBottom, kTop, (point.y - y_.least) / (y_.most - y_.least))};
}

std::string Plot::path_through(const std::vector<Point>& points) const {
    std::string path;
    for (const Point& point : points) {
        const Point at = on_the_page(point);
        path += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
    }
    return path;
}

std::string Plot::grid() const {
    std::string svg;
    for (const double tick : ticks_on(y_)) {
        svg += fmt::format(
            R"(<path d="M{0} {2:.1f}H{1}"/><text class="y" x="{3}" y="{2:.1f}">{4}</text>)", kLeft,
            kRight, on_the_page({x_.least, tick}).y, kLeft - 6, label_for(tick, y_));
    }
    for (const double tick : ticks_on(x_)) {
        svg += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", on_the_page({tick, y_.least}).x,
                           kBottom + 13, label_for(tick, x_));
    }
    return svg;
}

}  // namespace greenroom::rehearsal
