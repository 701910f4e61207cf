// The line of a stage file that takes its layout from a map.
#pragma once

#include <vector>

#include "stage/file/cursor.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// Reads what follows `map`. Gives the map's obstacles, and puts the rest of it in `layout`.
std::vector<Obstacle> read_map_line(Cursor& cursor, const FileSource& files, Layout& layout,
                                    Mistakes& warnings);

}  // namespace greenroom::stage
