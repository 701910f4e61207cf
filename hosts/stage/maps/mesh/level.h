// Chooses, from everywhere that someone could stand, the one level that a stage has room for.
#pragma once

#include "stage/maps/mesh/footings.h"

namespace greenroom::stage::maps {

/// A height for each cell that has one, row by row.
using Level = std::vector<std::optional<double>>;

/// Warns of what it leaves out. There must be some footings.
Level choose_level(Reading& reading, const Footings& footings);

/// Gives each cell without a height that of the nearest with one.
std::vector<double> filled_in(const Map& map, Level level);

void for_each_neighbour(const Map& map, uint32_t cell, const auto& visit) {
    if (cell % map.columns > 0) visit(cell - 1);
    if (cell % map.columns + 1 < map.columns) visit(cell + 1);
    if (cell >= map.columns) visit(cell - map.columns);
    if (cell / map.columns + 1 < map.rows) visit(cell + map.columns);
}

}  // namespace greenroom::stage::maps
