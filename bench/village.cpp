// How the costs of examples/village grow with its size and its age, and how even its steps are. The
// scripts and the stage are the example's own. docs/performance.md says what is timed.
#include "village/village.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "workloads.h"

namespace bench {
namespace {

using village::Village;

constexpr gr_time kLongestDay = 3600 * GR_SECOND;
constexpr gr_time kBeat = 100 * GR_MILLISECOND;
constexpr int kDozen = 12;
// Half as much again as nine villages use on average.
constexpr int kBudget = 750;

Answer answer_of(Village& village) {
    return {village.actions(), static_cast<int64_t>(village.stage().hash() % kModulus)};
}

template <typename Work>
double microseconds_for(Work work) {
    const int64_t began = cpu_nanoseconds();
    work();
    return static_cast<double>(cpu_nanoseconds() - began) / 1000;
}

// A quick run's days are a second long.
template <typename Step>
void see_out(Village& village, int day, Length length, Step step) {
    const gr_time dawn = village.stage().now();
    do {
        for (gr_time left = GR_SECOND; left > 0; left -= kBeat) step();
        if (village.stage().now() > dawn + kLongestDay)
            throw std::runtime_error("the village's day does not end");
    } while (length == Length::Full && village.today() <= day);
}

void see_out(Village& village, int day, Length length) {
    see_out(village, day, length, [&] { village.advance(kBeat); });
}

Measurement measure_day(int villagers, int day, Length length) {
    Village village(villagers);
    for (int earlier = 1; earlier < day; ++earlier) see_out(village, earlier, length);
    const gr_time dawn = village.stage().now();
    const double spent = microseconds_for([&] { see_out(village, day, length); });
    const double seconds = static_cast<double>(village.stage().now() - dawn) / GR_SECOND;
    const double each = village.villagers();
    // Saving takes memory of its own, so it comes last.
    return {.answer = answer_of(village),
            .time = spent / each / seconds,
            .bytes = static_cast<double>(village.heap_bytes()) / each,
            .saved = static_cast<double>(village.stage().save().size()) / each};
}

// The play opens at dusk, so this is the first with a market and work in it.
Measurement run_second_day_of(int villagers, Length length) {
    return measure_day(villagers, 2, length);
}

Measurement run_to_the_end_of(int day, Length length) { return measure_day(kDozen, day, length); }

Measurement step_under(int budget, Length length) {
    constexpr int kLastDay = 4;
    Village village(length == Length::Full ? 9 * kDozen : kDozen, budget);
    see_out(village, 1, length);
    std::vector<double> times;
    double allocating = 0;
    for (int day = 2; day <= kLastDay; ++day) {
        see_out(village, day, length, [&] {
            const size_t before = village.allocations();
            times.push_back(microseconds_for([&] { village.advance(kBeat); }));
            allocating += village.allocations() > before;
        });
    }
    std::ranges::sort(times);
    return {.answer = answer_of(village),
            .time = times[times.size() / 2],
            .tail = times[times.size() * 999 / 1000],
            .allocating = allocating / static_cast<double>(times.size())};
}

// Each role is compiled with all that it inherits, so an heir is as much work as its parent.
Modules with_heirs(Modules modules, int heirs) {
    const greenroom::Program program = compile_modules(modules);
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program.get(), i); ++i) {
        const auto module = modules.find(each->place.path);
        if (each->kind != GR_DECLARES_ROLE || module == modules.end()) continue;
        for (int heir = 1; heir <= heirs; ++heir) {
            module->second += fmt::format("\nrole {0}{1} extends {0}\n",
                                          gr_name_text(program.get(), each->name), heir);
        }
    }
    return modules;
}

Measurement compile_times(int copies, Length length) {
    const int heirs = length == Length::Full ? copies - 1 : std::min(copies - 1, 1);
    const Modules modules = with_heirs(read_folder(village::kFolder), heirs);
    greenroom::Program program;
    const double spent = microseconds_for([&] { program = compile_modules(modules); });
    std::string file;
    gr_save_program(program.get(), greenroom::sink(file));
    return {.answer = {copies, static_cast<int64_t>(file.size())},
            .time = spent / (static_cast<double>(file.size()) / 1000)};
}

enum class Timed { Saving, Loading };

template <Timed What>
Measurement save_and_load(int villagers, Length length) {
    Village village(length == Length::Full ? villagers : std::min(villagers, 2 * kDozen));
    see_out(village, 1, length);
    gr_cast* cast = village.stage().company().cast();
    const uint64_t hash = gr_hash(cast);
    std::string save;
    const double saving = microseconds_for([&] { save = greenroom::save(cast); });
    const double loading =
        microseconds_for([&] { require(cast, gr_load(cast, greenroom::bytes(save))); });
    if (gr_hash(cast) != hash) throw std::runtime_error("the village has not loaded as it was");
    const double each = village.villagers();
    return {.answer = answer_of(village),
            .time = (What == Timed::Saving ? saving : loading) / each,
            .saved = static_cast<double>(save.size()) / each};
}

Comparison comparing(const char* parameter, const char* summary, const char* unit, int baseline,
                     int scaled, Measurement (*run)(int, Length)) {
    return {.parameter = parameter,
            .summary = summary,
            .time_unit = unit,
            .baseline = baseline,
            .scaled = scaled,
            .run = run,
            .is_same_work = false};
}

}  // namespace

Study village_study() {
    return {.name = "village",
            .summary = "examples/village on the stage, larger and older",
            .comparisons = {
                comparing("villagers", "The first whole day of villages laid side by side",
                          "us/villager-s", 100, 1000, run_second_day_of),
                comparing("day", "One village, on that day and at its end", "us/villager-s", 3, 30,
                          run_to_the_end_of),
                comparing("budget", "Nine villages, a beat at a time, with no budget and with one",
                          "median us", GR_UNLIMITED, kBudget, step_under),
                comparing("compile", "The scripts, with that many of each role", "us/kB", 1, 10,
                          compile_times),
                comparing("save", "Saving that many villagers", "us/villager", kDozen, 10 * kDozen,
                          save_and_load<Timed::Saving>),
                comparing("load", "Loading them", "us/villager", kDozen, 10 * kDozen,
                          save_and_load<Timed::Loading>)}};
}

}  // namespace bench
