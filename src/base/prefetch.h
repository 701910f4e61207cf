#pragma once

#include <cstddef>

namespace gr {

/// Sends for memory that will soon be wanted. Forced inline, because g++ deletes a call to a
/// function that only prefetches.
#if defined(__GNUC__)
[[gnu::always_inline]] inline void prefetch(const void* start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(static_cast<const char*>(start) + offset, 1);
    __builtin_prefetch(static_cast<const char*>(start) + bytes, 1);
}
#else
inline void prefetch(const void* /*start*/, size_t /*bytes*/) {}
#endif

}  // namespace gr
