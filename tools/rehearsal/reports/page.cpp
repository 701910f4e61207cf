// The report as one HTML page. It has no script, and may load nothing.
#include <fmt/core.h>

#include "files.h"
#include "narrator.h"
#include "rehearsal/reports/charts.h"
#include "rehearsal/reports/reports.h"
#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

constexpr size_t kMostCostsShown = 20;

// The colours are the Studio's.
constexpr const char* kHead = R"(
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --page: #f3f1ea; --panel: #fdfcf9; --line: #dcd8cc;
  --text: #20261f; --quiet: #646b62; --good: #1f7a4d; --bad: #c23b33; }
@media (prefers-color-scheme: dark) { :root { --page: #121714; --panel: #1a211d; --line: #323d36;
  --text: #e6ebe4; --quiet: #9aa69c; --good: #5fcf93; --bad: #ff8478; } }
body { max-width: 1120px; margin: 0 auto; padding: 16px 24px 48px; background: var(--page);
  color: var(--text); font: 15px/1.45 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin-bottom: 4px; font-size: 26px; color: var(--good); }
h1.failed { color: var(--bad); }
h2 { margin: 28px 0 10px; font-size: 18px; }
p { margin: 4px 0; }
.quiet, th, .key { color: var(--quiet); }
code, pre { font: 13px/1.5 ui-monospace, Menlo, "DejaVu Sans Mono", monospace; }
pre { margin: 6px 0 0; padding: 4px 8px; border-radius: 4px; background: var(--page);
  white-space: pre-wrap; user-select: all; }
figure, article, table, .tile { box-sizing: border-box; margin: 0; padding: 12px 14px;
  border: 1px solid var(--line); border-radius: 6px; background: var(--panel); }
article { margin-bottom: 10px; border-left: 4px solid var(--quiet); }
article.fault { border-left-color: var(--bad); }
.grid { display: grid; gap: 12px; margin-top: 12px;
  grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); }
.tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
.tile b { display: block; font-size: 22px; }
table { width: 100%; border-spacing: 0; }
th, td { padding: 3px 16px 3px 0; text-align: left; vertical-align: baseline; }
th { font-weight: 500; }
th, td:not(:last-child) { white-space: nowrap; }
td:last-child { width: 100%; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.meter { width: 110px; height: 9px; fill: var(--good); }
figcaption { margin-bottom: 6px; font-weight: 600; font-size: 14px; }
figure path { stroke: var(--line); }
figure text { fill: var(--quiet); font-size: 12px; text-anchor: middle; dominant-baseline: middle; }
figure text.y { text-anchor: end; }
polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
polygon { fill: currentColor; }
.band { opacity: 0.08; }
.key { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 4px 0 0; padding: 0;
  list-style: none; font-size: 13px; }
.key i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px;
  background: currentColor; }
.c0 { color: #3d7fc9; } .c1 { color: #d98a1f; } .c2 { color: #2f9463; } .c3 { color: #ab55b9; }
.c4 { color: #d6554c; } .c5 { color: #2aa5ad; } .c6 { color: #96713f; } .c7 { color: #858d83; }
</style>
)";

std::string section(std::string_view heading, const std::string& inside) {
    return inside.empty() ? "" : fmt::format("<h2>{}</h2>\n{}\n", heading, inside);
}

std::string grid_of(const std::string& cells, std::string_view style = "") {
    return cells.empty() ? "" : fmt::format("<div class=\"grid {}\">{}</div>\n", style, cells);
}

std::string table_of(std::string_view headings, const std::string& rows) {
    return rows.empty() ? "" : fmt::format("<table>\n<tr>{}</tr>\n{}</table>", headings, rows);
}

std::string meter(double share) {
    return fmt::format(R"(<svg class="meter" aria-hidden="true"><rect width="100%" height="9" )"
                       R"(opacity="0.15"/><rect width="{:.1f}%" height="9"/></svg>)",
                       100 * share);
}

std::string tiles_for(const Report& report) {
    std::string tiles;
    for (const Coverage& sort : coverage_in(report)) {
        tiles += fmt::format(R"(<div class="tile">{}s reached<b>{} of {}</b>{}</div>)", sort.noun,
                             sort.runs_needed.size(), sort.all, meter(sort.share()));
    }
    return grid_of(tiles, "tiles");
}

std::string article_for(const Finding& finding, const Report& report) {
    const Incident& first = finding.first;
    std::string html =
        fmt::format(R"(<article class="{}"><code class="quiet">{}</code><p><b>{}</b></p>)",
                    finding.is_fault() ? "fault" : "note", escaped(words_for(first.place)),
                    escaped(first.text));
    if (!first.help.empty()) html += fmt::format("<p>{}</p>", escaped(first.help));
    const std::vector<std::string> commands = commands_for(finding, report);
    html += fmt::format(R"(<p class="quiet">{} {}</p>)", escaped(frequency_of(finding, report)),
                        commands.empty() ? "" : escaped(moment_of(finding, report)) + ":");
    for (const std::string& command : commands)
        html += fmt::format("<pre>{}</pre>", escaped(command));
    return html + "</article>\n";
}

std::string articles_for(const Report& report) {
    std::string html;
    std::string_view heading;
    for (const Finding& finding : report.findings) {
        if (heading != heading_for(finding)) {
            heading = heading_for(finding);
            html += fmt::format("<h2>{}</h2>\n", heading);
        }
        html += article_for(finding, report);
    }
    return html;
}

std::string table_of_misses(const Report& report) {
    std::string rows;
    for (const Reach& reach : report.reaches) {
        if (!reach.is_missed()) continue;
        const Landmark& it = *reach.landmark;
        rows += fmt::format("<tr><td><code>{}</code></td><td>{}</td><td>{}</td></tr>\n",
                            escaped(words_for(it.place)), noun_for(it.kind), escaped(it.name));
    }
    return table_of("<th>Place</th><th>Kind</th><th>Name</th>", rows);
}

std::string table_of_costs(const Report& report) {
    const auto total = static_cast<double>(report.total_work());
    std::string rows;
    for (size_t i = 0; i < std::min(report.costs.size(), kMostCostsShown); ++i) {
        const Cost& cost = report.costs[i];
        if (cost.work == 0) break;
        const auto work = static_cast<double>(cost.work);
        rows += fmt::format(
            R"(<tr><td>{}</td><td class="number">{:.1f}%</td><td class="number">{}</td>)"
            "<td><code>{}</code></td><td>{}</td><td><code>{}</code></td></tr>\n",
            meter(work / static_cast<double>(report.costs.front().work)), 100 * work / total,
            cost.evaluations, escaped(words_for(cost.place)), noun_for(cost.kind),
            escaped(cost.name));
    }
    return table_of(R"(<th colspan="2">Share of the work</th><th class="number">Times</th>)"
                    "<th>Place</th><th>Kind</th><th>What</th>",
                    rows);
}

std::string body_of(const Report& report) {
    const std::string shown = grid_of(charts_of_shown_values(report));
    constexpr const char* kOfShown =
        R"(<p class="quiet">Each line is a mean over the runs. The shade covers every run.</p>)";
    return tiles_for(report) +
           grid_of(chart_of_coverage(report) + chart_of_findings(report) +
                   chart_of_lengths(report)) +
           articles_for(report) + section("Never reached", table_of_misses(report)) +
           section("Costliest", table_of_costs(report)) +
           section("Shown variables", shown.empty() ? "" : kOfShown + shown);
}

}  // namespace

std::string as_page(const Report& report) {
    return fmt::format(
        "{}{}<title>Rehearsal of {}</title>\n<h1 class=\"{}\">{}</h1>\n"
        "<p class=\"quiet\">{} {}</p>\n{}</html>\n",
        tools::kPageOpening, kHead, escaped(report.programme.command.path),
        report.has_failed() ? "failed" : "passed", escaped(verdict_of(report)),
        escaped(overview_of(report)), escaped(omissions_in(report)),
        report.runs.empty() ? "" : body_of(report));
}

}  // namespace greenroom::rehearsal
