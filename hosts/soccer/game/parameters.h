// The figures that a server announces when a player joins, under its own names for them.
#pragma once

#include <span>
#include <string_view>

namespace greenroom::soccer {

/// From `server_param`, with the defaults of rcssserver 19. A switch is 0 or 1.
struct Rules {
    double audio_cut_dist = 50;
    double back_dash_rate = 0.7;
    double ball_accel_max = 2.7;
    double ball_decay = 0.94;
    double ball_rand = 0.05;
    double ball_size = 0.085;
    double ball_speed_max = 3;
    double ball_stuck_area = 3;
    double catch_ban_cycle = 5;
    double catchable_area_l = 1.2;
    double catchable_area_w = 1;
    double drop_ball_time = 100;
    double effort_dec = 0.005;
    double effort_dec_thr = 0.3;
    double effort_inc = 0.01;
    double effort_inc_thr = 0.6;
    double extra_half_time = 100;
    double foul_cycles = 5;
    double foul_detect_probability = 0.5;
    double foul_exponent = 10;
    double goalie_max_moves = 2;
    double half_time = 300;
    double kick_off_wait = 100;
    double max_catch_angle = 90;
    double max_dash_power = 100;
    double maxmoment = 180;
    double maxneckang = 90;
    double maxpower = 100;
    double nr_extra_halfs = 2;
    double nr_normal_halfs = 2;
    double offside_active_area_size = 2.5;
    double pen_dist_x = 42.5;
    double pen_max_goalie_dist_x = 14;
    double penalty_shoot_outs = 1;
    double player_accel_max = 1;
    double player_rand = 0.1;
    double quantize_step = 0.1;
    double quantize_step_l = 0.01;
    double recover_dec = 0.002;
    double recover_dec_thr = 0.3;
    double recover_min = 0.5;
    double say_msg_size = 10;
    double side_dash_rate = 0.4;
    double simulator_step = 100;
    double slow_down_factor = 1;
    double stamina_capacity = 130600;
    double stamina_max = 8000;
    double synch_mode = 0;
    double tackle_cycles = 10;
    double tackle_dist = 2;
    double tackle_exponent = 6;
    double tackle_power_rate = 0.027;
    double tackle_rand_factor = 2;
    double tackle_width = 1.25;
    double visible_distance = 3;
};

/// From `player_type`. The defaults are type 0.
struct PlayerType {
    double player_speed_max = 1.05;
    double stamina_inc_max = 45;
    double player_decay = 0.4;
    double inertia_moment = 5;
    double dash_power_rate = 0.006;
    double player_size = 0.3;
    double kickable_margin = 0.7;
    double kick_rand = 0.1;
    double extra_stamina = 50;
    double effort_max = 1;
    double effort_min = 0.6;
    double kick_power_rate = 0.027;
    double catchable_area_l_stretch = 1;
};

inline constexpr size_t kPlayerTypes = 18;

template <typename Set>
struct Parameter {
    std::string_view name;
    double Set::*member;
};

std::span<const Parameter<Rules>> parameters_of(const Rules& any);
std::span<const Parameter<PlayerType>> parameters_of(const PlayerType& any);

}  // namespace greenroom::soccer
