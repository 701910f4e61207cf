#include "harness/contest.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "harness/process.h"

namespace bench {
namespace {

Measurement run_checked(const Workload& workload, const Engine& engine, const Variant& variant,
                        Length length) {
    const auto who = fmt::format("{} at {} = {}", engine.name, workload.parameter, variant.value);
    const auto measurement = in_fresh_process([&] { return engine.run(variant.value, length); });
    if (!measurement) throw std::runtime_error(who + " did not finish");

    const Answer& given = measurement->answer;
    const Answer& right = length == Length::Full ? variant.full : variant.quick;
    if (given != right) {
        throw std::runtime_error(fmt::format("{} gave count {} and checksum {}, not {} and {}", who,
                                             given.count, given.checksum, right.count,
                                             right.checksum));
    }
    return *measurement;
}

double median(std::vector<Measurement> runs, double Measurement::*figure) {
    std::ranges::sort(runs, {}, figure);
    return (runs[(runs.size() - 1) / 2].*figure + runs[runs.size() / 2].*figure) / 2;
}

Measurement median(const std::vector<Measurement>& runs) {
    return {.answer = runs.front().answer,
            .time = median(runs, &Measurement::time),
            .setup = median(runs, &Measurement::setup),
            .bytes = median(runs, &Measurement::bytes)};
}

}  // namespace

std::vector<Result> hold_contest(const Workload& workload, const Variant& variant, Length length,
                                 int runs) {
    const std::vector<Engine>& engines = workload.engines;

    // The engines take turns, so that a slow spell on the machine falls on them all alike.
    std::vector<std::vector<Measurement>> measurements(engines.size());
    for (int run = 0; run < runs; ++run) {
        for (size_t i = 0; i < engines.size(); ++i) {
            measurements[i].push_back(run_checked(workload, engines[i], variant, length));
        }
    }

    std::vector<Result> results;
    for (size_t i = 0; i < engines.size(); ++i) {
        results.push_back({engines[i].name, variant.value, median(measurements[i])});
    }
    return results;
}

}  // namespace bench
