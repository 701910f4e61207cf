#include "soccer/game/parameters.h"

#include <array>

namespace greenroom::soccer {

std::span<const Parameter<Rules>> parameters_of(const Rules& /*any*/) {
    static constexpr auto kAll = std::to_array<Parameter<Rules>>({
        {"audio_cut_dist", &Rules::audio_cut_dist},
        {"back_dash_rate", &Rules::back_dash_rate},
        {"ball_accel_max", &Rules::ball_accel_max},
        {"ball_decay", &Rules::ball_decay},
        {"ball_rand", &Rules::ball_rand},
        {"ball_size", &Rules::ball_size},
        {"ball_speed_max", &Rules::ball_speed_max},
        {"ball_stuck_area", &Rules::ball_stuck_area},
        {"catch_ban_cycle", &Rules::catch_ban_cycle},
        {"catchable_area_l", &Rules::catchable_area_l},
        {"catchable_area_w", &Rules::catchable_area_w},
        {"drop_ball_time", &Rules::drop_ball_time},
        {"effort_dec", &Rules::effort_dec},
        {"effort_dec_thr", &Rules::effort_dec_thr},
        {"effort_inc", &Rules::effort_inc},
        {"effort_inc_thr", &Rules::effort_inc_thr},
        {"extra_half_time", &Rules::extra_half_time},
        {"foul_cycles", &Rules::foul_cycles},
        {"foul_detect_probability", &Rules::foul_detect_probability},
        {"foul_exponent", &Rules::foul_exponent},
        {"goalie_max_moves", &Rules::goalie_max_moves},
        {"half_time", &Rules::half_time},
        {"kick_off_wait", &Rules::kick_off_wait},
        {"max_catch_angle", &Rules::max_catch_angle},
        {"max_dash_power", &Rules::max_dash_power},
        {"maxmoment", &Rules::maxmoment},
        {"maxneckang", &Rules::maxneckang},
        {"maxpower", &Rules::maxpower},
        {"nr_extra_halfs", &Rules::nr_extra_halfs},
        {"nr_normal_halfs", &Rules::nr_normal_halfs},
        {"offside_active_area_size", &Rules::offside_active_area_size},
        {"pen_dist_x", &Rules::pen_dist_x},
        {"pen_max_goalie_dist_x", &Rules::pen_max_goalie_dist_x},
        {"penalty_shoot_outs", &Rules::penalty_shoot_outs},
        {"player_accel_max", &Rules::player_accel_max},
        {"player_rand", &Rules::player_rand},
        {"quantize_step", &Rules::quantize_step},
        {"quantize_step_l", &Rules::quantize_step_l},
        {"recover_dec", &Rules::recover_dec},
        {"recover_dec_thr", &Rules::recover_dec_thr},
        {"recover_min", &Rules::recover_min},
        {"say_msg_size", &Rules::say_msg_size},
        {"side_dash_rate", &Rules::side_dash_rate},
        {"simulator_step", &Rules::simulator_step},
        {"slow_down_factor", &Rules::slow_down_factor},
        {"stamina_capacity", &Rules::stamina_capacity},
        {"stamina_max", &Rules::stamina_max},
        {"synch_mode", &Rules::synch_mode},
        {"tackle_cycles", &Rules::tackle_cycles},
        {"tackle_dist", &Rules::tackle_dist},
        {"tackle_exponent", &Rules::tackle_exponent},
        {"tackle_power_rate", &Rules::tackle_power_rate},
        {"tackle_rand_factor", &Rules::tackle_rand_factor},
        {"tackle_width", &Rules::tackle_width},
        {"visible_distance", &Rules::visible_distance},
    });
    return kAll;
}

std::span<const Parameter<PlayerType>> parameters_of(const PlayerType& /*any*/) {
    static constexpr auto kAll = std::to_array<Parameter<PlayerType>>({
        {"player_speed_max", &PlayerType::player_speed_max},
        {"stamina_inc_max", &PlayerType::stamina_inc_max},
        {"player_decay", &PlayerType::player_decay},
        {"inertia_moment", &PlayerType::inertia_moment},
        {"dash_power_rate", &PlayerType::dash_power_rate},
        {"player_size", &PlayerType::player_size},
        {"kickable_margin", &PlayerType::kickable_margin},
        {"kick_rand", &PlayerType::kick_rand},
        {"extra_stamina", &PlayerType::extra_stamina},
        {"effort_max", &PlayerType::effort_max},
        {"effort_min", &PlayerType::effort_min},
        {"kick_power_rate", &PlayerType::kick_power_rate},
        {"catchable_area_l_stretch", &PlayerType::catchable_area_l_stretch},
    });
    return kAll;
}

}  // namespace greenroom::soccer
