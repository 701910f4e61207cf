// The code that moves a Search on, for the length of one Router::advance().
//
// Where all ground costs the same, it jumps from corner to corner (jumping.cpp). Otherwise it
// weighs each cell (weighing.cpp). Both are A*, so the first way that they settle on is the best.
#pragma once

#include <optional>

#include "space/router.h"

namespace gr::space {

class Pathfinder {
public:
    Pathfinder(Router& router, Journey& journey, Search& search, const Wanted* wanted);

    /// Returns the work done.
    uint64_t run(uint64_t budget);

private:
    using Aim = Journey::Aim;
    using Progress = Journey::Progress;
    using Stage = Search::Stage;
    using Node = Frontier::Node;

    /// The costs of steps. Their ratio is within a millionth of the root of two.
    static constexpr uint64_t kStraight = 985;
    static constexpr uint64_t kDiagonal = 1393;
    /// The low bits of a key in the queue put the nearer of two equally good nodes first.
    static constexpr int kTieBits = 12;

    // ---- pathfinder.cpp ----
    void step();
    void enter(Stage stage);
    void begin();
    bool goes_straight_there();
    void draw(const Footprint& footprint);
    void draw_obstacle();
    void draw_walls();
    void draw_block();
    void zone();
    void step_onto_grid();
    void explore();
    bool arrives(Id id);
    bool are_marks_in_a_pocket(uint64_t allowance);
    void conclude();

    const Floor& beneath();
    void show_floor();
    bool is_open(int column, int row) const {
        return all_.has(column, row) && !view_.is_closed(column, row);
    }
    Vec centre_of(Cell cell) const { return lattice_.centre_of(cell.column, cell.row); }
    bool is_clear(Vec from, Vec to);
    double gap_to(const Block& mark, Vec from);
    Vec approach(const Block& mark, Vec from) const;
    std::optional<Vec> last_leg(const Block& mark, Vec from);

    /// The cost of the shortest way that there could be to any zone.
    uint64_t estimate(Cell cell) const {
        uint64_t least = UINT32_MAX;
        for (const Zone& zone : search_.zones) {
            const uint64_t across = zone.window.columns.distance_to(cell.column);
            const uint64_t along = zone.window.rows.distance_to(cell.row);
            least = std::min(least, kStraight * std::max(across, along) +
                                        (kDiagonal - kStraight) * std::min(across, along));
        }
        return least;
    }
    void queue(Id id, uint64_t cost, uint64_t to_go) {
        const uint64_t tie = std::min<uint64_t>(to_go / 1024, (1 << kTieBits) - 1);
        frontier_.push({(cost + to_go) << kTieBits | tie, id});
    }

    // ---- jumping.cpp ----
    void jump_from(Id id);
    template <int kEast, int kNorth>
    void jump_on(Id from, Cell cell, uint64_t cost);
    template <int kEast, int kNorth>
    void jump_straight(Id from, int column, int row, uint64_t cost);
    template <int kEast, int kNorth>
    void jump_diagonally(Id from, int column, int row, uint64_t cost);
    void land(Id from, Cell cell, uint64_t cost);

    // ---- weighing.cpp ----
    void prepare_to_weigh();
    Id weighed_node_at(Cell cell);
    double weight_of_forces(Vec spot);
    double nearest_gap(Vec from);
    uint64_t weighed_estimate(Cell cell);
    uint64_t shortfall(Vec spot);
    uint64_t cost_of_leg(Id id, double length);
    void set_out_from(Cell cell);
    void step_from(Id id);
    bool is_wanted(Vec spot);
    Toll toll_of(Vec from, Vec to);

    // ---- smoothing.cpp ----
    void trace();
    void smooth();

    Router& router_;
    const Atlas& atlas_;
    Journey& journey_;
    const Chart& chart_;
    const Lattice& lattice_;
    Search& search_;
    Frontier& frontier_;
    FloorView& view_;
    const Wanted* wanted_;
    const Window all_;
    const double clearance_;
    const double gap_;
    const bool shares_map_;
    const bool is_choosy_;
    const bool weighs_;

    const Floor* beneath_ = nullptr;
    /// Round all the zones.
    Window zoned_;
    /// What a cost on plain ground is multiplied by, where the ground is at its cheapest.
    uint64_t least_rate_ = 1;
    /// For one that flees, from the nearest mark.
    double starting_gap_ = 0;
    uint64_t work_ = 0;
};

}  // namespace gr::space
