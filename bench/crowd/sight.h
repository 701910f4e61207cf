// The vision of std.senses, written afresh for cylinders among boxes. It shares no code with the
// engine, so that their checksums test each other.
#pragma once

#include <span>

#include "crowd/town.h"

namespace bench::crowd {

/// What may be in the way of a line.
struct Screens {
    std::span<const Box> obstacles;
    std::span<const Person> people;
};

/// One person's eye, with its cone of 120 degrees.
class Eye {
public:
    explicit Eye(const Person& owner);

    /// Leaves the range to the caller. Whoever is touching the owner is always in the cone.
    bool sees(const Person& other, bool is_touching, const Screens& screens) const;

private:
    // These take offsets from the eye, on a map.
    bool is_in_cone(Point offset) const;
    bool is_clear(Point offset, double height, const Person& other, const Screens& screens) const;

    Point place_;
    Point ahead_;
    Point left_edge_;
    Point right_edge_;
};

}  // namespace bench::crowd
