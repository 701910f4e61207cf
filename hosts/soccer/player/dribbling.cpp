#include "soccer/player/dribbling.h"

#include "soccer/player/kicking.h"
#include "soccer/player/running.h"

namespace greenroom::soccer {
namespace {

constexpr int kFewestDashes = 2;
constexpr double kAhead = 0.6;

struct Push {
    Vec velocity;
    Vec end;
    double margin = 0;
};

Push push_for(const WorldModel& world, Vec to, int dashes) {
    const Vec way = unit(to - world.position());
    const double turning = cycles_to_turn(world, direction(way) - world.body());
    const int cycles = 1 + dashes + static_cast<int>(std::lround(turning));
    const Vec ball = world.ball().position();
    const double run = sprint(world, cycles - 1) - 0.8 * turning;
    const double travel = carry(world.rules().ball_decay, cycles);
    Push push{.end = coasted(world, cycles) + way * (run + kAhead)};
    push.velocity = (push.end - ball) * (1 / travel);
    if (distance(ball + push.velocity, coasted(world, 1)) < 0.48) {
        // It would hit the player, so it goes past on the side where it already is.
        const double side = cross(way, ball - world.position()) < 0 ? -1 : 1;
        push.velocity = push.velocity + Vec{-way.y, way.x} * (0.2 * side) + way * 0.1;
    }
    push.margin =
        is_on_pitch(push.end, 0.8) ? margin_over(world, {ball, push.velocity}, cycles) : -10;
    return push;
}

}  // namespace

Deed dribble(const WorldModel& world, Vec to) {
    const double far = distance(world.position(), to);
    Push push = push_for(world, to, kFewestDashes);
    for (const int dashes : {4, 7}) {
        const Push longer = push_for(world, to, dashes);
        if (longer.margin > 1.5 && distance(world.position(), longer.end) < far) push = longer;
    }
    if (distance(push.velocity, world.ball().velocity()) > 0.3) return kick(world, push.velocity);
    return run_to(world, push.end, 1);
}

double dribble_margin(const WorldModel& world, Vec to) {
    return push_for(world, to, kFewestDashes).margin;
}

}  // namespace greenroom::soccer
