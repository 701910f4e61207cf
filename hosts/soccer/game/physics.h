// What commands do, before noise. The practice pitch applies these, and players predict by them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "soccer/game/geometry.h"
#include "soccer/game/parameters.h"

namespace greenroom::soccer {

enum class ViewWidth : uint8_t { Narrow, Normal, Wide };

/// How many steps pass from one `see` to the next.
constexpr int interval_of(ViewWidth width) { return static_cast<int>(width) + 1; }
constexpr double cone_of(ViewWidth width) { return 60.0 * interval_of(width); }

/// The farthest that the ball's centre can be from a player's, and be kicked.
inline double kickable_area(const Rules& rules, const PlayerType& type) {
    return type.player_size + rules.ball_size + type.kickable_margin;
}

/// The ball's acceleration for each unit of power. `angle` is the ball's, from the body.
inline double kick_rate(const Rules& rules, const PlayerType& type, double distance, double angle) {
    const double gap = (distance - type.player_size - rules.ball_size) / type.kickable_margin;
    return type.kick_power_rate * (1 - std::abs(wrap(angle)) / 720 - gap / 4);
}

/// The share of a dash's power that is left when it goes at that angle to the body.
inline double dash_rate(const Rules& rules, double angle) {
    const double quarters = std::abs(wrap(angle)) / 90;
    if (quarters <= 1) return 1 - (1 - rules.side_dash_rate) * quarters;
    return rules.side_dash_rate + (rules.back_dash_rate - rules.side_dash_rate) * (quarters - 1);
}

/// The degrees turned for each unit of moment.
inline double turn_rate(const PlayerType& type, double speed) {
    return 1 / (1 + type.inertia_moment * speed);
}

/// `ball` is from the player, with x along the body.
inline double tackle_chance(const Rules& rules, Vec ball, double exponent) {
    const auto raised = [&](double base) {
        return base > 0 ? gr::maths::exp(exponent * gr::maths::ln(base)) : 0;
    };
    if (ball.x <= 0) return 0;
    return std::max(0.0, 1 - raised(ball.x / rules.tackle_dist) -
                             raised(std::abs(ball.y) / rules.tackle_width));
}

}  // namespace greenroom::soccer
