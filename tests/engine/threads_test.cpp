// Stepping on the game's job system. The tsan preset runs these under ThreadSanitizer.
#include <gtest/gtest.h>

#include <mutex>
#include <thread>

#include "engine/performance.h"
#include "engine/playback.h"

namespace engine_test {
namespace {

using Job = void (*)(void*, uint32_t);

gr_job_system backwards_on_one_thread(int& calls) {
    const auto run = [](void* user, uint32_t count, Job job, void* context) {
        ++*static_cast<int*>(user);
        while (count > 0) job(context, --count);
    };
    return {run, &calls, 4};
}

TEST(Threads, MakeNoDifferenceToOutputsOrHash) {
    int calls = 0;
    for_each_seed(
        [&](uint64_t seed) {
            Manner manner{.answers_at_once = seed % 2 == 0,
                          .budget = seed % 3 == 2 ? 300 : GR_UNLIMITED,
                          .actors = 40};
            const Performance alone(seed, manner);
            for (const gr_job_system jobs :
                 {on_threads(2), on_threads(8), backwards_on_one_thread(calls)}) {
                manner.jobs = jobs;
                const Performance shared(seed, manner);
                EXPECT_EQ(alone.everything, shared.everything);
                EXPECT_EQ(alone.hash, shared.hash);
                EXPECT_EQ(alone.statistics.work, shared.statistics.work);
            }
        },
        4);
    EXPECT_GT(calls, 100);
}

TEST(Threads, RecordAndReplayOnOtherNumbersOfThem) {
    std::string recording;
    const Performance live(
        0, {.answers_at_once = true, .actors = 40, .jobs = on_threads(8), .recording = &recording});
    gr_cast_options options = gr_default_cast_options();
    options.trace = true;
    options.jobs = on_threads(2);
    Playback playback(split_records(recording), options);
    ASSERT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
    EXPECT_EQ(playback.lines, live.everything);
}

struct Sensing {
    gr_cast* cast = nullptr;
    std::mutex mutex;
    std::set<std::thread::id> threads;
    std::set<gr_status> refusals;
};

void sense_in_a_crowd(Sensing& sensing, bool is_thread_safe) {
    gr_cast_options options = gr_default_cast_options();
    options.jobs = on_threads(4);
    options.read_sensor_is_thread_safe = is_thread_safe;
    options.user = &sensing;
    options.read_sensor = [](void* user, gr_entity who, gr_term /*sensor*/, gr_value* value) {
        Sensing& seen = *static_cast<Sensing*>(user);
        const gr_status status = gr_despawn(seen.cast, who);
        const std::scoped_lock lock(seen.mutex);
        seen.threads.insert(std::this_thread::get_id());
        seen.refusals.insert(status);
        *value = greenroom::text("heavy");
        return true;
    };
    Play play("sensor weight -> Number\nrole Scales:\n    when true: say \"{weight}\"\n", options);
    sensing.cast = play.cast();
    for (int i = 0; i < 100; ++i) play.spawn("Scales", "");
    EXPECT_EQ(play.step().size(), 200U);
}

TEST(Threads, LeaveReadSensorOnTheCallingThreadUnlessItIsSafe) {
    Sensing unsafe;
    sense_in_a_crowd(unsafe, false);
    EXPECT_EQ(unsafe.threads, std::set{std::this_thread::get_id()});
    Sensing safe;
    sense_in_a_crowd(safe, true);
    EXPECT_FALSE(safe.threads.contains(std::this_thread::get_id()));
    EXPECT_EQ(safe.refusals, std::set{GR_WRONG_STATE});
}

TEST(Threads, CanEachHaveACastOfOneProgram) {
    greenroom::Compiled compiled =
        compile("role Talker:\n    whenever now > 1s: say \"at {now}\"\n");
    std::array<uint64_t, 4> hashes{};
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (uint64_t& hash : hashes) {
        threads.emplace_back([&hash, cast = greenroom::make_cast(compiled.program.get())] {
            gr_entity talker;
            gr_spawn(cast.get(), gr_find_name(gr_program_of(cast.get()), "Talker"), "", nullptr, 0,
                     &talker);
            gr_step(cast.get(), 2 * GR_SECOND, GR_UNLIMITED);
            gr_load(cast.get(), greenroom::bytes(greenroom::save(cast.get())));
            hash = gr_hash(cast.get());
        });
    }
    compiled.program.reset();
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(std::set(hashes.begin(), hashes.end()).size(), 1U);
}

}  // namespace
}  // namespace engine_test
