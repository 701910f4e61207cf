#include "stage/walking.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/maths.h"

namespace greenroom::stage {
namespace {

constexpr double kElbowRoom = 0.05;
constexpr double kLookAhead = 0.3;
constexpr int kDirections = 24;
constexpr double kLeastGain = 0.01;
// A walk that gets no nearer has arrived if it is this close, and otherwise tries a way round.
constexpr double kCloseBy = 2;
constexpr double kSecondsToSettle = 1.5;
constexpr double kLongestDetour = 10;
constexpr double kLongestPush = 5;
// A move is blocked where it would be a graze deep, and stops this far before that.
constexpr double kStoppingDistance = 1.5 * kGraze;
constexpr int kHalvings = 20;

double in_seconds(gr_time time) { return static_cast<double>(time) / GR_SECOND; }

Vec along(double heading) { return {gr::maths::cos(heading), gr::maths::sin(heading)}; }

double turned(double heading, double notches) { return heading + notches * 360 / kDirections; }

bool is_clear(const Surroundings& around, Index who, Vec from, Vec to) {
    return around.terrain.contains(to, around.figures[who].radius()) &&
           !hindrance(around, who, from, to);
}

bool is_moving(const Figure& figure) { return figure.act(Part::Legs).verb != Verb::None; }

Vec goal_of(const Surroundings& around, Index who, const Act& act) {
    const Vec aim = act.target == kNobody ? act.to : around.figures[act.target].pose.position;
    return around.terrain.keep_inside(aim, around.figures[who].radius());
}

// Keeping to one side until the way is clear stops a body from dithering in front of a crowd.
std::optional<double> way_round(const Surroundings& around, Index who, double heading, double look,
                                Way& way) {
    const Vec here = around.figures[who].pose.position;
    for (int notches = 1; notches < kDirections; ++notches) {
        for (const double side : {-1.0, 1.0}) {
            const double detour = turned(heading, side * notches);
            if (way.side == -side || !is_clear(around, who, here, here + along(detour) * look)) {
                continue;
            }
            way.side = side;
            return detour;
        }
    }
    return std::nullopt;
}

// Going round someone who walks as fast would only keep pace with them, so they are let by. Of two
// who are both held up, the later stands still.
bool gives_way(Index who, const Act& mine, Index blocker, const Act& theirs) {
    if (theirs.verb != Verb::Walk) return false;
    return theirs.way.is_held_up ? blocker < who : theirs.speed * 2 > mine.speed;
}

Stride::Outcome take_stock(const Surroundings& around, Act& act, double left) {
    const bool is_a_chase = act.target != kNobody && is_moving(around.figures[act.target]);
    if (is_a_chase || left < act.way.nearest - kLeastGain) {
        act.way.nearest = left;
        act.way.last_gain = around.now;
    }
    const double wasted = in_seconds(around.now - act.way.last_gain);
    if (wasted < kSecondsToSettle) return Stride::Outcome::Walking;
    if (left < kCloseBy) return Stride::Outcome::Arrived;
    return wasted * act.speed > kLongestDetour ? Stride::Outcome::Stuck : Stride::Outcome::Walking;
}

bool stops_a_move(const Surroundings& around, Index who, Vec from, Vec to) {
    const auto overhang = [&](Vec spot) {
        return distance(spot, around.terrain.keep_inside(spot, around.figures[who].radius()));
    };
    return overhang(to) > std::max(kGraze, overhang(from)) ||
           hindrance(around, who, from, to, kGraze).has_value();
}

// How many metres of a move that is stopped can be made.
double free_length(const Surroundings& around, Index who, Vec from, Vec to) {
    double free = 0;
    double stopped = 1;
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (free + stopped) / 2;
        (stops_a_move(around, who, from, between(from, to, middle)) ? stopped : free) = middle;
    }
    return free * distance(from, to);
}

Vec part_of_the_way(Vec from, Vec to, double metres) {
    const double length = distance(from, to);
    if (metres <= 0) return from;
    return metres >= length ? to : between(from, to, metres / length);
}

}  // namespace

// It is not dated back, since a move that it replaces has brought the body up to the present. And
// its news falls on ticks, so that a crowd costs no more steps than one body does.
void plan_move(const Surroundings& around, Index who, const Order& order, Act& act) {
    act.from = around.figures[who].pose.position;
    act.to = order.to;
    act.speed = std::clamp(order.speed, 0.05, 20.0);
    act.begins = around.now;
    const auto tick_before = [](gr_time time) { return time - time % kTick; };
    const gr_time takes = std::llround(distance(act.from, act.to) / act.speed * GR_SECOND);
    act.ends = tick_before(act.begins + std::max(takes + kTick / 2, kTick));
    act.nearly_done = std::max(act.begins, tick_before(act.ends - around.physics.lead));
}

Stride move_straight(const Surroundings& around, Index who, const Act& act) {
    const Vec here = around.figures[who].pose.position;
    const bool arrives = around.now >= act.ends;
    const double gone = act.speed * in_seconds(around.now - act.begins);
    const Vec next = arrives ? act.to : part_of_the_way(act.from, act.to, gone);
    const Vec beyond = part_of_the_way(next, act.to, kStoppingDistance);
    if (!stops_a_move(around, who, here, beyond)) {
        return {arrives ? Stride::Outcome::Arrived : Stride::Outcome::Walking, next};
    }
    const double free = free_length(around, who, here, beyond);
    return {Stride::Outcome::Stuck, part_of_the_way(here, beyond, free - kStoppingDistance),
            hindrance(around, who, here, beyond, kGraze).value_or(kNobody)};
}

void plan_walk(const Surroundings& around, Index who, const Order& order, Act& act) {
    const Figure& body = around.figures[who];
    act.from = body.pose.position;
    act.to = order.to;
    act.speed = std::clamp(order.speed, 0.05, 20.0);
    act.way.gap = std::clamp(order.gap, 0.0, 1e6);
    if (order.target != kNobody && around.figures[order.target].build.is_solid) {
        const double touching = body.radius() + around.figures[order.target].radius();
        act.way.gap = std::max(act.way.gap, touching + kElbowRoom);
    }
    act.way.nearest = distance(act.from, goal_of(around, who, act)) - act.way.gap;
    act.way.last_gain = around.now;
}

Stride take_stride(const Surroundings& around, Index who, Act& act, gr_time elapsed) {
    const Figure& body = around.figures[who];
    const Vec here = body.pose.position;
    const Vec goal = goal_of(around, who, act);
    const double length = distance(here, goal);
    const double left = length - act.way.gap;
    if (left <= 0 || length == 0) return {Stride::Outcome::Arrived, here};

    const double step = act.speed * in_seconds(elapsed);
    const double look = std::max(step, kLookAhead);
    const auto ahead = [&](double metres) {
        return between(here, goal, std::min(metres, left) / length);
    };
    const Stride::Outcome outcome = take_stock(around, act, left);
    const std::optional<Index> blocker = hindrance(around, who, here, ahead(look));
    act.way.is_held_up = blocker.has_value();
    if (!blocker) {
        act.way.side = 0;
        return {step >= left ? Stride::Outcome::Arrived : outcome, ahead(step)};
    }
    if (*blocker != kNobody) {
        const Figure& other = around.figures[*blocker];
        const bool has_the_spot = overlap(body.room_at(goal), other.block());
        if (has_the_spot && !is_moving(other)) return {Stride::Outcome::Arrived, here};
        if (gives_way(who, act, *blocker, other.act(Part::Legs))) return {outcome, here};
    }
    const auto detour = way_round(around, who, bearing(here, 0, goal), look, act.way);
    return {outcome, detour ? here + along(*detour) * step : here};
}

Vec free_spot_near(const Surroundings& around, Index who, Vec point) {
    constexpr double kBetweenRings = 0.4;
    constexpr int kMostRings = 100;
    const Figure& figure = around.figures[who];
    const Vec centre = around.terrain.keep_inside(point, figure.build.margin());
    if (!figure.build.is_body && !figure.build.is_solid) return centre;
    for (int ring = 0; ring < kMostRings; ++ring) {
        for (int notches = 0; notches < kDirections; ++notches) {
            const Vec spot = centre + along(turned(0, notches)) * (ring * kBetweenRings);
            if (around.terrain.contains(spot, figure.build.margin()) &&
                has_room(around, who, spot)) {
                return spot;
            }
        }
    }
    return centre;
}

Vec spot_when_pushed(const Surroundings& around, Index who, Vec from, double metres) {
    const Vec start = around.figures[who].pose.position;
    const Vec whole =
        start + along(bearing(from, 0, start)) * std::clamp(metres, 0.0, kLongestPush);
    constexpr int kTries = 20;
    for (int part = kTries; part > 0; --part) {
        const Vec spot = between(start, whole, static_cast<double>(part) / kTries);
        if (is_clear(around, who, start, spot)) return spot;
    }
    return start;
}

}  // namespace greenroom::stage
