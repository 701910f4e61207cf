#include "harness/report.h"

#include <fmt/core.h>

#include <algorithm>

namespace bench {
namespace {

constexpr std::string_view kRow = "{:>4}  {:<12}{:>15}{:>16}{:>13}{:>12}{:>12}\n";

}  // namespace

std::string table_heading(const Workload& workload, int runs) {
    return fmt::format("{}: {}. Median of {}.\n\n", workload.name, workload.summary, runs) +
           fmt::format(kRow, workload.parameter, "engine", workload.time_unit,
                       "vs " + workload.yardstick, workload.bytes_unit, workload.setup_unit,
                       "checksum");
}

std::string table_rows(const Workload& workload, std::span<const Result> results) {
    const auto yardstick = std::ranges::find(results, workload.yardstick, &Result::engine);
    std::string rows;
    for (const auto& [engine, variant, median] : results) {
        const std::string speed =
            yardstick == results.end()
                ? "-"
                : fmt::format("{:.2f}x", yardstick->median.time / median.time);
        rows += fmt::format(kRow, variant, engine, fmt::format("{:.2f}", median.time), speed,
                            fmt::format("{:.0f}", median.bytes),
                            fmt::format("{:.0f}", median.setup), median.answer.checksum);
    }
    return rows;
}

std::string json_lines(const Workload& workload, std::span<const Result> results) {
    std::string lines;
    for (const auto& [engine, variant, median] : results) {
        lines += fmt::format(R"({{"workload": "{}", "{}": {}, "engine": "{}", "time": {:.3f}, )"
                             R"("setup": {:.1f}, "bytes": {:.0f}, "checksum": {}}})"
                             "\n",
                             workload.name, workload.parameter, variant, engine, median.time,
                             median.setup, median.bytes, median.answer.checksum);
    }
    return lines;
}

}  // namespace bench
