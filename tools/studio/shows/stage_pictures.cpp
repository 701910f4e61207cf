#include "studio/shows/stage_pictures.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "greenroom/inspect.h"
#include "studio/minds/minds.h"

namespace greenroom::studio {
namespace {

using stage::Index;
using tools::in_seconds;

// Faces cannot be made out in a crowd, and looking into a mind for one is most of a frame's cost.
constexpr size_t kMostInFull = 60;

Json picture_of(const stage::Landform& landform) {
    constexpr std::array kShapes{"hill", "pedestal", "plateau"};
    return {{"shape", kShapes.at(static_cast<size_t>(landform.shape))},
            {"centre", point_of(landform.centre)},
            {"reach", point_of(landform.reach)},
            {"height", landform.height}};
}

Json picture_of(const stage::Relief& relief) {
    if (relief.heights.empty()) return nullptr;
    Json heights = Json::array();
    for (const double height : relief.heights) heights.push_back(rounded(height));
    return {{"origin", point_of({})},
            {"cell", relief.cell},
            {"columns", relief.columns},
            {"values", std::move(heights)}};
}

Json picture_of(const stage::Scenery& scenery) {
    constexpr std::array kShapes{"box", "prism", "facet"};
    Json obstacles = Json::array();
    for (const stage::Obstacle& obstacle : scenery.obstacles()) {
        Json corners = Json::array();
        for (const stage::Vec corner : obstacle.corners) corners.push_back(vector_of(corner));
        obstacles.push_back({{"name", ""},
                             {"shape", kShapes.at(obstacle.shape)},
                             {"corners", std::move(corners)},
                             {"height", rounded(obstacle.height)},
                             {"solid", obstacle.is_solid},
                             {"opaque", obstacle.is_opaque},
                             {"colour", obstacle.colour}});
    }
    for (const stage::Gate& gate : scenery.gates()) {
        for (size_t i = 0; i < gate.count; ++i) obstacles[gate.first + i]["name"] = gate.name;
    }
    return obstacles;
}

Json kinds_of(const gr_program* program, gr_name kind) {
    Json names = Json::array();
    while (const gr_name each = gr_lineage_at(program, kind, names.size()))
        names.push_back(gr_name_text(program, each));
    return names;
}

const char* sort_of(const gr_program* program, const stage::Member& member) {
    if (member.has_body) return "body";
    if (member.has_mind) return "bodiless";
    if (member.area) return "region";
    return gr_is_kind_of(program, member.kind, gr_find_name(program, "Place")) ? "place" : "thing";
}

Json picture_of(const stage::Act& jump) {
    return {{"from", vector_of(jump.from)},
            {"to", vector_of(jump.to)},
            {"begins", in_seconds(jump.begins)},
            {"takeoff", in_seconds(jump.takeoff)},
            {"touchdown", in_seconds(jump.touchdown)},
            {"ends", in_seconds(jump.ends)},
            {"arch", rounded(jump.arch)}};
}

void add_detail(const stage::Figure& figure, Json& picture) {
    const stage::Pose& pose = figure.pose;
    if (pose.eyes_left != 0 || pose.eyes_up != 0)
        picture["eyes"] = point_of({pose.eyes_left, pose.eyes_up});
    if (pose.squash != 0) picture["squash"] = rounded(pose.squash);
    if (pose.puff != 0) picture["puff"] = rounded(pose.puff);
    if (!figure.mask.empty()) picture["mask"] = figure.mask;
    const stage::Act& legs = figure.act(stage::Part::Legs);
    if (legs.verb == stage::Verb::Jump && legs.takeoff != stage::kNever) {
        picture["jump"] = picture_of(legs);
        // Tickets count upwards, so any other announcement is of this jump or an earlier one.
        if (legs.ticket != 0 && figure.announced_jump > legs.ticket)
            picture["jump"]["next"] = vector_of(figure.announced_aim);
    }
}

// Bodies that have been given no colour could not otherwise be told apart.
uint32_t colour_of(const stage::Member& member, const stage::Pose& pose, Index who) {
    constexpr std::array<uint32_t, 7> kSpare{0x4f8fd9, 0xe08a3c, 0xc95f7d, 0x8d72cf,
                                             0xd4b43c, 0x3fb0b5, 0xa67c5b};
    const uint32_t given = stage::packed_colour(pose.colour);
    const bool is_plain = member.has_body && given == stage::packed_colour(stage::Pose().colour);
    return is_plain ? kSpare.at(who % kSpare.size()) : given;
}

bool is_on_view(const stage::Member& member, const stage::Figure& figure, const View& view) {
    if (!view.from || !view.to || member.area || member.name == view.focus) return true;
    const stage::Vec at = figure.pose.position;
    const double reach = figure.build.furthest_reach();
    const auto is_between = [reach](double it, double one, double other) {
        return it + reach >= std::min(one, other) && it - reach <= std::max(one, other);
    };
    return is_between(at.x, view.from->x, view.to->x) && is_between(at.y, view.from->y, view.to->y);
}

}  // namespace

Json picture_offer(const stage::Offer& offer, const stage::Layout& layout,
                   const tools::Narrator& narrator) {
    Json options = Json::array();
    for (const std::string& option : offer.options) options.push_back(narrator.line(option));
    return {{"from", layout.members[offer.from].name},
            {"to", layout.members[offer.to].name},
            {"options", std::move(options)},
            {"lapses", offer.limit == 0 ? Json() : Json(in_seconds(offer.made + offer.limit))}};
}

Json picture_set(const gr_program* program, const stage::Layout& layout,
                 const stage::World& world) {
    Json landforms = Json::array();
    for (const stage::Landform& each : world.terrain().landforms)
        landforms.push_back(picture_of(each));

    Json members = Json::array();
    std::map<gr_name, Json> kinds;
    for (Index who = 0; who < layout.members.size(); ++who) {
        if (!world[who].present) continue;
        const stage::Member& member = layout.members[who];
        if (!kinds.contains(member.kind)) kinds[member.kind] = kinds_of(program, member.kind);
        members.push_back(
            {{"name", member.name},
             {"kinds", kinds[member.kind]},
             {"sort", sort_of(program, member)},
             {"hasMind", member.has_mind},
             {"size", vector_of(member.area ? member.area->reach * 2 : member.build.size)},
             {"round", member.area ? member.area->is_round : member.build.is_round}});
    }
    return {{"origin", point_of({})},
            {"size", point_of(world.terrain().size)},
            {"relief", picture_of(world.terrain().relief)},
            {"landforms", std::move(landforms)},
            {"obstacles", picture_of(world.scenery())},
            {"members", std::move(members)}};
}

Json picture_frame(const stage::Layout& layout, const stage::World& world, const View& view,
                   const Embellish& embellish) {
    const stage::Vec centre = view.centre.value_or(world.terrain().size * 0.5);
    Json figures = Json::array();
    std::vector<std::tuple<double, Index, size_t>> bodies;
    for (Index who = 0; who < layout.members.size(); ++who) {
        const stage::Member& member = layout.members[who];
        const stage::Pose& pose = world[who].pose;
        if (!world[who].is_on_stage() || !is_on_view(member, world[who], view)) continue;
        if (member.has_body) {
            bodies.emplace_back(member.name == view.focus ? -1 : distance(centre, pose.position),
                                who, figures.size());
        }
        Json& figure = figures.emplace_back();
        figure["name"] = member.name;
        figure["at"] = vector_of(pose.position);
        figure["heading"] = rounded(pose.heading);
        figure["colour"] = colour_of(member, pose, who);
    }
    std::ranges::sort(bodies);
    bodies.resize(std::min(bodies.size(), kMostInFull));
    for (const auto& [nearness, who, position] : bodies) {
        add_detail(world[who], figures[position]);
        embellish(who, figures[position]);
    }

    Json open = Json::array();
    for (const stage::Gate& gate : world.scenery().gates()) {
        for (size_t i = 0; gate.is_open && i < gate.count; ++i) open.push_back(gate.first + i);
    }
    const stage::Light& light = world.light();
    return {{"figures", std::move(figures)},
            {"light", {{"level", rounded(light.level(world.now()))}, {"name", light.name}}},
            {"open", std::move(open)},
            {"offers", Json::array()},
            {"player", nullptr}};
}

void add_shown_values(Playbill& playbill, gr_entity who, Json& figure) {
    for (const Reading& reading : read_variables(playbill, who)) {
        if (reading.is_shown) figure["shown"][reading.name] = rounded(reading.value);
    }
}

}  // namespace greenroom::studio
