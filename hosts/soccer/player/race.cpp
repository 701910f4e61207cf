#include "soccer/player/race.h"

#include <utility>

namespace greenroom::soccer {
namespace {

constexpr double kUsualReach = 1.05;
constexpr double kKeepersReach = 1.3;
// What a player loses in getting up to speed, and how far a velocity carries it for nothing.
constexpr double kRunUp = 0.67;
constexpr double kCoast = 1.67;

double cycles_to_run(const Track& runner, Vec to, double reach) {
    const Vec way = to - (runner.position + runner.velocity * kCoast);
    const double far = length(way);
    const double gap = far - reach;
    if (gap <= 0) return gap;
    const double astray = runner.heading == Vec{} ? 0.7 : 1 - dot(runner.heading, way) / far;
    const double turning = std::min(3 * astray, 0.8 + astray / 3) * std::min(gap * 1.5, 1.0);
    return gap + kRunUp * std::min(gap, 1.0) + turning + runner.frozen_for;
}

// Where the runner first catches up with the ball, between two cycles.
double cycles_to_meet(const Track& runner, Flight ball, const Rules& rules, double limit) {
    double lag = distance(runner.position, ball.position) - kUsualReach;
    if (lag <= 0) return lag / 10;
    for (int cycle = 1; cycle < limit + 1; ++cycle) {
        ball.roll(rules);
        const double before =
            std::exchange(lag, cycles_to_run(runner, ball.position, kUsualReach) - cycle);
        if (lag <= 0) return cycle + lag / (before - lag);
    }
    return kHorizon;
}

}  // namespace

double carry(double decay, int cycles) {
    double total = 0;
    for (int i = 0; i < cycles; ++i) total = 1 + total * decay;
    return total;
}

bool is_on_pitch(Vec point, double margin) {
    return std::abs(point.x) < kHalfLength - margin && std::abs(point.y) < kHalfWidth - margin;
}

bool is_in_area(Vec point, double end, double margin) {
    return point.x * end > kPenaltyLine + margin && std::abs(point.y) < kHalfPenaltyArea - margin;
}

Flight ball_to_chase(const WorldModel& world) {
    const Track* rival = world.rival_on_the_ball();
    const bool is_held = rival != nullptr && !rival->is_ours;
    return {world.ball().position(), is_held ? Vec{} : world.ball().velocity()};
}

const Track* their_keeper(const WorldModel& world) {
    const Vec goal{world.forward() * kHalfLength, 0};
    const Track* found = nullptr;
    for (const Track& each : world.others()) {
        if (each.is_ours) continue;
        if (each.is_keeper) return &each;
        const double nearest = found != nullptr ? distance(found->position, goal) : 12;
        if (each.number == 0 && distance(each.position, goal) < nearest) found = &each;
    }
    return found;
}

double offside_line(const WorldModel& world) {
    const Track* keeper = their_keeper(world);
    double last = keeper != nullptr ? keeper->position.x * world.forward() : kHalfLength;
    double second_last = 0;
    for (const Track& each : world.others()) {
        if (each.is_ours || &each == keeper) continue;
        const double depth = each.position.x * world.forward();
        second_last = std::max(second_last, std::min(depth, last));
        last = std::max(last, depth);
    }
    return std::max(second_last, world.ball().position().x * world.forward());
}

Race run_race(const WorldModel& world) {
    const Flight ball = ball_to_chase(world);
    const Track self{.position = world.position(),
                     .velocity = world.velocity(),
                     .heading = polar(1, world.body()),
                     .frozen_for = world.body_sense().is_frozen ? 5 : 0};
    Race race;
    race.mine = cycles_to_meet(self, ball, world.rules(), kHorizon);
    for (const Track& each : world.others()) {
        if (each.is_ours && each.is_keeper) continue;
        double& best = each.is_ours ? race.mates : race.theirs;
        // Doubt must not leave the ball to a team-mate who is no longer there.
        const double doubt = each.is_ours ? 0.1 * each.age : 0;
        best = std::min(best, cycles_to_meet(each, ball, world.rules(), best) + doubt);
    }
    const auto after = [&](double cycles) {
        const int whole = static_cast<int>(std::ceil(cycles));
        return ball.position + ball.velocity * carry(world.rules().ball_decay, whole);
    };
    race.meeting_point = after(race.mine);
    race.next_touch = after(std::min({race.mine, race.mates, race.theirs}));
    return race;
}

double margin_over(const WorldModel& world, Flight ball, int cycles) {
    const Track* keeper = their_keeper(world);
    double margin = kHorizon;
    for (int cycle = 1; cycle <= cycles; ++cycle) {
        ball.roll(world.rules());
        const bool is_catchable = is_in_area(ball.position, world.forward());
        for (const Track& each : world.others()) {
            if (each.is_ours) continue;
            const double reach = (&each == keeper && is_catchable ? kKeepersReach : kUsualReach) +
                                 0.35 * std::min(each.age, 6) + 0.02 * cycle;
            const double run = cycles_to_run(each, ball.position, reach);
            // Nobody sets off until the kick has been seen.
            margin = std::min(margin, (run > 0 ? run + 1 : run) - cycle);
        }
    }
    return margin;
}

std::optional<int> cycles_to_a_mate(const WorldModel& world, Flight ball) {
    for (int cycle = 1; cycle < kHorizon; ++cycle) {
        ball.roll(world.rules());
        if (!is_on_pitch(ball.position, 0.7)) break;
        for (const Track& each : world.others()) {
            if (!each.is_ours || each.is_keeper) continue;
            const double run = cycles_to_run(each, ball.position, 0.8 - 0.2 * each.age);
            if (run <= 0 || run * 1.05 + 1 <= cycle) return cycle;
        }
    }
    return std::nullopt;
}

}  // namespace greenroom::soccer
