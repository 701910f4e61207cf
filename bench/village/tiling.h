#pragma once

#include "stage/layout.h"

namespace bench::village {

/// Copies of a stage side by side, with nothing between them, as nearly in a square as they go.
/// Each copy's members have names of their own, and start out knowing only of each other. Directors
/// are left out, since each would hear the whole stage. Throws if the ground is not level.
greenroom::stage::Layout tiled(const greenroom::stage::Layout& tile, int count);

}  // namespace bench::village
