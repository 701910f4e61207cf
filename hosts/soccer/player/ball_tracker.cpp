#include "soccer/player/ball_tracker.h"

#include <numbers>

#include "soccer/player/range.h"

namespace greenroom::soccer {
namespace {

constexpr double kRadian = std::numbers::pi / 180;
constexpr double kKickVariance = 2;
constexpr double kNoReading = 1e6;

}  // namespace

void BallTracker::roll(const Rules& rules, Vec push, double variance) {
    const double decay = rules.ball_decay;
    const Vec step = capped(velocity() + push, rules.ball_speed_max);
    const Vec next = position() + step;
    state_.mean = {next.x, next.y, step.x * decay, step.y * decay};
    state_.carry_doubt({{{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, decay, 0}, {0, 0, 0, decay}}});
    variance += squared(rules.ball_rand * length(step)) / 6 + 1e-5;
    state_.disturb({1, 0, decay, 0}, variance);
    state_.disturb({0, 1, 0, decay}, variance);
    age_ = std::min(age_ + 1, kAges);
}

void BallTracker::put(Vec position, Vec velocity, double variance) {
    state_ = {{position.x, position.y, velocity.x, velocity.y},
              {{{variance, 0, 0, 0}, {0, variance, 0, 0}, {0, 0, 1e-3, 0}, {0, 0, 0, 1e-3}}}};
}

void BallTracker::shift(Vec by) {
    state_.mean[0] += by.x;
    state_.mean[1] += by.y;
}

// What does not fit the ball's rolling means a kick, or if no kick would do, the referee.
void BallTracker::prepare_for(Vec seen_at, double error, std::initializer_list<Reading> readings) {
    const double gap = std::max(age_, 1);
    const bool is_surprising = std::ranges::any_of(readings, [&](const Reading& each) {
        return !(state_.surprise(each.weights, each.value) < 10);
    });
    if (is_missing_ || gap > 10 || !(distance(seen_at, position()) < 4 * gap + 3 * error)) {
        put(seen_at, {}, 4 + squared(error));
        state_.disturb({0, 0, 1, 0}, kKickVariance);
        state_.disturb({0, 0, 0, 1}, kKickVariance);
    } else if (is_surprising) {
        const double travel = (gap + 1) / 2;
        state_.disturb({travel, 0, 0.94, 0}, kKickVariance);
        state_.disturb({0, travel, 0, 0.94}, kKickVariance);
        state_.disturb({1, 0, 0, 0}, squared(gap - 0.5));
        state_.disturb({0, 1, 0, 0}, squared(gap - 0.5));
    }
    age_ = 0;
    is_missing_ = false;
}

void BallTracker::see(const Sighting& ball, const Localiser& self, Vec own_velocity,
                      const Rules& rules) {
    const Range range = range_of(ball.distance, rules.quantize_step);
    const double far = range.spread().mean;
    const double doubt = range.spread().variance;
    const Vec out = polar(1, self.face() + ball.direction);
    const Vec across{-out.y, out.x};
    const double start = dot(self.position(), out);
    const Reading depth{{out.x, out.y, 0, 0}, {start + far, doubt + 1e-4}};
    const Reading bearing{{across.x, across.y, 0, 0},
                          {dot(self.position(), across),
                           squared(far * kRadian) * (1.0 / 12 + self.face_variance()) + 1e-4}};

    Reading receding{{0, 0, out.x, out.y}, {0, kNoReading}};
    Reading crossing{{0, 0, across.x, across.y}, {0, kNoReading}};
    if (ball.has_changes && ball.distance > 0) {
        const double away = ball.distance_change / ball.distance;
        const double sideways = ball.direction_change * kRadian;
        const double shared = 2e-4 * (1 + squared(far) * (squared(away) + squared(sideways)));
        receding.value = {dot(own_velocity, out) + away * far,
                          squared(0.02 * far) / 12 + squared(away) * doubt + shared};
        crossing.value = {dot(own_velocity, across) + sideways * far,
                          squared(0.1 * kRadian * far) / 12 + squared(sideways) * doubt + shared};
    }

    prepare_for(self.position() + out * far, std::sqrt(doubt),
                {depth, bearing, receding, crossing});
    for (const Reading& each : {bearing, receding, crossing})
        state_.observe(each.weights, each.value);
    // As bounds, so that a far ball which reads the same twice is not taken to have stopped.
    state_.reshape(depth.weights, confined(state_.along(depth.weights), start + range.low - 0.01,
                                           start + range.high + 0.01));
}

void BallTracker::hear(Vec position, Vec velocity, double error) {
    const double of_place = squared(error);
    const double of_speed = squared(error / 2);
    const std::initializer_list<Reading> readings{{{1, 0, 0, 0}, {position.x, of_place}},
                                                  {{0, 1, 0, 0}, {position.y, of_place}},
                                                  {{0, 0, 1, 0}, {velocity.x, of_speed}},
                                                  {{0, 0, 0, 1}, {velocity.y, of_speed}}};
    prepare_for(position, error, readings);
    for (const Reading& each : readings) state_.observe(each.weights, each.value);
}

void BallTracker::miss() {
    if (age_ > 0) is_missing_ = true;
}

}  // namespace greenroom::soccer
