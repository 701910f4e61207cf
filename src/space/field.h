// What a potential field makes of one spot.
#pragma once

#include "space/journey.h"

namespace gr::space {

/// From 1 at the source to 0 at `reach`.
inline double closeness(double away, double reach) { return away < reach ? 1 - away / reach : 0; }

struct Pressure {
    // In multiples of plain ground. A force fades evenly from its source to its reach.
    static constexpr double kBesideAttractor = 0.25;
    static constexpr double kBesideRepeller = 16;

    double pull = 0;
    double push = 0;

    void add(const Force& force, Vec spot) {
        const Block& source = force.source;
        if (distance(spot, source.position) >= force.reach + 2 * source.radius()) return;
        const double felt = closeness(distance(spot, nearest_on(source, spot)), force.reach);
        (force.attracts ? pull : push) += felt;
    }
    /// What the spot costs to cross, where plain ground costs 1.
    double weight() const {
        return 1 - (1 - kBesideAttractor) * std::min(pull, 1.0) + (kBesideRepeller - 1) * push;
    }
};

}  // namespace gr::space
