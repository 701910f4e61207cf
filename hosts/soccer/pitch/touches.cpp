#include "soccer/pitch/touches.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "soccer/pitch/joining.h"
#include "soccer/pitch/placing.h"
#include "soccer/pitch/referee.h"
#include "soccer/pitch/shoot_out.h"

namespace greenroom::soccer::simulator {
namespace {

// Calls offside if he is marked, and tells whether he was.
bool call_if_offside(Ground& ground, const Footballer& player) {
    const std::vector<OffsideMark>& marks = ground.notebook.offside;
    const auto mark = std::ranges::find(marks, player.index, &OffsideMark::player);
    if (mark == marks.end()) return false;
    Vec spot = mark->spot;
    if (std::abs(spot.x) > kHalfLength || out_of_goal_area(spot) != spot)
        spot = {std::copysign(kGoalAreaLine, spot.x), spot.y > 0 ? kHalfGoalArea : -kHalfGoalArea};
    call(ground, {Play::Offside, player.side()}, within(spot, -1));
    return true;
}

void mark_offside(Ground& ground, const Footballer& passer) {
    const double forwards = sign(passer.side());
    double last = 0;
    double second_last = 0;
    for (const Footballer& each : ground.team(other(passer.side()))) {
        if (!each.is_present()) continue;
        second_last = std::max(second_last, forwards * each.position.x);
        if (second_last > last) std::swap(second_last, last);
    }
    const double line = std::max(second_last, forwards * ground.ball.position.x);
    for (const Footballer& each : ground.team(passer.side())) {
        if (each.is_present() && each.index != passer.index && forwards * each.position.x > line)
            ground.notebook.offside.push_back({each.index, {forwards * line, each.position.y}});
    }
}

// Whoever takes a restart may touch the ball again only if he has not run since.
bool call_if_touched_twice(Ground& ground, const Footballer& player) {
    const std::optional<Taker> taker = ground.notebook.taker;
    if (!taker || taker->player != player.index || taker->dashes == player.counts.dash)
        return false;
    call(ground, {Play::FreeKickFault, player.side()},
         out_of_penalty_area(player.side(), within(ground.ball.position, 0)));
    return true;
}

bool is_contested(const Ground& ground) {
    const auto& touched_in = ground.notebook.touched_in;
    return touched_in[0] == ground.steps && touched_in[1] == ground.steps;
}

// What holds for every kind of touch. False if it has stopped play.
bool allow_touch(Ground& ground, const Footballer& player, double strength) {
    Notebook& notes = ground.notebook;
    const Mode mode = ground.mode;
    const bool is_first = !notes.last_touch || notes.last_touch->step != ground.steps;
    if (is_first && call_if_offside(ground, player)) return false;
    if (call_if_touched_twice(ground, player)) return false;
    if (mode.play == Play::GoalKick && mode.side != player.side()) {
        const double y = ground.ball.position.y > 0 ? kHalfGoalArea : -kHalfGoalArea;
        call(ground, mode, {-sign(mode.side) * kGoalAreaLine, y});
        return false;
    }

    notes.offside.clear();
    if (is_first && mode.play != Play::KickIn && mode.play != Play::CornerKick &&
        mode.play != Play::GoalKick) {
        mark_offside(ground, player);
    }
    if (notes.taker && notes.taker->player != player.index) {
        notes.taker.reset();
        notes.is_indirect = false;
    }
    const bool is_in_play =
        std::abs(ground.ball.position.x) <= kHalfLength + ground.rules.ball_size;
    if (is_in_play && (is_first || strength >= notes.last_touch->strength))
        notes.last_touch = {player.index, ground.steps, strength};
    notes.touched_in[index_of(player.side())] = ground.steps;
    if (is_contested(ground)) {
        notes.passer.reset();
        notes.earlier_passer.reset();
    }
    return true;
}

bool is_back_pass(const Ground& ground, const Footballer& keeper) {
    const Notebook& notes = ground.notebook;
    const auto is_ours = [&](size_t index) {
        return ground.players[index].side() == keeper.side();
    };
    if (!notes.passer || !is_ours(notes.passer->player)) return false;
    if (notes.earlier_passer && is_ours(*notes.earlier_passer)) return true;
    // He may gather a shot that he has parried, or one that a team-mate gets to in the same cycle.
    const bool has_parried = notes.passer->player == keeper.index && notes.earlier_passer;
    return !has_parried && notes.passer->step != ground.steps;
}

// Whether the victim was running with the ball, and the tackle came through him from behind.
bool is_from_behind(const Ground& ground, const Footballer& tackler, const Footballer& victim) {
    const Vec to_ball = ground.ball.position - tackler.position;
    const double way = direction(to_ball);
    const Vec offset = rotated(victim.position - tackler.position, -way);
    const double width = ground.type_of(tackler).player_size + ground.type_of(victim).player_size;
    return (victim.intent.has_dashed() || victim.last_intent.has_dashed()) &&
           length(offset) <= length(to_ball) && offset.x >= 0 && std::abs(offset.y) <= width &&
           std::abs(wrap(victim.body - way)) <= 90;
}

void book(Ground& ground, Footballer& player) {
    player.card = player.card == Card::None ? Card::Yellow : Card::Red;
    ground.announce(fmt::format("{}_card_{}_{}", player.card == Card::Red ? "red" : "yellow",
                                letter(player.side()), player.number()));
    if (player.card == Card::Red) leave(ground, player);
}

}  // namespace

void note_kick(Ground& ground, const Footballer& player, Vec push) {
    if (is_shoot_out(ground.mode.play)) return note_penalty_kick(ground, player, push);
    ground.holder.reset();
    if (!allow_touch(ground, player, length(push))) return;
    ground.ball.push = ground.ball.push + push;

    Notebook& notes = ground.notebook;
    if (!is_contested(ground)) {
        if (notes.passer && notes.passer->player != player.index)
            notes.earlier_passer = notes.passer->player;
        notes.passer = {player.index, ground.steps, length(push)};
    }
    if (!is_restart(ground.mode.play)) return;
    notes.taker = {player.index, player.counts.dash};
    if (ground.mode.play != Play::GoalKick) play_on(ground);
}

void note_bump(Ground& ground, const Footballer& player) {
    // Only at a goal kick does the ball move before play is on.
    if (ground.mode.play == Play::On || ground.mode.play == Play::GoalKick)
        allow_touch(ground, player, 0);
}

void note_miss(Ground& ground, const Footballer& player) {
    if (distance(player.position, ground.ball.position) < ground.rules.offside_active_area_size)
        call_if_offside(ground, player);
}

void note_parry(Ground& ground, const Footballer& keeper) {
    if (is_shoot_out(ground.mode.play)) return note_penalty_save(ground, keeper);
    note_bump(ground, keeper);
}

void note_catch(Ground& ground, const Footballer& keeper) {
    if (is_shoot_out(ground.mode.play)) return note_penalty_save(ground, keeper);
    const Side side = keeper.side();
    ground.announce(fmt::format("goalie_catch_ball_{}", letter(side)));
    allow_touch(ground, keeper, 0);  // On the server, the ruling on a catch overrides any fault.
    const Vec place = within(ground.ball.position, 0);
    if (!is_in_penalty_area(ground.rules, side, ground.ball.position))
        return call(ground, {Play::CatchFault, side}, out_of_penalty_area(side, place));
    if (is_back_pass(ground, keeper))
        return call(ground, {Play::BackPass, side}, out_of_goal_area(place));
    call(ground, {Play::FreeKick, side}, place);
    ground.holder = keeper.index;
}

void judge_tackle(Ground& ground, Footballer& tackler, bool is_deliberate) {
    if (is_clock_stopped(ground.mode.play)) return;
    const Side side = tackler.side();
    bool is_foul = false;
    bool is_bookable = false;
    for (Footballer& victim : ground.team(other(side))) {
        if (!victim.is_present() || !can_kick(ground, victim)) continue;
        if (is_deliberate) victim.fouled = static_cast<int>(ground.rules.foul_cycles);
        const bool is_reckless = is_from_behind(ground, tackler, victim);
        if ((is_deliberate || is_reckless) &&
            ground.happens(ground.rules.foul_detect_probability)) {
            is_foul = true;
            is_bookable = is_bookable || (is_deliberate && is_reckless);
        }
    }
    if (!is_foul) return;
    if (is_shoot_out(ground.mode.play)) return call_penalty_foul(ground, side);
    call(ground, {Play::FoulCharge, side},
         out_of_penalty_area(other(side), out_of_goal_area(within(tackler.position, 0))));
    if (is_bookable) book(ground, tackler);
}

}  // namespace greenroom::soccer::simulator
