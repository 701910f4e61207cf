#include "stage/motion.h"

#include <algorithm>
#include <cmath>

#include "base/maths.h"
#include "stage/walking.h"

namespace greenroom::stage {
namespace {

// Even an act with nothing to do takes a moment, so a plan that repeats it lets time pass.
constexpr gr_time kShortestAct = 10 * GR_MILLISECOND;
constexpr gr_time kTimeToGiveUp = 100 * GR_MILLISECOND;
constexpr gr_time kLongestAct = 3600 * GR_SECOND;

constexpr double kCrouchSeconds = 0.2;
constexpr double kLandingSeconds = 0.2;
constexpr double kStride = 0.05;  // How finely the ground is felt, in metres.
constexpr int kArcSamples = 16;
constexpr double kEyeSwivel = 90;

gr_time from_seconds(double seconds) { return std::llround(seconds * GR_SECOND); }

double fraction_of(gr_time now, gr_time begins, gr_time ends) {
    if (now >= ends) return 1;
    return now <= begins ? 0
                         : static_cast<double>(now - begins) / static_cast<double>(ends - begins);
}

Vec clamp_each(Vec v, double low, double high) {
    return {std::clamp(v.x, low, high), std::clamp(v.y, low, high), std::clamp(v.z, low, high)};
}

// ---- Jumping ----

double height_in_flight(Vec from, Vec to, double arch, double fraction) {
    return between(from, to, fraction).z + 4 * arch * fraction * (1 - fraction);
}

// A natural arch for the distance, raised until it clears the ground on the way.
double arch_between(const Terrain& terrain, Vec from, Vec to, double pace) {
    // A quarter of the rise is the least that has the body coming down when it lands.
    double arch = std::abs(to.z - from.z) / 4 + (0.3 + distance(from, to) / 5) / pace;
    for (int i = 1; i < kArcSamples; ++i) {
        const double fraction = static_cast<double>(i) / kArcSamples;
        const Vec chord = between(from, to, fraction);
        const double shortfall = terrain.height_at(chord) - chord.z;
        arch = std::max(arch, shortfall / (4 * fraction * (1 - fraction)));
    }
    return arch;
}

Failure objection_to_landing(const Surroundings& around, Index who, Vec from, Vec to) {
    for (int i = 1; i <= kArcSamples; ++i) {
        const Vec below = between(from, to, static_cast<double>(i) / kArcSamples);
        const double rise = around.terrain.height_at(below) - from.z;
        if (rise > around.physics.highest_jump) return Failure::TooHigh;
    }
    const bool is_free = has_room(around, who, to) && !stops_a_jump(around, who, from, to);
    return is_free ? Failure::None : Failure::Blocked;
}

// Sets act.to as near to `aim` as one jump can get, or act.failure if that is no nearer.
void choose_landing(const Surroundings& around, Index who, Vec aim, Act& act) {
    const Vec inside = around.terrain.keep_inside(aim, around.figures[who].radius());
    const double length = distance(act.from, inside);
    act.to = act.from;
    if (length < kStride) {  // A hop on the spot, unless it was meant to leave the stage.
        if (inside != aim) act.failure = Failure::AtTheEdge;
        return;
    }
    const double furthest = std::min(length, around.physics.longest_jump);
    for (int strides = 0; furthest - strides * kStride >= kStride; ++strides) {
        const double fraction = (furthest - strides * kStride) / length;
        const Vec spot = around.terrain.on_ground(between(act.from, inside, fraction));
        act.failure = objection_to_landing(around, who, act.from, spot);
        if (act.failure == Failure::None) {
            act.to = spot;
            return;
        }
    }
}

void plan_jump(const Surroundings& around, Index who, const Order& order, Act& act) {
    const Figure& body = around.figures[who];
    act.from = body.pose.position;
    choose_landing(around, who, order.to, act);
    if (act.failure != Failure::None) {
        act.ends = act.begins + kTimeToGiveUp;
        return;
    }
    // A body that knew this jump was coming spent its last landing crouching for it.
    const bool rebounds = order.ticket == body.announced_jump && act.begins == body.last_jump_ended;
    const double pace = std::clamp(order.speed, 0.25, 4.0);
    act.arch = arch_between(around.terrain, act.from, act.to, pace);
    const double flight = std::sqrt(8 * act.arch / around.physics.gravity);
    act.speed = distance(act.from, act.to) / flight;
    act.takeoff = act.begins + (rebounds ? 0 : from_seconds(kCrouchSeconds / pace));
    act.touchdown = act.takeoff + from_seconds(flight);
    act.ends = act.touchdown + from_seconds(kLandingSeconds / pace);
}

// ---- Sliding ----

// Only the ground is considered. Other bodies move, so they are met as the slide goes on.
void plan_slide(const Surroundings& around, const Figure& body, const Order& order, Act& act) {
    const double angle = around.physics.steepest_slide;
    const double steepest_step = kStride * gr::maths::sin(angle) / gr::maths::cos(angle);
    const double length = distance(body.pose.position, order.to);
    act.from = act.to = body.pose.position;
    for (int strides = 0; strides * kStride < length; ++strides) {
        const double fraction = (strides + 1) * kStride / length;
        const Vec next = around.terrain.on_ground(between(act.from, order.to, fraction));
        if (!around.terrain.contains(next, body.radius())) act.failure = Failure::AtTheEdge;
        if (std::abs(next.z - act.to.z) > steepest_step) act.failure = Failure::TooSteep;
        if (act.failure != Failure::None) break;
        act.to = next;
    }
    act.speed = std::clamp(order.speed, 0.05, 20.0);
    const gr_time least = act.failure == Failure::None ? kShortestAct : kTimeToGiveUp;
    act.ends = act.begins + std::max(from_seconds(distance(act.from, act.to) / act.speed), least);
}

// ---- Staying in one place ----

void plan_turn(const Pose& pose, double degrees, double speed, Act& act) {
    const double angle = std::clamp(degrees, -3600.0, 3600.0);
    const gr_time duration = from_seconds(std::abs(angle) / std::clamp(speed, 1.0, 3600.0));
    act.from = {pose.heading};
    act.to = {pose.heading + angle};
    act.ends = act.begins + std::max(duration, kShortestAct);
}

void plan_change(Vec from, Vec to, gr_time duration, Act& act) {
    act.from = from;
    act.to = to;
    act.ends = act.begins + std::clamp(duration, kShortestAct, kLongestAct);
}

Vec focus_of(const Surroundings& around, Index target, Vec point) {
    return target == kNobody ? point : around.figures[target].pose.position;
}

void aim_eyes(Pose& pose, Vec focus) {
    const double left = bearing(pose.position, pose.heading, focus);
    pose.eyes_left = std::clamp(left, -kEyeSwivel, kEyeSwivel);
    pose.eyes_up = gr::maths::atan2(focus.z - pose.position.z, distance(pose.position, focus));
}

}  // namespace

Act plan_act(const Surroundings& around, Index who, const Order& order, gr_time begins) {
    const Figure& body = around.figures[who];
    const Pose& pose = body.pose;
    const Vec amount = clamp_each(order.to, 0, 1);
    Act act{.verb = order.verb, .ticket = order.ticket, .target = order.target, .begins = begins};
    switch (order.verb) {
        case Verb::Jump: plan_jump(around, who, order, act); break;
        case Verb::Slide: plan_slide(around, body, order, act); break;
        case Verb::Turn: plan_turn(pose, order.to.x, order.speed, act); break;
        case Verb::Face: {
            const Vec focus = focus_of(around, order.target, order.to);
            plan_turn(pose, bearing(pose.position, pose.heading, focus), order.speed, act);
            break;
        }
        case Verb::Squash: plan_change({pose.squash}, amount, order.duration, act); break;
        case Verb::Puff: plan_change({pose.puff}, amount, order.duration, act); break;
        case Verb::Colour: plan_change(pose.colour, amount, order.duration, act); break;
        case Verb::MoveEyes:
            plan_change({pose.eyes_left, pose.eyes_up},
                        clamp_each(order.to, -kEyeSwivel, kEyeSwivel), order.duration, act);
            break;
        case Verb::Track: act.to = order.to; break;
        case Verb::Walk: plan_walk(around, who, order, act); break;
        case Verb::Move: plan_move(around, who, order, act); return act;
        case Verb::None: break;
    }
    if (act.failure == Failure::None && act.ends != kNever) {
        act.nearly_done = std::max(begins, act.ends - around.physics.lead);
    }
    for (gr_time* time : {&act.nearly_done, &act.touchdown, &act.ends})
        *time = around.physics.fitted(*time);
    return act;
}

Pose pose_during(const Surroundings& around, const Act& act, Pose pose) {
    const Vec value = between(act.from, act.to, fraction_of(around.now, act.begins, act.ends));
    switch (act.verb) {
        case Verb::Jump: {
            const double flown = fraction_of(around.now, act.takeoff, act.touchdown);
            pose.position = between(act.from, act.to, flown);
            pose.position.z = std::max(height_in_flight(act.from, act.to, act.arch, flown),
                                       around.terrain.height_at(pose.position));
            break;
        }
        case Verb::Slide: pose.position = around.terrain.on_ground(value); break;
        case Verb::Turn:
        case Verb::Face: pose.heading = wrap(value.x); break;
        case Verb::Squash: pose.squash = value.x; break;
        case Verb::Puff: pose.puff = value.x; break;
        case Verb::Colour: pose.colour = value; break;
        case Verb::MoveEyes:
            pose.eyes_left = value.x;
            pose.eyes_up = value.y;
            break;
        case Verb::Track: aim_eyes(pose, focus_of(around, act.target, act.to)); break;
        case Verb::Walk:
        case Verb::Move:
        case Verb::None: break;
    }
    return pose;
}

}  // namespace greenroom::stage
