#include "harness/meters.h"

#include <chrono>
#include <ctime>
#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

int64_t anonymous_bytes() {
    std::ifstream rollup("/proc/self/smaps_rollup");
    int64_t kibibytes = 0;
    for (std::string word; rollup >> word;) {
        if (word == "Anonymous:") rollup >> kibibytes;
    }
    return kibibytes * 1024;
}

}  // namespace

int64_t cpu_nanoseconds() {
    timespec used{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return int64_t{used.tv_sec} * 1'000'000'000 + used.tv_nsec;
}

int64_t wall_nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

MemoryMeter::MemoryMeter() {
#ifdef __GLIBC__
    // Memory freed earlier, as by a script's compiler, could otherwise be reused unseen.
    malloc_trim(0);
#endif
    bytes_at_start_ = anonymous_bytes();
}

int64_t MemoryMeter::bytes_grown() const { return anonymous_bytes() - bytes_at_start_; }

}  // namespace bench
