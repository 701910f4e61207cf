#include "plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace greenroom::tools {
namespace {

using stage::Vec;

constexpr double kFinestSquare = 0.5;
constexpr double kMostSquares = 100;
// Each hides those before it.
constexpr std::string_view kGround = " .%=#";

char symbol_for(bool is_solid, bool is_opaque) {
    if (is_solid) return is_opaque ? '#' : '=';
    return is_opaque ? '%' : ' ';
}

/// A character of text is about twice as tall as it is wide, so each covers two squares.
class Sheet {
public:
    explicit Sheet(Vec size)
        : square_(std::ceil(std::max(size.x, size.y) / kMostSquares / kFinestSquare) *
                  kFinestSquare),
          columns_(static_cast<int>(std::ceil(size.x / square_))),
          squares_up_(static_cast<int>(std::ceil(size.y / square_))),
          rows_((squares_up_ + 1) / 2, std::string(columns_, ' ')) {}

    double square() const { return square_; }
    char& at(Vec point) { return rows_[up(point.y) / 2][across(point.x)]; }

    void mark(Vec point, char symbol) {
        char& old = at(point);
        if (kGround.find(symbol) > kGround.find(old)) old = symbol;
    }

    /// `touches` is given a circle that nearly fills a square, so that thin walls show.
    void shade(const stage::Bounds& bounds, char symbol, const auto& touches) {
        for (int y = up(bounds.low.y); y <= up(bounds.high.y); ++y) {
            for (int x = across(bounds.low.x); x <= across(bounds.high.x); ++x) {
                const Vec centre = Vec{x + 0.5, y + 0.5} * square_;
                if (touches(centre, square_ * 0.49)) mark(centre, symbol);
            }
        }
    }

    std::vector<std::string> framed() const {
        const std::string edge = "+" + std::string(columns_, '-') + "+";
        std::vector<std::string> lines{edge};
        for (size_t row = rows_.size(); row-- > 0;) lines.push_back("|" + rows_[row] + "|");
        lines.push_back(edge);
        return lines;
    }

private:
    int square_at(double metres, int count) const {
        return static_cast<int>(std::clamp(metres / square_, 0.0, count - 1.0));
    }
    int across(double x) const { return square_at(x, columns_); }
    int up(double y) const { return square_at(y, squares_up_); }

    double square_;
    int columns_;
    int squares_up_;
    std::vector<std::string> rows_;  ///< From the south.
};

void draw_obstacles(const stage::Stage& stage, stage::Index onlooker, Sheet& sheet) {
    const stage::Scenery& scenery = stage.world().scenery();
    const stage::Company& company = stage.company();
    for (size_t i = 0; i < scenery.obstacles().size(); ++i) {
        const stage::Obstacle& obstacle = scenery.obstacles()[i];
        const bool stands = onlooker == stage::kNobody
                                ? !scenery.is_open(i)
                                : gr_knows_of_obstacle(company.cast(), company.entity(onlooker), i);
        // A facet may as well be a floor as a wall.
        if (!stands || obstacle.shape == GR_FACET) continue;
        const auto box = stage::outline_between(obstacle.corners[0], obstacle.corners[1]);
        const auto outline =
            obstacle.shape == GR_BOX ? stage::Outline(box) : stage::Outline(obstacle.corners);
        sheet.shade(
            stage::Bounds::round(outline, 0), symbol_for(obstacle.is_solid, obstacle.is_opaque),
            [&](Vec spot, double radius) { return stage::stands_in(outline, spot, radius); });
    }
}

void draw_bulk(const stage::Build& build, const Sighting& thing, Sheet& sheet) {
    const stage::Block block{thing.position, build.size, thing.heading, build.is_round};
    sheet.shade(stage::Bounds::round(thing.position, thing.position, build.furthest_reach()),
                symbol_for(build.is_solid, build.is_opaque), [&](Vec spot, double radius) {
                    return stage::overlap({spot, {radius, radius}, 0, true}, block);
                });
}

// The first of its name that is free, or else any that is. A body's is a capital.
char letter_for(const stage::Member& member, std::string& taken) {
    for (const char byte : member.name + "abcdefghijklmnopqrstuvwxyz") {
        const char small = static_cast<char>(byte | ('a' - 'A'));
        if (small < 'a' || small > 'z') continue;
        const char letter = member.has_body ? static_cast<char>(small - 'a' + 'A') : small;
        if (taken.find(letter) != std::string::npos) continue;
        taken += letter;
        return letter;
    }
    return member.has_body ? '@' : '*';
}

}  // namespace

void Tracks::note(const stage::Stage& stage, const std::vector<std::string>& names) {
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        const stage::Member& member = stage.layout().members[who];
        if (!member.has_body || !stage.world()[who].is_on_stage()) continue;
        if (!names.empty() && std::ranges::count(names, member.name) == 0) continue;
        const Vec here = stage.layout().terrain.keep_inside(stage.world()[who].pose.position, 0);
        squares_.emplace(static_cast<int>(here.x / kFinestSquare),
                         static_cast<int>(here.y / kFinestSquare));
    }
}

std::vector<Vec> Tracks::points() const {
    std::vector<Vec> all;
    all.reserve(squares_.size());
    for (const auto& [x, y] : squares_) all.push_back(Vec{x + 0.5, y + 0.5} * kFinestSquare);
    return all;
}

std::vector<Sighting> everything_on(const stage::Stage& stage) {
    std::vector<Sighting> all;
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        const stage::Figure& figure = stage.world()[who];
        if (figure.is_on_stage()) all.push_back({who, figure.pose.position, figure.pose.heading});
    }
    return all;
}

std::vector<std::string> draw_plan(const stage::Stage& stage,
                                   const std::vector<Sighting>& sightings, const Tracks& tracks,
                                   stage::Index onlooker) {
    const Vec size = stage.world().terrain().size;
    Sheet sheet(size);
    draw_obstacles(stage, onlooker, sheet);
    for (const Vec point : tracks.points()) sheet.mark(point, '.');
    for (const Sighting& each : sightings) {
        const stage::Build& build = stage.world()[each.who].build;
        if (!build.is_body) draw_bulk(build, each, sheet);
    }

    std::vector<std::string> key;
    std::string taken;
    for (const bool bodies : {false, true}) {  // A body hides what it stands on.
        for (const Sighting& each : sightings) {
            const stage::Member& member = stage.layout().members[each.who];
            if (member.has_body != bodies) continue;
            const char letter = letter_for(member, taken);
            sheet.at(each.position) = letter;
            key.push_back(fmt::format("{}  {} at ({:.1f}, {:.1f})", letter, member.name,
                                      each.position.x, each.position.y));
            if (bodies) key.back() += fmt::format(" facing {}", std::lround(each.heading));
        }
    }

    std::vector<std::string> lines = sheet.framed();
    lines.push_back(fmt::format("{:g} by {:g} m, at {:g} m a column and {:g} m a row", size.x,
                                size.y, sheet.square(), 2 * sheet.square()));
    lines.insert(lines.end(), key.begin(), key.end());
    return lines;
}

}  // namespace greenroom::tools
