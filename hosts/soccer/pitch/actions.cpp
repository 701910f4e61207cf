#include "soccer/pitch/actions.h"

#include <algorithm>
#include <cmath>

#include "soccer/pitch/motion.h"
#include "soccer/pitch/placing.h"
#include "soccer/pitch/touches.h"

namespace greenroom::soccer::simulator {
namespace {

double limited(double value, double most) { return std::clamp(value, -most, most); }

// With x along `angle`.
Vec ball_from(const Ground& ground, const Footballer& player, double angle) {
    return rotated(ground.ball.position - player.position, -angle);
}

// A fast ball is harder to strike true: 0 for one at rest, and a half at the most.
double unruliness(const Ground& ground) {
    const Rules& rules = ground.rules;
    return length(ground.ball.velocity) / (2 * rules.ball_speed_max * rules.ball_decay);
}

bool is_opponent_on_ball(Ground& ground, const Footballer& player) {
    return std::ranges::any_of(ground.team(other(player.side())), [&](const Footballer& each) {
        return each.is_present() && can_kick(ground, each);
    });
}

void hold_ball(Ground& ground, Footballer& keeper) {
    const Vec gap = ground.ball.position - keeper.position;
    const double touching = ground.rules.ball_size + ground.type_of(keeper).player_size;
    const Vec lunge = unit(gap) * (length(gap) - touching - kHair);
    keeper.position = keeper.position + lunge;
    keeper.velocity = {};
    keeper.intent.body = direction(lunge);
    note_catch(ground, keeper);
}

}  // namespace

void dash_by_legs(const Ground& ground, Footballer& player, std::optional<Stride> left,
                  std::optional<Stride> right) {
    Intent& intent = player.intent;
    if (intent.are_legs_busy) return;
    const auto allowed = [&](Stride stride) {
        return Stride{std::clamp(stride.power, 0.0, ground.rules.max_dash_power),
                      std::rint(limited(stride.angle, 180))};
    };
    if (left && !intent.left_leg) intent.left_leg = allowed(*left);
    if (right && !intent.right_leg) intent.right_leg = allowed(*right);
    intent.has_acted = true;
}

void dash(const Ground& ground, Footballer& player, Stride stride) {
    if (player.can_act()) dash_by_legs(ground, player, stride, stride);
}

void turn(Ground& ground, Footballer& player, double moment) {
    if (!player.can_act()) return;
    player.intent.has_acted = player.intent.are_legs_busy = true;
    ++player.counts.turn;
    const Rules& rules = ground.rules;
    const double slip = 1 + ground.uniform(-rules.player_rand, rules.player_rand);
    const double rate = turn_rate(ground.type_of(player), length(player.velocity));
    player.intent.body = wrap(player.body + limited(moment, rules.maxmoment) * slip * rate);
}

void kick(Ground& ground, Footballer& player, double power, double angle) {
    if (!player.can_act()) return;
    player.intent.has_acted = player.intent.has_swung = true;
    if (is_clock_stopped(ground.mode.play)) return;
    if (!can_kick(ground, player)) return note_miss(ground, player);
    player.intent.has_kicked = true;
    ++player.counts.kick;

    const Rules& rules = ground.rules;
    const PlayerType& type = ground.type_of(player);
    power = limited(power, rules.maxpower);
    const Vec ball = ball_from(ground, player, player.body);
    const double rate = kick_rate(rules, type, length(ball), direction(ball));
    // The same awkwardness that weakens a kick makes it stray.
    const double awkwardness = 1 - rate / type.kick_power_rate;
    const double spread =
        type.kick_rand * power / rules.maxpower * (1 + awkwardness + unruliness(ground));
    const Vec aim = polar(power * rate, player.body + limited(angle, rules.maxmoment));
    note_kick(ground, player, aim + ground.noise(spread));
}

void tackle(Ground& ground, Footballer& player, double angle, bool is_foul) {
    if (!player.can_act()) return;
    const Rules& rules = ground.rules;
    player.intent.has_acted = player.intent.are_legs_busy = true;
    player.tackling = static_cast<int>(rules.tackle_cycles);
    ++player.counts.tackle;

    const Vec ball = ball_from(ground, player, player.body);
    if (ball.x <= 0 || is_clock_stopped(ground.mode.play)) return;
    is_foul = is_foul && is_opponent_on_ball(ground, player);
    const double chance =
        tackle_chance(rules, ball, is_foul ? rules.foul_exponent : rules.tackle_exponent);
    if (!ground.happens(chance)) return note_miss(ground, player);
    if (is_foul) player.tackling = 0;
    player.intent.has_kicked = true;

    angle = limited(angle, rules.maxmoment);
    const double strength = rules.maxpower * rules.tackle_power_rate * (1 - std::abs(angle) / 180) *
                            (1 - std::abs(direction(ball)) / 360);
    const double spread = ground.type_of(player).kick_rand * rules.tackle_rand_factor *
                          (1 + chance / 2 + unruliness(ground));
    note_kick(ground, player, polar(strength, player.body + angle) + ground.noise(spread));
    judge_tackle(ground, player, is_foul);
}

void catch_ball(Ground& ground, Footballer& player, double angle) {
    if (!player.can_act()) return;
    player.intent.has_acted = true;
    const Play play = ground.mode.play;
    if (!player.is_keeper || player.catch_ban > 0 || (play != Play::On && !is_shoot_out(play)))
        return;
    const Rules& rules = ground.rules;
    player.catch_ban = static_cast<int>(rules.catch_ban_cycle);

    const double way = player.body + limited(angle, rules.max_catch_angle);
    const Vec ball = ball_from(ground, player, way);
    const double stretch = ground.type_of(player).catchable_area_l_stretch;
    const double farthest = rules.catchable_area_l * stretch;
    const double surest = rules.catchable_area_l * (2 - stretch);
    if (ball.x < 0 || ball.x > farthest || std::abs(ball.y) > rules.catchable_area_w / 2) return;
    ++player.counts.catches;
    player.moves_since_catch = 0;
    if (ball.x <= surest || ground.happens((farthest - ball.x) / (farthest - surest)))
        return hold_ball(ground, player);

    const Vec arms = polar(1, way);
    ground.ball.push = ground.ball.push - arms * (2 * dot(ground.ball.velocity, arms));
    note_parry(ground, player);
}

void move_to(Ground& ground, Footballer& player, Vec place) {
    const Play play = ground.mode.play;
    const bool is_holding = ground.holder == player.index;
    if (!player.can_act() || (play != Play::BeforeKickOff && play != Play::Goal && !is_holding))
        return;
    player.intent.has_acted = player.intent.are_legs_busy = true;
    ++player.counts.move;

    if (is_holding && player.moves_since_catch >= ground.rules.goalie_max_moves)
        return ground.tell(player, "(error too_many_moves)");
    if (play == Play::BeforeKickOff && place.x >= -ground.type_of(player).player_size)
        ground.tell(player, "(warning moving_to_opponent_field)");
    player.position = within(place * sign(player.side()), kMargin);
    if (is_holding) {
        ++player.moves_since_catch;
    } else {
        resolve_collisions(ground);
    }
}

}  // namespace greenroom::soccer::simulator
