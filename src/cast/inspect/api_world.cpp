// The part of inspect.h that gives the world: as one character takes it to be, and as it is.
#include "cast/appearances.h"
#include "cast/inspect/visiting.h"
#include "cast/outlooks.h"
#include "perceive/terrain.h"
#include "space/field.h"

namespace gr {
namespace {

// The goals of std/movement.role that follow a route. The first argument of each is what counts.
constexpr std::string_view kRouteGoal = "take_route";
constexpr std::string_view kLegGoal = "take_leg";

gr_vector vector_of(space::Vec point) { return {point.x, point.y, point.z}; }

/// Calls `look` with the character's outlook.
template <typename Look>
gr_status with_outlook(gr_cast* cast, gr_entity who, Look look) {
    if (const gr_status status = check_senses(cast)) return status;
    if (const gr_status status = cast->check_character(who)) return status;
    space::KnownObstacles whole_map(cast->heap);
    whole_map.all = true;
    return look(outlook_in(cast->core(), gr_cast::value_of(who), whole_map));
}

gr_status check_spots(gr_cast& cast, const gr_vector* spots, size_t count, const void* answers) {
    if (count > 0 && (!spots || !answers))
        return cast.fail(GR_BAD_ARGUMENT,
                         "the spots, or the room for the answers, are a null pointer");
    for (size_t i = 0; i < count; ++i) {
        if (!is_in_bounds(vec_of(spots[i])))
            return cast.fail(GR_BAD_ARGUMENT, "spot ", i, " must be finite, and within 50 km");
    }
    return GR_OK;
}

/// Unknown unless the node is that goal, and is getting on with it.
Value first_argument(const Program& program, const Mind& mind, const Node& node,
                     std::string_view goal) {
    if (node.phase != Phase::Running || node.kind != StepKind::Goal || node.has(Node::Frozen))
        return {};
    const Goal& declared = program.goals[program.steps[node.step].target];
    return program.symbols[declared.name] == goal && declared.arity() > 0
               ? mind.cells[node.own_frame]
               : Value();
}

std::span<const Value> route_ahead(const Program& program, const Mind& mind) {
    for (const Node& walker : mind.nodes) {
        const Value route = first_argument(program, mind, walker, kRouteGoal);
        if (!route.is_term()) continue;
        const std::span<const Value> points = mind.terms()->items(route);
        for (NodeId id = walker.first_child; id != kNoNode; id = mind.nodes[id].next_sibling) {
            const auto next =
                std::ranges::find(points, first_argument(program, mind, mind.nodes[id], kLegGoal));
            if (next != points.end()) return {next, points.end()};
        }
        // It has arrived, or has left the way to the game.
        return points.last(std::min<size_t>(points.size(), 1));
    }
    return {};
}

}  // namespace
}  // namespace gr

gr_status gr_for_each_sense(gr_cast* cast, gr_entity who, gr_visit_sense visit, void* user) {
    return gr::with_outlook(cast, who, [&](const gr::Outlook& outlook) {
        return gr::show_to(*cast, visit, user, [&](gr::Audience<gr_sense_setting>& audience) {
            for (gr::Id id = 0; id < outlook.program.senses.size(); ++id) {
                const gr::Sense& sense = outlook.program.senses[id];
                const gr::space::Reach reach = outlook.reach_of(id);
                audience.show({outlook.program.names.of(sense.name), reach.range, reach.angle,
                               sense.is_rendered()});
            }
        });
    });
}

gr_status gr_for_each_waypoint(gr_cast* cast, gr_entity who, gr_visit_waypoint visit, void* user) {
    return gr::with_outlook(cast, who, [&](const gr::Outlook& outlook) {
        return gr::show_to(*cast, visit, user, [&](gr::Audience<gr_vector>& audience) {
            const gr::Mind& mind = cast->mind_of(who);
            for (const gr::Value each : gr::route_ahead(outlook.program, mind)) {
                if (const auto point = gr::point_in(*mind.terms(), each))
                    audience.show(gr::vector_of(*point));
            }
        });
    });
}

gr_status gr_weigh_spots(gr_cast* cast, gr_entity who, const gr_vector* spots, size_t count,
                         double* costs) {
    return gr::with_outlook(cast, who, [&](const gr::Outlook& outlook) {
        if (const gr_status status = gr::check_spots(*cast, spots, count, costs)) return status;
        gr::Array<gr::space::Force> forces(cast->heap);
        gr::add_forces(outlook, forces);
        for (size_t i = 0; i < count; ++i) {
            gr::space::Pressure pressure;
            for (const gr::space::Force& force : forces)
                pressure.add(force, {spots[i].x, spots[i].y});
            costs[i] = pressure.weight();
        }
        return GR_OK;
    });
}

gr_status gr_find_cover(gr_cast* cast, gr_entity who, const gr_entity* watchers,
                        size_t watcher_count, const gr_vector* spots, size_t count, bool* hidden) {
    return gr::with_outlook(cast, who, [&](const gr::Outlook& outlook) {
        if (const gr_status status = gr::check_spots(*cast, spots, count, hidden)) return status;
        if (watcher_count > 0 && !watchers)
            return cast->fail(GR_BAD_ARGUMENT, "the watchers are a null pointer");
        if (!outlook.body()) {
            return cast->fail(GR_BAD_ARGUMENT, "'", gr_entity_name(cast, who),
                              "' has no appearance, and so nothing to hide");
        }
        gr::Array<gr::Value> known(cast->heap);
        for (const gr_entity each : std::span(watchers, watcher_count)) {
            if (each.bits <= gr::Value::kPayloadMask) known.push(gr_cast::value_of(each));
        }
        const gr::Vantage cover(outlook, known, true);
        for (size_t i = 0; i < count; ++i) hidden[i] = cover.includes(gr::vec_of(spots[i]));
        return GR_OK;
    });
}

gr_status gr_find_walls(gr_cast* cast, gr_entity who, const gr_vector* spots, size_t count,
                        bool* walls) {
    return gr::with_outlook(cast, who, [&](const gr::Outlook& outlook) {
        if (const gr_status status = gr::check_spots(*cast, spots, count, walls)) return status;
        const gr::space::Sketch* sketch = outlook.sketch();
        for (size_t i = 0; i < count; ++i)
            walls[i] = sketch && sketch->at(gr::vec_of(spots[i])) == gr::space::Sketch::Cell::Wall;
        return GR_OK;
    });
}

gr_status gr_get_scenery(gr_cast* cast, gr_scenery* scenery) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (!scenery || scenery->size < sizeof *scenery)
        return cast->fail(GR_BAD_ARGUMENT, "the scenery needs a place, with its `size` set");
    const gr::space::Scenery& kept = cast->core().surroundings()->world.scenery();
    *scenery = {scenery->size,     gr::vector_of(kept.lattice.origin),
                kept.lattice.cell, kept.lattice.columns,
                kept.lattice.rows, kept.heights.empty() ? nullptr : kept.heights.data(),
                nullptr,           kept.obstacles.size()};
    return GR_OK;
}

gr_status gr_for_each_obstacle(gr_cast* cast, gr_visit_obstacle visit, void* user) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    return gr::show_to(*cast, visit, user, [&](gr::Audience<gr_obstacle>& audience) {
        const gr::space::Scenery& scenery = cast->core().surroundings()->world.scenery();
        gr::Array<gr_vector> corners(cast->heap);
        for (const gr::space::Obstacle& each : scenery.obstacles) {
            if (!audience.is_listening()) break;
            corners.clear();
            for (const gr::space::Vec corner : scenery.corners_of(each))
                corners.push(gr::vector_of(corner));
            const auto flags = static_cast<uint32_t>((each.is_solid ? GR_SOLID : 0) |
                                                     (each.is_opaque ? GR_OPAQUE : 0));
            audience.show({static_cast<gr_shape>(each.shape), flags, each.colour, corners.size(),
                           corners.data(), each.height});
        }
    });
}

gr_status gr_for_each_appearance(gr_cast* cast, gr_visit_appearance visit, void* user) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    return gr::show_to(*cast, visit, user, [&](gr::Audience<gr_appearance>& audience) {
        const gr::World& world = cast->core().surroundings()->world;
        for (gr::Id id = 0; id < world.figures().size() && audience.is_listening(); ++id)
            audience.show(gr::appearance_of(world.owner_of(id), world.figures()[id]));
    });
}

gr_status gr_for_each_onlooker(gr_cast* cast, gr_entity what, gr_visit_onlooker visit, void* user) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (const gr_status status = cast->check_entity(what)) return status;
    const gr::Entities& entities = cast->core().entities();
    gr::Array<gr_entity> onlookers(cast->heap);
    if (cast->tour) {
        for (gr::Id index = 0; index < entities.index_limit(); ++index) {
            const gr_entity who{entities.at(index).handle()};
            if (entities.has_mind(entities.at(index)) && gr_is_sensing(cast, who, what, 0))
                onlookers.push(who);
        }
    } else {
        for (const gr::Id index :
             cast->core().surroundings()->onlookers.of(gr_cast::value_of(what)))
            onlookers.push({entities.at(index).handle()});
    }
    return gr::show_to(*cast, visit, user, [&](auto& audience) {
        for (const gr_entity who : onlookers) audience.show(who);
    });
}
