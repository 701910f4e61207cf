#include "soccer/player/looking.h"

#include "soccer/player/running.h"

namespace greenroom::soccer {
namespace {

constexpr int kStalest = 20;

bool needs_to_see_ball(const WorldModel& world, const Prospect& next) {
    const BallTracker& ball = world.ball();
    const double far = distance(next.position, next.ball.position);
    const Track* rival = world.rival_on_the_ball();
    const bool may_be_kicked = rival != nullptr && !rival->is_ours;
    if (ball.is_missing()) return false;
    // So near, it is felt wherever the face is, but only sight gives its velocity at once.
    if (far < world.rules().visible_distance - 0.5) return may_be_kicked;
    if (far < 20 && (may_be_kicked || ball.velocity_variance() > 0.1)) return true;
    if (world.is_keeper() && far < 30) return true;
    return ball.age() >= (far < 30 ? 1 : 2);
}

// How much there is to learn in each direction from the body, a sector apart.
std::array<double, kSectors> news_around(const WorldModel& world, const Prospect& next) {
    const Vec goal = unit(Vec{world.forward() * kHalfLength, 0} - next.position);
    const Vec ball = unit(next.ball.position - next.position);
    std::array<double, kSectors> news{};
    for (size_t i = 0; i < kSectors; ++i) {
        const double angle = next.body + static_cast<double>(i) * kSectorWidth;
        const Vec way = polar(1, angle);
        double interest = 1.5 + dot(way, world.ball().is_missing() ? ball : goal);
        if (!world.ball().is_missing() && !is_on_pitch(next.position + way * 7, -1)) interest /= 10;
        news[i] = interest * std::min(world.unseen_for(angle) + 1, kStalest);
    }
    return news;
}

double neck_turn_to(const WorldModel& world, double neck) {
    const double most = world.rules().maxneckang;
    return std::round(std::clamp(neck, -most, most) - world.neck());
}

}  // namespace

Prospect prospect_after(const WorldModel& world, const Deed& deed) {
    const bool is_a_kick = deed.kind == Deed::Kind::Kick;
    Prospect next{coasted(world, 1) + (is_a_kick ? Vec{} : deed.push),
                  wrap(world.body() + deed.turn),
                  {world.ball().position(), world.ball().velocity()}};
    if (is_a_kick) next.ball.velocity = next.ball.velocity + deed.push;
    next.ball.roll(world.rules());
    return next;
}

double neck_turn_towards(const WorldModel& world, const Prospect& next, Vec point) {
    return neck_turn_to(world, wrap(direction(point - next.position) - next.body));
}

double neck_turn_to_learn(const WorldModel& world, const Prospect& next) {
    constexpr int kHalfCone = 3;
    constexpr int kHalfTurn = 9;
    const std::array<double, kSectors> news = news_around(world, next);
    const Vec to_ball = next.ball.position - next.position;
    const double ball = wrap(direction(to_ball) - next.body);
    const double leeway = length(to_ball) < 10 ? 12 : 20;
    const bool needs_ball = needs_to_see_ball(world, next) && std::abs(ball) < 115;
    double best = ball;
    double most = 0;
    for (int sector = -kHalfTurn; sector <= kHalfTurn; ++sector) {
        const double neck = sector * kSectorWidth;
        if (needs_ball && std::abs(wrap(neck - ball)) > leeway) continue;
        double worth = 0;
        for (int aside = -kHalfCone; aside <= kHalfCone; ++aside) {
            worth += news[(sector + aside + kSectors) % kSectors] *
                     (std::abs(aside) == kHalfCone ? 0.5 : 1);
        }
        if (worth > most) best = neck;
        most = std::max(most, worth);
    }
    return neck_turn_to(world, best);
}

}  // namespace greenroom::soccer
