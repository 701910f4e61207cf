// Functions that give the same bits on every platform, which the C library's do not.
// sqrt, floor, ceil, round and fmod are exact in IEEE 754, so those come from <cmath>.
#pragma once

namespace gr::maths {

// Angles are in degrees, as they are in scripts.
double sin(double degrees);
double cos(double degrees);
/// From -180 to 180, and 0 at the origin.
double atan2(double y, double x);

double exp(double x);
/// Not a number unless x is positive.
double ln(double x);

inline constexpr double kLn2 = 0.6931471805599453;

}  // namespace gr::maths
