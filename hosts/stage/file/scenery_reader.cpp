#include "stage/file/scenery_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "space/scenery.h"
#include "stage/file/syntax.h"

namespace greenroom::stage {
namespace {

// Each is looked at whenever the ground is felt.
constexpr size_t kMostLandforms = 1000;
constexpr double kSmallestLandform = 0.1;

double read_labelled(Cursor& cursor, std::string_view label, double low) {
    cursor.choice({label});
    return cursor.number(fmt::format("the {}", label), low, kLongestSide);
}

// Gives the centre, and the reach from there to a corner.
std::pair<Vec, Vec> read_rectangle(std::string_view what, Cursor& cursor, const Layout& layout) {
    const auto [low, high] = read_corners(what, cursor, layout);
    return {between(low, high, 0.5), (high - low) * 0.5};
}

void read_planning_cell(Cursor& cursor, Layout& layout) {
    cursor.expect("cell", "write 'planning cell 0.5'");
    const Span span = cursor.peek().span;
    const double cell =
        cursor.number("the planning cell", gr::space::Scenery::kSmallestCell, kLongestSide);
    const double usual = std::exchange(layout.planning_cell, cell);
    const double side = std::max(layout.terrain.size.x, layout.terrain.size.y);
    constexpr uint32_t kMostCells = gr::space::Lattice::kMostCells;
    if (const uint32_t cells = layout.cells_along(side); cells > kMostCells) {
        layout.planning_cell = usual;
        throw Mistake{
            span, fmt::format("this makes {} cells a side, and the most is {}", cells, kMostCells),
            fmt::format("make it at least {:g}", std::ceil(side / kMostCells * 100) / 100)};
    }
}

Landform read_plateau(Cursor& cursor, const Layout& layout) {
    cursor.expect("from", "write 'plateau from (x, y) to (x, y) height 1'");
    const auto [centre, reach] = read_rectangle("plateau", cursor, layout);
    return {Landform::Shape::Plateau, centre, reach,
            read_labelled(cursor, "height", -kLongestSide)};
}

Landform read_round(std::string_view word, Cursor& cursor, const Layout& layout) {
    const bool is_pit = word == "pit";
    const std::string_view measure = is_pit ? "depth" : "height";
    cursor.expect("at", fmt::format("write '{} at (x, y) radius 2 {} 1'", word, measure));
    const Vec centre = read_position(cursor, layout);
    const double radius = read_labelled(cursor, "radius", kSmallestLandform);
    const double height = read_labelled(cursor, measure, 0);
    return {word == "pedestal" ? Landform::Shape::Pedestal : Landform::Shape::Hill,
            centre,
            {radius, radius},
            is_pit ? -height : height};
}

}  // namespace

const Words& setting_words() {
    static const Words kWords{"size",     "lead",     "gravity", "longest",  "highest",
                              "steepest", "noticing", "hearing", "speaking", "planning"};
    return kWords;
}

void read_setting(std::string_view word, Cursor& cursor, Layout& layout) {
    Physics& physics = layout.physics;
    if (word == "size") {
        if (layout.has_map) {
            throw Mistake{cursor.peek().span, "the map gives the size of the stage",
                          "leave this out, or give the map a 'scale'"};
        }
        // If the line is at fault, everything else should not be called off the stage for it.
        layout.terrain.size = {kLongestSide, kLongestSide};
        const double width = cursor.number("the width", 1, kLongestSide);
        cursor.expect("by", "write 'size 20 by 10'");
        layout.terrain.size = {width, cursor.number("the depth", 1, kLongestSide)};
    } else if (word == "planning") {
        read_planning_cell(cursor, layout);
    } else if (word == "lead") {
        physics.lead = cursor.time("the lead", 0);
    } else if (word == "gravity") {
        physics.gravity = cursor.number("gravity", 0.1, 100);
    } else if (word == "longest") {
        cursor.expect("jump");
        physics.longest_jump = cursor.number("the longest jump", 0.1, 100);
    } else if (word == "highest") {
        cursor.expect("jump");
        physics.highest_jump = cursor.number("the highest jump", 0, 100);
    } else if (word == "steepest") {
        cursor.expect("slide");
        physics.steepest_slide = cursor.number("the steepest slide", 0, 89);
    } else if (word == "speaking") {
        cursor.expect("rate");
        physics.speaking_rate = cursor.number("the speaking rate", 1, 1000);
    } else if (word == "hearing") {
        cursor.expect("distance");
        physics.hearing_distance = cursor.number("the hearing distance", 0, 2 * kLongestSide);
    } else {
        cursor.expect("distance");
        physics.noticing_distance = cursor.number("the noticing distance", 0, 2 * kLongestSide);
    }
}

std::pair<Vec, Vec> read_corners(std::string_view what, Cursor& cursor, const Layout& layout) {
    const Token& first = cursor.peek();
    const Vec from = read_position(cursor, layout);
    cursor.expect("to");
    const Vec to = read_position(cursor, layout);
    if (from.x == to.x || from.y == to.y) {
        throw Mistake{cursor.span_from(first), fmt::format("this {} has no area", what),
                      "give opposite corners"};
    }
    const Bounds bounds = Bounds::round(from, to, 0);
    return {bounds.low, bounds.high};
}

void read_area(Cursor& cursor, const Layout& layout, Member& region) {
    if (cursor.accept("from")) {
        const auto [centre, reach] = read_rectangle("region", cursor, layout);
        region.pose.position = centre;
        region.area = Area{false, reach};
        return;
    }
    cursor.expect("at", fmt::format("write '{0} at (x, y) radius 2' or '{0} from (x, y) to (x, y)'",
                                    region.name));
    region.pose.position = read_position(cursor, layout);
    const double radius = read_labelled(cursor, "radius", kSmallestLandform);
    region.area = Area{true, {radius, radius}};
}

void read_landform(Cursor& cursor, Layout& layout) {
    Terrain& terrain = layout.terrain;
    if (terrain.landforms.size() == kMostLandforms) {
        throw Mistake{cursor.peek().span,
                      fmt::format("a stage has at most {} landforms", kMostLandforms)};
    }
    const std::string_view word = cursor.choice({"hill", "pit", "pedestal", "plateau"});
    terrain.landforms.push_back(word == "plateau" ? read_plateau(cursor, layout)
                                                  : read_round(word, cursor, layout));
}

}  // namespace greenroom::stage
