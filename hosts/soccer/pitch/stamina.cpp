#include "soccer/pitch/stamina.h"

#include <algorithm>
#include <numbers>

namespace greenroom::soccer::simulator {

void run(Ground& ground, Footballer& player) {
    const Rules& rules = ground.rules;
    const PlayerType& type = ground.type_of(player);
    ++player.counts.dash;
    Stride left = player.intent.left_leg.value_or(Stride{});
    Stride right = player.intent.right_leg.value_or(Stride{});
    const double wanted = (left.power + right.power) / 2;
    if (wanted < 1e-5) return;

    const double paid = std::min(wanted, player.stamina + type.extra_stamina);
    player.stamina = std::max(0.0, player.stamina - paid);
    if (paid < wanted) {
        // The server shares out the right leg's part after cutting the left's, so a spent player
        // veers to the left.
        left.power *= paid / wanted;
        right.power *= 2 * paid / (left.power + right.power);
    }

    // With x along the body.
    const auto thrust = [&](Stride leg) {
        const double rate = dash_rate(rules, leg.angle) * player.effort * type.dash_power_rate;
        return polar(std::min(leg.power, rules.max_dash_power) * rate, leg.angle);
    };
    const Vec from_left = thrust(left);
    const Vec from_right = thrust(right);
    player.push = rotated((from_left + from_right) * 0.5, player.body);

    // On the server the right leg alone does not turn the body.
    if (!player.intent.left_leg) return;
    const double radians = (from_left.x - from_right.x) / (2 * type.player_size);
    const double slip = 1 + ground.uniform(-rules.player_rand, rules.player_rand);
    player.intent.body = wrap(player.body + radians * slip * 180 / std::numbers::pi);
}

void recover(const Ground& ground, Footballer& player) {
    const Rules& rules = ground.rules;
    const PlayerType& type = ground.type_of(player);
    if (player.stamina <= rules.recover_dec_thr * rules.stamina_max)
        player.recovery = std::max(player.recovery - rules.recover_dec, rules.recover_min);
    if (player.stamina <= rules.effort_dec_thr * rules.stamina_max)
        player.effort = std::max(player.effort - rules.effort_dec, type.effort_min);
    if (player.stamina >= rules.effort_inc_thr * rules.stamina_max)
        player.effort = std::min(player.effort + rules.effort_inc, type.effort_max);

    const double gain = std::min({player.recovery * type.stamina_inc_max,
                                  rules.stamina_max - player.stamina, player.capacity});
    player.stamina += gain;
    player.capacity -= gain;
}

void refresh(const Ground& ground, Footballer& player) {
    player.stamina = ground.rules.stamina_max;
    player.effort = ground.type_of(player).effort_max;
    player.recovery = 1;
    player.capacity = ground.rules.stamina_capacity;
}

}  // namespace greenroom::soccer::simulator
