#include "soccer/player/kicking.h"

#include "soccer/player/running.h"

namespace greenroom::soccer {
namespace {

constexpr double kHopeless = -10;
// A kick that reaches this share of the speed that was asked for is not worth a second touch.
constexpr double kHardEnough = 0.9;
constexpr double kTackleRange = 2.2;

double rate_at(const WorldModel& world, Vec ball) {
    return kick_rate(world.rules(), world.type(), length(ball), direction(ball) - world.body());
}

double hardest_push(const WorldModel& world, Vec ball) {
    return std::min(rate_at(world, ball) * world.rules().maxpower, world.rules().ball_accel_max);
}

Vec ball_from_self(const WorldModel& world) { return world.ball().position() - world.position(); }

// The most speed along `way` that one push can give a moving ball.
double fastest(const WorldModel& world, Vec velocity, double push, Vec way) {
    const double spare = squared(push) - squared(cross(way, velocity));
    if (spare < 0) return 0;
    return std::clamp(dot(velocity, way) + std::sqrt(spare), 0.0, world.rules().ball_speed_max);
}

double fastest_now(const WorldModel& world, Vec way) {
    return fastest(world, world.ball().velocity(), hardest_push(world, ball_from_self(world)), way);
}

double room_next_cycle(const WorldModel& world, Vec point) {
    double room = 10;
    for (const Track& each : world.others()) {
        if (each.is_ours || each.frozen_for > 0) continue;
        const double doubt = 0.3 * std::min(each.age, 3);
        room = std::min(room, distance(each.position + each.velocity, point) - doubt);
    }
    return room;
}

bool is_pressed(const WorldModel& world) {
    return room_next_cycle(world, world.position()) < kTackleRange;
}

/// Of the places by the player that one touch can put the ball, the velocity for the best.
template <typename Score>
std::optional<Vec> best_touch(const WorldModel& world, double least, const Score& score) {
    const Vec self = coasted(world, 1);
    const double most = hardest_push(world, ball_from_self(world));
    std::optional<Vec> best;
    for (const double far : {0.55, kicking_reach(world) - 0.25}) {
        for (int angle = 0; angle < 360; angle += 30) {
            const Vec offset = polar(far, world.body() + angle);
            const Vec velocity = self + offset - world.ball().position();
            if (distance(velocity, world.ball().velocity()) > most) continue;
            if (!is_on_pitch(self + offset, 0.2)) continue;
            const double worth = score(offset, velocity);
            if (worth <= least) continue;
            least = worth;
            best = velocity;
        }
    }
    return best;
}

}  // namespace

double kicking_reach(const WorldModel& world) { return kickable_area(world.rules(), world.type()); }

bool is_kickable(const WorldModel& world) {
    return !world.ball().is_missing() &&
           length(ball_from_self(world)) < kicking_reach(world) - 0.03;
}

double speed_to_pass(const WorldModel& world, Vec to, double arriving) {
    const double far = distance(world.ball().position(), to);
    return std::clamp(arriving + far * (1 - world.rules().ball_decay), 0.0,
                      world.rules().ball_speed_max);
}

Deed kick(const WorldModel& world, Vec velocity) {
    const Vec ball = ball_from_self(world);
    const Vec push = capped(velocity - world.ball().velocity(), hardest_push(world, ball));
    return {.kind = Deed::Kind::Kick,
            .power = length(push) / rate_at(world, ball),
            .angle = wrap(direction(push) - world.body()),
            .push = push};
}

Strike strike(const WorldModel& world, Vec at, double speed, bool may_set_up) {
    const Vec ball = world.ball().position();
    const Vec way = unit(at - ball);
    const double now = fastest_now(world, way);
    if (may_set_up && now < speed * (is_pressed(world) ? 0.6 : kHardEnough)) {
        const Vec self = coasted(world, 1);
        const auto touch = best_touch(world, now + 0.1, [&](Vec offset, Vec velocity) {
            const double then = fastest(world, velocity * world.rules().ball_decay,
                                        hardest_push(world, offset), unit(at - self - offset));
            const double risk = std::max(1.8 - room_next_cycle(world, self + offset), 0.0);
            return std::min(then, speed + 0.2) - risk - 0.05 * length(velocity);
        });
        if (touch) return {kick(world, *touch), false};
    }
    Vec velocity = way * (now > 0 ? std::min(now, speed) : speed);
    // A ball that ends the cycle on the player stops dead.
    if (distance(ball + velocity, coasted(world, 1)) < 0.48) velocity = velocity + way * 0.6;
    return {kick(world, velocity), true};
}

Flight flight_of_strike(const WorldModel& world, const Race& race, Vec at, double speed) {
    constexpr double kUsualBest = 2.4;
    if (!is_kickable(world))
        return {race.meeting_point, unit(at - race.meeting_point) * std::min(speed, kUsualBest)};
    const Vec way = unit(at - world.ball().position());
    const double now = fastest_now(world, way);
    const bool is_hurried = is_pressed(world) || world.play() != Play::On;
    return {world.ball().position(), way * std::min(speed, is_hurried ? now : std::max(now, 2.8))};
}

double pass_margin(const WorldModel& world, const Race& race, Vec to, double arriving) {
    const Flight ball = flight_of_strike(world, race, to, speed_to_pass(world, to, arriving));
    const std::optional<int> cycles = cycles_to_a_mate(world, ball);
    if (!cycles) return kHopeless;
    // One that is cut out or left far short is not the pass that was meant.
    const Vec met = ball.position + ball.velocity * carry(world.rules().ball_decay, *cycles);
    if (distance(ball.position, met) < 0.6 * distance(ball.position, to) - 1) return kHopeless;
    return std::max(margin_over(world, ball, *cycles), kHopeless);
}

double shot_margin(const WorldModel& world, const Race& race, Vec at) {
    const Flight ball = flight_of_strike(world, race, at, world.rules().ball_speed_max);
    const double far = distance(ball.position, at);
    for (int cycles = 0; cycles < kHorizon; ++cycles) {
        if (length(ball.velocity) * carry(world.rules().ball_decay, cycles + 1) > far)
            return std::max(margin_over(world, ball, cycles), kHopeless);
    }
    return kHopeless;
}

Deed shield(const WorldModel& world) {
    const Vec self = coasted(world, 1);
    const Vec ball = world.ball().position() + world.ball().velocity();
    const double far = distance(self, ball);
    if (far > 0.45 && far < kicking_reach(world) - 0.2 && room_next_cycle(world, ball) > 3)
        return face_point(world, {world.forward() * kHalfLength, 0});
    const auto touch = best_touch(world, -10, [&](Vec offset, Vec velocity) {
        return std::min(room_next_cycle(world, self + offset), 3.5) - 0.2 * length(velocity);
    });
    return kick(world, touch.value_or(Vec{}));
}

double tackle_chance(const WorldModel& world) {
    if (world.ball().is_missing()) return 0;
    return tackle_chance(world.rules(), rotated(ball_from_self(world), -world.body()),
                         world.rules().tackle_exponent);
}

Deed tackle(const WorldModel& world, Vec towards) {
    constexpr double kWidest = 100;  // Its force falls to nothing at 180 degrees.
    const double angle = wrap(direction(towards - world.ball().position()) - world.body());
    return {.kind = Deed::Kind::Tackle, .angle = std::clamp(angle, -kWidest, kWidest)};
}

std::optional<Deed> catch_ball(const WorldModel& world) {
    const bool is_live = world.play() == Play::On || world.play() == Play::PenaltyTaken;
    if (!world.is_keeper() || !is_live || !world.may_try_a_catch() || world.ball().is_missing() ||
        !is_in_area(world.ball().position(), -world.forward(), 0.4)) {
        return std::nullopt;
    }
    const Rules& rules = world.rules();
    const Vec ball = rotated(ball_from_self(world), -world.body());
    // The hands are a rectangle, whose corner reaches farthest.
    for (const double aside : {0, 19, -19, 45, -45, 75, -75}) {
        const double angle =
            std::clamp(direction(ball) + aside, -rules.max_catch_angle, rules.max_catch_angle);
        const Vec held = rotated(ball, -angle);
        if (held.x > 0.03 && held.x < rules.catchable_area_l - 0.03 &&
            std::abs(held.y) < rules.catchable_area_w / 2 - 0.03) {
            return Deed{.kind = Deed::Kind::Catch, .angle = angle};
        }
    }
    return std::nullopt;
}

}  // namespace greenroom::soccer
