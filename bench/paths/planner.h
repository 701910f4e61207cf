// What the engines of the rooms workload have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace bench::paths {

inline constexpr int kStraightCost = 1000;
inline constexpr int kDiagonalCost = 1414;

/// As in a picture: from the top left.
struct Cell {
    int x = 0;
    int y = 0;
};

/// A square, blocked all round its edge.
struct Grid {
    int side = 0;
    std::vector<uint8_t> is_blocked;
    /// From (1, 1).
    std::vector<uint8_t> is_reachable;

    int index_of(Cell cell) const { return cell.y * side + cell.x; }
};

/// Making one is not timed, so it does no more than put the grid in the form that it takes in.
class Planner {
public:
    virtual ~Planner() = default;

    virtual void prepare() = 0;
    /// Finds a path, lays it out, and returns its cost.
    virtual std::optional<int> find(Cell start, Cell goal) = 0;
};

/// Each keeps `grid`.
std::unique_ptr<Planner> make_a_star(const Grid& grid);
std::unique_ptr<Planner> make_detour(const Grid& grid);

}  // namespace bench::paths
