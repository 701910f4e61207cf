#include "studio/shows/replay_scene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>

#include "greenroom/inspect.h"
#include "stage/fields.h"

namespace greenroom::studio {
namespace {

using stage::Vec;

// ---- The stage ----

// Further than this between two tableaux, and it was put there.
constexpr double kLongestStride = 2;

stage::Pose pose_between(const stage::Pose& from, const stage::Pose& to, double fraction) {
    const auto mix = [fraction](double one, double other) {
        return one + (other - one) * fraction;
    };
    const bool was_put = distance(from.position, to.position) > kLongestStride;
    return {was_put ? from.position : between(from.position, to.position, fraction),
            stage::wrap(from.heading + stage::wrap(to.heading - from.heading) * fraction),
            mix(from.eyes_left, to.eyes_left),
            mix(from.eyes_up, to.eyes_up),
            mix(from.squash, to.squash),
            mix(from.puff, to.puff),
            between(from.colour, to.colour, fraction)};
}

void take_up_jump(const tools::Stance& stance, gr_time now, stage::Figure& figure) {
    if (stance.jump.empty() || now < stance.jump[0].begins || now >= stance.jump[0].ends) return;
    figure.act(stage::Part::Legs) = stance.jump[0];
    figure.announced_jump = stance.announced_jump;
    figure.announced_aim = stance.announced_aim;
}

stage::Member member_for(const tools::Billing& billing) {
    stage::Member member{.name = billing.name,
                         .kind = billing.kind,
                         .has_mind = billing.has_mind,
                         .has_body = billing.has_body,
                         .build = billing.build};
    if (billing.is_region) member.area = {billing.build.is_round, billing.build.size * 0.5};
    return member;
}

// ---- A game ----

constexpr double kRoomInALineUp = 3;
constexpr double kFewestInARow = 6;
// The page looks from the south.
constexpr double kFacingTheViewer = -90;
// The ground of a world with no edges grows by this much at a time.
constexpr double kMargin = 10;
// Enough to tell one landscape from another, of the sixteen million that there may be.
constexpr size_t kMostHeightsCompared = 1024;

Vec vec_of(gr_vector vector) { return {vector.x, vector.y, vector.z}; }

Vec colour_of(uint32_t packed) {
    return Vec{static_cast<double>(packed >> 16 & 0xff), static_cast<double>(packed >> 8 & 0xff),
               static_cast<double>(packed & 0xff)} *
           (1.0 / 255);
}

void grow(Extent& extent, Vec point) {
    const auto below = [](double metres) { return std::floor(metres / kMargin - 0.25) * kMargin; };
    extent.low = {std::min(extent.low.x, below(point.x)), std::min(extent.low.y, below(point.y))};
    extent.high = {std::max(extent.high.x, -below(-point.x)),
                   std::max(extent.high.y, -below(-point.y))};
}

std::unordered_map<uint64_t, gr_appearance> appearances_in(gr_cast* cast) {
    std::unordered_map<uint64_t, gr_appearance> all;
    const auto keep = [](void* user, const gr_appearance* appearance) {
        static_cast<decltype(all)*>(user)->emplace(appearance->entity.bits, *appearance);
        return true;
    };
    gr_for_each_appearance(cast, keep, &all);
    return all;
}

std::vector<stage::Obstacle> obstacles_in(gr_cast* cast) {
    std::vector<stage::Obstacle> all;
    const auto keep = [](void* user, const gr_obstacle* given) {
        stage::Obstacle obstacle{given->shape,
                                 {},
                                 given->height,
                                 (given->flags & GR_SOLID) != 0,
                                 (given->flags & GR_OPAQUE) != 0,
                                 given->colour};
        for (const gr_vector corner : std::span(given->corners, given->corner_count))
            obstacle.corners.push_back(vec_of(corner));
        static_cast<decltype(all)*>(user)->push_back(std::move(obstacle));
        return true;
    };
    gr_for_each_obstacle(cast, keep, &all);
    return all;
}

void line_up(Scene& scene) {
    std::vector<stage::Member>& members = scene.layout.members;
    const auto count =
        static_cast<double>(std::ranges::count(members, true, &stage::Member::has_mind));
    const double columns =
        std::clamp(count, 1.0, std::max(kFewestInARow, std::ceil(std::sqrt(2 * count))));
    scene.size = Vec{columns + 1, std::max(std::ceil(count / columns), 1.0) + 1} * kRoomInALineUp;
    double placed = 0;
    for (size_t who = 0; who < members.size(); ++who) {
        if (!members[who].has_mind) continue;
        members[who].has_body = true;
        members[who].build = stage::Build::of_body();
        const Vec spot{std::fmod(placed, columns) + 1, std::floor(placed / columns) + 1};
        scene.figures[who] = {
            .pose = {.position = spot * kRoomInALineUp, .heading = kFacingTheViewer},
            .build = members[who].build};
        ++placed;
    }
    scene.ground = [] { return Ground{}; };
}

void set_the_ground(Scene& scene, gr_cast* cast, Extent& wanderings) {
    gr_scenery scenery{.size = sizeof scenery};
    gr_get_scenery(cast, &scenery);
    std::vector<stage::Obstacle> obstacles = obstacles_in(cast);
    for (uint32_t i = 0; i < obstacles.size(); ++i) {
        const stage::Obstacle& obstacle = obstacles[i];
        if (!obstacle.is_solid && !obstacle.is_opaque) scene.open_obstacles.push_back(i);
        for (const Vec corner : obstacle.corners) grow(wanderings, corner);
    }
    for (const stage::Figure& figure : scene.figures) {
        if (figure.is_on_stage()) grow(wanderings, figure.pose.position);
    }
    const Vec lattice{static_cast<double>(scenery.columns), static_cast<double>(scenery.rows)};
    const bool has_edges = scenery.columns > 0;
    scene.origin = has_edges ? vec_of(scenery.origin) : wanderings.low;
    scene.size = has_edges ? lattice * scenery.cell : wanderings.high - wanderings.low;

    const std::span heights(
        scenery.heights, scenery.heights != nullptr ? size_t{scenery.columns} * scenery.rows : 0);
    scene.ground_fingerprint = stage::hash_state(heights.size(), obstacles);
    for (size_t i = 0; i < heights.size(); i += heights.size() / kMostHeightsCompared + 1)
        scene.ground_fingerprint = stage::hash_state(scene.ground_fingerprint, heights[i]);
    scene.ground = [scenery, heights, all = std::move(obstacles)] {
        return Ground{{.relief = {scenery.cell, scenery.columns, {heights.begin(), heights.end()}}},
                      stage::Scenery({1, 1}, all)};
    };
}

}  // namespace

Scene scene_on_the_stage(const ReplayReel& reel) {
    const tools::NotedStage& noted = reel.sights().stage;
    const tools::Setting& setting = *noted.setting;
    Scene scene{.size = setting.terrain.size, .open_obstacles = noted.whole.open_obstacles};
    for (size_t who = 0; who < setting.members.size(); ++who) {
        const tools::Stance& stance = noted.whole.stances[who];
        scene.layout.members.push_back(member_for(setting.members[who]));
        scene.figures.push_back({.pose = stance.pose(),
                                 .build = setting.members[who].build,
                                 .present = stance.is_present,
                                 .is_off = stance.is_off,
                                 .mask = stance.mask});
        take_up_jump(stance, reel.now(), scene.figures.back());
        scene.deeds.emplace_back(stance.deeds);
    }
    scene.ground_fingerprint = noted.setting_time;
    scene.ground = [&setting] {
        return Ground{setting.terrain, {setting.terrain.size, setting.obstacles, setting.gates}};
    };

    const tools::Tableau* next = reel.next_tableau();
    if (next == nullptr || !next->setting.empty()) return scene;
    const double fraction = static_cast<double>(reel.now() - noted.whole.time) /
                            static_cast<double>(next->time - noted.whole.time);
    for (const tools::Stance& stance : next->stances) {
        if (stance.who >= scene.figures.size()) continue;
        stage::Figure& figure = scene.figures[stance.who];
        figure.pose = pose_between(figure.pose, stance.pose(), fraction);
        take_up_jump(stance, reel.now(), figure);
    }
    return scene;
}

Scene scene_in_a_game(const ReplayReel& reel, Playbill& playbill, Extent& wanderings) {
    gr_cast* cast = playbill.cast();
    const gr_program* program = playbill.program();
    const gr_name body = gr_find_name(program, "Body");
    const auto appearances = appearances_in(cast);
    Scene scene;
    for (gr_entity who = gr_next_entity(cast, {}); who.bits != 0; who = gr_next_entity(cast, who)) {
        stage::Member member{.name = playbill.name_of(who),
                             .kind = gr_entity_kind(cast, who),
                             .has_mind = playbill.has_mind(who)};
        stage::Figure figure{.is_off = true};
        const auto found = appearances.find(who.bits);
        if (found != appearances.end()) {
            const gr_appearance& seen = found->second;
            member.build = {vec_of(seen.size), (seen.flags & GR_ROUND) != 0};
            figure = {.pose = {.position = vec_of(seen.position),
                               .heading = seen.heading,
                               .colour = colour_of(seen.colour)},
                      .build = member.build};
        }
        member.has_body =
            gr_is_kind_of(program, member.kind, body) || (member.has_mind && !figure.is_off);
        scene.layout.members.push_back(std::move(member));
        scene.figures.push_back(std::move(figure));
        const auto deeds = reel.sights().deeds.find(who.bits);
        scene.deeds.emplace_back();
        if (deeds != reel.sights().deeds.end()) scene.deeds.back() = deeds->second;
    }
    if (appearances.empty()) {
        line_up(scene);
    } else {
        set_the_ground(scene, cast, wanderings);
    }
    return scene;
}

}  // namespace greenroom::studio
