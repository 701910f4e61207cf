// Several floats worked on at once, where the compiler has vector types, and otherwise one. The
// same expressions serve for both.
#pragma once

#include <cstdint>
#include <cstring>

namespace gr::space::lanes {

#if defined(__GNUC__) && !defined(GREENROOM_ONE_LANE)
using Floats = float __attribute__((vector_size(16)));
/// What comparing Floats gives. Combine them with & and |.
using Truths = int32_t __attribute__((vector_size(16)));

inline Floats all(float value) { return Floats{value, value, value, value}; }
inline Floats abs(Floats values) {
    return reinterpret_cast<Floats>(reinterpret_cast<Truths>(values) & INT32_MAX);
}
/// One bit for each lane.
inline uint32_t bits_of(Truths truths) {
#ifdef __SSE__
    return __builtin_ia32_movmskps(reinterpret_cast<Floats>(truths));
#else
    const Truths bits = truths & Truths{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}
#else
using Floats = float;
using Truths = int32_t;

inline Floats all(float value) { return value; }
inline Floats abs(Floats value) { return value < 0 ? -value : value; }
inline uint32_t bits_of(Truths truth) { return truth; }
#endif

inline constexpr uint32_t kCount = sizeof(Floats) / sizeof(uint32_t);

inline Floats max(Floats a, Floats b) { return a > b ? a : b; }

inline Floats load(const float* first) {
    Floats values;
    std::memcpy(&values, first, sizeof values);
    return values;
}

}  // namespace gr::space::lanes
