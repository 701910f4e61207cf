#include "base/maths.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace gr::maths {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// The Taylor series of sin(x)/x when `first` is 1 and of cos(x) when it is 0, for |x| <= pi/4.
double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = 18 + first; n > first; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
    return sum;
}

// The sine of an angle plus some quarter turns. Reducing in degrees is exact, so that right
// angles give exactly 0 and 1.
double turned_sine(double degrees, int quarter_turns) {
    if (!std::isfinite(degrees)) return std::numeric_limits<double>::quiet_NaN();
    const double angle = std::fmod(degrees, 360.0);
    const double quarters = std::round(angle / 90);
    const double x = (angle - quarters * 90) * kRadiansPerDegree;
    const int quadrant = (static_cast<int>(quarters) + quarter_turns + 8) % 4;
    const double size = quadrant % 2 == 0 ? x * alternating_series(x, 1) : alternating_series(x, 0);
    return quadrant < 2 ? size : 0 - size;
}

// x + s x^3/3 + s^2 x^5/5 + ...: atan(x) when s is -1 and atanh(x) when it is 1, for |x| <= 0.2.
double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2) sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

// For ratios from 0 to 1.
double atan_degrees(double ratio) {
    if (ratio == 1) return 45;
    // Halve the angle twice, to where the series converges quickly.
    for (int i = 0; i < 2; ++i) ratio /= 1 + std::sqrt(1 + ratio * ratio);
    return 4 * odd_series(ratio, -1) / kRadiansPerDegree;
}

}  // namespace

double sin(double degrees) { return turned_sine(degrees, 0); }
double cos(double degrees) { return turned_sine(degrees, 1); }

double atan2(double y, double x) {
    const double across = std::fabs(x);
    const double up = std::fabs(y);
    if (across == 0 && up == 0) return 0;
    double angle = up <= across ? atan_degrees(up / across) : 90 - atan_degrees(across / up);
    if (x < 0) angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double exp(double x) {
    if (std::isnan(x)) return x;
    if (x > 710) return std::numeric_limits<double>::infinity();
    if (x < -708) return 0;
    // ln 2 in two parts, the first short enough that multiplying it by k is exact.
    constexpr double kLn2High = 0x1.62e42feep-1;
    constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
    const double k = std::round(x / kLn2);
    const double rest = (x - k * kLn2High) - k * kLn2Low;
    double sum = 1;
    for (int n = 14; n >= 1; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(k));
}

double ln(double x) {
    if (!(x > 0)) return std::numeric_limits<double>::quiet_NaN();
    if (std::isinf(x)) return x;
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    return exponent * kLn2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

}  // namespace gr::maths
