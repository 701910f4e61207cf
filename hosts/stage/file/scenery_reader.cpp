#include "stage/file/scenery_reader.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "stage/file/syntax.h"

namespace greenroom::stage {
namespace {

// A slide feels the ground every few centimetres of its way, and each landform every time.
constexpr double kLongestSide = 1000;
constexpr size_t kMostLandforms = 1000;
constexpr double kSmallestLandform = 0.1;

double read_labelled(Cursor& cursor, std::string_view label, double low) {
    cursor.choice({label});
    return cursor.number(fmt::format("the {}", label), low, kLongestSide);
}

// Gives the centre, and the reach from there to a corner.
std::pair<Vec, Vec> read_corners(std::string_view what, Cursor& cursor, const Terrain& terrain) {
    const Token& first = cursor.peek();
    const Vec from = read_position(cursor, terrain);
    cursor.expect("to");
    const Vec to = read_position(cursor, terrain);
    const Vec reach{std::abs(to.x - from.x) / 2, std::abs(to.y - from.y) / 2};
    if (reach.x == 0 || reach.y == 0) {
        throw Mistake{cursor.span_from(first), fmt::format("this {} has no area", what),
                      "give opposite corners"};
    }
    return {between(from, to, 0.5), reach};
}

Landform read_plateau(Cursor& cursor, const Terrain& terrain) {
    cursor.expect("from", "write 'plateau from (x, y) to (x, y) height 1'");
    const auto [centre, reach] = read_corners("plateau", cursor, terrain);
    return {Landform::Shape::Plateau, centre, reach,
            read_labelled(cursor, "height", -kLongestSide)};
}

Landform read_round(std::string_view word, Cursor& cursor, const Terrain& terrain) {
    const bool is_pit = word == "pit";
    const std::string_view measure = is_pit ? "depth" : "height";
    cursor.expect("at", fmt::format("write '{} at (x, y) radius 2 {} 1'", word, measure));
    const Vec centre = read_position(cursor, terrain);
    const double radius = read_labelled(cursor, "radius", kSmallestLandform);
    const double height = read_labelled(cursor, measure, 0);
    return {word == "pedestal" ? Landform::Shape::Pedestal : Landform::Shape::Hill,
            centre,
            {radius, radius},
            is_pit ? -height : height};
}

}  // namespace

const Words& setting_words() {
    static const Words kWords{"size",     "lead",     "gravity", "longest", "highest",
                              "steepest", "noticing", "hearing", "speaking"};
    return kWords;
}

void read_setting(std::string_view word, Cursor& cursor, Layout& layout) {
    Physics& physics = layout.physics;
    if (word == "size") {
        // If the line is at fault, everything else should not be called off the stage for it.
        layout.terrain.size = {kLongestSide, kLongestSide};
        const double width = cursor.number("the width", 1, kLongestSide);
        cursor.expect("by", "write 'size 20 by 10'");
        layout.terrain.size = {width, cursor.number("the depth", 1, kLongestSide)};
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

void read_area(Cursor& cursor, const Terrain& terrain, Member& region) {
    if (cursor.accept("from")) {
        const auto [centre, reach] = read_corners("region", cursor, terrain);
        region.pose.position = centre;
        region.area = Area{false, reach};
        return;
    }
    cursor.expect("at", fmt::format("write '{0} at (x, y) radius 2' or '{0} from (x, y) to (x, y)'",
                                    region.name));
    region.pose.position = read_position(cursor, terrain);
    const double radius = read_labelled(cursor, "radius", kSmallestLandform);
    region.area = Area{true, {radius, radius}};
}

void read_landform(Cursor& cursor, Terrain& terrain) {
    if (terrain.landforms.size() == kMostLandforms) {
        throw Mistake{cursor.peek().span,
                      fmt::format("a stage has at most {} landforms", kMostLandforms)};
    }
    const std::string_view word = cursor.choice({"hill", "pit", "pedestal", "plateau"});
    terrain.landforms.push_back(word == "plateau" ? read_plateau(cursor, terrain)
                                                  : read_round(word, cursor, terrain));
}

}  // namespace greenroom::stage
