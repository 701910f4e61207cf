// How the cost of examples/village grows with its size, and its memory with its age. The scripts
// and the stage are the example's own. docs/performance.md says what is timed.
#include <algorithm>
#include <cstdlib>

#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "stage/file/stage_file.h"
#include "stage/stage.h"
#include "village/tiling.h"
#include "workloads.h"

namespace bench {
namespace {

namespace stage = greenroom::stage;

// In which everyone takes in what they start out knowing.
constexpr gr_time kOpening = GR_SECOND;
constexpr gr_time kLongestDay = 3600 * GR_SECOND;

class Village final : stage::Audience {
public:
    /// With at least this many villagers.
    explicit Village(int villagers)
        : program_(compile_folder(GREENROOM_EXAMPLES "/village")),
          stage_(program_.get(), layout_for(villagers), counting_memory(), *this) {}

    /// Plays up to that day, and times it. A quick one's days are a second long.
    Measurement measure(int day, Length length) {
        stage_.advance(kOpening);
        for (int earlier = 1; earlier < day; ++earlier) see_out(earlier, length);
        const gr_time dawn = stage_.now();
        const int64_t began = cpu_nanoseconds();
        see_out(day, length);
        const gr_time timed = stage_.now() - dawn;
        const auto microseconds = static_cast<double>(cpu_nanoseconds() - began) / 1000;
        const auto each = static_cast<double>(villagers_in(stage_.layout()));
        // Saving takes memory of its own, so it comes last.
        return {.answer = {actions_, static_cast<int64_t>(stage_.hash() % kModulus)},
                .time = microseconds / each / (static_cast<double>(timed) / GR_SECOND),
                .bytes = static_cast<double>(heap_bytes_) / each,
                .saved = static_cast<double>(stage_.save().size()) / each};
    }

private:
    void see_out(int day, Length length) {
        const gr_time limit = stage_.now() + kLongestDay;
        do {
            stage_.advance(GR_SECOND);
            if (stage_.has_ended() || stage_.now() > limit)
                throw std::runtime_error("the village's day does not end");
        } while (length == Length::Full && today_ <= day);
    }

    int villagers_in(const stage::Layout& layout) const {
        return static_cast<int>(std::ranges::count(
            layout.members, gr_find_name(program_.get(), "Villager"), &stage::Member::kind));
    }

    stage::Layout layout_for(int villagers) const {
        const std::string path = GREENROOM_EXAMPLES "/village/village.stage";
        const stage::StageFile file = stage::read_stage_file(program_.get(), path, text_of(path));
        if (!file.layout) throw std::runtime_error(file.errors.front().rendered);
        const int each = villagers_in(*file.layout);
        if (each == 0) throw std::runtime_error("the village has no Villager");
        return village::tiled(*file.layout, (villagers + each - 1) / each);
    }

    stage::Options counting_memory() {
        stage::Options options;
        options.allocator.user = &heap_bytes_;
        options.allocator.allocate = [](void* total, size_t size) {
            *static_cast<size_t*>(total) += size;
            return std::malloc(size);
        };
        options.allocator.release = [](void* total, void* memory, size_t size) {
            *static_cast<size_t*>(total) -= size;
            std::free(memory);
        };
        return options;
    }

    void on_output(const gr_output& output) override {
        if (output.kind == GR_ACTION_START) ++actions_;
        if (output.kind == GR_SHOWN && output.term.name == day_) today_ = output.value.as.number;
    }
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view message,
                    std::string_view /*help*/) override {
        throw std::runtime_error(std::string(message));
    }

    greenroom::Program program_;
    /// The variable of std.routines.
    gr_name day_ = gr_find_name(program_.get(), "day");
    double today_ = 1;
    size_t heap_bytes_ = 0;
    int64_t actions_ = 0;
    stage::Stage stage_;
};

// The play opens at dusk, so this is the first with a market and work in it.
Measurement run_second_day_of(int villagers, Length length) {
    return Village(villagers).measure(2, length);
}

Measurement run_to_the_end_of(int day, Length length) { return Village(1).measure(day, length); }

}  // namespace

Study village_study() {
    return {.name = "village",
            .summary = "examples/village on the stage, larger and older",
            .comparisons = {{.parameter = "villagers",
                             .summary = "The first whole day of villages laid side by side",
                             .time_unit = "us/villager-s",
                             .baseline = 100,
                             .scaled = 1000,
                             .run = run_second_day_of,
                             .is_same_work = false},
                            {.parameter = "day",
                             .summary = "One village, on that day and at its end",
                             .time_unit = "us/villager-s",
                             .baseline = 3,
                             .scaled = 30,
                             .run = run_to_the_end_of,
                             .is_same_work = false}}};
}

}  // namespace bench
