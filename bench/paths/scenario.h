// `greenroom-bench paths`: the rows of a Moving AI scenario, each answered by a character.
#pragma once

#include "stage/maps/map.h"

namespace bench::paths {

std::optional<std::string> read_from_disk(const std::string& path);

/// A line for each row: the length of its path, or "none". Throws if it refuses either file.
std::string run_scenario(const std::string& map_path, const std::string& scenario_path,
                         const greenroom::stage::FileSource& files = read_from_disk);

}  // namespace bench::paths
