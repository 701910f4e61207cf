#include "soccer/pitch/placing.h"

#include <algorithm>
#include <cmath>

#include "soccer/pitch/motion.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr int kClearingRounds = 10;
// Someone who has been cleared is put this much farther, so that he is not cleared again.
constexpr double kLeeway = 1e-5;

// The place `radius` from the ball that is nearest to `from` and still on the ground.
Vec clear_place(Vec ball, Vec from, double radius) {
    const Vec away = from == ball ? Vec{radius, 0} : unit(from - ball) * radius;
    const Vec wanted = ball + away;
    Vec place = within(wanted, kMargin);
    const auto across = [&](double along, double way) {
        return std::copysign(std::sqrt(std::max(0.0, radius * radius - along * along)), way);
    };
    if (place.x != wanted.x) {
        place.y = ball.y + across(place.x - ball.x, away.y);
    } else if (place.y != wanted.y) {
        place.x = ball.x + across(place.y - ball.y, away.x);
    }
    const bool is_cornered = std::abs(place.x) > kHalfLength && std::abs(place.y) > kHalfWidth;
    return is_cornered || place != within(place, kMargin) ? ball - away : place;
}

}  // namespace

Vec within(Vec place, double margin) {
    return {std::clamp(place.x, -kHalfLength - margin, kHalfLength + margin),
            std::clamp(place.y, -kHalfWidth - margin, kHalfWidth + margin)};
}

bool is_in_penalty_area(const Rules& rules, Side side, Vec place) {
    const double depth = -sign(side) * place.x;
    return depth >= kPenaltyLine - rules.ball_size && depth <= kHalfLength + rules.ball_size &&
           std::abs(place.y) <= kHalfPenaltyArea + rules.ball_size;
}

bool has_entered_goal(const Rules& rules, Vec from, Vec to) {
    const double line = kHalfLength + rules.ball_size;
    if (std::abs(from.x) > line || std::abs(to.x) <= line) return false;
    const double share = (std::copysign(line, to.x) - from.x) / (to.x - from.x);
    return std::abs(from.y + (to.y - from.y) * share) <= kHalfGoal + kPostRadius;
}

Vec out_of_penalty_area(Side side, Vec place) {
    if (-sign(side) * place.x < kPenaltyLine || std::abs(place.y) > kHalfPenaltyArea) return place;
    return {-sign(side) * (kPenaltyLine - kHair),
            place.y > 0 ? kHalfPenaltyArea : -kHalfPenaltyArea};
}

Vec out_of_goal_area(Vec place) {
    if (std::abs(place.x) < kGoalAreaLine || std::abs(place.y) > kHalfGoalArea) return place;
    return {std::copysign(kGoalAreaLine - kHair, place.x), place.y};
}

void keep_on_ground(Ground& ground) {
    for (Footballer& player : ground.players) player.position = within(player.position, kMargin);
}

void clear_from_ball(Ground& ground, Side side) {
    const Play play = ground.mode.play;
    const Vec ball = ground.ball.position;
    const bool is_close_in =
        play == Play::BackPass ||
        (play == Play::FoulCharge && is_in_penalty_area(ground.rules, side, ball));
    const double room = is_close_in ? kHalfLength - kGoalAreaLine : kCentreCircle;
    // Against an indirect kick they may stand on their goal line, however near that is.
    const bool may_line_up =
        play == Play::BackPass || play == Play::FoulCharge || play == Play::IndirectFreeKick;

    for (int round = 0; round < kClearingRounds; ++round) {
        bool has_moved_any = false;
        for (Footballer& player : ground.team(side)) {
            const double radius = room + ground.type_of(player).player_size;
            if (!player.is_present() || distance(player.position, ball) > radius ||
                (may_line_up && std::abs(player.position.x) >= kHalfLength)) {
                continue;
            }
            Vec place = clear_place(ball, player.position, radius + kLeeway);
            if (may_line_up && std::abs(place.x) > kHalfLength) {
                const double line = std::copysign(kHalfLength, place.x);
                place = {line, ball.y + (place.y - ball.y) * (line - ball.x) / (place.x - ball.x)};
            }
            player.position = place;
            player.velocity = player.push = {};
            has_moved_any = true;
        }
        if (!has_moved_any) return;
        resolve_collisions(ground);
    }
}

void clear_penalty_area(Ground& ground) {
    const double end = -sign(ground.mode.side);
    for (Footballer& player : ground.team(other(ground.mode.side))) {
        const double size = ground.type_of(player).player_size;
        Vec& place = player.position;
        const double from_front = end * place.x - (kPenaltyLine - size);
        const double from_back = kHalfLength + size - end * place.x;
        const double from_side = kHalfPenaltyArea + size - std::abs(place.y);
        if (!player.is_present() || std::min({from_front, from_back, from_side}) < 0) continue;
        if (from_side < std::min(from_front, from_back)) {
            place.y = std::copysign(kHalfPenaltyArea + size, place.y);
        } else {
            place.x = end * (kPenaltyLine - size);
        }
    }
}

void keep_to_halves(Ground& ground) {
    for (Footballer& player : ground.players) {
        const double forwards = sign(player.side());
        if (!player.is_present() || forwards * player.position.x <= 0) continue;
        if (ground.mode.play == Play::KickOff) {
            player.position.x = -forwards * ground.type_of(player).player_size;
        } else {
            player.position.x = -forwards * ground.uniform(0, kHalfLength);
            player.position.y = ground.uniform(-kHalfWidth, kHalfWidth);
        }
    }
}

void bring_onside(Ground& ground) {
    const double forwards = sign(ground.mode.side);
    const Vec ball = ground.ball.position;
    const double room = ground.rules.offside_active_area_size;
    for (Footballer& player : ground.team(ground.mode.side)) {
        if (!player.is_present()) continue;
        Vec& place = player.position;
        if (distance(place, ball) < room) place = ball + unit(place - ball) * room;
        if (forwards * (place.x - ball.x) > 0)
            place = within({ball.x - forwards * kCentreCircle, place.y}, 0);
    }
}

}  // namespace greenroom::soccer::simulator
