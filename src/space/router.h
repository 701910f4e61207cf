// Finding routes.
#pragma once

#include "space/atlas.h"
#include "space/journey.h"

namespace gr::space {

/// Says where a journey that seeks may end, or where a choosy one would rather go.
class Wanted {
public:
    virtual bool includes(Vec spot) const = 0;

protected:
    ~Wanted() = default;
};

/// What one thread needs in order to search. It keeps nothing that affects a result.
class Router {
public:
    /// `atlas` is kept.
    Router(Heap& heap, const Atlas& atlas);

    /// Carries on until the journey is settled or about `budget` work is done, and returns how
    /// much that was. It always gets somewhere, and how the work is split changes nothing.
    uint64_t advance(Journey& journey, uint64_t budget, const Wanted* wanted = nullptr);

private:
    friend class Pathfinder;

    const Atlas& atlas_;
    /// Every search starts here, and moves into its journey only if it has to stop.
    Search search_;
    Floor spare_floor_;
    FloorView view_;
    Frontier flooded_;
};

}  // namespace gr::space
