// The part of the C API that asks why.
#include "cast/handle.h"
#include "cast/why/explainer.h"

namespace {

gr::Id fact_named(const gr::Program& program, gr_name name) {
    const gr::Id id = program.meaning_of(name).relation;
    return id != gr::kNone && program.relations[id].form == gr::Relation::Form::Fact ? id
                                                                                     : gr::kNone;
}

// Inside a template, Clang 14 would leave out the temporary's destructor.
gr::Answer& fresh_answer(gr_cast& cast) {
    cast.answer = {};
    return cast.answer.need(cast.heap);
}

template <typename Ask>
gr_status answer(gr_cast* cast, gr_entity who, Ask ask) {
    gr::Answer& reasons = fresh_answer(*cast);
    gr::Explainer explainer(cast->heap, cast->core(), gr_cast::value_of(who), reasons);
    ask(explainer);
    reasons.end_sentence();
    return GR_OK;
}

}  // namespace

gr_status gr_why(gr_cast* cast, gr_entity who, gr_name about) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    const gr::Program& program = cast->core().program();
    const gr::Symbol name = program.names.symbol(about);
    const bool is_act = program.roles[cast->mind_of(who).role].find(name).goal != gr::kNone ||
                        program.meaning(name).action != gr::kNone;
    const gr::Id fact = fact_named(program, about);
    if (about != 0 && !is_act && fact == gr::kNone)
        return cast->no_such(about, "an action, a fact, or a goal of this character");

    return answer(cast, who, [&](gr::Explainer& explainer) {
        if (about == 0) return explainer.explain_everything();
        is_act ? explainer.explain(name) : explainer.explain_facts(fact);
    });
}

gr_status gr_why_fact(gr_cast* cast, gr_entity who, gr_term fact) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    const gr::Program& program = cast->core().program();
    const gr::Id relation = fact_named(program, fact.name);
    if (relation == gr::kNone) return cast->no_such(fact.name, "a fact");
    gr::Mind& mind = cast->mind_of(who);
    const std::optional<gr::Value> key =
        cast->importer.key(fact, program.relations[relation], mind);
    if (!key) return GR_BAD_ARGUMENT;

    gr::Array<gr::Value> parts(cast->heap);
    parts.append(gr::parts_in(mind.terms(), *key, fact.count));
    return answer(cast, who,
                  [&](gr::Explainer& explainer) { explainer.explain_fact(relation, parts); });
}

const gr_reason* gr_reason_at(gr_cast* cast, size_t index) {
    return cast && !cast->busy && cast->answer ? cast->answer->at(cast->core(), index) : nullptr;
}
