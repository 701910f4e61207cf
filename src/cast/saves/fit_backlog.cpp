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

bool takes_back(const Outbox& outbox, const Output& output, const Output& request) {
    if (output.who != request.who) return false;
    if (request.kind != GR_SENSOR_ON) {
        return output.ticket == request.ticket &&
               output.kind ==
                   (request.kind == GR_ACTION_START ? GR_ACTION_CANCEL : GR_ACTION_WITHDRAW);
    }
    return output.kind == GR_SENSOR_OFF && output.name == request.name &&
           std::ranges::equal(outbox.arguments(output), outbox.arguments(request));
}

}  // namespace

bool fit_request(const Program& program, const Backlog& backlog, Output& output) {
    const bool of_sensor = output.kind == GR_SENSOR_ON;
    if (!of_sensor && output.kind != GR_ACTION_START && output.kind != GR_ACTION_ANNOUNCE)
        return true;
    if (!of_sensor) output.name = program.renamed(output.name);
    const Id id = program.meaning_of(output.name).declaration;
    if (id == kNone) return false;
    const gr_declaration& declared = program.declarations[id];
    const gr_parameter* parameter = declared.parameters;
    return declared.kind == (of_sensor ? GR_DECLARES_SENSOR : GR_DECLARES_ACTION) &&
           declared.parameter_count == output.count &&
           std::ranges::all_of(backlog.outbox.arguments(output), [&](Value argument) {
               return is_passed_as(argument, (parameter++)->type, backlog.terms);
           });
}

void fit_backlog(const Program& program, Backlog& backlog) {
    Array<Output>& outputs = backlog.outbox.outputs;
    Array<Output> unsent(outputs.heap());
    const Output* const first_new = outputs.begin() + backlog.unread;
    outputs.erase_if([&](Output& output) {
        const Output* request = unsent.find(
            [&](const Output& each) { return takes_back(backlog.outbox, output, each); });
        if (request) {
            unsent.erase(request);
        } else if (fit_request(program, backlog, output)) {
            return false;
        } else {
            unsent.push(output);
        }
        if (&output < first_new) --backlog.unread;
        return true;
    });
}

}  // namespace gr::save
