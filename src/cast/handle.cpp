#include "cast/handle.h"

gr_cast::gr_cast(const gr::Program& program, const gr_cast_options& given)
    : options(given),
      heap(given.allocator),
      cast(heap, program, {given.seed, given.beat, given.trace}),
      error(heap),
      importer(heap, program, cast.entities(), error),
      output_exporter(heap, cast),
      sensor_exporter(heap, cast),
      variable_exporter(heap, cast),
      role_arguments(heap) {
    if (given.read_sensor) cast.set_probe(this);
}

std::optional<gr::Value> gr_cast::read(gr::Value who, gr::Id sensor, gr::Value key) {
    const gr::Relation& relation = cast.program().relations[sensor];
    std::span<const gr::Value> parts(&key, std::min(relation.arity(), 1U));
    if (relation.arity() > 1 && key.is_known()) parts = cast.terms_of(who)->items(key);
    if (parts.size() != relation.arity()) return gr::Value();

    sensor_exporter.reset(who);
    const gr_term term{cast.program().names.of(relation.name), relation.arity(),
                       sensor_exporter.convert(parts)};
    gr_value answer{};
    if (!options.read_sensor(options.user, {who.handle()}, term, &answer)) return std::nullopt;

    gr::Mind& mind = cast.mind_of(who);
    if (const auto value = importer.value(answer, relation.result, mind)) return value;
    // There is no call to return an error from, so the host hears of it as an output.
    importer.locate_problem(relation.name, relation.name);
    error << ", from read_sensor";
    gr::Output& output = cast.outbox().add(
        {}, gr::make_text(cast.program(), mind.need_knowledge().terms, error.view()));
    output.kind = GR_ERROR;
    output.place = relation.place;
    output.time = mind.now;
    output.who = who;
    return gr::Value();
}

gr_status gr_cast::no_such(gr_name name, std::string_view what) {
    const gr::Symbol symbol = cast.program().names.symbol(name);
    if (symbol == 0) {
        return fail(GR_UNKNOWN_NAME, "expected the name of ", what,
                    ", but the scripts do not have this name");
    }
    return fail(GR_UNKNOWN_NAME, "'", cast.program().symbols[symbol], "' is not ", what);
}
