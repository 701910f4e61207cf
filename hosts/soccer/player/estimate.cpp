#include "soccer/player/estimate.h"

#include <algorithm>
#include <cmath>

#include "base/maths.h"

namespace greenroom::soccer {

// Sums the bell curve in strips. Unlike the closed form, that stays exact far out in the tail.
Spread confined(Spread spread, double low, double high) {
    constexpr int kStrips = 16;
    constexpr double kReach = 4;
    const double deviation = std::sqrt(spread.variance);
    if (!(deviation > 0)) return spread;
    double from = (low - spread.mean) / deviation;
    double to = (high - spread.mean) / deviation;
    if (from < -kReach && to > kReach) return spread;
    const double reach = std::sqrt(squared(std::clamp(0.0, from, to)) + squared(kReach));
    from = std::max(from, -reach);
    to = std::min(to, reach);

    const double width = (to - from) / kStrips;
    const double first = from + width / 2;
    // The heights are a product of ratios that are themselves in a fixed ratio.
    const double steepening = gr::maths::exp(-width * width);
    double ratio = gr::maths::exp(-width * (first + width / 2));
    double height = 1;
    double mass = 0;
    double sum = 0;
    double squares = 0;
    for (int strip = 0; strip < kStrips; ++strip) {
        mass += height;
        sum += height * strip;
        squares += height * strip * strip;
        height *= ratio;
        ratio *= steepening;
    }
    const double middle = sum / mass;
    const double variance =
        std::clamp((squares / mass - middle * middle) * width * width, 1e-6, 1.0);
    return {spread.mean + (first + middle * width) * deviation, variance * spread.variance};
}

}  // namespace greenroom::soccer
