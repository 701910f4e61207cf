// Hosts walker.role as any game would: it sets the scenery, stands a body in it, tells the
// character where to go, and reads the route from the action that it starts.
#pragma once

#include "hosting.h"
#include "paths/planner.h"
#include "stage/maps/map.h"

namespace bench::paths {

/// How many moves of each sort a path has.
struct Moves {
    int straight = 0;
    int diagonal = 0;
};

class Walker {
public:
    /// The map's cells are a metre wide. `doors` are cells that are open until they are shut.
    explicit Walker(greenroom::stage::Map map, std::span<const Cell> doors = {});

    /// Gives the scenery to a new cast, and waits for it to be ready for routes.
    void prepare();
    /// Nothing if there is no way. Throws if it fails otherwise, leaves the grid or misses the
    /// goal.
    std::optional<Moves> find(Cell start, Cell goal);
    /// Steps the cast as well, so that no work is left for later.
    void set_door(size_t door, bool is_shut);

private:
    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(program_.get(), text); }
    gr_vector centre_of(Cell cell) const { return {cell.x + 0.5, map_.rows - cell.y - 0.5, 0}; }
    void stand_at(gr_vector position);

    greenroom::stage::Map map_;
    size_t first_door_;
    std::vector<gr_vector> corners_;
    std::vector<gr_obstacle> obstacles_;

    greenroom::Program program_;
    gr_name sent_to_;
    gr_name walk_;
    greenroom::Cast cast_;
    gr_entity character_{};
};

}  // namespace bench::paths
