// The rooms workload: paths across a grid of furnished rooms. docs/performance.md gives it in full.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/meters.h"
#include "harness/numbers.h"
#include "paths/walker.h"
#include "workloads.h"

namespace bench {
namespace paths {
namespace {

constexpr int kRooms = 16;
constexpr int kRoomSide = 32;
constexpr int kSide = kRooms * kRoomSide;
constexpr int kDoorWidth = 4;

int draw(Dice& dice, int count) { return static_cast<int>(dice.below(count)); }

/// Returns how many cells that changed.
int fill(Grid& grid, Cell corner, int width, int height, uint8_t is_blocked) {
    int changed = 0;
    for (int y = corner.y; y < corner.y + height; ++y) {
        for (int x = corner.x; x < corner.x + width; ++x) {
            changed +=
                std::exchange(grid.is_blocked[grid.index_of({x, y})], is_blocked) != is_blocked;
        }
    }
    return changed;
}

/// Returns how many cells are blocked.
int build_walls(Grid& grid, Dice& dice) {
    int blocked = 0;
    for (int wall = 0; wall <= kRooms; ++wall) {
        const int at = std::min(wall * kRoomSide, kSide - 1);
        blocked += fill(grid, {at, 0}, 1, kSide, 1);
        blocked += fill(grid, {0, at}, kSide, 1, 1);
    }
    for (int y = 0; y < kSide; y += kRoomSide) {
        for (int x = 0; x < kSide; x += kRoomSide) {
            if (x > 0) blocked -= fill(grid, {x, y + 2 + draw(dice, 25)}, 1, kDoorWidth, 0);
            if (y > 0) blocked -= fill(grid, {x + 2 + draw(dice, 25), y}, kDoorWidth, 1, 0);
        }
    }
    return blocked;
}

// With no cutting of corners, diagonal moves reach nothing that straight ones do not.
void find_reachable(Grid& grid) {
    for (std::vector<int> pending{grid.index_of({1, 1})}; !pending.empty();) {
        const int index = pending.back();
        pending.pop_back();
        if (grid.is_blocked[index] || std::exchange(grid.is_reachable[index], 1)) continue;
        pending.insert(pending.end(), {index - 1, index + 1, index - kSide, index + kSide});
    }
}

Grid draw_grid(Dice& dice) {
    const std::vector<uint8_t> blank(size_t{kSide} * kSide);
    Grid grid{kSide, blank, blank};
    for (int blocked = build_walls(grid, dice); blocked < kSide * kSide / 4;) {
        const int column = draw(dice, kRooms);
        const int row = draw(dice, kRooms);
        const int width = 2 + draw(dice, 7);
        const int height = 2 + draw(dice, 7);
        const int x = kRoomSide * column + 3 + draw(dice, 27 - width);
        const int y = kRoomSide * row + 3 + draw(dice, 27 - height);
        blocked += fill(grid, {x, y}, width, height, 1);
    }
    find_reachable(grid);
    return grid;
}

struct Inputs {
    Grid grid;
    std::vector<Cell> starts;
    std::vector<Cell> goals;

    explicit Inputs(Length length) {
        Dice dice(5);
        grid = draw_grid(dice);
        for (int query = 0; query < (length == Length::Full ? 1000 : 100); ++query) {
            starts.push_back(draw_cell(dice));
            goals.push_back(draw_cell(dice));
        }
    }

    Cell draw_cell(Dice& dice) const {
        for (;;) {
            const int x = draw(dice, kSide);
            const int y = draw(dice, kSide);
            if (grid.is_reachable[grid.index_of({x, y})]) return {x, y};
        }
    }
};

double microseconds_since(int64_t began, size_t shared_among = 1) {
    return static_cast<double>(cpu_nanoseconds() - began) / 1000 /
           static_cast<double>(shared_among);
}

/// The count in its answer is the total cost.
Measurement measure(Planner& planner, const Inputs& inputs) {
    Measurement result;
    const MemoryMeter memory;
    int64_t began = cpu_nanoseconds();
    planner.prepare();
    result.setup = microseconds_since(began);

    uint32_t checksum = 0;
    began = cpu_nanoseconds();
    for (size_t query = 0; query < inputs.starts.size(); ++query) {
        const std::optional<int> cost = planner.find(inputs.starts[query], inputs.goals[query]);
        result.completed += cost.has_value();
        result.answer.count += cost.value_or(0);
        checksum = fold(checksum, cost.value_or(0));
    }
    result.time = microseconds_since(began, inputs.starts.size());
    result.bytes = static_cast<double>(memory.bytes_grown());
    result.answer.checksum = checksum;
    return result;
}

template <std::unique_ptr<Planner> (*make_planner)(const Grid&)>
Measurement run_peer(int /*side*/, Length length) {
    const Inputs inputs(length);
    return measure(*make_planner(inputs.grid), inputs);
}

/// The grid becomes boxes just as a stage's map does.
greenroom::stage::Map map_of(const Grid& grid) {
    std::string text = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", grid.side);
    for (int y = 0; y < grid.side; ++y, text += '\n') {
        for (int x = 0; x < grid.side; ++x)
            text += grid.is_blocked[grid.index_of({x, y})] ? '@' : '.';
    }
    greenroom::stage::MapReading reading =
        greenroom::stage::read_map("rooms.map", {}, [&](const std::string&) { return text; });
    if (!reading.map) throw std::runtime_error(reading.error);
    return std::move(*reading.map);
}

struct GreenroomPlanner final : Planner {
    explicit GreenroomPlanner(const Inputs& inputs) : walker(map_of(inputs.grid), inputs.goals) {}

    void prepare() override { walker.prepare(); }
    std::optional<int> find(Cell start, Cell goal) override {
        const std::optional<Moves> moves = walker.find(start, goal);
        if (!moves) return std::nullopt;
        return kStraightCost * moves->straight + kDiagonalCost * moves->diagonal;
    }

    Walker walker;
};

/// Blocks each goal's cell and then opens it again, and returns the time that one change takes.
double measure_changes(Walker& walker, const Inputs& inputs) {
    double time = 0;
    for (const bool is_shut : {true, false}) {
        const int64_t began = cpu_nanoseconds();
        for (size_t door = 0; door < inputs.goals.size(); ++door) walker.set_door(door, is_shut);
        time += microseconds_since(began, 2 * inputs.goals.size());
        if (walker.find(inputs.starts[0], inputs.goals[0]).has_value() == is_shut) {
            throw std::runtime_error("a changed cell made no difference");
        }
    }
    return time;
}

Measurement run_greenroom(int /*side*/, Length length) {
    const Inputs inputs(length);
    GreenroomPlanner planner(inputs);
    Measurement result = measure(planner, inputs);
    result.change = measure_changes(planner.walker, inputs);
    return result;
}

}  // namespace
}  // namespace paths

Workload rooms_workload() {
#ifdef GREENROOM_HAS_DETOUR
    constexpr auto kRunDetour = paths::run_peer<paths::make_detour>;
#else
    constexpr auto kRunDetour = nullptr;
#endif
    return {
        .name = "rooms",
        .summary = "the shortest paths across a grid of 256 furnished rooms",
        .parameter = "side",
        .time_unit = "us/path",
        .setup_unit = "us/prepare",
        .bytes_unit = "bytes",
        .yardstick = "a-star",
        .variants = {{paths::kSide, {28433910, 62660168}, {313113606, 156954510}}},
        .engines = {
            {"greenroom", paths::run_greenroom},
            {"a-star", paths::run_peer<paths::make_a_star>},
            {.name = "detour", .run = kRunDetour, .package = "librecast-dev", .is_exact = false}}};
}

}  // namespace bench
