// The lie of the land. It is blended between the centres of cells, and carries on level past the
// outermost of them.
#pragma once

#include "space/rays.h"

namespace gr::space {

class Ground {
public:
    /// `scenery` is kept.
    explicit Ground(const Scenery& scenery) : scenery_(scenery) {}
    /// After the scenery has been replaced.
    void index();

    double height_at(Vec point) const;
    /// Where a line first passes from above the ground to below it, as entry_into() would say.
    double entry(Vec from, Vec to) const {
        return std::min(from.z, to.z) >= highest_ ? kMiss : low_entry(from, to);
    }

private:
    double low_entry(Vec from, Vec to) const;

    const Scenery& scenery_;
    double lowest_ = 0;
    double highest_ = 0;
};

}  // namespace gr::space
