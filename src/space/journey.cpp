#include "space/journey.h"

namespace gr::space {
namespace {

/// Well past anything that a game may pass, and near enough that an int can count its cells.
constexpr double kBeyondReason = 100 * kFarthest;

bool is_length(double length) { return length >= 0 && length <= kBeyondReason; }
bool is_place(Vec point) { return is_length(std::abs(point.x)) && is_length(std::abs(point.y)); }

bool is_sound_block(const Block& block) {
    return is_place(block.position) && is_length(block.size.x) && is_length(block.size.y);
}

bool is_sound_chart(const Chart& chart) {
    const Lattice& lattice = chart.lattice;
    const bool has_cells = lattice.columns > 0 && lattice.rows > 0;
    return is_place(lattice.origin) && is_length(lattice.cell) &&
           (!has_cells || lattice.cell >= Scenery::kSmallestCell / 2) &&
           lattice.columns <= Lattice::kMostCells && lattice.rows <= Lattice::kMostCells &&
           is_length(chart.radius) && chart.walls.is_sound() &&
           std::ranges::all_of(chart.blocks, is_sound_block);
}

bool is_sound_search(const Journey& journey) {
    const Search& search = journey.search;
    const Lattice& lattice = journey.chart.lattice;
    const Window all = Window::all_of(lattice);
    const auto is_sound_zone = [&](const Zone& zone) {
        const Window& window = zone.window;
        return zone.mark < journey.marks.size() &&
               all.has(window.columns.first, window.rows.first) &&
               all.has(window.columns.last, window.rows.last);
    };
    if (search.stage == Search::Stage::Smoothing &&
        (search.cursor >= journey.route.size() || search.done > search.cursor)) {
        return false;
    }
    return search.stage <= Search::Stage::Smoothing && all.area() > 0 &&
           search.overlay.is_sound(lattice) && std::ranges::all_of(search.zones, is_sound_zone) &&
           search.frontier.is_sound(lattice.columns, lattice.rows) &&
           (search.best == kNone || search.best < search.frontier.size()) &&
           (search.best_mark == kNone || search.best_mark < journey.marks.size()) &&
           std::ranges::all_of(journey.route, is_place);
}

}  // namespace

bool Journey::is_sound() const {
    const auto is_sound_force = [](const Force& force) { return is_sound_block(force.source); };
    return aim <= Aim::Seek && progress <= Progress::Unreachable && is_sound_chart(chart) &&
           is_place(start) && std::ranges::all_of(marks, is_sound_block) &&
           std::ranges::all_of(forces, is_sound_force) &&
           (progress != Progress::Searching || is_sound_search(*this));
}

}  // namespace gr::space
