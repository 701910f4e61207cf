#include "soccer/player/sensors.h"

#include "soccer/player/dribbling.h"
#include "soccer/player/kicking.h"

namespace greenroom::soccer {
namespace {

using Q = const Question&;

constexpr double kNobodyNear = 100;

gr_value point_for(Q q, Vec absolute) {
    return vector({absolute.x * q.world.forward(), absolute.y * q.world.forward(), 0});
}

gr_value point_of(Q q, const Track* track) {
    return track != nullptr ? point_for(q, track->position) : unknown();
}

gr_value call_of(Q q) {
    if (q.world.play() == Play::Goal) return text("goal_scored");
    if (q.world.play() == Play::IllegalDefence) return text("illegal_defence");
    return text(word_for(q.world.play()).data());
}

gr_value is_call_ours(Q q) {
    const Mode mode = q.world.scorecard().mode;
    return boolean(has_side(mode.play) && (mode.side == q.world.side()) != is_offence(mode.play));
}

gr_value goals_of(Q q, Side side) {
    return number(q.world.scorecard().goals[static_cast<size_t>(side)]);
}

// A server may set no limit, by a capacity below zero.
gr_value reserve_of(Q q) {
    const double left = q.world.body_sense().capacity;
    return number(left < 0 ? 1 : left / std::max(q.world.rules().stamina_capacity, 1.0));
}

gr_value share_of_half_left(Q q) {
    const Rules& rules = q.world.rules();
    const double cycles_a_second = 1000 / rules.simulator_step;
    const double half = rules.half_time * cycles_a_second;
    const double overtime = q.world.time() - half * rules.nr_normal_halfs;
    const double length = overtime < 0 ? half : rules.extra_half_time * cycles_a_second;
    if (length < 1) return number(0);
    return number(1 - std::fmod(overtime < 0 ? q.world.time() : overtime, length) / length);
}

gr_value outfield(Q q, bool is_ours) {
    const Track* keeper = their_keeper(q.world);
    q.items.clear();
    for (const Track& each : q.world.others()) {
        if (each.is_ours == is_ours && !each.is_keeper && &each != keeper)
            q.items.push_back(point_for(q, each.position));
    }
    return list(q.items);
}

gr_value numbered_mate(Q q) {
    for (const Track& each : q.world.others()) {
        if (each.is_ours && each.number != 0 && each.number == q.amount) return point_of(q, &each);
    }
    return unknown();
}

gr_value nearest_to(Q q, Vec point, bool is_ours) {
    double nearest = kNobodyNear;
    for (const Track& each : q.world.others()) {
        if (each.is_ours == is_ours) nearest = std::min(nearest, distance(each.position, point));
    }
    return number(nearest);
}

gr_value ball_distance_to(Q q, Vec point) {
    return number(distance(q.world.ball().position(), point));
}

constexpr auto kSensors = std::to_array<Sensor>({
    {"call", call_of},
    {"call_is_ours", is_call_ours},
    {"cycles_since_call", [](Q q) { return number(q.world.scorecard().steps_since_call); }},
    {"cycle", [](Q q) { return number(q.world.time()); }},
    {"half_left", share_of_half_left},
    {"our_goals", [](Q q) { return goals_of(q, q.world.side()); }},
    {"their_goals", [](Q q) { return goals_of(q, other(q.world.side())); }},
    {"penalties_taken",
     [](Q q) {
         return number(q.world.scorecard().penalties_taken[static_cast<size_t>(q.world.side())]);
     }},

    {"position", [](Q q) { return point_for(q, q.world.position()); }},
    {"stamina", [](Q q) { return number(q.world.stamina()); }},
    {"reserve", reserve_of},
    {"ball", [](Q q) { return point_for(q, q.world.ball().position()); }},
    {"ball_velocity", [](Q q) { return point_for(q, q.world.ball().velocity()); }},
    {"ball_distance", [](Q q) { return ball_distance_to(q, q.world.position()); }},
    {"goal_distance",
     [](Q q) {
         return ball_distance_to(q, {q.world.forward() * kHalfLength, 0});
     }},
    {"ball_age", [](Q q) { return number(q.world.ball().age()); }},
    {"kickable", [](Q q) { return boolean(is_kickable(q.world)); }},
    {"catchable", [](Q q) { return boolean(catch_ball(q.world).has_value()); }},
    {"holding_ball", [](Q q) { return boolean(q.world.is_holding_ball()); }},
    {"tackle_chance", [](Q q) { return number(tackle_chance(q.world)); }},
    {"we_touched_last", [](Q q) { return boolean(q.world.we_touched_last()); }},
    {"took_the_restart", [](Q q) { return boolean(q.world.took_the_restart()); }},

    {"cycles_to_ball", [](Q q) { return number(q.race.mine); }},
    {"mate_cycles_to_ball", [](Q q) { return number(q.race.mates); }},
    {"opponent_cycles_to_ball", [](Q q) { return number(q.race.theirs); }},
    {"meeting_point", [](Q q) { return point_for(q, q.race.meeting_point); }},
    {"next_touch", [](Q q) { return point_for(q, q.race.next_touch); }},

    {"mates", [](Q q) { return outfield(q, true); }},
    {"opponents", [](Q q) { return outfield(q, false); }},
    {"mate", numbered_mate},
    {"their_keeper", [](Q q) { return point_of(q, their_keeper(q.world)); }},
    {"offside_line", [](Q q) { return number(offside_line(q.world)); }},
    {"nearest_opponent_distance", [](Q q) { return nearest_to(q, q.world.position(), false); }},
    {"room_at", [](Q q) { return nearest_to(q, q.point, false); }},
    {"mate_distance_to", [](Q q) { return nearest_to(q, q.point, true); }},
    {"unseen_for",
     [](Q q) { return number(q.world.unseen_for(direction(q.point - q.world.position()))); }},

    {"pass_margin", [](Q q) { return number(pass_margin(q.world, q.race, q.point, q.amount)); }},
    {"shot_margin", [](Q q) { return number(shot_margin(q.world, q.race, q.point)); }},
    {"dribble_margin", [](Q q) { return number(dribble_margin(q.world, q.point)); }},
});

}  // namespace

std::span<const Sensor> all_sensors() { return kSensors; }

}  // namespace greenroom::soccer
