// A job system for a host that has none of its own, on oneTBB.
#pragma once

#include <cstdint>
#include <memory>

#include "greenroom/greenroom.h"

namespace greenroom::jobs {

/// The most that a gr_job_system may have.
inline constexpr uint32_t kMostThreads = 256;

/// oneTBB's workers belong to the process, so while two pools exist the smaller limits both.
class ThreadPool {
public:
    /// From 1 to kMostThreads, counting the caller's own, however few cores there are. A pool of
    /// one starts no threads and limits no other pool.
    explicit ThreadPool(uint32_t threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// For gr_cast_options. The pool must outlast the cast.
    gr_job_system job_system() const;

private:
    struct Workers;

    std::unique_ptr<Workers> workers_;
};

}  // namespace greenroom::jobs
