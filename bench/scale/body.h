// The least of a body that lets a woggle live: each part moves evenly to where it was sent.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "greenroom/greenroom.h"
#include "stage/geometry.h"

namespace bench::scale {

using greenroom::stage::Vec;

inline constexpr Vec kPlaygroundSize{26, 18};
inline constexpr gr_time kNever = std::numeric_limits<gr_time>::max();

/// The channels of std/body.role.
enum Part : uint8_t { Legs, Waist, Spine, Belly, Skin, Eyes, PartCount };

struct Limb {
    Vec now;  ///< A position, or in x, a heading or an amount.
    Vec from;
    Vec to;
    gr_time begins = 0;
    gr_time ends = kNever;
    gr_ticket ticket = 0;  ///< Zero while it is at rest.
};

struct Body {
    std::array<Limb, PartCount> limbs;
    bool is_sliding = false;  ///< Otherwise any motion of the legs is a jump.
    gr_entity gaze{};

    Vec position() const { return limbs[Legs].now; }
    double heading() const { return limbs[Waist].now.x; }
    bool is_jumping() const { return limbs[Legs].ticket != 0 && !is_sliding; }
    Vec landing() const { return is_jumping() ? limbs[Legs].to : position(); }
};

/// An action as a body understands it.
struct Motion {
    Part part = Legs;
    Vec to;
    gr_time takes = 0;
};

Motion jump(const Body& body, Vec to, double pace);
Motion slide(const Body& body, Vec to, double speed);
Motion turn(const Body& body, double degrees, double speed);
Motion face(const Body& body, Vec point, double speed);

}  // namespace bench::scale
