#include "crowd/sight.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/maths.h"

namespace bench::crowd {
namespace {

constexpr double kRadius = Person::kRadius;
constexpr double kEyeLevel = 0.9;
// An eye aims at a shoulder, a little inside the outline.
constexpr double kShoulder = 0.9 * kRadius;

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
Point times(Point a, double scale) { return {a.x * scale, a.y * scale}; }

/// The part of a line that is inside a shape, as fractions of the way along it.
struct Span {
    double enter = -HUGE_VAL;
    double leave = HUGE_VAL;

    void clip(double low, double high, double run) {
        enter = std::max(enter, std::min(low / run, high / run));
        leave = std::min(leave, std::max(low / run, high / run));
    }
    /// A line that starts inside leaves freely.
    bool is_entered() const { return enter >= 0 && enter <= leave && enter < 1 - 1e-6; }
};

/// Of a line from the origin, inside the circle of a person at `centre`.
Span span_in_circle(Point centre, Point run) {
    const double length_squared = dot(run, run);
    const double aside = cross(run, centre);
    const double room = kRadius * kRadius * length_squared - aside * aside;
    if (room < 0) return {HUGE_VAL, -HUGE_VAL};
    const double half = std::sqrt(room);
    return {(dot(centre, run) - half) / length_squared, (dot(centre, run) + half) / length_squared};
}

bool is_stopped(Point from, Point run, std::span<const Box> obstacles) {
    const Point low{from.x + std::min(run.x, 0.0), from.y + std::min(run.y, 0.0)};
    const Point high{from.x + std::max(run.x, 0.0), from.y + std::max(run.y, 0.0)};
    return std::ranges::any_of(obstacles, [&](const Box& box) {
        // Nearly all are far off, which takes one branch that is easy to predict.
        if (std::max(std::max(box.low.x - high.x, low.x - box.high.x),
                     std::max(box.low.y - high.y, low.y - box.high.y)) > 0) {
            return false;
        }
        Span span;
        span.clip(box.low.x - from.x, box.high.x - from.x, run.x);
        span.clip(box.low.y - from.y, box.high.y - from.y, run.y);
        span.clip(box.low.z - from.z, box.high.z - from.z, run.z);
        return span.is_entered();
    });
}

bool is_stopped(Point from, Point run, std::span<const Person> people, const Person& except) {
    const double width = kRadius * std::sqrt(dot(run, run));
    return std::ranges::any_of(people, [&](const Person& person) {
        const Point centre{person.x - from.x, person.y - from.y};
        if (std::fabs(cross(run, centre)) > width) return false;
        Span span = span_in_circle(centre, run);
        span.clip(-from.z, person.height - from.z, run.z);
        return span.is_entered() && (person.x != except.x || person.y != except.y);
    });
}

}  // namespace

Eye::Eye(const Person& owner)
    : place_{owner.x, owner.y, kEyeLevel * owner.height},
      ahead_{gr::maths::cos(owner.heading), gr::maths::sin(owner.heading)} {
    const auto turned = [&](double sine) {
        return Point{ahead_.x / 2 - ahead_.y * sine, ahead_.y / 2 + ahead_.x * sine};
    };
    left_edge_ = turned(std::numbers::sqrt3 / 2);
    right_edge_ = turned(-std::numbers::sqrt3 / 2);
}

bool Eye::sees(const Person& other, bool is_touching, const Screens& screens) const {
    const Point centre{other.x - place_.x, other.y - place_.y};
    const auto is_in = [&](Point offset) { return is_touching || is_in_cone(offset); };
    const auto meeting = [&](Point direction) { return span_in_circle(centre, direction).enter; };
    const auto meets = [&](Point direction) {
        return meeting(direction) >= 0 && meeting(direction) < HUGE_VAL;
    };
    if (!is_in(centre) && !meets(left_edge_) && !meets(right_edge_)) return false;

    // It tries the crown, the shoulders, whatever the cone cuts, and the waist.
    int tried = 0;
    Point first;
    const auto sees_top = [&](Point offset) {
        if (tried++ == 0) first = offset;
        return is_clear(offset, other.height, other, screens);
    };
    if (is_in(centre) && is_clear(centre, other.height, other, screens)) return true;
    const double away = std::sqrt(dot(centre, centre));
    for (const double side : {kShoulder / away, -kShoulder / away}) {
        const Point shoulder{centre.x - centre.y * side, centre.y + centre.x * side};
        if (is_in(shoulder) && sees_top(shoulder)) return true;
    }
    if (tried < 2) {
        for (const Point direction : {left_edge_, right_edge_, ahead_}) {
            if (meets(direction) && sees_top(times(direction, meeting(direction)))) return true;
        }
    }
    const Point nearest = times(centre, std::max(1 - kRadius / away, 0.0));
    if (is_in(nearest)) return is_clear(nearest, other.height / 2, other, screens);
    return tried > 0 && is_clear(first, other.height / 2, other, screens);
}

bool Eye::is_in_cone(Point offset) const {
    return std::max(cross(left_edge_, offset), cross(offset, right_edge_)) <= 0;
}

bool Eye::is_clear(Point offset, double height, const Person& other, const Screens& screens) const {
    const Point run{offset.x, offset.y, height - place_.z};
    return !is_stopped(place_, run, screens.obstacles) &&
           !is_stopped(place_, run, screens.people, other);
}

}  // namespace bench::crowd
