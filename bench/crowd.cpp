// The crowd workload: people who walk about a town, each sensing the others ten times a second.
// docs/performance.md gives the rules in full.
#include "crowd/perception.h"
#include "harness/meters.h"
#include "workloads.h"

namespace bench {
namespace crowd {
namespace {

// As long as crowd.role remembers, so that by then it forgets as fast as it learns.
constexpr uint32_t kStepsToSettle = 10 * Town::kStepsASecond;
constexpr uint32_t kFullCharacterSteps = 60'000;
constexpr uint32_t kQuickSteps = 2;

void tally(const Perception& perception, uint32_t population, Answer& answer) {
    auto checksum = static_cast<uint32_t>(answer.checksum);
    for (uint32_t person = 0; person < population; ++person) {
        for (const Percept percept : perception.percepts_of(person)) {
            checksum = fold(fold(fold(checksum, person), percept.person), percept.senses);
            ++answer.count;
        }
    }
    answer.checksum = checksum;
}

template <std::unique_ptr<Perception> (*make_perception)()>
Measurement run(int variant, Length length) {
    const auto population = static_cast<uint32_t>(variant);
    const bool is_full = length == Length::Full;
    const uint32_t steps = is_full ? kFullCharacterSteps / population : kQuickSteps;
    Town town(population);
    const std::unique_ptr<Perception> perception = make_perception();

    const MemoryMeter memory;
    const int64_t began = cpu_nanoseconds();
    perception->create(town);
    Measurement measured{.setup = static_cast<double>(cpu_nanoseconds() - began) / population};
    for (uint32_t step = 0; is_full && step < kStepsToSettle; ++step) {
        town.step();
        if (perception->has_memory()) perception->sense();
    }
    for (uint32_t step = 0; step < steps; ++step) {
        town.step();
        const int64_t start = cpu_nanoseconds();
        perception->sense();
        measured.time += static_cast<double>(cpu_nanoseconds() - start) / 1000 / population / steps;
        tally(*perception, population, measured.answer);
    }
    measured.bytes = static_cast<double>(memory.bytes_grown()) / population;
    return measured;
}

}  // namespace
}  // namespace crowd

Workload crowd_workload() {
    using namespace crowd;
    return {.name = "crowd",
            .summary = "n characters who walk about a town, and sense each other at every step",
            .parameter = "n",
            .time_unit = "us/char-step",
            .setup_unit = "ns/creation",
            .bytes_unit = "bytes/char",
            .yardstick = "all-pairs",
            .variants = {{200, {4192, 301376523}, {678073, 2001638773}},
                         {2000, {57352, 485073415}, {888502, 558917497}},
                         {20000, {630967, 1798794418}, {953195, 375885686}}},
            .engines = {{"greenroom", run<make_greenroom_perception>},
                        {"all-pairs", run<make_all_pairs>},
                        {"near-lists", run<make_near_lists>}}};
}

}  // namespace bench
