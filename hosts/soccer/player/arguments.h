// The arguments of a sensor or a skill, as a script gave them.
#pragma once

#include <optional>

#include "greenroom/greenroom.hpp"
#include "soccer/game/geometry.h"

namespace greenroom::soccer {

/// None in std.soccer has more than a point and a number.
struct Arguments {
    Vec point;  ///< In the team's coordinates.
    double amount = 0;

    bool operator==(const Arguments&) const = default;
};

inline Arguments arguments_of(const gr_term& term) {
    static constexpr double kLargest =
        1000;  // Keeps every sum finite, whatever a script comes up with.
    const auto tame = [](double x) { return std::clamp(x, -kLargest, kLargest); };
    Arguments given;
    for (const gr_value& each : arguments(term)) {
        if (each.type == GR_VECTOR) given.point = {tame(each.as.vector.x), tame(each.as.vector.y)};
        if (each.type == GR_NUMBER) given.amount = tame(each.as.number);
    }
    return given;
}

}  // namespace greenroom::soccer
