// The part of the C API that says what there is to sense, and reads what has been.
#include "cast/appearances.h"
#include "cast/outlooks.h"
#include "perceive/recollection.h"
#include "perceive/surroundings.h"

using gr::Call;
using gr::Id;
using gr::kNone;
using gr::Value;

namespace {

gr::World& world_of(gr_cast* cast) { return cast->core().surroundings()->world; }

/// Null if the call may not go ahead.
const gr::Perceiver* perceiver_of(gr_cast* cast, gr_entity who) {
    if (gr::check_senses(cast) || cast->check_character(who)) return nullptr;
    return cast->core().surroundings()->perceiver_of(gr_cast::value_of(who));
}

/// On GR_OK, `field` holds the relation and the value.
gr_status take_field(gr_cast& cast, gr_name name, const gr_value& given,
                     gr::Lazy<gr::Knowledge>& home, gr::Percepts::Field& field) {
    field.relation = cast.core().program().find_percept(name);
    if (field.relation == kNone) return cast.no_such(name, "a field of percepts");
    const gr::Relation& relation = cast.core().program().relations[field.relation];
    const std::optional<Value> value = cast.importer.value(given, relation.result, home);
    field.value = value.value_or(Value());
    if (!value) cast.importer.locate_problem(relation.name, relation.name);
    return value ? GR_OK : GR_BAD_ARGUMENT;
}

gr_status take_percepts(gr_cast& cast, gr_entity who, Id sense, std::span<const gr_percept> given,
                        gr::PerceptBuffer& buffer) {
    buffer.figures.clear();
    buffer.sightings.clear();
    buffer.fields.clear();
    buffer.figures.reserve(given.size());
    gr::Mind& mind = cast.is_away(who) ? cast.tour->scratch() : cast.mind_of(who);
    for (const gr_percept& percept : given) {
        if (const gr_status status = gr::check_appearance(cast, percept.appearance)) return status;
        if (percept.field_count > 0 && !percept.fields)
            return cast.fail(GR_BAD_ARGUMENT, "a percept's fields are a null pointer");
        const Value what = gr_cast::value_of(percept.appearance.entity);
        buffer.sightings.push({what, &buffer.figures.push(gr::figure_of(percept.appearance)),
                               sense == kNone ? 0 : gr::Senses{1} << sense});
        for (const gr_argument& field : std::span(percept.fields, percept.field_count)) {
            if (const gr_status status = take_field(cast, field.parameter, field.value,
                                                    mind.knowledge, buffer.fields.push({what})))
                return status;
        }
    }
    const auto bits = [](const gr::Sighting& each) { return each.what.bits(); };
    std::ranges::sort(buffer.sightings, {}, bits);
    const gr::Sighting* twice = std::ranges::adjacent_find(buffer.sightings, {}, bits);
    if (twice == buffer.sightings.end()) return GR_OK;
    return cast.fail(GR_BAD_ARGUMENT, "there are two percepts of '",
                     cast.core().entities().name_of(twice->what), "'");
}

/// Of one who has a perceiver. It is for looking at, and not for planning with.
gr::Outlook outlook_of(gr_cast* cast, gr_entity who) {
    return gr::outlook_in(cast->core(), gr_cast::value_of(who), perceiver_of(cast, who)->known);
}

gr_status give_percepts(gr_cast& cast, gr_entity who, Id sense, const gr_percept* percepts,
                        size_t count, bool is_complete) {
    if (const gr_status status = cast.check_role(who)) return status;
    if (count > 0 && !percepts)
        return cast.fail(GR_BAD_ARGUMENT, "the percepts are a null pointer");
    if (count > cast.core().entities().index_limit())
        return cast.fail(GR_BAD_ARGUMENT, "there are more percepts than entities");
    gr::PerceptBuffer& buffer = cast.percepts.need(cast.heap);
    if (const gr_status status = take_percepts(cast, who, sense, {percepts, count}, buffer))
        return status;
    if (cast.is_away(who)) return GR_OK;
    cast.core().give_percepts(gr_cast::value_of(who),
                              {sense, buffer.sightings, buffer.fields, is_complete});
    return GR_OK;
}

}  // namespace

gr_status gr_set_appearances(gr_cast* cast, const gr_appearance* appearances, size_t count) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (count > 0 && !appearances)
        return cast->fail(GR_BAD_ARGUMENT, "the appearances are a null pointer");
    const std::span all(appearances, count);
    for (const gr_appearance& appearance : all) {
        if (const gr_status status = gr::check_appearance(*cast, appearance)) return status;
    }
    gr::World& world = world_of(cast);
    const size_t before = world.figures().size();
    for (const gr_appearance& appearance : all) {
        if (world.place(gr_cast::value_of(appearance.entity), gr::figure_of(appearance)))
            cast->core().note_world_changed();
    }
    if (world.figures().size() > before) {
        cast->core().note_newcomer();
    } else if (cast->tour && cast->tour->is_in_real_time()) {
        cast->tour->note_movements(all);
        return cast->recorded(GR_OK, Call::SetAppearances, all);
    }
    return cast->shared(Call::SetAppearances, all);
}

gr_status gr_remove_appearance(gr_cast* cast, gr_entity entity) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (const gr_status status = cast->check_entity(entity)) return status;
    if (world_of(cast).remove(gr_cast::value_of(entity))) cast->core().note_world_changed();
    return cast->shared(Call::RemoveAppearance, entity);
}

gr_status gr_publish(gr_cast* cast, gr_entity entity, gr_name field, const gr_value* value) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (const gr_status status = gr::check_thing(*cast, entity)) return status;
    gr::Notices& notices = world_of(cast).notices;
    gr::Percepts::Field taken;
    if (const gr_status status =
            take_field(*cast, field, value ? *value : gr_value{}, notices.published, taken))
        return status;
    if (notices.publish(gr_cast::value_of(entity), taken.relation, taken.value))
        cast->core().note_world_changed();
    return cast->shared(Call::Publish, entity, field, value);
}

gr_status gr_perceive(gr_cast* cast, gr_entity who, gr_name sense, const gr_percept* percepts,
                      size_t count, bool is_complete) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    const Id id = cast->core().program().sense_named(sense);
    if (id == kNone) return cast->no_such(sense, "a sense");
    if (const gr_status status = give_percepts(*cast, who, id, percepts, count, is_complete))
        return status;
    if (cast->is_away(who)) {
        return cast->forwarded({gr_name_text(cast->program.get(), sense), true}, Call::Perceive,
                               who, sense, std::span(percepts, count), is_complete);
    }
    return cast->recorded(GR_OK, Call::Perceive, who, sense, std::span(percepts, count),
                          is_complete);
}

gr_status gr_remember(gr_cast* cast, gr_entity who, const gr_percept* percepts, size_t count) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (const gr_status status = give_percepts(*cast, who, kNone, percepts, count, false))
        return status;
    if (cast->is_away(who))
        return cast->forwarded(gr::kCues, Call::Remember, who, std::span(percepts, count));
    return cast->recorded(GR_OK, Call::Remember, who, std::span(percepts, count));
}

const gr_memory* gr_memory_at(gr_cast* cast, gr_entity who, size_t index) {
    const gr::Perceiver* perceiver = perceiver_of(cast, who);
    if (!perceiver || index >= perceiver->memories.size()) return nullptr;
    const gr::Memory& memory = perceiver->memories[index];
    const gr::Outlook outlook = outlook_of(cast, who);
    cast->memory = {gr::appearance_of(memory.what, memory.figure), memory.is_there(),
                    memory.has_vanished, gr::direction_of(outlook, memory).value_or(0),
                    memory.age(outlook.now)};
    return &cast->memory;
}

bool gr_knows_of_obstacle(gr_cast* cast, gr_entity who, size_t index) {
    const gr::Perceiver* perceiver = perceiver_of(cast, who);
    if (!perceiver || index >= world_of(cast).scenery().obstacles.size()) return false;
    const auto id = static_cast<Id>(index);
    const gr::space::Obstacle& obstacle = world_of(cast).scenery().obstacles[id];
    if (perceiver->known.has(id) || outlook_of(cast, who).knows_the_map())
        return obstacle.is_solid || obstacle.is_opaque;
    return std::ranges::count(perceiver->believed_solid, id) > 0;
}

bool gr_is_sensing(gr_cast* cast, gr_entity who, gr_entity what, gr_name sense) {
    if (gr::check_senses(cast) || cast->check_role(who) || what.bits > Value::kPayloadMask)
        return false;
    gr::Senses senses = 0;
    if (cast->is_away(who)) {
        senses = cast->tour->senses_on(gr_cast::value_of(who), gr_cast::value_of(what));
    } else if (const gr::Memory* memory = perceiver_of(cast, who)->find(gr_cast::value_of(what))) {
        senses = memory->senses;
    }
    if (sense == 0) return senses != 0;
    const Id id = cast->core().program().sense_named(sense);
    return id != kNone && (senses >> id & 1) != 0;
}

gr_status gr_get_image(gr_cast* cast, gr_entity who, gr_name sense, gr_image* image) {
    if (const gr_status status = gr::check_senses(cast)) return status;
    if (const gr_status status = cast->check_character(who)) return status;
    if (!image) return cast->fail(GR_BAD_ARGUMENT, "the image is a null pointer");
    const gr::Program& program = cast->core().program();
    const Id id = program.sense_named(sense);
    if (id == kNone || !program.senses[id].is_rendered())
        return cast->no_such(sense, "a sense that is rendered");
    gr::Surroundings& surroundings = *cast->core().surroundings();
    const Value self = gr_cast::value_of(who);
    if (surroundings.world.figure_of(self) == kNone) {
        return cast->fail(GR_BAD_ARGUMENT, "'", gr_entity_name(cast, who),
                          "' has no appearance, and so nowhere to look from");
    }

    const gr::Outlook outlook = outlook_of(cast, who);
    const gr::space::Image& made =
        surroundings.viewfinder.need(cast->heap, program, surroundings.world).render(outlook, id);
    *image = {made.lens.columns(), made.lens.rows(), made.colours.data(), made.depths.data()};
    return GR_OK;
}
