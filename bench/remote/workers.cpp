#include "remote/workers.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <stdexcept>
#include <utility>

namespace bench::remote {
namespace {

[[noreturn]] void serve(gr_nats_options nats, pid_t parent) {
    nats.user = &parent;
    nats.should_stop = [](void* user) { return getppid() != *static_cast<pid_t*>(user); };
    gr_error error{};
    if (gr_run_worker(&nats, nullptr, &error) != GR_OK)
        fmt::print(stderr, "greenroom-bench: error: {}\n", error.message);
    _exit(0);
}

}  // namespace

Workers::Workers(std::string url, uint32_t count)
    : url_(std::move(url)), world_(fmt::format("bench-{}-{}", getpid(), count)) {
    const pid_t parent = getpid();
    while (ids_.size() < count) {
        const pid_t id = fork();
        if (id < 0) throw std::runtime_error("cannot start a worker");
        if (id == 0) serve(nats(), parent);
        ids_.push_back(id);
    }
}

Workers::~Workers() {
    for (const pid_t id : ids_) {
        kill(id, SIGKILL);
        waitpid(id, nullptr, 0);
    }
}

gr_nats_options Workers::nats() const {
    return {.size = sizeof(gr_nats_options), .url = url_.c_str(), .world = world_.c_str()};
}

int64_t Workers::cpu_nanoseconds() const {
    int64_t total = 0;
    for (const pid_t id : ids_) {
        clockid_t clock{};
        timespec time{};
        if (clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &time) == 0)
            total += int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
    }
    return total;
}

}  // namespace bench::remote
