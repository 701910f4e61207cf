// The C API of Greenroom::remote.
#include "greenroom/remote.h"

#include <algorithm>

#include "base/options.h"
#include "remote/worker.h"
#include "remote/world.h"

namespace {

using greenroom::remote::Failure;

// As good as for ever, and far from overflowing a clock that counts nanoseconds.
constexpr gr_time kLongestTime = GR_SECOND * 3600 * 24 * 365 * 10;

template <typename Options>
Options taken_from(const Options* given) {
    Options options{};
    const std::string_view problem = given != nullptr ? gr::take_options(*given, options) : "";
    if (!problem.empty()) throw Failure(GR_BAD_ARGUMENT, std::string(problem));
    if (options.jobs.run != nullptr && (options.jobs.threads < 1 || options.jobs.threads > 256))
        throw Failure(GR_BAD_ARGUMENT, "a job system must have from 1 to 256 threads");
    return options;
}

gr_time time_or(gr_time given, gr_time usual) {
    if (given < 0) throw Failure(GR_BAD_ARGUMENT, "a length of time cannot be negative");
    return given == 0 ? usual : std::min(given, kLongestTime);
}

gr_world_options with_defaults(const gr_world_options* given) {
    gr_world_options options = taken_from(given);
    options.timeout = time_or(options.timeout, 2 * GR_SECOND);
    options.patience = time_or(options.patience, 60 * GR_SECOND);
    options.checkpoint_every = time_or(options.checkpoint_every, 5 * GR_SECOND);
    if (options.memory == 0) options.memory = size_t{64} << 20;
    return options;
}

template <typename Work>
gr_status guarded(gr_error* error, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        return gr::refuse(error, failure.status, failure.what());
    } catch (const std::exception& failure) {
        return gr::refuse(error, GR_OVER_LIMIT, failure.what());  // Out of memory, or of threads.
    }
}

}  // namespace

struct gr_world : greenroom::remote::World {
    using World::World;

    std::string lent_name;
    gr_world_statistics lent_statistics{};
};

gr_status gr_open_world(const gr_nats_options* nats, const gr_world_options* options,
                        gr_world** world, gr_error* error) {
    if (world == nullptr)
        return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the world");
    *world = nullptr;
    if (nats == nullptr) return gr::refuse(error, GR_BAD_ARGUMENT, "there is no NATS URL");
    return guarded(error, [&] {
        *world = new gr_world(*nats, with_defaults(options));
        return GR_OK;
    });
}

void gr_close_world(gr_world* world) { delete world; }

gr_status gr_wait_for_workers(gr_world* world, const gr_program* program, uint32_t count,
                              gr_time most) {
    if (world == nullptr || program == nullptr || most < 0) return GR_BAD_ARGUMENT;
    return guarded(nullptr, [&] {
        const std::chrono::microseconds limit(std::min(most, kLongestTime));
        return world->wait_for_workers(gr_fingerprint(program), count, limit) ? GR_OK : GR_PENDING;
    });
}

gr_status gr_host_cast(gr_world* world, gr_cast* cast, gr_pace pace) {
    if (cast == nullptr) return GR_BAD_ARGUMENT;
    if (world == nullptr) return gr_start_tour(cast, pace, nullptr);  // It sets gr_last_error.
    return guarded(nullptr, [&] { return world->host(cast, pace); });
}

const char* gr_world_error(const gr_world* world) { return world != nullptr ? world->error() : ""; }

const char* gr_worker_of(gr_world* world, gr_troupe_id troupe) {
    if (world == nullptr) return "";
    const gr_status status = guarded(nullptr, [&] {
        world->lent_name = world->worker_of(troupe);
        return GR_OK;
    });
    return status == GR_OK ? world->lent_name.c_str() : "";
}

const gr_world_statistics* gr_get_world_statistics(gr_world* world) {
    if (world == nullptr) return nullptr;
    world->lent_statistics = world->statistics();
    return &world->lent_statistics;
}

gr_status gr_run_worker(const gr_nats_options* nats, const gr_worker_options* options,
                        gr_error* error) {
    if (nats == nullptr) return gr::refuse(error, GR_BAD_ARGUMENT, "there is no NATS URL");
    return guarded(error, [&] {
        greenroom::remote::Worker(*nats, taken_from(options)).run();
        return GR_OK;
    });
}
