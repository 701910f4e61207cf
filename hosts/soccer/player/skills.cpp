#include "soccer/player/skills.h"

#include "soccer/player/dribbling.h"
#include "soccer/player/kicking.h"
#include "soccer/player/looking.h"
#include "soccer/player/running.h"
#include "soccer/player/shout.h"

namespace greenroom::soccer {
namespace {

constexpr double kNearEnough = 0.6;
constexpr int kMostTouches = 2;

bool is_ball_lost(const WorldModel& world) {
    return world.ball().age() > (world.ball().is_missing() ? 3 : 12);
}

// The neck covers two thirds of the way round, and the body must see to the rest.
Deed turn_to_ball(const WorldModel& world) {
    if (world.ball().is_missing() && is_ball_lost(world)) return turn_to(world, world.body() + 70);
    return face_point(world, world.ball().position() + world.ball().velocity());
}

bool go(const Attempt& a, Vec to, double effort) {
    a.aim = to;
    const bool has_arrived = distance(coasted(a.world, 3), to) < kNearEnough;
    a.command.deed = has_arrived || effort <= 0 ? turn_to_ball(a.world)
                                                : run_to(a.world, to, std::min(effort, 1.0));
    return has_arrived;
}

// Returns whether it had to.
bool fetch_ball(const Attempt& a, bool is_to_catch = false) {
    if (is_kickable(a.world)) return false;
    a.aim = a.world.ball().position();
    a.command.deed =
        is_ball_lost(a.world) ? turn_to_ball(a.world) : run_to_ball(a.world, is_to_catch);
    return true;
}

bool send_ball(const Attempt& a, double speed) {
    if (fetch_ball(a)) return false;
    const bool may_set_up = a.world.play() == Play::On && a.touches < kMostTouches;
    const Strike made = strike(a.world, a.point, speed, may_set_up);
    a.command.deed = made.deed;
    a.aim = a.point;
    return made.is_away;
}

bool do_move(const Attempt& a) { return go(a, a.point, a.amount); }

bool do_place(const Attempt& a) {
    const WorldModel& world = a.world;
    if (!world.can_be_moved()) return world.is_holding_ball() || go(a, a.point, 1);
    // The server objects to the far half, and calls a fault if the ball is carried out of the area.
    const Vec wanted = a.point * world.forward();
    const double width = world.is_holding_ball() ? kHalfPenaltyArea - 1 : kHalfWidth;
    const double front = world.is_holding_ball() ? -kPenaltyLine - 1 : -0.5;
    const Vec place{std::clamp(wanted.x, -kHalfLength + 1, front),
                    std::clamp(wanted.y, -width, width)};
    a.aim = place * world.forward();
    const bool is_there = world.self().is_placed() && distance(world.position(), *a.aim) < 1;
    a.command.deed =
        is_there ? face_point(world, {}) : Deed{.kind = Deed::Kind::Move, .place = place};
    return is_there;
}

bool do_face(const Attempt& a) {
    a.command.deed = face_point(a.world, a.point);
    return std::abs(a.command.deed.turn) < 5;
}

bool do_find_ball(const Attempt& a) {
    a.command.deed = turn_to_ball(a.world);
    return a.world.ball().age() == 0;
}

bool do_intercept(const Attempt& a) { return !fetch_ball(a); }

bool do_dribble(const Attempt& a) {
    if (fetch_ball(a)) return false;
    const bool has_arrived = distance(a.world.position(), a.point) < 1.5;
    a.command.deed = has_arrived ? shield(a.world) : dribble(a.world, a.point);
    a.aim = a.point;
    return has_arrived;
}

bool do_pass(const Attempt& a) { return send_ball(a, speed_to_pass(a.world, a.point, a.amount)); }
bool do_shoot(const Attempt& a) { return send_ball(a, a.world.rules().ball_speed_max); }

bool do_shield(const Attempt& a) {
    if (!fetch_ball(a)) a.command.deed = shield(a.world);
    return false;
}

bool do_tackle(const Attempt& a) {
    const bool is_in_range = tackle_chance(a.world) > 0;
    if (is_in_range) {
        a.command.deed = tackle(a.world, a.point);
    } else if (!fetch_ball(a)) {
        a.command.deed = turn_to_ball(a.world);
    }
    return is_in_range;
}

bool do_mark(const Attempt& a) {
    constexpr double kFarthestMark = 8;
    Vec marked = a.point;
    double nearest = kFarthestMark;
    for (const Track& each : a.world.others()) {
        if (each.is_ours || distance(each.position, a.point) > nearest) continue;
        nearest = distance(each.position, a.point);
        marked = each.position + each.velocity;
    }
    const Vec goal{-a.world.forward() * kHalfLength, 0};
    go(a, marked + unit(goal - marked) * a.amount, 1);
    return false;
}

bool do_catch(const Attempt& a) {
    if (a.world.is_holding_ball()) return true;
    if (const std::optional<Deed> deed = catch_ball(a.world)) {
        a.command.deed = *deed;
    } else if (!fetch_ball(a, true)) {
        a.command.deed = turn_to_ball(a.world);
    }
    return false;
}

bool do_look(const Attempt& a) {
    a.command.neck_turn =
        neck_turn_towards(a.world, prospect_after(a.world, a.command.deed), a.point);
    return false;
}

bool do_watch_ball(const Attempt& a) {
    const Prospect next = prospect_after(a.world, a.command.deed);
    a.command.neck_turn = a.world.ball().is_missing()
                              ? neck_turn_to_learn(a.world, next)
                              : neck_turn_towards(a.world, next, next.ball.position);
    return false;
}

// It keeps quiet about what it has not itself just seen, or rumours would go round.
bool do_shout(const Attempt& a) {
    if (!a.world.has_seen_ball() || a.world.ball().velocity_variance() > 0.1) return false;
    const Prospect next = prospect_after(a.world, a.command.deed);
    std::string text = spell({next.ball.position, next.ball.velocity, next.position,
                              a.command.deed.kind == Deed::Kind::Kick});
    if (static_cast<double>(text.size()) <= a.world.rules().say_msg_size)
        a.command.speech = std::move(text);
    return false;
}

}  // namespace

std::span<const Skill> all_skills() {
    static constexpr auto kAll = std::to_array<Skill>({
        {"move", Channel::Legs, do_move},
        {"place", Channel::Legs, do_place},
        {"face", Channel::Legs, do_face},
        {"find_ball", Channel::Legs, do_find_ball},
        {"intercept", Channel::Legs, do_intercept},
        {"dribble", Channel::Legs, do_dribble},
        {"pass", Channel::Legs, do_pass},
        {"shoot", Channel::Legs, do_shoot},
        {"shield", Channel::Legs, do_shield},
        {"tackle", Channel::Legs, do_tackle},
        {"mark", Channel::Legs, do_mark},
        {"catch", Channel::Legs, do_catch},
        {"look", Channel::Neck, do_look},
        {"watch_ball", Channel::Neck, do_watch_ball},
        {"shout", Channel::Voice, do_shout},
    });
    return kAll;
}

}  // namespace greenroom::soccer
