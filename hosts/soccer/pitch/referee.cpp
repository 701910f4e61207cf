#include "soccer/pitch/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "soccer/pitch/placing.h"
#include "soccer/pitch/player_types.h"
#include "soccer/pitch/shoot_out.h"
#include "soccer/pitch/stamina.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr int kGoalPause = 51;
constexpr int kOffencePause = 31;
constexpr int kClearingSteps = 5;  // Offenders are moved away for this long before a pause ends.
constexpr double kCornerMargin = 1;

Side side_to_start(const Ground& ground) { return ground.half % 2 == 0 ? Side::Left : Side::Right; }

bool has_waited(const Ground& ground, double steps) {
    return static_cast<double>(ground.steps_in_mode) >= steps;
}

void drop_ball(Ground& ground) {
    const Vec place = within(ground.ball.position, 0);
    call(ground, {Play::DropBall},
         out_of_penalty_area(Side::Left, out_of_penalty_area(Side::Right, place)));
    clear_from_ball(ground, Side::Left);
    clear_from_ball(ground, Side::Right);
    play_on(ground);
}

double end_of_half(const Ground& ground) {
    const Rules& rules = ground.rules;
    const double halves = ground.half + 1;
    const double normal = std::min(halves, rules.nr_normal_halfs);
    const double seconds = normal * rules.half_time + (halves - normal) * rules.extra_half_time;
    return std::rint(seconds * 1000 / rules.simulator_step);
}

void end_match(Ground& ground, std::string_view word) {
    ground.announce(word);
    const Disc ball = ground.ball;
    call(ground, {Play::TimeOver}, ball.position);
    ground.ball = ball;
}

void keep_time(Ground& ground) {
    const Rules& rules = ground.rules;
    const double end = end_of_half(ground);
    if (rules.half_time <= 0 || ground.cycle < end) return;
    const double played = ground.half + 1;
    const bool is_full_time = played == rules.nr_normal_halfs;
    const bool is_level = ground.score[0] == ground.score[1];
    const bool is_opposed = !ground.names[1].empty();
    if (played >= rules.nr_normal_halfs + rules.nr_extra_halfs) {
        if (is_level && is_opposed && rules.penalty_shoot_outs != 0) return begin_shoot_out(ground);
        return end_match(ground, "time_up");
    }
    if (is_full_time && !is_opposed) return end_match(ground, "time_up_without_a_team");
    if (is_full_time && !is_level) return end_match(ground, "time_up");

    ground.announce(played < rules.nr_normal_halfs ? "half_time" : "time_extended");
    call(ground, {Play::BeforeKickOff}, {});
    keep_to_halves(ground);
    ++ground.half;
    ground.steps_in_mode = 1;                   // The server counts this step towards the wait.
    ground.cycle = static_cast<uint32_t>(end);  // A pause that ends just then runs a cycle over.
    if (!is_full_time) return;
    for (Footballer& player : ground.players) player.capacity = rules.stamina_capacity;
}

void watch_for_stuck_ball(Ground& ground) {
    Notebook& notes = ground.notebook;
    if (distance(ground.ball.position, notes.resting_place) > ground.rules.ball_stuck_area) {
        notes.resting_place = ground.ball.position;
        notes.steps_stuck = 0;
    } else if (++notes.steps_stuck >= ground.rules.drop_ball_time) {
        drop_ball(ground);
    }
}

void watch_restart(Ground& ground) {
    const Mode mode = ground.mode;
    if (mode.play == Play::KickOff) keep_to_halves(ground);
    if (mode.play == Play::GoalKick) {
        clear_penalty_area(ground);
        if (!is_in_penalty_area(ground.rules, mode.side, ground.ball.position))
            return play_on(ground);
    } else {
        clear_from_ball(ground, other(mode.side));
    }
    if (has_waited(ground, ground.rules.drop_ball_time)) drop_ball(ground);
}

void watch_lines(Ground& ground, Vec ball_was) {
    const Vec ball = ground.ball.position;
    const double goal_line = kHalfLength + ground.rules.ball_size;
    const Side defenders = ball.x < 0 ? Side::Left : Side::Right;
    const Side attackers = other(defenders);
    const std::optional<Touch> touch = ground.notebook.last_touch;
    const auto was_last = [&](Side side) {
        return touch && ground.players[touch->player].side() == side;
    };
    const auto nearest = [&](double x, double y) {
        return Vec{std::copysign(x, ball.x), ball.y > 0 ? y : -y};
    };

    if (std::abs(ball.x) > goal_line) {
        if (!ground.notebook.is_indirect && has_entered_goal(ground.rules, ball_was, ball)) {
            const uint32_t goals = ++ground.score[index_of(attackers)];
            ground.announce(fmt::format("goal_{}_{}", letter(attackers), goals));
            call(ground, {Play::Goal, attackers}, ball);
        } else if (was_last(defenders)) {
            call(ground, {Play::CornerKick, attackers},
                 nearest(kHalfLength - kCornerMargin, kHalfWidth - kCornerMargin));
        } else if (!ground.holder) {
            call(ground, {Play::GoalKick, defenders}, nearest(kGoalAreaLine, kHalfGoalArea));
        }
    } else if (std::abs(ball.y) > kHalfWidth + ground.rules.ball_size && !ground.holder) {
        if (!touch) return drop_ball(ground);
        call(ground, {Play::KickIn, was_last(Side::Left) ? Side::Right : Side::Left},
             within(ball, 0));
    }
}

void watch_holder(Ground& ground) {
    if (!ground.holder) return;
    const Side side = ground.players[*ground.holder].side();
    const Vec ball = ground.ball.position;
    if (!is_in_penalty_area(ground.rules, side, ball))
        call(ground, {Play::CatchFault, side}, out_of_penalty_area(side, within(ball, 0)));
}

void wait_after_goal(Ground& ground) {
    const Side scorers = ground.mode.side;
    clear_from_ball(ground, scorers);
    if (!has_waited(ground, kGoalPause)) return;
    call(ground, {Play::KickOff, other(scorers)}, {});
    keep_to_halves(ground);
    clear_from_ball(ground, scorers);
    ++ground.cycle;
}

void wait_after_offence(Ground& ground) {
    const Mode offence = ground.mode;
    if (ground.steps_in_mode > kOffencePause - kClearingSteps - 1)
        clear_from_ball(ground, offence.side);
    if (offence.play == Play::Offside) bring_onside(ground);
    if (!has_waited(ground, kOffencePause)) return;
    const Vec ball = ground.ball.position;
    const bool is_indirect =
        offence.play == Play::BackPass ||
        (offence.play == Play::FoulCharge && is_in_penalty_area(ground.rules, offence.side, ball));
    call(ground, {is_indirect ? Play::IndirectFreeKick : Play::FreeKick, other(offence.side)},
         ball);
    ++ground.cycle;
}

}  // namespace

void call(Ground& ground, Mode mode, Vec place) {
    ground.mode = mode;
    ground.steps_in_mode = 0;
    ground.ball = {place, {}, {}};
    ground.holder.reset();
    ground.notebook = {};
    ground.notebook.is_indirect = mode.play == Play::IndirectFreeKick;
    if (mode.play != Play::Goal) ground.announce(word_for(mode));  // A goal comes with its number.
    if (is_restart(mode.play)) clear_from_ball(ground, other(mode.side));
}

void play_on(Ground& ground) {
    ground.mode = {Play::On};
    ground.steps_in_mode = 0;
    ground.notebook.resting_place = ground.ball.position;
    ground.announce(word_for(ground.mode));
}

void judge(Ground& ground, Vec ball_was) {
    // The wait for the first kick-off begins when there is somebody to wait.
    if (!ground.names[0].empty()) ++ground.steps_in_mode;
    keep_on_ground(ground);
    const Play play = ground.mode.play;
    if (play == Play::TimeOver) return;
    if (is_shoot_out(play)) return judge_shoot_out(ground, ball_was);
    if (play == Play::Goal) return wait_after_goal(ground);
    if (is_offence(play)) return wait_after_offence(ground);
    if (play == Play::BeforeKickOff) {
        keep_to_halves(ground);
        return clear_from_ball(ground, other(side_to_start(ground)));
    }

    keep_time(ground);
    if (ground.mode.play != play) return;
    if (play == Play::On) {
        watch_for_stuck_ball(ground);
    } else {
        watch_restart(ground);
    }
    watch_lines(ground, ball_was);
    watch_holder(ground);
}

void kick_off_if_due(Ground& ground) {
    if (ground.mode.play != Play::BeforeKickOff ||
        !has_waited(ground, std::max(ground.rules.kick_off_wait, 1.0))) {
        return;
    }
    if (ground.half < ground.rules.nr_normal_halfs) {
        for (Footballer& player : ground.players) refresh(ground, player);
    }
    if (ground.half == 0) hand_out_types(ground);
    call(ground, {Play::KickOff, side_to_start(ground)}, {});
}

}  // namespace greenroom::soccer::simulator
