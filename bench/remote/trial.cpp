#include "remote/trial.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "harness/meters.h"
#include "hosting.h"

namespace bench::remote {
namespace {

constexpr size_t kStepsToSettle = 2;
// A busy machine must not pass for a fault.
constexpr gr_time kPatience = 60 * GR_SECOND;

}  // namespace

Trial::Trial(const Workers& workers) : workers_(workers) {
    if (workers.count() == 0) return;
    const gr_nats_options nats = workers.nats();
    const gr_world_options options{.size = sizeof options, .timeout = kPatience};
    gr_world* world = nullptr;
    gr_error error{};
    if (gr_open_world(&nats, &options, &world, &error) != GR_OK)
        throw std::runtime_error(error.message);
    world_.reset(world);
}

SendOnTour Trial::sender() {
    return [this](gr_cast* cast) {
        cast_ = cast;
        if (!world_) return;
        if (gr_wait_for_workers(world_.get(), gr_program_of(cast), workers_.count(), kPatience) !=
            GR_OK)
            throw std::runtime_error("the workers have not come");
        require(cast, gr_host_cast(world_.get(), cast, GR_LOCKSTEP));
    };
}

Trial::Meters Trial::read_meters() const {
    return {cpu_nanoseconds(), workers_.cpu_nanoseconds(),
            world_ ? *gr_get_world_statistics(world_.get()) : gr_world_statistics{}};
}

void Trial::time(const std::function<void()>& step) {
    if (steps_++ == kStepsToSettle) began_ = read_meters();
    const int64_t began = wall_nanoseconds();
    step();
    if (steps_ > kStepsToSettle)
        lengths_.push_back(static_cast<double>(wall_nanoseconds() - began) / 1000);
}

Figures Trial::figures(uint32_t minds) {
    const Meters ended = read_meters();
    const auto steps = static_cast<double>(lengths_.size());
    const auto each_step = [&](auto last, auto first) {
        return static_cast<double>(last - first) / steps;
    };
    std::ranges::sort(lengths_);
    return {
        .hash = gr_hash(cast_),
        .median = lengths_[lengths_.size() / 2],
        .slowest = lengths_[lengths_.size() * 99 / 100],
        .mean = std::accumulate(lengths_.begin(), lengths_.end(), 0.0) / steps,
        .world_cpu = each_step(ended.world_cpu, began_.world_cpu) / 1000,
        .workers_cpu = each_step(ended.workers_cpu, began_.workers_cpu) / 1000,
        .sent = each_step(ended.traffic.bytes_sent, began_.traffic.bytes_sent) / minds,
        .received = each_step(ended.traffic.bytes_received, began_.traffic.bytes_received) / minds,
        .saved = static_cast<double>(greenroom::save(cast_).size()) / minds};
}

}  // namespace bench::remote
