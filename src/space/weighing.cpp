// Searching a potential field. The field is what each cell costs to cross, and not a slope to roll
// down, so there is no hollow in it for a walker to be trapped in.
#include <limits>

#include "space/field.h"
#include "space/pathfinder.h"

namespace gr::space {
namespace {

/// The weight of plain ground, and the most that any can have.
constexpr double kPlain = 64;
constexpr double kHeaviest = 16'000;

/// In multiples of plain ground.
constexpr double kUnwanted = 20;

/// One that flees never goes nearer to a mark than this share of how near the nearest was.
constexpr double kNearestWhenFleeing = 0.5;

/// How far a node has been walked to is counted in these.
constexpr uint32_t kStraightWalk = 70;
constexpr uint32_t kDiagonalWalk = 99;

constexpr uint64_t kWorkToAsk = 25;

}  // namespace

void Pathfinder::prepare_to_weigh() {
    const bool is_attracted = std::ranges::any_of(journey_.forces, &Force::attracts);
    // A step costs the weights of both its ends.
    least_rate_ =
        static_cast<uint64_t>(2 * kPlain * (is_attracted ? Pressure::kBesideAttractor : 1));
    if (journey_.aim == Aim::Flee) starting_gap_ = nearest_gap(journey_.start);
}

bool Pathfinder::is_wanted(Vec spot) {
    work_ += kWorkToAsk;
    return wanted_ && wanted_->includes(spot);
}

double Pathfinder::nearest_gap(Vec from) {
    double least = std::numeric_limits<double>::max();
    for (const Block& mark : journey_.marks) least = std::min(least, gap_to(mark, from));
    return least;
}

double Pathfinder::weight_of_forces(Vec spot) {
    Pressure pressure;
    for (const Force& force : journey_.forces) pressure.add(force, spot);
    work_ += journey_.forces.size();
    if (journey_.aim == Aim::Flee) {
        // Each mark repels it from wherever is nearer than it started.
        for (const Block& mark : journey_.marks) {
            const double reach = std::min(gap_to(mark, journey_.start), gap_) + chart_.radius;
            pressure.push += closeness(std::max(gap_to(mark, spot) + chart_.radius, 0.0), reach);
        }
    }
    return pressure.weight();
}

Id Pathfinder::weighed_node_at(Cell cell) {
    const Id id = frontier_.node_at(cell);
    Node& node = frontier_[id];
    if (node.weight != 0) return id;
    const Vec spot = centre_of(cell);
    double weight = kPlain * weight_of_forces(spot);
    if (journey_.aim == Aim::Flee) {
        node.is_shunned = nearest_gap(spot) + chart_.radius <
                          kNearestWhenFleeing * (starting_gap_ + chart_.radius);
    } else if (is_choosy_ && !is_wanted(spot)) {
        node.is_shunned = true;
        weight *= kUnwanted;
    }
    node.weight = static_cast<uint16_t>(std::min(weight, kHeaviest));
    return id;
}

/// The cost of the least way that one who flees could still have to go.
uint64_t Pathfinder::shortfall(Vec spot) {
    // No spot is further off than this, and a greater gap would leave them all looking alike.
    const double width = lattice_.cell * (lattice_.columns + lattice_.rows + 64);
    const double missing = std::min(gap_, starting_gap_ + width) - nearest_gap(spot);
    return static_cast<uint64_t>(
        std::ceil(std::clamp(missing, 0.0, 2 * width) / lattice_.cell * kStraight));
}

uint64_t Pathfinder::weighed_estimate(Cell cell) {
    if (journey_.aim == Aim::Seek) return 0;
    work_ += search_.zones.size() / 8;
    return least_rate_ * (journey_.aim == Aim::Flee ? shortfall(centre_of(cell)) : estimate(cell));
}

/// Of a short leg onto the grid or off it, at that node.
uint64_t Pathfinder::cost_of_leg(Id id, double length) {
    const double rate = weighs_ ? 2.0 * frontier_[id].weight : 1;
    return static_cast<uint64_t>(length / lattice_.cell * kStraight * rate);
}

void Pathfinder::set_out_from(Cell cell) {
    const Id id = weighs_ ? weighed_node_at(cell) : frontier_.node_at(cell);
    const double length = distance(journey_.start, centre_of(cell));
    if (journey_.aim == Aim::Seek && length > gap_) return;
    Node& node = frontier_[id];
    node.cost = cost_of_leg(id, length);
    node.walked = static_cast<uint32_t>(length / lattice_.cell * kStraightWalk);
    queue(id, node.cost, weighs_ ? weighed_estimate(cell) : estimate(cell));
}

void Pathfinder::step_from(Id id) {
    const Node from = frontier_[id];
    const double longest_walk = gap_ / lattice_.cell * kStraightWalk;
    work_ += 6;
    for (int north = -1; north <= 1; ++north) {
        for (int east = -1; east <= 1; ++east) {
            const int column = from.cell.column + east;
            const int row = from.cell.row + north;
            if (view_.is_closed(column, row) || view_.is_closed(column, from.cell.row) ||
                view_.is_closed(from.cell.column, row)) {
                continue;
            }
            const bool is_diagonal = east != 0 && north != 0;
            const uint32_t walked = from.walked + (is_diagonal ? kDiagonalWalk : kStraightWalk);
            if (journey_.aim == Aim::Seek && walked > longest_walk) continue;

            const Id next = weighed_node_at(Cell::at(column, row));
            Node& node = frontier_[next];
            // One that has had to start too near may still go on from there.
            if (journey_.aim == Aim::Flee && node.is_shunned && !from.is_shunned) continue;
            const uint64_t cost =
                from.cost + (is_diagonal ? kDiagonal : kStraight) * (from.weight + node.weight);
            if (node.is_settled || cost >= node.cost) continue;
            node.cost = cost;
            node.parent = id;
            node.walked = walked;
            queue(next, cost, weighed_estimate(node.cell));
        }
    }
}

Toll Pathfinder::toll_of(Vec from, Vec to) {
    // Two samples to a cell, so that none on a diagonal of the grid falls on a corner.
    const double cells = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) / lattice_.cell;
    const int samples =
        2 * static_cast<int>(std::clamp<double>(std::ceil(cells - kSlack), 1, Lattice::kMostCells));
    const double share = distance(from, to) / samples;
    work_ += samples;
    Toll toll;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec spot = between(from, to, (sample + 0.5) / samples);
        const int column = lattice_.column_of(spot.x);
        const int row = lattice_.row_of(spot.y);
        if (!all_.has(column, row)) continue;
        const Node& node = frontier_[weighed_node_at(Cell::at(column, row))];
        toll.cost += share * node.weight;
        if (node.is_shunned) toll.exposure += share;
    }
    return toll;
}

}  // namespace gr::space
