#include "soccer/pitch/shoot_out.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "soccer/pitch/placing.h"
#include "soccer/pitch/referee.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr int kKicksEach = 5;
constexpr int kMostKicks = 21;  // Five more each, and then one, which the server does not count.
constexpr double kRunUp = 2;

int steps_allowed(Play play) {
    if (play == Play::PenaltySetup) return 71;
    return play == Play::PenaltyTaken ? 151 : 11;
}

bool is_kick_over(Play play) { return play == Play::PenaltyMiss || play == Play::PenaltyScore; }

// The sign of x at the goal that is used.
double goalwards(const Ground& ground) { return -sign(ground.shoot_out.end); }

void set_up_kick(Ground& ground, Side side) {
    ground.shoot_out.taker.reset();
    call(ground, {Play::PenaltySetup, side},
         {goalwards(ground) * (kHalfLength - ground.rules.pen_dist_x), 0});
}

bool has_won(const ShootOut& tally, Side side) {
    const size_t them = index_of(other(side));
    const int rounds = std::max({tally.kicks[0], tally.kicks[1], kKicksEach});
    return tally.goals[index_of(side)] > tally.goals[them] + rounds - tally.kicks[them];
}

void end_kick(Ground& ground, bool is_goal) {
    ShootOut& tally = ground.shoot_out;
    const Side side = ground.mode.side;
    call(ground, {is_goal ? Play::PenaltyScore : Play::PenaltyMiss, side}, ground.ball.position);
    ++tally.kicks[index_of(side)];
    if (is_goal) ++tally.goals[index_of(side)];
    if (tally.kicks[0] + tally.kicks[1] == kMostKicks) {
        ground.announce("penalty_draw");
        tally.is_decided = true;
        return;
    }
    for (const Side each : {Side::Left, Side::Right}) {
        if (!has_won(tally, each)) continue;
        ground.announce(fmt::format("penalty_winner_{}", letter(each)));
        tally.is_decided = true;
    }
}

void keep_near(Footballer& player, Vec centre, double radius) {
    player.position = centre + capped(player.position - centre, radius);
}

// The nearest who has not had a turn, with the keeper last.
std::optional<size_t> next_taker(Ground& ground) {
    std::optional<size_t> best;
    const auto rank = [&](const Footballer& each) {
        return std::pair{each.is_keeper, distance(each.position, ground.ball.position)};
    };
    for (const Footballer& each : ground.team(ground.mode.side)) {
        if (!each.is_present() || ground.shoot_out.has_taken[each.index]) continue;
        if (!best || rank(each) < rank(ground.players[*best])) best = each.index;
    }
    return best;
}

// The taker goes to the ball, the keepers to their posts, and the rest to the centre circle.
void marshal(Ground& ground) {
    const bool is_taken = ground.mode.play == Play::PenaltyTaken;
    const std::optional<size_t> taker = is_taken ? ground.shoot_out.taker : next_taker(ground);
    const double end = goalwards(ground);
    const double keepers_line = kHalfLength - ground.rules.pen_max_goalie_dist_x;
    for (Footballer& player : ground.players) {
        if (!player.is_present()) continue;
        const Vec place = player.position;
        if (player.index == taker) {
            if (!is_taken) keep_near(player, ground.ball.position, kRunUp);
        } else if (!player.is_keeper) {
            keep_near(player, {}, kCentreCircle - ground.type_of(player).player_size);
        } else if (player.side() != ground.mode.side) {
            if (!is_taken && end * place.x < keepers_line)
                player.position = {end * (keepers_line + 1.5), 0};
        } else if (std::abs(place.x) < kHalfLength - 1.5 ||
                   std::abs(place.y) < kHalfPenaltyArea - 1.5) {
            keep_near(player, {end * (kHalfLength + 2), place.y > 0 ? 25.0 : -25.0}, 2);
        }
    }
}

// Nobody has a second turn until all of his team have had one.
void take_turn(Ground& ground, const Footballer& player) {
    ground.shoot_out.taker = player.index;
    ground.shoot_out.has_taken[player.index] = true;
    if (next_taker(ground)) return;
    for (const Footballer& each : ground.team(player.side()))
        ground.shoot_out.has_taken[each.index] = false;
}

}  // namespace

void begin_shoot_out(Ground& ground) {
    const auto toss = [&] { return ground.happens(0.5) ? Side::Left : Side::Right; };
    ground.shoot_out.end = toss();
    ground.announce(fmt::format("penalty_onfield_{}", letter(ground.shoot_out.end)));
    for (Footballer& player : ground.team(other(ground.shoot_out.end))) {
        if (player.is_present() && player.is_keeper)
            player.position = {goalwards(ground) * (kHalfLength - 10), 10};
    }
    set_up_kick(ground, toss());
    ground.steps_in_mode = 1;  // The server counts this step towards the wait.
}

void judge_shoot_out(Ground& ground, Vec ball_was) {
    const Mode mode = ground.mode;
    const Vec ball = ground.ball.position;
    const bool is_late = ground.steps_in_mode >= steps_allowed(mode.play);
    if (ground.shoot_out.is_decided) return call(ground, {Play::TimeOver}, ball);
    if (is_kick_over(mode.play)) {
        if (is_late) set_up_kick(ground, other(mode.side));
        return;
    }
    if (mode.play == Play::PenaltySetup && !is_late) return;

    marshal(ground);
    if (mode.play == Play::PenaltySetup) return call(ground, {Play::PenaltyReady, mode.side}, ball);
    if (is_late) return end_kick(ground, false);
    if (within(ball, ground.rules.ball_size) != ball) {
        end_kick(ground,
                 goalwards(ground) * ball.x > 0 && has_entered_goal(ground.rules, ball_was, ball));
    }
}

void note_penalty_kick(Ground& ground, const Footballer& player, Vec push) {
    const Mode mode = ground.mode;
    if (is_kick_over(mode.play)) return;
    bool is_allowed = false;
    if (mode.play == Play::PenaltyReady) {
        is_allowed = player.side() == mode.side && !ground.shoot_out.has_taken[player.index];
    } else if (mode.play == Play::PenaltyTaken) {
        is_allowed =
            player.side() == mode.side ? ground.shoot_out.taker == player.index : player.is_keeper;
    }
    if (!is_allowed) return call_penalty_foul(ground, player.side());

    ground.ball.push = ground.ball.push + push;
    if (mode.play == Play::PenaltyTaken) return;
    take_turn(ground, player);
    ground.mode.play = Play::PenaltyTaken;
    ground.steps_in_mode = 0;
    ground.announce(word_for(ground.mode));
}

void note_penalty_save(Ground& ground, const Footballer& keeper) {
    if (ground.mode.play == Play::PenaltyTaken && keeper.side() != ground.mode.side &&
        is_in_penalty_area(ground.rules, ground.shoot_out.end, ground.ball.position)) {
        return end_kick(ground, false);
    }
    call_penalty_foul(ground, keeper.side());
}

void call_penalty_foul(Ground& ground, Side offenders) {
    if (is_kick_over(ground.mode.play)) return;
    ground.announce(fmt::format("penalty_foul_{}", letter(offenders)));
    end_kick(ground, offenders != ground.mode.side);
}

}  // namespace greenroom::soccer::simulator
