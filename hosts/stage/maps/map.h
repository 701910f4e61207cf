// A layout made by another program: Tiled, a Moving AI benchmark, or a modeller.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "stage/obstacle.h"

namespace greenroom::stage {

/// Its south-west corner is at (0, 0), so the top row of a picture has the greatest y.
struct Map {
    /// Something that the map's author named, which a stage file can stand things on.
    struct Mark {
        std::string name;
        Vec position;
        bool operator==(const Mark&) const = default;
    };

    double cell = 1;
    uint32_t columns = 0;
    uint32_t rows = 0;
    /// The ground at each cell's centre, row by row from the south. Empty if it is all at zero.
    std::vector<double> heights;
    std::vector<Obstacle> obstacles;
    std::vector<Mark> marks;

    bool operator==(const Map&) const = default;
};

struct MapOptions {
    /// Metres to a tile, or to one of a mesh's units.
    double scale = 1;
    /// How high a blocked tile stands.
    double wall_height = 2.5;
    /// The Tiled layers that block. If there are none, they are told by their names.
    std::vector<std::string> layers;
};

struct MapReading {
    /// Empty if it was refused.
    std::optional<Map> map;
    /// Why, naming the file and the place in it.
    std::string error;
    /// What was unsupported, and left out.
    std::vector<std::string> warnings;
};

/// Gives the bytes of a file, by its path from the stage file's folder, or nothing.
using FileSource = std::function<std::optional<std::string>(const std::string& path)>;

/// The format is told by the ending of `path`.
MapReading read_map(const std::string& path, const MapOptions& options, const FileSource& files);

}  // namespace greenroom::stage
