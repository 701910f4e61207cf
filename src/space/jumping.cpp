// Jump point search (Harabor and Grastien, 2011 and 2014). Of all the equally short ways between
// two cells, it tries only the one that goes diagonally as early as it can. Such a way turns from
// a straight line only just past a corner, so only those cells need to be nodes.
#include "space/pathfinder.h"

namespace gr::space {
namespace {

/// A diagonal over open ground stops at a node after this many cells, so that one step of the
/// search is never long, and ground that lies the wrong way is left unseen.
constexpr int kLongestDiagonal = 24;

int sign(int number) { return (number > 0) - (number < 0); }

}  // namespace

void Pathfinder::land(Id from, Cell cell, uint64_t cost) {
    const Id id = frontier_.node_at(cell);
    Node& node = frontier_[id];
    if (cost >= node.cost) return;
    node.cost = cost;
    node.parent = from;
    work_ += 1 + search_.zones.size() / 8;
    queue(id, cost, estimate(cell));
}

template <int kEast, int kNorth>
inline void Pathfinder::jump_straight(Id from, int column, int row, uint64_t cost) {
    constexpr int kStep = kEast + kNorth;
    FloorView::Stop stop = view_.look<kEast, kNorth>(column, row);
    const auto is_in_line = [&](const Window& window) {
        return kEast != 0 ? window.rows.has(row) : window.columns.has(column);
    };
    if (is_in_line(zoned_)) [[unlikely]] {
        const int next = (kEast != 0 ? column : row) + kStep;
        for (const Zone& zone : search_.zones) {
            const Stretch cells = kEast != 0 ? zone.window.columns : zone.window.rows;
            const int further = cells.distance_to(next);
            if (!is_in_line(zone.window) || !cells.has(next + kStep * further)) continue;
            if (further + 1 < stop.distance) stop = {further + 1, false};
        }
    }
    work_ += static_cast<unsigned>(stop.distance) / 256;
    if (stop.is_closed) return;
    land(from, Cell::at(column + kEast * stop.distance, row + kNorth * stop.distance),
         cost + kStraight * stop.distance);
}

/// The cells along the way are not nodes: what is found from them counts as found from `from`.
template <int kEast, int kNorth>
void Pathfinder::jump_diagonally(Id from, int column, int row, uint64_t cost) {
    const auto is_in_a_zone = [&](const Zone& zone) { return zone.window.has(column, row); };
    int steps = 0;
    while (!view_.is_closed(column + kEast, row) && !view_.is_closed(column, row + kNorth) &&
           !view_.is_closed(column + kEast, row + kNorth)) {
        column += kEast;
        row += kNorth;
        cost += kDiagonal;
        if (++steps == kLongestDiagonal ||
            (zoned_.has(column, row) && std::ranges::any_of(search_.zones, is_in_a_zone))) {
            land(from, Cell::at(column, row), cost);
            break;
        }
        jump_straight<kEast, 0>(from, column, row, cost);
        jump_straight<0, kNorth>(from, column, row, cost);
    }
    work_ += 1 + steps / 2;
}

/// From a node that was come to in that direction.
template <int kEast, int kNorth>
void Pathfinder::jump_on(Id from, Cell cell, uint64_t cost) {
    const int column = cell.column;
    const int row = cell.row;
    if constexpr (kEast != 0 && kNorth != 0) {
        jump_straight<kEast, 0>(from, column, row, cost);
        jump_straight<0, kNorth>(from, column, row, cost);
        jump_diagonally<kEast, kNorth>(from, column, row, cost);
    } else {
        jump_straight<kEast, kNorth>(from, column, row, cost);
        // It turns only round a corner that it has just passed, on the left or the right.
        if (view_.is_closed(column - kEast - kNorth, row - kNorth + kEast)) {
            jump_straight<-kNorth, kEast>(from, column, row, cost);
            jump_diagonally<kEast - kNorth, kNorth + kEast>(from, column, row, cost);
        }
        if (view_.is_closed(column - kEast + kNorth, row - kNorth - kEast)) {
            jump_straight<kNorth, -kEast>(from, column, row, cost);
            jump_diagonally<kEast + kNorth, kNorth - kEast>(from, column, row, cost);
        }
    }
}

void Pathfinder::jump_from(Id id) {
    const Node node = frontier_[id];
    const Cell cell = node.cell;
    const Cell before = node.parent == kNone ? cell : frontier_[node.parent].cell;
    const int east = cell.column - before.column;
    const int north = cell.row - before.row;
    // It came diagonally, and then straight for whatever was left.
    const int last_east = std::abs(east) >= std::abs(north) ? sign(east) : 0;
    const int last_north = std::abs(north) >= std::abs(east) ? sign(north) : 0;
    work_ += 2;
    switch (last_east + 3 * last_north) {
        case -4: return jump_on<-1, -1>(id, cell, node.cost);
        case -3: return jump_on<0, -1>(id, cell, node.cost);
        case -2: return jump_on<1, -1>(id, cell, node.cost);
        case -1: return jump_on<-1, 0>(id, cell, node.cost);
        case 1: return jump_on<1, 0>(id, cell, node.cost);
        case 2: return jump_on<-1, 1>(id, cell, node.cost);
        case 3: return jump_on<0, 1>(id, cell, node.cost);
        case 4: return jump_on<1, 1>(id, cell, node.cost);
        default:
            jump_on<1, 1>(id, cell, node.cost);
            jump_on<-1, -1>(id, cell, node.cost);
            jump_diagonally<1, -1>(id, cell.column, cell.row, node.cost);
            jump_diagonally<-1, 1>(id, cell.column, cell.row, node.cost);
    }
}

}  // namespace gr::space
