// The report as a terminal shows it. What matters most comes last, where the eye is.
#include <fmt/core.h>

#include <algorithm>

#include "narrator.h"
#include "rehearsal/reports/reports.h"
#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

constexpr size_t kMostMissesTold = 20;
constexpr size_t kMostCostsTold = 5;
constexpr size_t kLongestName = 60;
constexpr size_t kCoverageWidth = 20;

std::string shortened(const std::string& name) {
    size_t end = kLongestName;
    if (name.size() <= end) return tools::on_one_line(name);
    while ((name[end] & 0xC0) == 0x80) --end;
    return tools::on_one_line(name.substr(0, end)) + "...";
}

size_t characters_in(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Each row is indented, and all but its last cell are padded to line up.
std::string in_columns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<size_t> widths;
    for (const auto& row : rows) {
        widths.resize(row.size());
        for (size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], characters_in(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) text += fmt::format("  {:<{}}", row[i], widths[i]);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string costs_told(const Report& report) {
    const auto total = static_cast<double>(report.total_work());
    std::vector<std::vector<std::string>> rows;
    for (const Cost& cost : report.costs) {
        if (rows.size() == kMostCostsTold || cost.work == 0) break;
        rows.push_back({fmt::format("{:4.1f}%", 100 * static_cast<double>(cost.work) / total),
                        words_for(cost.place), noun_for(cost.kind), shortened(cost.name)});
    }
    return rows.empty() ? "" : "\nCostliest\n" + in_columns(rows);
}

std::string coverage_told(const Report& report) {
    std::vector<std::vector<std::string>> rows;
    for (const Coverage& sort : coverage_in(report)) {
        rows.push_back({sort.noun + "s", bar_of(sort.share(), kCoverageWidth),
                        fmt::format("{} of {}", sort.runs_needed.size(), sort.all)});
    }
    const std::string omissions = omissions_in(report);
    if (rows.empty() && omissions.empty()) return "";
    return "\nReached\n" + in_columns(rows) + (omissions.empty() ? "" : "  " + omissions + "\n");
}

std::string misses_told(const Report& report) {
    std::vector<std::vector<std::string>> rows;
    for (const Reach& reach : report.reaches) {
        if (!reach.is_missed() || rows.size() == kMostMissesTold) continue;
        const Landmark& it = *reach.landmark;
        rows.push_back({words_for(it.place), noun_for(it.kind), shortened(it.name)});
    }
    if (rows.empty()) return "";
    const size_t more = report.missed() - rows.size();
    return "\nNever reached\n" + in_columns(rows) +
           (more == 0 ? "" : fmt::format("  and {} more, which --html and --json list\n", more));
}

std::string finding_told(const Finding& finding, const Report& report) {
    const Incident& first = finding.first;
    std::string text =
        fmt::format("  {}: {}\n", words_for(first.place), tools::on_one_line(first.text));
    if (!first.help.empty() && !finding.is_expected) text += fmt::format("      {}\n", first.help);
    const std::vector<std::string> commands = commands_for(finding, report);
    text += "      " + frequency_of(finding, report);
    text += commands.empty() ? "\n" : fmt::format(" {}:\n", moment_of(finding, report));
    for (const std::string& command : commands) text += fmt::format("        {}\n", command);
    return text;
}

std::string findings_told(const Report& report, bool are_faults) {
    std::string text;
    std::string_view heading;
    for (const Finding& finding : report.findings) {
        if (finding.is_fault() != are_faults) continue;
        text += '\n';
        if (heading != heading_for(finding)) {
            heading = heading_for(finding);
            text += fmt::format("{}\n", heading);
        }
        text += finding_told(finding, report);
    }
    return text;
}

}  // namespace

std::string as_summary(const Report& report) {
    std::string text = overview_of(report) + "\n";
    if (!report.runs.empty()) {
        text += costs_told(report) + coverage_told(report) + misses_told(report) +
                findings_told(report, false) + findings_told(report, true);
    }
    return text + "\n" + verdict_of(report) + "\n";
}

}  // namespace greenroom::rehearsal
