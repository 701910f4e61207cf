// What a second thread gains, on the scripts of examples/woggles as they stand.
#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "jobs/thread_pool.h"
#include "scale/comparisons.h"
#include "scale/playgrounds.h"

namespace bench::scale {
namespace {

constexpr int kFramesPerSecond = 60;

struct Extent {
    uint32_t woggles;
    int untimed_seconds;  ///< They all start alike, and take a while to go their own ways.
    int timed_seconds;
};

constexpr Extent kQuick{200, 0, 10};
constexpr Extent kFull{2000, 30, 60};

/// Returns the time spent inside gr_step.
int64_t play(Playgrounds& world, int seconds) {
    int64_t stepping = 0;
    for (int frame = 0; frame < seconds * kFramesPerSecond; ++frame) {
        world.move();
        const int64_t began = wall_nanoseconds();
        require(world.cast(), gr_step(world.cast(), GR_SECOND / kFramesPerSecond, GR_UNLIMITED));
        stepping += wall_nanoseconds() - began;
        world.obey_outputs();
    }
    return stepping;
}

}  // namespace

Measurement run_woggles(int threads, Length length) {
    const Extent extent = length == Length::Full ? kFull : kQuick;
    const greenroom::Program program = compile_folder(GREENROOM_EXAMPLES "/woggles");
    const greenroom::jobs::ThreadPool pool(threads);
    const MemoryMeter memory;
    Playgrounds world(program.get(), extent.woggles / Playgrounds::kWogglesEach, pool.job_system());
    play(world, extent.untimed_seconds);

    const int64_t began = wall_nanoseconds();
    const int64_t stepping = play(world, extent.timed_seconds);
    const int64_t altogether = wall_nanoseconds() - began;

    const auto microseconds_a_frame = [&](int64_t nanoseconds) {
        return static_cast<double>(nanoseconds) / 1000 / extent.timed_seconds / kFramesPerSecond;
    };
    return {
        .answer = {world.actions_started(), static_cast<int64_t>(gr_hash(world.cast()) % kModulus)},
        .time = microseconds_a_frame(stepping),
        .bytes = static_cast<double>(memory.bytes_grown()) / extent.woggles,
        .frame = microseconds_a_frame(altogether)};
}

}  // namespace bench::scale
