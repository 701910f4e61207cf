#include "rehearsal/reports/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "narrator.h"
#include "rehearsal/reports/plot.h"
#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

constexpr size_t kBins = 24;
constexpr size_t kMostVariablesPlotted = 18;

using Moments = std::map<std::string, std::vector<gr_time>>;

Axis game_time_in(const Report& report) {
    const auto longest = std::ranges::max_element(report.runs, {}, &RunSummary::length);
    return {0, tools::in_seconds(longest->length), Axis::Unit::Seconds};
}

// The bars of each label stand on those before.
std::string histogram(std::string_view title, const Axis& time, const Moments& moments) {
    if (moments.empty() || time.most <= 0) return "";
    const double width = time.most / kBins;
    std::map<std::string, std::array<double, kBins>> counts;
    std::array<double, kBins> totals{};
    for (const auto& [label, times] : moments) {
        for (const gr_time each : times) {
            const size_t bin =
                std::min(static_cast<size_t>(tools::in_seconds(each) / width), kBins - 1);
            ++counts[label][bin];
            ++totals[bin];
        }
    }
    Plot plot(title, time, {0, std::ranges::max(totals), Axis::Unit::Count});
    totals = {};
    for (const auto& [label, bins] : counts) {
        for (size_t bin = 0; bin < kBins; ++bin) {
            if (bins[bin] == 0) continue;
            const double from = static_cast<double>(bin) * width;
            plot.bar({from + 0.08 * width, totals[bin]},
                     {from + 0.92 * width, totals[bin] + bins[bin]}, label,
                     fmt::format("{}: {}", label, bins[bin]));
            totals[bin] += bins[bin];
        }
    }
    return plot.whole();
}

// A line for each character's mean, on a band from the least to the most of anyone in any run.
std::string chart_of_variable(const std::string& name, const ShownValues::ByCharacter& characters,
                              const Report& report) {
    Series everyone{};
    Spread range;
    for (const auto& entry : characters) {
        for (size_t i = 0; i < everyone.size(); ++i) everyone[i].add(entry.second[i]);
    }
    for (const Spread& each : everyone) range.add(each);
    if (range.least >= range.most) return "";

    const double part = tools::in_seconds(report.programme.end) / kSampledParts;
    const auto points_of = [part](const Series& series, auto value) {
        std::vector<Point> points;
        for (size_t i = 0; i < series.size(); ++i) {
            if (series[i].count > 0)
                points.push_back({static_cast<double>(i) * part, std::invoke(value, series[i])});
        }
        return points;
    };
    Plot plot(name, game_time_in(report), {range.least, range.most});
    std::vector<Point> outline = points_of(everyone, &Spread::most);
    const std::vector<Point> lows = points_of(everyone, &Spread::least);
    outline.insert(outline.end(), lows.rbegin(), lows.rend());
    plot.band(outline);
    if (characters.size() > kColours) {
        plot.line(points_of(everyone, &Spread::mean),
                  tools::counted(characters.size(), "character"));
    } else {
        for (const auto& entry : characters)
            plot.line(points_of(entry.second, &Spread::mean), entry.first);
    }
    return plot.whole();
}

}  // namespace

std::string chart_of_coverage(const Report& report) {
    if (report.reaches.empty()) return "";
    const auto runs = static_cast<double>(report.runs.size());
    Plot plot("Reached, by the number of runs", {0, runs, Axis::Unit::Count},
              {0, 100, Axis::Unit::Percent});
    for (const Coverage& sort : coverage_in(report)) {
        std::vector<Point> points{{0, 0}};
        for (const size_t needed : sort.runs_needed) {
            const auto run = static_cast<double>(needed);
            if (points.back().x < run - 1) points.push_back({run - 1, points.back().y});
            if (points.back().x < run) points.push_back({run, points.back().y});
            points.back().y += 100 / static_cast<double>(sort.all);
        }
        points.push_back({runs, points.back().y});
        plot.line(points, sort.noun + "s");
    }
    return plot.whole();
}

std::string chart_of_findings(const Report& report) {
    Moments moments;
    for (const Finding& finding : report.findings) {
        if (!finding.has_moment()) continue;
        for (const auto& occasion : finding.occasions)
            moments[heading_for(finding)].push_back(occasion.second);
    }
    return histogram("Findings, by when they came up", game_time_in(report), moments);
}

std::string chart_of_lengths(const Report& report) {
    Moments moments;
    for (const RunSummary& run : report.runs)
        moments[report.programme.player_of(run.run).name].push_back(run.length);
    return histogram("Runs, by their length", game_time_in(report), moments);
}

std::string charts_of_shown_values(const Report& report) {
    std::string charts;
    size_t count = 0;
    for (const auto& [name, characters] : report.shown.variables()) {
        const std::string chart = chart_of_variable(name, characters, report);
        charts += chart;
        if (!chart.empty() && ++count == kMostVariablesPlotted) break;
    }
    return charts;
}

}  // namespace greenroom::rehearsal
