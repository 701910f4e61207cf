// One run of one workload, with its minds in this process or in workers.
#pragma once

#include <memory>
#include <vector>

#include "remote/send_on_tour.h"
#include "remote/workers.h"

namespace bench::remote {

/// Times are in microseconds, and all but `saved` are for one step.
struct Figures {
    uint64_t hash = 0;
    double median = 0;
    double slowest = 0;  ///< The 99th percentile.
    double mean = 0;
    double world_cpu = 0;
    double workers_cpu = 0;
    // In bytes for each mind.
    double sent = 0;
    double received = 0;
    double saved = 0;  ///< In a save, which is what a checkpoint is.
};

class Trial {
public:
    /// Keeps `workers`, of whom there may be none.
    explicit Trial(const Workers& workers);

    SendOnTour sender();
    /// Times a step. The first few, in which the minds are sent out, are left out of the figures.
    void time(const std::function<void()>& step);
    /// Call while the cast is still there.
    Figures figures(uint32_t minds);

private:
    struct Meters {
        int64_t world_cpu = 0;
        int64_t workers_cpu = 0;
        gr_world_statistics traffic{};
    };

    Meters read_meters() const;

    const Workers& workers_;
    std::unique_ptr<gr_world, void (*)(gr_world*)> world_{nullptr, gr_close_world};
    gr_cast* cast_ = nullptr;
    size_t steps_ = 0;
    Meters began_;
    std::vector<double> lengths_;
};

}  // namespace bench::remote
