// Who would get to a ball first. Times are in cycles, with fractions so that close races rank.
#pragma once

#include "soccer/player/world_model.h"

namespace greenroom::soccer {

inline constexpr int kHorizon = 60;

struct Flight {
    Vec position;
    Vec velocity;

    void roll(const Rules& rules) {
        position = position + velocity;
        velocity = velocity * rules.ball_decay;
    }
};

/// How far a first speed of 1 carries something in that many cycles.
double carry(double decay, int cycles);
bool is_on_pitch(Vec point, double margin = 0);
/// `end` is 1 for the penalty area at +x, and -1 for the other.
bool is_in_area(Vec point, double end, double margin = 0);

/// The ball as it is worth chasing: at rest while an opponent has it.
Flight ball_to_chase(const WorldModel& world);
/// The one who was seen to be their keeper, or else who stands most like one. May be null.
const Track* their_keeper(const WorldModel& world);
double offside_line(const WorldModel& world);

struct Race {
    double mine = kHorizon;
    double mates = kHorizon;
    double theirs = kHorizon;
    Vec meeting_point;
    Vec next_touch;
};

Race run_race(const WorldModel& world);

/// By how many cycles the quickest opponent misses a ball that has just been kicked, at the worst
/// moment of its first `cycles`.
double margin_over(const WorldModel& world, Flight ball, int cycles);
/// When a team-mate would first reach such a ball, if one would before it went out.
std::optional<int> cycles_to_a_mate(const WorldModel& world, Flight ball);

}  // namespace greenroom::soccer
