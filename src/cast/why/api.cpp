// The part of the C API that asks why.
#include "cast/handle.h"
#include "cast/why/explainer.h"

gr_status gr_why(gr_cast* cast, gr_entity who, gr_name about) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    const gr::Program& program = cast->core().program();
    const gr::Symbol name = program.names.symbol(about);
    if (about != 0 && program.roles[cast->mind_of(who).role].find(name).goal == gr::kNone &&
        program.meaning(name).action == gr::kNone) {
        return cast->no_such(about, "an action, or a goal of this character");
    }

    cast->answer = {};
    gr::Answer& answer = cast->answer.need(cast->heap);
    gr::Explainer explainer(cast->heap, cast->core(), gr_cast::value_of(who), answer);
    about == 0 ? explainer.explain_everything() : explainer.explain(name);
    answer.end_sentence();
    return GR_OK;
}

const gr_reason* gr_reason_at(gr_cast* cast, size_t index) {
    return cast && !cast->busy && cast->answer ? cast->answer->at(cast->core(), index) : nullptr;
}
