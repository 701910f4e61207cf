// How much time and memory this process has used.
#pragma once

#include <cstdint>

namespace bench {

/// Processor time, which unlike the wall clock does not count waiting for a busy machine.
int64_t cpu_nanoseconds();
/// For work on several threads, where processor time would add them up.
int64_t wall_nanoseconds();

/// Measures growth in the memory that the system has handed over, whatever the allocator.
/// It reads zero on a system without /proc/self/smaps_rollup.
class MemoryMeter {
public:
    MemoryMeter();
    int64_t bytes_grown() const;

private:
    int64_t bytes_at_start_;
};

}  // namespace bench
