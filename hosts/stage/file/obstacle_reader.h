// The lines of a stage file's `obstacles:` block.
#pragma once

#include <utility>
#include <vector>

#include "stage/file/cursor.h"
#include "stage/layout.h"

namespace greenroom::stage {

class ObstacleReader {
public:
    /// Keeps `layout`, whose terrain must be complete.
    ObstacleReader(const Layout& layout, std::vector<Obstacle> of_the_map)
        : layout_(layout), obstacles_(std::move(of_the_map)), from_the_map_(obstacles_.size()) {}

    /// `gate: fence along (2, 2), (4, 2) height 1.2`
    void read(Cursor& cursor);
    Scenery finish() && { return {layout_.terrain.size, std::move(obstacles_), std::move(gates_)}; }

private:
    std::vector<Vec> read_points(std::string_view shape, Cursor& cursor) const;
    void add_line(const std::vector<Vec>& points, double thickness, const Obstacle& pattern);
    void add_stretch(Vec from, Vec to, double thickness, const Obstacle& pattern);
    void add(std::vector<Vec> corners, Obstacle obstacle);

    const Layout& layout_;
    std::vector<Obstacle> obstacles_;
    size_t from_the_map_;
    std::vector<Gate> gates_;
    Span line_;  ///< The first word of the one being read.
};

}  // namespace greenroom::stage
