#include "cast/saves/loader.h"

#include "cast/saves/fit_backlog.h"
#include "mind/soundness.h"
#include "perceive/surroundings.h"

namespace gr::save {

std::optional<Heading> read_heading(std::string_view content) {
    Visitor<ReadingPlainly> reader(content);
    Heading heading;
    reader(heading);
    return reader.failed() ? std::nullopt : std::optional(heading);
}

Loader::Loader(std::string_view content, Heap& heap, Cast& cast, TextBuilder& problem)
    : heap_(heap),
      cast_(cast),
      problem_(problem),
      reader_(content, heap, cast.program()),
      report_(heap) {
    reader_(heading_);
    reader_.is_same_program = heading_.fingerprint == cast.program().fingerprint;
}

gr_status Loader::damaged(std::string_view what) {
    problem_.clear() << "the save is not valid, though its checksum is right";
    if (!what.empty()) problem_ << ": a character is at fault in " << what;
    return GR_BAD_DATA;
}

gr_status Loader::load_cast() {
    reader_(cast_);
    Backlog& backlog = cast_.backlog();
    reader_.use(nullptr, &backlog.terms);
    reader_(backlog);
    if (reader_.failed() || !cast_.seat_entities() ||
        backlog.unread > backlog.outbox.outputs.size())
        return damaged();

    Migration migration(heap_, cast_, reader_.glossary(), report_, backlog);
    if (reader_.presence(false) && !read_world(migration)) return damaged();
    Array<Value> roster(heap_);
    despawn_the_lost(roster);
    for (const Value who : roster) {
        if (!reader_.presence(false)) {
            Ticket last_ticket = 0;
            reader_(last_ticket);
            if (cast_.entities().exists(who) && who.is_known())
                cast_.mind_of(who).last_ticket = last_ticket;
            continue;
        }
        Arrival arrival(heap_);
        if (const gr_status status = read(arrival)) return status;
        if (!who.is_known()) return damaged();

        const Loss* lost = reader_.glossary().loss(Shelf::Role, arrival.mind.role);
        if (lost) {
            migration.dismiss(who, arrival.mind);
            if (!cast_.entities().exists(who)) continue;
            report_.concern(who, cast_.entities().name_of(who));
            report_.add(GR_CHANGE_DROPPED, lost->name, cast_.program().place(kNone),
                        "dropped its mind: '", lost->name, "' is no longer a role");
        } else if (const gr_status status =
                       admit(who, arrival, reader_.is_same_program ? nullptr : &migration)) {
            return status;
        }
    }
    fit_backlog(cast_.program(), backlog);
    return reader_.finished() ? GR_OK : damaged();
}

// If the scripts no longer have senses, it is read only to be passed over.
bool Loader::read_world(Migration& migration) {
    Lazy<World> unwanted;
    World& world =
        cast_.surroundings() ? cast_.surroundings()->world : unwanted.need(heap_, cast_.program());
    Knowledge& published = *world.notices.published.get();
    reader_.use(nullptr, &published.terms);
    reader_(world, published);
    if (reader_.failed() || unwanted) return !reader_.failed();
    if (!reader_.is_same_program) migration.fit_notices(world.notices.published);
    return world.index(cast_.entities()) && world.notices.index(cast_.entities());
}

// Lists each index's entity as it was saved, or unknown.
void Loader::despawn_the_lost(Array<Value>& roster) {
    const Entities& entities = cast_.entities();
    for (Id index = 0; index < entities.index_limit(); ++index) {
        const Value who = entities.at(index);
        roster.push(entities.exists(who) ? who : Value());
        const Loss* lost = reader_.glossary().loss(Shelf::Kind, entities.kind_of(who));
        if (!lost) continue;
        report_.concern(who, entities.name_of(who));
        report_.add(GR_CHANGE_DESPAWNED, lost->name, cast_.program().place(kNone), "despawned: '",
                    lost->name, "' is gone; if it was renamed, say so with 'was'");
        cast_.remove(who);
    }
}

gr_status Loader::load_mind(Value who, Acquaintances& acquaintances, Value& saved_self) {
    if (heading_.time > cast_.now()) {
        (problem_.clear() << "the mind was saved at ").write_time(heading_.time)
            << ", and the cast is only at ";
        problem_.write_time(cast_.now()) << "; step the cast up to then first";
        return GR_WRONG_STATE;
    }
    uint64_t handle = 0;
    reader_(handle);
    saved_self = Value::entity(handle & Value::kPayloadMask);
    reader_.acquaintances = &acquaintances;
    Arrival arrival(heap_);
    if (const gr_status status = read(arrival)) return status;
    if (!reader_.finished()) return damaged();

    const Program& program = cast_.program();
    const Kind& kind = program.kinds[cast_.entities().kind_of(who)];
    if (const Id role = arrival.mind.role; role != kind.role) {
        const Loss* lost = reader_.glossary().loss(Shelf::Role, role);
        problem_.clear() << "the mind is that of a '"
                         << (lost ? lost->name
                                  : std::string_view(program.symbols[program.roles[role].name]))
                         << "', but the entity is a '" << program.symbols[kind.name] << "'";
        return GR_BAD_ARGUMENT;
    }

    // Its new body starts each action afresh, so what the old one had promised will not happen.
    arrival.inputs.erase_if([this](const Input& input) {
        return input.kind >= Input::Kind::Started && input.time > heading_.time;
    });

    arrival.mind.last_ticket = std::max(arrival.mind.last_ticket, cast_.mind_of(who).last_ticket);

    // Even under the same scripts, those whom it knew may now be others, or gone. Its new body has
    // no need to hear what the old one would have been told.
    Backlog unheard(heap_);
    Migration migration(heap_, cast_, reader_.glossary(), report_, unheard);
    if (const gr_status status = admit(who, arrival, &migration)) return status;
    cast_.note_arrival(who);
    cast_.yield_claims(who);
    return GR_OK;
}

gr_status Loader::load_minds(Array<Id>& loaded) {
    if (reader_.failed() || !reader_.is_same_program) return damaged();
    while (!reader_.finished()) {
        Arrival arrival(heap_);
        Value who;
        reader_.use(&arrival.mind);
        reader_(who);
        if (const gr_status status = read(arrival)) return status;
        if (!who.is_entity() || !cast_.entities().exists(who)) return damaged();
        cast_.vacate(Entities::index_of(who), true);
        if (const gr_status status = admit(who, arrival, nullptr)) return status;
        loaded.push(Entities::index_of(who));
    }
    return GR_OK;
}

gr_status Loader::read(Arrival& arrival) {
    reader_.use(&arrival.mind);
    reader_(arrival.character());
    if (reader_.presence(false)) {
        reader_(arrival.history);
        arrival.has_history = cast_.setting().trace;
    }
    reader_(arrival.perceiver);
    if (reader_.failed() || arrival.mind.role == kNone) return damaged();
    if (arrival.perceiver && !arrival.perceiver->is_sound(cast_.now()))
        return damaged("its spatial memory");
    if (arrival.seat.priority < 1 || arrival.seat.priority > Seat::kHighestPriority)
        return damaged("its priority");
    if (!std::ranges::is_sorted(arrival.inputs, {}, &Input::time)) return damaged("its inputs");
    const std::string_view problem = check_links(arrival.mind, cast_.now());
    return problem.empty() ? GR_OK : damaged(problem);
}

gr_status Loader::admit(Value who, Arrival& arrival, Migration* migration) {
    const Program& program = cast_.program();
    if (!cast_.entities().exists(who) ||
        program.kinds[cast_.entities().kind_of(who)].role != arrival.mind.role)
        return damaged("its role");

    std::string_view problem;
    if (migration) {
        problem = migration->fit(who, arrival.character());
    } else {
        problem = check_against(program, arrival.mind);
        if (problem.empty() && arrival.has_history)
            problem = check_history(program, arrival.history);
    }
    for (const Input& input : arrival.inputs) {
        if (problem.empty()) problem = check_input(program, arrival.mind, input);
    }
    if (!problem.empty()) return damaged(problem);
    cast_.install(who, arrival.character());
    return GR_OK;
}

}  // namespace gr::save
