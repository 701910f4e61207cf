#include "jobs/thread_pool.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <latch>
#include <set>
#include <thread>
#include <vector>

namespace greenroom::jobs {
namespace {

template <typename Job>
void run(const ThreadPool& pool, uint32_t count, Job job) {
    const gr_job_system system = pool.job_system();
    system.run(
        system.user, count, [](void* it, uint32_t i) { (*static_cast<Job*>(it))(i); }, &job);
}

TEST(ThreadPool, RunsEachJobOnce) {
    const ThreadPool pool(3);
    for (const uint32_t count : {0, 1, 2, 1000}) {
        std::vector<int> runs(count);
        run(pool, count, [&](uint32_t i) { ++runs[i]; });
        EXPECT_THAT(runs, testing::Each(1));
    }
}

TEST(ThreadPool, HasAsManyThreadsAsItIsAskedForWhateverTheCores) {
    const uint32_t count = std::min(std::thread::hardware_concurrency() + 6, kMostThreads);
    const ThreadPool pool(count);
    EXPECT_EQ(pool.job_system().threads, count);
    std::latch everyone(count);
    std::vector<std::thread::id> threads(count);
    run(pool, count, [&](uint32_t i) {
        threads[i] = std::this_thread::get_id();
        everyone.arrive_and_wait();
    });
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), count);
}

TEST(ThreadPool, OfOneLeavesTheCastOnTheCallingThread) {
    EXPECT_EQ(ThreadPool(1).job_system().run, nullptr);
}

}  // namespace
}  // namespace greenroom::jobs
