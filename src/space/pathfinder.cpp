#include "space/pathfinder.h"

#include "space/steering.h"

namespace gr::space {
namespace {

/// In cells: how long the leg off the grid to a mark may be, and the one onto it from the start.
constexpr double kLongestLastLeg = 2;
constexpr int kLongestFirstLeg = 16;
/// How far inside its gap a walker stops, so that rounding does not leave it short.
constexpr double kOvershoot = 0.01;
/// A search looks for a pocket once it has this many nodes, and again each time they double.
constexpr uint32_t kFirstLookForPocket = 1024;
constexpr uint64_t kLongestLookForPocket = 16'384;

bool is_point(const Block& mark) { return mark.size.x == 0 && mark.size.y == 0; }

}  // namespace

Pathfinder::Pathfinder(Router& router, Journey& journey, Search& search, const Wanted* wanted)
    : router_(router),
      atlas_(router.atlas_),
      journey_(journey),
      chart_(journey.chart),
      lattice_(chart_.lattice),
      search_(search),
      frontier_(search.frontier),
      view_(router.view_),
      wanted_(wanted),
      all_(Window::all_of(lattice_)),
      clearance_(clearance_for(lattice_, chart_.radius)),
      gap_(std::clamp(journey.gap, 0.0, 100 * kFarthest)),
      shares_map_(chart_.known.all && lattice_ == atlas_.scenery().lattice),
      is_choosy_(journey.is_choosy && wanted && journey.aim == Aim::Reach),
      weighs_(journey.aim != Aim::Reach || is_choosy_ || !journey.forces.empty()) {}

uint64_t Pathfinder::run(uint64_t budget) {
    // What has to be set up again on each call is not counted, so the total is the same.
    if (weighs_) prepare_to_weigh();
    if (search_.stage >= Stage::Zoning) show_floor();
    work_ = 0;
    do {
        ++work_;
        step();
    } while (journey_.progress == Progress::Searching && work_ < budget);
    return work_;
}

void Pathfinder::step() {
    switch (search_.stage) {
        case Stage::Beginning: return begin();
        case Stage::DrawingObstacles: return draw_obstacle();
        case Stage::DrawingWalls: return draw_walls();
        case Stage::DrawingBlocks: return draw_block();
        case Stage::Zoning: return zone();
        case Stage::Exploring: return explore();
        case Stage::Smoothing: return smooth();
    }
}

void Pathfinder::enter(Stage stage) {
    search_.stage = stage;
    search_.cursor = search_.done = 0;
}

void Pathfinder::begin() {
    const Vec start = journey_.start;
    const bool is_there = journey_.aim == Aim::Reach  ? nearest_gap(start) <= gap_
                          : journey_.aim == Aim::Flee ? nearest_gap(start) >= gap_
                                                      : is_wanted(start);
    if (is_there || goes_straight_there()) {
        journey_.progress = Progress::Found;
    } else if (all_.area() == 0 || (journey_.aim == Aim::Seek && !wanted_)) {
        journey_.progress = Progress::Unreachable;
    } else {
        search_.overlay.reset_as_overlay(lattice_);
        enter(shares_map_ ? Stage::DrawingWalls : Stage::DrawingObstacles);
    }
}

bool Pathfinder::goes_straight_there() {
    if (weighs_ || !journey_.is_smoothed || journey_.marks.empty()) return false;
    const Vec start = journey_.start;
    const Block& nearest = *std::ranges::min_element(
        journey_.marks, {}, [&](const Block& mark) { return gap_to(mark, start); });
    const Vec end = approach(nearest, start);
    if (!is_clear(start, end)) return false;
    journey_.route.push(end);
    return true;
}

// ---- The walker's own map ----

const Floor& Pathfinder::beneath() {
    if (beneath_) return *beneath_;
    Floor& spare = router_.spare_floor_;
    if (!shares_map_) spare.reset(lattice_, clearance_);
    beneath_ = shares_map_ ? &atlas_.floor_for(chart_.radius, spare) : &spare;
    return *beneath_;
}

void Pathfinder::show_floor() {
    view_.show(search_.overlay, beneath());
    work_ += (lattice_.columns + lattice_.rows) / 32;
    for (const Zone& zone : search_.zones) zoned_ = zoned_.with(zone.window);
}

void Pathfinder::draw(const Footprint& footprint) {
    if (Window::under(lattice_, footprint.extent().widened(clearance_)).area() == 0) return;
    work_ += search_.overlay.draw(footprint, lattice_, clearance_, all_, &beneath());
}

void Pathfinder::draw_obstacle() {
    const Scenery& scenery = atlas_.scenery();
    // Passing over one is much less than a unit of work.
    for (int passed = 0; passed < 16; ++passed) {
        if (search_.cursor >= scenery.obstacles.size()) return enter(Stage::DrawingWalls);
        const Id id = search_.cursor++;
        if (!chart_.known.has(id) || !stops_walkers(scenery.obstacles[id])) continue;
        return draw(Footprint(scenery, scenery.obstacles[id]));
    }
}

void Pathfinder::draw_walls() {
    const Grid& walls = chart_.walls;
    if (search_.cursor >= walls.rows() || walls.columns() == 0) return enter(Stage::DrawingBlocks);
    const auto row = static_cast<int>(search_.cursor++);
    int first = 0;
    for (uint64_t word : walls.row(row)) {
        while (word != 0) {
            const int gap = std::countr_zero(word);
            const int length = std::countr_one(word >> gap);
            draw(Footprint(extent_of(lattice_, {first + gap, first + gap + length - 1}, row)));
            word &= word + (uint64_t{1} << gap);
        }
        first += 64;
    }
}

void Pathfinder::draw_block() {
    if (search_.cursor < chart_.blocks.size()) {
        return draw(Footprint(chart_.blocks[search_.cursor++]));
    }
    enter(Stage::Zoning);
    show_floor();
}

bool Pathfinder::is_clear(Vec from, Vec to) {
    if (distance(from, to) == 0) return true;
    const double radius = chart_.radius;
    const double cells = distance(from, to) / std::max(lattice_.cell, Scenery::kSmallestCell);
    work_ += 8 + chart_.blocks.size() / 2 +
             static_cast<uint64_t>(std::min<double>(cells, Lattice::kMostCells));
    const auto meets_block = [&](const Block& block) {
        return is_in_the_way(block, from, to, radius);
    };
    const auto meets_wall = [&](int column, int row) {
        return chart_.walls.has(column, row) &&
               Footprint(extent_of(lattice_, {column, column}, row))
                   .is_in_the_way(from, to, radius);
    };
    return std::ranges::none_of(chart_.blocks, meets_block) &&
           atlas_.is_clear(from, to, radius, chart_.known) &&
           (chart_.walls.rows() == 0 || !any_cell_along(lattice_, from, to, radius, meets_wall));
}

// ---- Marks ----

/// Negative where they would overlap.
double Pathfinder::gap_to(const Block& mark, Vec from) {
    ++work_;
    if (is_point(mark)) return distance(from, mark.position);
    return distance(from, nearest_on(mark, from)) - chart_.radius;
}

/// Where a walker going straight at the mark would stop.
Vec Pathfinder::approach(const Block& mark, Vec from) const {
    const Vec target = is_point(mark) ? mark.position : nearest_on(mark, from);
    const double overshoot = std::clamp(gap_ / 2, kSlack / 2, kOvershoot);
    const double short_by = gap_ - overshoot + (is_point(mark) ? 0 : chart_.radius);
    if (short_by <= 0) return target;
    const double length = distance(from, target);
    return length <= short_by ? from : between(from, target, 1 - short_by / length);
}

/// Where a journey would end, if it can leave the grid here.
std::optional<Vec> Pathfinder::last_leg(const Block& mark, Vec from) {
    const double gap = gap_to(mark, from);
    if (gap > gap_ + kLongestLastLeg * lattice_.cell) return {};
    const Vec end = gap <= gap_ && gap_ > 0 ? from : approach(mark, from);
    return is_clear(from, end) ? std::optional(end) : std::nullopt;
}

/// Tries a row of the cells near one mark, to see if it has a zone at all.
void Pathfinder::zone() {
    if (journey_.aim != Aim::Reach) return step_onto_grid();
    if (search_.cursor >= journey_.marks.size()) {
        if (!search_.zones.empty()) return step_onto_grid();
        journey_.progress = Progress::Blocked;
        return;
    }
    const Block& mark = journey_.marks[search_.cursor];
    const auto leads_there = [&](int column, int row) {
        return is_open(column, row) && last_leg(mark, lattice_.centre_of(column, row));
    };
    const auto finish = [&](const Window& window) {
        if (window.area() > 0) search_.zones.push({search_.cursor, window});
        zoned_ = zoned_.with(window);
        ++search_.cursor;
        search_.done = 0;
    };

    if (is_point(mark) && gap_ == 0 && search_.done == 0) {
        const int column = lattice_.column_of(mark.position.x);
        const int row = lattice_.row_of(mark.position.y);
        if (leads_there(column, row)) return finish({{column, column}, {row, row}});
    }
    const double reach =
        gap_ + kLongestLastLeg * lattice_.cell + (is_point(mark) ? 0 : chart_.radius);
    const Window window = Window::inside(lattice_, Footprint(mark).extent().widened(reach));
    if (search_.done >= static_cast<uint32_t>(window.rows.size())) return finish({});
    const int row = window.rows.first + static_cast<int>(search_.done++);
    work_ += 4 + window.columns.size() / 16;
    for (int column = window.columns.first; column <= window.columns.last; ++column) {
        if (leads_there(column, row)) return finish(window);
    }
}

// ---- Exploring ----

/// Sets out from its own cell if it can, and otherwise from the nearest that it can walk to.
void Pathfinder::step_onto_grid() {
    enter(Stage::Exploring);
    const Vec start = journey_.start;
    if (journey_.aim == Aim::Flee) search_.best_cost = shortfall(start);
    const int own_column = lattice_.column_of(start.x);
    const int own_row = lattice_.row_of(start.y);
    for (int ring = 0, last = kLongestFirstLeg; ring <= last; ++ring) {
        for (int north = -ring; north <= ring; ++north) {
            for (int east = -ring; east <= ring; east += std::abs(north) == ring ? 1 : 2 * ring) {
                const int column = own_column + east;
                const int row = own_row + north;
                if (!is_open(column, row)) continue;
                if (!is_clear(start, lattice_.centre_of(column, row))) continue;
                set_out_from(Cell::at(column, row));
                // The very nearest may be in a nook that leads nowhere.
                last = std::min(last, ring == 0 ? 0 : ring + 1);
            }
        }
    }
}

void Pathfinder::explore() {
    if (frontier_.is_exhausted()) return conclude();
    const Frontier::Entry entry = frontier_.pop();
    if (std::exchange(frontier_[entry.node].is_settled, true)) return;
    if (journey_.aim == Aim::Reach) {
        if (entry.key >> kTieBits >= search_.best_cost) return conclude();
        if (frontier_.size() >= std::max(kFirstLookForPocket, 2 * search_.cursor)) {
            search_.cursor = frontier_.size();
            const uint64_t allowance =
                std::min<uint64_t>(search_.cursor / 8, kLongestLookForPocket);
            if (are_marks_in_a_pocket(allowance)) return conclude();
        }
    }
    if (arrives(entry.node)) return conclude();
    weighs_ ? step_from(entry.node) : jump_from(entry.node);
}

/// Notes whether the journey could end here. Returns true if it could not end better.
bool Pathfinder::arrives(Id id) {
    const Cell cell = frontier_[id].cell;
    const auto consider = [&](uint64_t cost, Id mark) {
        if (cost >= search_.best_cost) return;
        search_.best = id;
        search_.best_mark = mark;
        search_.best_cost = cost;
    };
    if (journey_.aim != Aim::Reach) {
        if (journey_.aim == Aim::Flee) consider(shortfall(centre_of(cell)), kNone);
        if (journey_.aim == Aim::Seek && is_wanted(centre_of(cell))) consider(0, kNone);
        return search_.best_cost == 0;
    }
    if (!zoned_.has(cell.column, cell.row)) return false;
    for (const Zone& zone : search_.zones) {
        if (!zone.window.has(cell.column, cell.row)) continue;
        const std::optional<Vec> end = last_leg(journey_.marks[zone.mark], centre_of(cell));
        if (!end) continue;
        consider(frontier_[id].cost + cost_of_leg(id, distance(centre_of(cell), *end)), zone.mark);
    }
    return search_.best_cost <= frontier_[id].cost;
}

/// Floods outwards from the zones, a run of cells at a time. If that soon comes to an end without
/// meeting the walker, there is no need to search all the rest of the world.
bool Pathfinder::are_marks_in_a_pocket(uint64_t allowance) {
    Frontier& runs = router_.flooded_;
    runs.clear();
    const uint64_t limit = work_ + allowance;
    const auto flood = [&](Stretch columns, int row) {
        work_ += 1 + columns.size() / 64;
        for (int column = columns.first; column <= columns.last; ++column) {
            if (view_.is_closed(column, row)) continue;
            const Stretch run = view_.run_through(column, row);
            runs.node_at(Cell::at(run.first, row));
            column = run.last;
        }
    };
    for (const Zone& zone : search_.zones) {
        for (int row = zone.window.rows.first; row <= zone.window.rows.last; ++row) {
            if (work_ > limit) return false;
            flood(zone.window.columns, row);
        }
    }
    for (Id id = 0; id < runs.size(); ++id) {
        if (work_ > limit) return false;
        const Cell first = runs[id].cell;
        const Stretch run = view_.run_through(first.column, first.row);
        flood(run, first.row - 1);
        flood(run, first.row + 1);
    }
    // The nodes that it set out from come first, and none is further off than a first leg.
    const uint32_t flooded = runs.size();
    constexpr uint32_t kMostStarts = 2 * 8 * kLongestFirstLeg;
    for (Id id = 0; id < std::min(frontier_.size(), kMostStarts); ++id) {
        if (frontier_[id].parent != kNone) continue;
        const Cell cell = frontier_[id].cell;
        const int first = view_.run_through(cell.column, cell.row).first;
        if (runs.node_at(Cell::at(first, cell.row)) < flooded) return false;
    }
    return true;
}

void Pathfinder::conclude() {
    if (search_.best != kNone) return trace();
    // One that is cornered is already as far off as it can get.
    journey_.progress = journey_.aim == Aim::Flee ? Progress::Found : Progress::Unreachable;
}

}  // namespace gr::space
