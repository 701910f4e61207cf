// The true distances that a reported one can stand for.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/maths.h"
#include "soccer/player/estimate.h"

namespace greenroom::soccer {

struct Range {
    double low = 0;
    double high = 0;

    Spread spread() const { return {(low + high) / 2, squared(high - low) / 12}; }
};

/// The server rounds a distance's logarithm to `step`, and then the distance to a tenth.
inline Range range_of(double reported, double step, double focus_distance = 0) {
    constexpr double kRounding = 0.0501;
    const double least = std::max(reported - kRounding, 1e-3);
    const double most = reported + kRounding;
    const double first = std::ceil(gr::maths::ln(least) / step);
    const double last = std::floor(gr::maths::ln(most) / step);
    // With a focus point two roundings are averaged, so only the size of the error is known.
    if (focus_distance > 0 || first > last) {
        const double error = (most + focus_distance / 2) * step * 0.52;
        return {least - error, most + error};
    }
    return {gr::maths::exp((first - 0.5) * step), gr::maths::exp((last + 0.5) * step)};
}

}  // namespace greenroom::soccer
