// A* as a careful programmer would write it for one grid: a binary heap, and flat arrays that are
// neither cleared nor allocated for a query.
#include <algorithm>
#include <array>
#include <functional>

#include "paths/planner.h"

namespace bench::paths {
namespace {

constexpr std::array<Cell, 8> kMoves{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

int estimate(Cell from, Cell to) {
    const int across = std::abs(from.x - to.x);
    const int down = std::abs(from.y - to.y);
    return kStraightCost * std::max(across, down) +
           (kDiagonalCost - kStraightCost) * std::min(across, down);
}

class AStar final : public Planner {
public:
    explicit AStar(const Grid& grid) : grid_(grid) {}

    void prepare() override { nodes_.resize(grid_.is_blocked.size()); }

    std::optional<int> find(Cell start, Cell goal) override {
        ++query_;
        open_.clear();
        offer(start, 0, kNoParent, goal);
        while (!open_.empty()) {
            std::pop_heap(open_.begin(), open_.end(), std::greater());
            const Entry entry = open_.back();
            open_.pop_back();
            const int index = grid_.index_of(entry.cell);
            const int cost = nodes_[index].cost;
            if (entry.cost() > cost) continue;
            if (index == grid_.index_of(goal)) {
                lay_out(index);
                return cost;
            }
            expand(entry.cell, cost, goal);
        }
        return std::nullopt;
    }

private:
    static constexpr int kNoParent = -1;

    struct Node {
        uint32_t query = 0;  ///< The rest is stale unless this is the latest.
        int cost = 0;
        int parent = kNoParent;
    };

    struct Entry {
        /// The whole estimate, and below it the part still to go, which settles ties.
        int64_t key = 0;
        Cell cell;

        int cost() const { return static_cast<int>((key >> 32) - (key & UINT32_MAX)); }
        bool operator>(const Entry& other) const { return key > other.key; }
    };

    void expand(Cell cell, int cost, Cell goal) {
        const int index = grid_.index_of(cell);
        const uint8_t* is_blocked = &grid_.is_blocked[index];
        for (const Cell move : kMoves) {
            const int down = move.y * grid_.side;
            const bool is_diagonal = move.x != 0 && move.y != 0;
            if (is_blocked[down + move.x]) continue;
            if (is_diagonal && (is_blocked[down] || is_blocked[move.x])) continue;
            offer({cell.x + move.x, cell.y + move.y},
                  cost + (is_diagonal ? kDiagonalCost : kStraightCost), index, goal);
        }
    }

    void offer(Cell cell, int cost, int parent, Cell goal) {
        Node& node = nodes_[grid_.index_of(cell)];
        if (node.query == query_ && node.cost <= cost) return;
        node = {query_, cost, parent};
        const int64_t to_go = estimate(cell, goal);
        open_.push_back({(cost + to_go) << 32 | to_go, cell});
        std::push_heap(open_.begin(), open_.end(), std::greater());
    }

    void lay_out(int end) {
        path_.clear();
        for (int index = end; index != kNoParent; index = nodes_[index].parent) {
            path_.push_back(index);
        }
        std::ranges::reverse(path_);
    }

    const Grid& grid_;
    uint32_t query_ = 0;
    std::vector<Node> nodes_;
    std::vector<Entry> open_;
    std::vector<int> path_;
};

}  // namespace

std::unique_ptr<Planner> make_a_star(const Grid& grid) { return std::make_unique<AStar>(grid); }

}  // namespace bench::paths
