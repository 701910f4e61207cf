#include "cast/saves/fit_backlog.h"

namespace gr::save {
namespace {

bool is_passed_as(Value value, gr_type type, const Terms& terms) {
    if (!value.is_term()) {
        return !value.is_known() || type == (value.is_number()    ? GR_NUMBER
                                             : value.is_time()    ? GR_TIME
                                             : value.is_boolean() ? GR_BOOLEAN
                                             : value.is_entity()  ? GR_ENTITY
                                                                  : GR_TEXT);
    }
    const TermKind kind = terms.kind(value);
    return type == (kind == TermKind::Vector ? GR_VECTOR
                    : kind == TermKind::List ? GR_LIST
                                             : GR_TEXT);
}

bool fit_request(const Program& program, const Backlog& backlog, Output& output) {
    const bool of_sensor = output.kind == GR_SENSOR_ON;
    if (!of_sensor && output.kind != GR_ACTION_START && output.kind != GR_ACTION_ANNOUNCE)
        return true;
    for (const Rename& rename : program.renames) {
        if (!of_sensor && rename.within == 0 &&
            Names::spelled(program.symbols[rename.was]) == output.name)
            output.name = program.names.of(rename.now);
    }
    const Id id = program.meaning_of(output.name).declaration;
    if (id == kNone) return false;
    const gr_declaration& declared = program.declarations[id];
    const gr_parameter* parameter = declared.parameters;
    return declared.kind == (of_sensor ? GR_SENSOR : GR_ACTION) &&
           declared.parameter_count == output.count &&
           std::ranges::all_of(backlog.outbox.arguments(output), [&](Value argument) {
               return is_passed_as(argument, (parameter++)->type, backlog.terms);
           });
}

}  // namespace

void fit_backlog(const Program& program, Backlog& backlog) {
    const Output* const first_new = backlog.outbox.outputs.begin() + backlog.unread;
    backlog.outbox.outputs.erase_if([&](Output& output) {
        const bool fits = fit_request(program, backlog, output);
        if (!fits && &output < first_new) --backlog.unread;
        return !fits;
    });
}

}  // namespace gr::save
