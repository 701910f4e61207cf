#include "harness/process.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace bench {
namespace {

// A write this small reaches a pipe whole, so neither end needs a loop.
constexpr ssize_t kMessageSize = sizeof(Measurement);

bool run_and_send(const std::function<Measurement()>& run, int pipe) {
    try {
        const Measurement measurement = run();
        return write(pipe, &measurement, kMessageSize) == kMessageSize;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return false;
    }
}

}  // namespace

std::optional<Measurement> in_fresh_process(const std::function<Measurement()>& run) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    const auto [reading, writing] = ends;

    std::fflush(nullptr);  // Or the child would print whatever is buffered a second time.
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) std::exit(run_and_send(run, writing) ? EXIT_SUCCESS : EXIT_FAILURE);

    close(writing);
    Measurement measurement;
    const bool received = read(reading, &measurement, kMessageSize) == kMessageSize;
    close(reading);

    int status = 0;
    const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
    return received && succeeded ? std::optional(measurement) : std::nullopt;
}

}  // namespace bench
