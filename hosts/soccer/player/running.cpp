#include "soccer/player/running.h"

#include <numbers>

namespace greenroom::soccer {
namespace {

// Over this distance it is quicker to turn than to go sideways.
constexpr double kSidestep = 1.3;
constexpr int kLongestSidestep = 3;
// Close enough to kick hard, and too far to bump into.
constexpr double kNiceDistance = 0.6;

double full_push(const WorldModel& world) {
    return world.rules().max_dash_power * world.type().dash_power_rate * world.body_sense().effort;
}

// How much harder one leg must push than the other, to turn a degree.
double push_to_turn(const WorldModel& world) {
    return 2 * world.type().player_size * std::numbers::pi / 180;
}

// Without turning, and as nearly as it can.
Deed dash(const WorldModel& world, Vec push) {
    const double angle = std::round(wrap(direction(push) - world.body()));
    const double most = full_push(world) * dash_rate(world.rules(), angle);
    const double share = std::min(length(push) / most, 1.0);
    if (share < 0.02) return {};
    return {.kind = Deed::Kind::Dash,
            .power = share * world.rules().max_dash_power,
            .angle = angle,
            .push = polar(share * most, world.body() + angle)};
}

// Runs on while turning, by easing one leg. A plain turn would cost the whole cycle.
Deed steer(const WorldModel& world, double angle, double effort) {
    const Rules& rules = world.rules();
    const double full = full_push(world);
    const double wanted = std::abs(angle) * push_to_turn(world);
    const double outer = std::min(std::max(full * effort, wanted), full);
    const double inner = std::max(outer - wanted, -full * rules.back_dash_rate);
    const double turn = (outer - inner) / push_to_turn(world);
    const Deed plain = turn_to(world, world.body() + angle);
    if (!world.has_two_legs() || (inner < 0 && std::abs(plain.turn) >= turn - 1)) return plain;
    const double strong = outer / full * rules.max_dash_power;
    const double weak =
        inner / (inner < 0 ? rules.back_dash_rate : 1) / full * rules.max_dash_power;
    return {.kind = Deed::Kind::Steer,
            .power = angle > 0 ? strong : weak,
            .right_power = angle > 0 ? weak : strong,
            .push = polar((outer + inner) / 2, world.body()),
            .turn = std::copysign(turn, angle)};
}

// `leeway` is how wide of the end of `way` it may pass.
Deed run_along(const WorldModel& world, Vec way, double leeway, double effort) {
    const double angle = wrap(direction(way) - world.body());
    const double slack =
        std::clamp(gr::maths::atan2(leeway, length(way)), world.has_two_legs() ? 3.0 : 12.0, 20.0);
    if (std::abs(angle) > slack) return steer(world, angle, effort);
    const double push = std::min(length(way), full_push(world) * effort);
    return dash(world, polar(push, world.body() + angle / 2));
}

}  // namespace

Vec coasted(const WorldModel& world, int cycles) {
    return world.position() + world.velocity() * carry(world.type().player_decay, cycles);
}

double sprint(const WorldModel& world, int dashes) {
    double speed = 0;
    double total = 0;
    for (int i = 0; i < dashes; ++i) {
        speed = std::min(speed * world.type().player_decay + full_push(world),
                         world.type().player_speed_max);
        total += speed;
    }
    return total;
}

double cycles_to_turn(const WorldModel& world, double angle) {
    const double size = std::abs(wrap(angle));
    const double at_once =
        world.rules().maxmoment * turn_rate(world.type(), length(world.velocity()));
    if (!world.has_two_legs()) return size < 12 ? 0 : 1 + (size > at_once + 12 ? 1 : 0);
    return size < std::max(at_once, 95.0) ? std::min(size / 90, 1.0) : 1 + (size - 95) / 90;
}

Deed turn_to(const WorldModel& world, double direction) {
    const double rate = turn_rate(world.type(), length(world.velocity()));
    const double most = world.rules().maxmoment;
    const double moment = std::clamp(wrap(direction - world.body()) / rate, -most, most);
    if (std::abs(moment) < 1) return {};
    return {.kind = Deed::Kind::Turn, .power = moment, .turn = moment * rate};
}

Deed face_point(const WorldModel& world, Vec point) {
    return turn_to(world, direction(point - coasted(world, 1)));
}

Deed run_to(const WorldModel& world, Vec point, double effort) {
    const Vec way = point - coasted(world, 3);
    if (length(way) > kSidestep) return run_along(world, way, 0.5, effort);
    return dash(world, capped(way * (1 - world.type().player_decay), full_push(world) * effort));
}

Deed run_to_ball(const WorldModel& world, bool is_to_catch) {
    const Rules& rules = world.rules();
    const double reach = is_to_catch ? rules.catchable_area_l : kickable_area(rules, world.type());
    Flight ball = ball_to_chase(world);
    std::optional<Vec> best;
    double least_lag = 0;
    for (int cycle = 1; cycle <= kHorizon; ++cycle) {
        ball.roll(rules);
        if (is_to_catch &&
            !(is_in_area(ball.position, -world.forward(), 0.6) && is_on_pitch(ball.position)))
            continue;
        const Vec way = ball.position - coasted(world, cycle);
        const double far = length(way);
        const double gap = far - (reach - std::min(0.1 + 0.05 * cycle, 0.4));
        const double straight = sprint(world, cycle);
        // If it cannot be met at all, the place to make for is where it is most nearly met.
        if (!best || gap - straight < least_lag) {
            best = way;
            least_lag = gap - straight;
        }
        if (gap > straight) continue;
        const double angle = direction(way) - world.body();
        const double rate = dash_rate(rules, angle);
        if (cycle <= kLongestSidestep && gap <= straight * rate) {
            if (far > 0.48 && far < reach - 0.3)
                return face_point(world, {world.forward() * kHalfLength, 0});
            return dash(world, unit(way) * ((far - kNiceDistance) / straight * full_push(world)));
        }
        if (gap <= straight - cycles_to_turn(world, angle) * sprint(world, 3) / 2.4)
            return run_along(world, way, 0.3, 1);
    }
    return best ? run_along(world, *best, 0.3, 1) : face_point(world, world.ball().position());
}

}  // namespace greenroom::soccer
