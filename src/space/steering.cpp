#include "space/steering.h"

#include "space/footprint.h"

namespace gr::space {
namespace {

/// In seconds: how far ahead a walker looks, and how far off a sidestep is.
constexpr double kForesight = 2.5;
constexpr double kSidestep = 0.5;
/// It likes to leave this share of their two radii between itself and another.
constexpr double kElbowRoom = 0.2;
/// In degrees of turning. Since everyone leans to the right, two who meet head on do not dance.
constexpr double kLeaning = 20;
/// How far it would turn to avoid meeting someone in a second's time.
constexpr double kAlarm = 120;

/// How long it would be until they were `reach` apart and closing. At most kForesight.
double time_until(Vec offset, Vec closing, double reach) {
    const double towards = offset.x * closing.x + offset.y * closing.y;
    if (towards <= 0) return kForesight;
    const double outside = offset.x * offset.x + offset.y * offset.y - reach * reach;
    if (outside <= 0) return 0;
    const double root =
        towards * towards - (closing.x * closing.x + closing.y * closing.y) * outside;
    return root <= 0 ? kForesight : std::min(outside / (towards + std::sqrt(root)), kForesight);
}

/// Zero if it would meet nobody within `time`, and the greater the sooner it would.
double danger(const Block& self, Vec velocity, double time, Vec goal,
              std::span<const Walker> others) {
    const auto alarm = [time](double until) {
        return until < time ? 1 / (until + 0.1) - 1 / (kForesight + 1) : 0;
    };
    double worst = 0;
    for (const Walker& other : others) {
        const Vec offset = other.block.position - self.position;
        const double touching = self.radius() + other.block.radius();
        const bool is_still = other.velocity.x == 0 && other.velocity.y == 0;
        const double from_goal = distance(other.block.position, goal);
        // There is no way round someone who stands on the goal, and it would circle for ever.
        if (is_still && from_goal < touching - kSlack) continue;
        const double roomy = touching * (1 + kElbowRoom);
        const Vec closing = velocity - other.velocity;
        worst = std::max(worst, alarm(time_until(offset, closing, touching)));
        if (from_goal < roomy) continue;
        worst = std::max(worst, std::min(alarm(time_until(offset, closing, roomy)), 0.5));
    }
    return worst;
}

}  // namespace

bool is_in_the_way(const Block& block, Vec from, Vec to, double radius) {
    // No corner is as much as one and a half radii from the centre.
    if (closest_approach(from, to, block.position) > radius + 1.5 * block.radius()) return false;
    return Footprint(block).is_in_the_way(from, to, radius);
}

Sidesteps sidesteps(const Block& self, Vec goal, double speed, std::span<const Walker> others) {
    Sidesteps result;
    const double away = distance(self.position, goal);
    if (others.empty() || away == 0 || !(speed > 0)) return result;
    const Vec ahead = Vec{goal.x - self.position.x, goal.y - self.position.y} * (1 / away);
    const double time = std::min(kForesight, away / speed);
    if (danger(self, ahead * speed, time, goal, others) == 0) return result;

    struct Choice {
        double cost = 0;
        size_t index = 0;
    };
    std::array<Choice, Sidesteps::kMost> choices;
    std::array<Vec, Sidesteps::kMost> points;
    for (size_t index = 0; index < choices.size(); ++index) {
        const double turn = wrap(360.0 * static_cast<double>(index) / Sidesteps::kMost);
        const Vec by = towards(turn);
        const Vec way = ahead * by.x + Vec{-ahead.y, ahead.x} * by.y;
        const double risk = danger(self, way * speed, std::max(time, kSidestep), goal, others);
        choices[index] = {std::abs(turn) + (turn > 0 ? kLeaning : 0) + kAlarm * risk, index};
        points[index] = self.position + way * std::min(speed * kSidestep, away);
    }
    std::ranges::sort(choices, {}, [](Choice each) { return std::pair(each.cost, each.index); });
    for (const Choice& choice : choices) result.points[result.count++] = points[choice.index];
    return result;
}

}  // namespace gr::space
