// The part of the C API that reads what a character believes.
#include "cast/handle.h"

namespace {

/// One character's facts of one name, or the reason why they cannot be read.
struct Shelf {
    gr_status status = GR_OK;
    gr::Id relation = gr::kNone;
    /// Null if it has never believed anything.
    const gr::Facts* facts = nullptr;
};

Shelf find_shelf(gr_cast* cast, gr_entity who, gr_name name) {
    if (!cast) return {GR_BAD_ARGUMENT};
    if (const gr_status status = cast->check_character(who)) return {status};
    const gr::Program& program = cast->core().program();
    const gr::Id id = program.meaning_of(name).relation;
    if (id == gr::kNone || program.relations[id].form != gr::Relation::Form::Fact)
        return {cast->no_such(name, "a fact")};
    const gr::Mind& mind = cast->mind_of(who);
    return {GR_OK, id, mind.knowledge ? &mind.knowledge->facts : nullptr};
}

}  // namespace

gr_status gr_get_fact(gr_cast* cast, gr_entity who, gr_term fact, gr_value* value) {
    const Shelf shelf = find_shelf(cast, who, fact.name);
    if (shelf.status) return shelf.status;
    if (!value) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the value");
    gr::Mind& mind = cast->mind_of(who);
    const std::optional<gr::Value> key =
        cast->importer.key(fact, cast->core().program().relations[shelf.relation], mind);
    if (!key) return GR_BAD_ARGUMENT;

    const gr::Key parts = gr::parts_in(mind.terms(), *key, fact.count);
    cast->variable_exporter.reset(cast->core(), mind.terms());
    cast->variable_exporter.convert(
        shelf.facts ? shelf.facts->value(shelf.facts->find(shelf.relation, parts)) : gr::Value(),
        *value);
    return GR_OK;
}

gr_status gr_count_facts(gr_cast* cast, gr_entity who, gr_name fact, size_t* count) {
    const Shelf shelf = find_shelf(cast, who, fact);
    if (shelf.status) return shelf.status;
    if (!count) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the count");
    *count = shelf.facts ? shelf.facts->count(shelf.relation) : 0;
    return GR_OK;
}

gr_status gr_for_each_fact(gr_cast* cast, gr_entity who, gr_name fact, gr_visit_fact visit,
                           void* user) {
    const Shelf shelf = find_shelf(cast, who, fact);
    if (shelf.status) return shelf.status;
    if (!visit) return cast->fail(GR_BAD_ARGUMENT, "there is no function to give the facts to");
    if (!shelf.facts) return GR_OK;

    const gr_cast::Busy busy(*cast);
    const gr::Facts& facts = *shelf.facts;
    const gr::Terms* terms = cast->mind_of(who).terms();
    gr::Exporter& exporter = cast->fact_exporter;
    for (gr::Id row = facts.first(shelf.relation); row != gr::kNone; row = facts.next(row)) {
        const gr::Key parts = facts.key(row);
        exporter.reset(cast->core(), terms);
        gr_value value{};
        exporter.convert(facts.value(row), value);
        if (!visit(user, {fact, static_cast<uint32_t>(parts.size()), exporter.convert(parts)},
                   &value)) {
            break;
        }
    }
    return GR_OK;
}
