#include "jobs/thread_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace greenroom::jobs {

struct ThreadPool::Workers {
    explicit Workers(uint32_t count)
        : threads(count),
          permission(tbb::global_control::max_allowed_parallelism, count),
          arena(static_cast<int>(count)) {}

    uint32_t threads;
    tbb::global_control permission;  ///< Without it, an arena gets no more threads than cores.
    tbb::task_arena arena;
};

ThreadPool::ThreadPool(uint32_t threads)
    : workers_(threads > 1 ? std::make_unique<Workers>(threads) : nullptr) {}

ThreadPool::~ThreadPool() = default;

gr_job_system ThreadPool::job_system() const {
    if (!workers_) return {};
    const auto run = [](void* user, uint32_t count, void (*job)(void*, uint32_t), void* context) {
        // The cast has already cut its work to size, so each job is a task of its own.
        static_cast<Workers*>(user)->arena.execute([=] {
            tbb::parallel_for(
                uint32_t{0}, count, [=](uint32_t i) { job(context, i); },
                tbb::simple_partitioner());
        });
    };
    return {run, workers_.get(), workers_->threads};
}

}  // namespace greenroom::jobs
