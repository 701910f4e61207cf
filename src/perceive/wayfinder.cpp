#include "perceive/wayfinder.h"

#include "perceive/terrain.h"

namespace gr {
namespace {

using space::Journey;

constexpr std::string_view kPlaceUnknown = "place unknown";
constexpr std::string_view kUnreachable = "unreachable";
/// There is a way, but it has more points than a list can hold.
constexpr std::string_view kTooLong = "too long";

// In a world with no edges: how far a search may stray beyond what it has to do with, and how many
// cells it has each way at most.
constexpr double kMargin = 8;
constexpr double kMostCellsAcross = 1024;

// A walker who was standing is reckoned with for this long, or turning away would clear the road.
constexpr Time kLingering = 30 * kSecond;

/// The spots that no image has shown.
class Unexplored final : public space::Wanted {
public:
    explicit Unexplored(const Floorplan* floorplan) : floorplan_(floorplan) {}

    bool includes(space::Vec spot) const override {
        return floorplan_ && floorplan_->sketch.is_unexplored(spot);
    }

private:
    const Floorplan* floorplan_;
};

std::span<const Value> watchers_of(const Errand& errand, const Terms& terms) {
    switch (errand.word) {
        case Innate::RouteTo:
        case Innate::RouteToPoint: return terms.items(errand.arguments[3]);
        case Innate::RouteOutOfSight: return terms.items(errand.arguments[0]);
        case Innate::RouteIntoSight: return errand.arguments.first(1);
        default: return {};
    }
}

/// A rectangle of the map.
struct Extent {
    space::Vec low;
    space::Vec high;

    static Extent round(const space::Block& block, double margin) {
        const double half = (block.size.x + block.size.y) / 2 + margin;
        return {block.position - space::Vec{half, half}, block.position + space::Vec{half, half}};
    }
    bool meets(const Extent& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    void add(const Extent& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
};

// Takes in the ends of the journey, and room to go round whatever lies between them.
space::Lattice lattice_round(const Journey& journey, const space::Scenery& scenery,
                             const Floorplan* floorplan, double roaming) {
    const double margin = kMargin + 2 * journey.chart.radius;
    Extent extent = Extent::round({journey.start}, margin + roaming);
    for (const space::Block& mark : journey.marks) extent.add(Extent::round(mark, margin));
    if (floorplan) {
        const space::Lattice& drawn = floorplan->sketch.lattice();
        extent.add(Extent::round({drawn.origin}, margin));
        extent.add(Extent::round(
            {drawn.origin + space::Vec{1.0 * drawn.columns, 1.0 * drawn.rows} * drawn.cell},
            margin));
    }
    for (int pass = 0; pass < 3; ++pass) {
        const Extent before = extent;
        const auto add_if_met = [&](const space::Block& block, double reach) {
            if (before.meets(Extent::round(block, reach)))
                extent.add(Extent::round(block, reach + margin));
        };
        for (const space::Block& block : journey.chart.blocks) add_if_met(block, 0);
        for (const space::Force& force : journey.forces) add_if_met(force.source, force.reach);
        for (Id id = 0; id < scenery.obstacles.size(); ++id) {
            if (scenery.obstacles[id].is_solid && journey.chart.known.has(id))
                add_if_met(bounds_of(scenery, id), 0);
        }
    }
    const auto limited = [](double part) {
        return std::clamp(part, -space::kFarthest, space::kFarthest);
    };
    const space::Vec low{limited(extent.low.x), limited(extent.low.y)};
    const space::Vec across = space::Vec{limited(extent.high.x), limited(extent.high.y)} - low;
    double cell = scenery.lattice.cell;
    while (std::max(across.x, across.y) > cell * kMostCellsAcross) cell *= 2;
    return {{std::ceil(low.x / cell) * cell, std::ceil(low.y / cell) * cell},
            cell,
            std::max(static_cast<uint32_t>(across.x / cell), 2U) - 1,
            std::max(static_cast<uint32_t>(across.y / cell), 2U) - 1};
}

}  // namespace

Wayfinder::Wayfinder(Heap& heap, const World& world)
    : router_(heap, world.atlas()), values_(heap) {}

Wayfinder::Outcome Wayfinder::search(const Outlook& outlook, Perceiver& perceiver,
                                     const Errand& errand, Terms& terms, bool is_resumed,
                                     uint64_t budget) {
    if (!outlook.body()) return {.failure = kPlaceUnknown};
    // Only a search that has to wait costs its character any memory.
    if (is_resumed && perceiver.journey) {
        journey_ = std::exchange(perceiver.journey, {});
    } else if (const std::string_view failure = set_out(outlook, errand, terms); !failure.empty()) {
        return {.failure = failure};
    }

    const Vantage vantage(outlook, watchers_of(errand, terms),
                          errand.word != Innate::RouteIntoSight);
    const Unexplored unexplored(perceiver.floorplan.get());
    const space::Wanted* wanted = &vantage;
    if (errand.word == Innate::RouteToUnexplored) wanted = &unexplored;
    uint64_t work = router_.advance(*journey_.get(), budget, wanted);
    if (try_without_walkers(outlook))
        work += router_.advance(*journey_.get(), budget - std::min(work, budget - 1), wanted);
    switch (journey_->progress) {
        case Journey::Progress::Found: {
            const Value route = list_route(outlook, terms);
            return {work, route, route.is_known() ? "" : kTooLong};
        }
        case Journey::Progress::Blocked: return {work, {}, "blocked"};
        case Journey::Progress::Unreachable: return {work, {}, kUnreachable};
        default: perceiver.journey = std::exchange(journey_, {}); return {work};
    }
}

std::string_view Wayfinder::set_out(const Outlook& outlook, const Errand& errand,
                                    const Terms& terms) {
    Journey& journey = journey_.need(values_.heap());
    const std::span<const Value> arguments = errand.arguments;
    const std::span<const Value> watchers = watchers_of(errand, terms);
    journey.progress = Journey::Progress::Fresh;
    journey.start = outlook.body()->position;
    journey.aim = Journey::Aim::Reach;
    journey.gap =
        number_within(arguments[std::min<size_t>(arguments.size() - 1, 1)], 0, space::kFarthest, 0);
    journey.is_smoothed = arguments.size() < 3 || arguments[2].is_true();
    journey.is_choosy = errand.word <= Innate::RouteToPoint && !watchers.empty();
    journey.marks.clear();
    switch (errand.word) {
        case Innate::RouteTo: add_marks(outlook, arguments.first(1)); break;
        case Innate::RouteToPoint: {
            const std::optional<space::Vec> point = point_in(terms, arguments[0]);
            if (!point) return kUnreachable;
            journey.marks.push({*point});
            break;
        }
        case Innate::RouteAwayFrom: journey.aim = Journey::Aim::Flee; [[fallthrough]];
        case Innate::RouteToNearest: add_marks(outlook, terms.items(arguments[0])); break;
        case Innate::RouteOutOfSight:
        case Innate::RouteIntoSight:
            journey.aim = Journey::Aim::Seek;
            add_marks(outlook, watchers);
            break;
        case Innate::RouteToUnexplored:
            journey.aim = Journey::Aim::Seek;
            if (outlook.perceiver.floorplan) add_marks(outlook, {&outlook.self, 1});
            break;
        default: return kUnreachable;
    }
    if (journey.marks.empty()) return kPlaceUnknown;
    if (journey.aim == Journey::Aim::Seek) journey.marks.clear();

    journey.forces.clear();
    add_forces(outlook, journey.forces);
    // What is unexplored begins no further off than the edge of the floorplan.
    const bool roams =
        journey.aim != Journey::Aim::Reach && errand.word != Innate::RouteToUnexplored;
    draw_chart(outlook, roams ? journey.gap : 0);
    return {};
}

void Wayfinder::add_marks(const Outlook& outlook, std::span<const Value> things) {
    for (const Value what : things) {
        if (const space::Block* block = outlook.block_of(what)) journey_->marks.push(*block);
    }
}

void Wayfinder::draw_chart(const Outlook& outlook, double roaming) {
    space::Chart& chart = journey_->chart;
    chart.radius = outlook.body()->radius();
    chart.known.bits = outlook.known().bits;
    chart.known.all = outlook.known().all;
    chart.blocks.clear();
    outlook.for_each_hindrance([&](const space::Block& block) { chart.blocks.push(block); },
                               kLingering);
    const space::Scenery& scenery = outlook.world.scenery();
    chart.lattice =
        scenery.lattice.columns > 0
            ? scenery.lattice
            : lattice_round(*journey_.get(), scenery, outlook.perceiver.floorplan.get(), roaming);
    chart.walls.reset(0, 0);
    if (outlook.sketch()) outlook.sketch()->copy_walls(chart.lattice, chart.walls);
}

// Where only walkers bar the way, it is worth waiting for them.
bool Wayfinder::try_without_walkers(const Outlook& outlook) {
    Journey& journey = *journey_.get();
    if (journey.progress != Journey::Progress::Blocked &&
        journey.progress != Journey::Progress::Unreachable)
        return false;
    Array<space::Block>& blocks = journey.chart.blocks;
    const uint32_t before = blocks.size();
    blocks.clear();
    outlook.for_each_fixture([&](const space::Block& block) { blocks.push(block); });
    if (blocks.size() >= before) return false;
    journey.progress = Journey::Progress::Fresh;
    return true;
}

Value Wayfinder::list_route(const Outlook& outlook, Terms& terms) {
    values_.clear();
    for (const space::Vec point : journey_->route)
        values_.push(
            value_of(terms, {point.x, point.y, outlook.world.sightlines().ground_at(point)}));
    return terms.make(TermKind::List, values_);
}

}  // namespace gr
