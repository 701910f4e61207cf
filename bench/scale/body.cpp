#include "scale/body.h"

#include <algorithm>
#include <cmath>

namespace bench::scale {
namespace {

// About what the stage's are.
constexpr double kLongestJump = 4;
constexpr double kJumpSeconds = 0.8;

gr_time seconds(double count) { return static_cast<gr_time>(count * GR_SECOND); }

Vec within_playground(Vec point) {
    return {std::clamp(point.x, 0.0, kPlaygroundSize.x),
            std::clamp(point.y, 0.0, kPlaygroundSize.y)};
}

}  // namespace

Motion jump(const Body& body, Vec to, double pace) {
    const Vec target = within_playground(to);
    const double reach = kLongestJump / std::max(distance(body.position(), target), kLongestJump);
    return {Legs, between(body.position(), target, reach), seconds(kJumpSeconds / pace)};
}

Motion slide(const Body& body, Vec to, double speed) {
    const Vec target = within_playground(to);
    return {Legs, target, seconds(distance(body.position(), target) / speed)};
}

Motion turn(const Body& body, double degrees, double speed) {
    return {Waist, {body.heading() + degrees}, seconds(std::abs(degrees) / speed)};
}

Motion face(const Body& body, Vec point, double speed) {
    return turn(body, bearing(body.position(), body.heading(), point), speed);
}

}  // namespace bench::scale
