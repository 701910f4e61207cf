#include "remote/remote.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "crowd/perception.h"
#include "guards/crowd.h"
#include "remote/trial.h"

namespace bench::remote {
namespace {

class TimedCrowd final : public guards::Crowd {
public:
    TimedCrowd(guards::Ledger& ledger, Trial& trial, Length length, Figures& figures)
        : crowd_(make_greenroom_crowd_on_tour(ledger, trial.sender())),
          trial_(trial),
          last_tick_(guards::ticks_in(length)),
          figures_(figures) {}

    void create(std::span<const guards::Variables> first_values) override {
        crowd_->create(first_values);
    }
    void advance(uint32_t tick, std::span<const guards::Write> writes) override {
        trial_.time([&] { crowd_->advance(tick, writes); });
        if (tick == last_tick_) figures_ = trial_.figures(guards::kAgents);
    }

private:
    std::unique_ptr<Crowd> crowd_;
    Trial& trial_;
    uint32_t last_tick_;
    Figures& figures_;
};

Figures run_guards(Trial& trial, int percent_written, Length length) {
    Figures figures;
    guards::measure(
        [&](guards::Ledger& ledger) {
            return std::make_unique<TimedCrowd>(ledger, trial, length, figures);
        },
        percent_written, length);
    return figures;
}

Figures run_crowd(Trial& trial, int population, Length length) {
    crowd::Town town(static_cast<uint32_t>(length == Length::Full ? population : 200));
    const std::unique_ptr<crowd::Perception> perception =
        crowd::make_greenroom_perception_on_tour(trial.sender());
    perception->create(town);
    for (int left = length == Length::Full ? 120 : 5; left > 0; --left) {
        town.step();
        trial.time([&] { perception->sense(); });
    }
    return trial.figures(static_cast<uint32_t>(town.people().size()));
}

struct Case {
    const char* name;
    Figures (*run)(Trial&, int, Length);
    int variant;
    bool is_quick;
};

constexpr std::array kCases{
    Case{"guards, f = 1", run_guards, 1, true}, Case{"guards, f = 10", run_guards, 10, false},
    Case{"guards, f = 100", run_guards, 100, false}, Case{"crowd", run_crowd, 10'000, true}};

void print(const Plan& plan, const Case& each, uint32_t workers, const Figures& it,
           const Figures& at_home) {
    if (plan.length == Length::Quick) {
        fmt::print("{} with {} workers gives the right hash, {:016x}\n", each.name, workers,
                   it.hash);
    } else if (plan.json) {
        fmt::print(
            R"({{"workload":"{}","workers":{},"median_us":{:.1f},"p99_us":{:.1f},"mean_us":{:.1f},"ratio":{:.3f},)"
            R"("world_cpu_us":{:.1f},"workers_cpu_us":{:.1f},"sent":{:.2f},"received":{:.2f},"saved":{:.0f}}})"
            "\n",
            each.name, workers, it.median, it.slowest, it.mean, it.mean / at_home.mean,
            it.world_cpu, it.workers_cpu, it.sent, it.received, it.saved);
    } else {
        fmt::print(
            "{:<16}{:>8}{:>9.0f}{:>9.0f}{:>9.0f}{:>7.2f}{:>9.0f}{:>9.0f}{:>7.1f}{:>9.1f}{:>7.0f}\n",
            each.name, workers, it.median, it.slowest, it.mean, it.mean / at_home.mean,
            it.world_cpu, it.workers_cpu, it.sent, it.received, it.saved);
    }
    std::fflush(stdout);
}

void print_heading(int runs) {
    fmt::print(
        "remote: 10,000 minds in lockstep. Of {} runs, that with the median mean. Times are us a "
        "step,\n"
        "by the clock and then by the processor. Bytes are for each mind: in a step, and in a "
        "save.\n\n",
        runs);
    fmt::print("{:<16}{:>8}{:>9}{:>9}{:>9}{:>7}{:>9}{:>9}{:>7}{:>9}{:>7}\n", "", "workers",
               "median", "99%", "mean", "ratio", "world", "workers", "sent", "received", "saved");
}

}  // namespace

void compare(const Plan& plan) {
    const std::array<Workers, 3> places{Workers(plan.url, 0), Workers(plan.url, 1),
                                        Workers(plan.url, 2)};
    if (!plan.json && plan.length == Length::Full) print_heading(plan.runs);
    for (const Case& each : kCases) {
        if (plan.length == Length::Quick && !each.is_quick) continue;
        // They take turns, so that a slow spell of the machine's falls on all alike.
        std::array<std::vector<Figures>, 3> runs;
        for (int run = 0; run < plan.runs; ++run) {
            for (const Workers& workers : places) {
                Trial trial(workers);
                const Figures& figures =
                    runs.at(workers.count())
                        .emplace_back(each.run(trial, each.variant, plan.length));
                if (figures.hash != runs[0][0].hash)
                    throw std::runtime_error(fmt::format("{} has another hash with {} workers",
                                                         each.name, workers.count()));
            }
        }
        for (const Workers& workers : places) {
            std::vector<Figures>& all = runs.at(workers.count());
            std::ranges::sort(all, {}, &Figures::mean);
            print(plan, each, workers.count(), all[all.size() / 2], runs[0][all.size() / 2]);
        }
    }
}

}  // namespace bench::remote
