#include "soccer/pitch/player_types.h"

#include <fmt/core.h>

#include "soccer/pitch/stamina.h"

namespace greenroom::soccer::simulator {
namespace {

struct Range {
    double least = 0;
    double most = 0;
};

// Each gain is paid for in another figure, at the rate that follows its range.
constexpr Range kDecayChange{-0.1, 0.1};
constexpr double kInertiaPerDecay = 25;
constexpr Range kDashRateChange{-0.0012, 0.0008};
constexpr double kStaminaPerDashRate = -6000;
constexpr Range kMarginChange{-0.1, 0.1};
constexpr double kKickNoisePerMargin = 1;
constexpr Range kExtraStaminaChange{0, 50};
constexpr double kEffortPerExtraStamina = -0.004;
constexpr Range kCatchStretch{1, 1.3};
constexpr Range kTopSpeed{0.75, 1.05};

PlayerType draw_type(Ground& ground) {
    const auto draw = [&](Range range) { return ground.uniform(range.least, range.most); };
    while (true) {
        PlayerType type;
        const double decay = draw(kDecayChange);
        type.player_decay += decay;
        type.inertia_moment += decay * kInertiaPerDecay;
        const double dash_power = draw(kDashRateChange);
        type.dash_power_rate += dash_power;
        type.stamina_inc_max += dash_power * kStaminaPerDashRate;
        const double margin = draw(kMarginChange);
        type.kickable_margin += margin;
        type.kick_rand += margin * kKickNoisePerMargin;
        const double extra = draw(kExtraStaminaChange);
        type.extra_stamina += extra;
        type.effort_max += extra * kEffortPerExtraStamina;
        type.effort_min += extra * kEffortPerExtraStamina;
        type.catchable_area_l_stretch = draw(kCatchStretch);

        const double speed = 100 * type.dash_power_rate * type.effort_max / (1 - type.player_decay);
        if (speed > kTopSpeed.least && speed < kTopSpeed.most) return type;
    }
}

}  // namespace

void draw_types(Ground& ground) {
    for (size_t id = 1; id < kPlayerTypes; ++id) ground.types[id] = draw_type(ground);
}

std::string player_param() {
    std::string message = "(player_param ";
    const auto add = [&](std::string_view name, double value) {
        message += fmt::format("({} {})", name, value);
    };
    const auto add_range = [&](std::string_view name, Range range) {
        add(fmt::format("{}_max", name), range.most);
        add(fmt::format("{}_min", name), range.least);
    };
    add("allow_mult_default_type", 0);
    add_range("catchable_area_l_stretch", kCatchStretch);
    add("effort_max_delta_factor", kEffortPerExtraStamina);
    add("effort_min_delta_factor", kEffortPerExtraStamina);
    add_range("extra_stamina_delta", kExtraStaminaChange);
    add("inertia_moment_delta_factor", kInertiaPerDecay);
    add("kick_rand_delta_factor", kKickNoisePerMargin);
    add_range("kickable_margin_delta", kMarginChange);
    add_range("new_dash_power_rate_delta", kDashRateChange);
    add("new_stamina_inc_max_delta_factor", kStaminaPerDashRate);
    add_range("player_decay_delta", kDecayChange);
    add("player_types", kPlayerTypes);
    return message + ')';
}

void hand_out_types(Ground& ground) {
    for (const Side side : {Side::Left, Side::Right}) {
        size_t next = 1;
        for (Footballer& player : ground.team(side)) {
            if (!player.is_present() || player.is_keeper) continue;
            player.type = next++;
            refresh(ground, player);
            for (const Footballer& listener : ground.players) tell_type(ground, listener, player);
        }
    }
}

void tell_type(Ground& ground, const Footballer& listener, const Footballer& subject) {
    const bool is_ours = listener.side() == subject.side();
    ground.tell(listener, fmt::format("(change_player_type {}{})", subject.number(),
                                      is_ours ? fmt::format(" {}", subject.type) : ""));
}

}  // namespace greenroom::soccer::simulator
