// Where a player believes that the ball is, and how it is moving.
#pragma once

#include <initializer_list>

#include "soccer/player/estimate.h"
#include "soccer/player/localiser.h"

namespace greenroom::soccer {

/// The age of what has never been seen.
inline constexpr int kAges = 1000;

class BallTracker {
public:
    Vec position() const { return {state_.mean[0], state_.mean[1]}; }
    Vec velocity() const { return {state_.mean[2], state_.mean[3]}; }
    double velocity_variance() const { return state_.covariance[2][2] + state_.covariance[3][3]; }
    int age() const { return age_; }
    /// It has been looked for where it should be, and was not there.
    bool is_missing() const { return is_missing_; }

    /// `push` is the player's own kick. `variance` is of that, or of what others may have done.
    void roll(const Rules& rules, Vec push, double variance);
    void put(Vec position, Vec velocity, double variance);
    /// Keeps it where it was from the player, whose idea of its own place has changed.
    void shift(Vec by);
    void see(const Sighting& ball, const Localiser& self, Vec own_velocity, const Rules& rules);
    void hear(Vec position, Vec velocity, double error);
    void miss();

private:
    using State = Estimate<4>;

    struct Reading {
        State::Row weights;
        Spread value;
    };

    void prepare_for(Vec seen_at, double error, std::initializer_list<Reading> readings);

    State state_;
    int age_ = kAges;
    bool is_missing_ = true;
};

}  // namespace greenroom::soccer
