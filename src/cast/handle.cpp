#include "cast/handle.h"

#include "cast/appearances.h"

gr_cast::gr_cast(const gr_program& first_program, const gr_cast_options& given,
                 gr::Probe* own_probe)
    : options(given),
      heap(given.allocator),
      program(&first_program),
      probe(given.read_sensor ? this : own_probe),
      error(heap),
      importer(heap, error),
      output_exporter(heap),
      variable_exporter(heap),
      fact_exporter(heap),
      enquirers(heap),
      role_arguments(heap),
      report(heap) {
    if (given.read_sensor && !given.read_sensor_is_thread_safe) options.jobs = {};
    while (given.read_sensor && enquirers.size() < std::max(1U, options.jobs.threads))
        enquirers.push({}).need(heap);
    adopt(make_core(first_program));
}

gr_cast::~gr_cast() {
    busy = true;
    tour = {};
}

gr::Lazy<gr::Cast> gr_cast::make_core(const gr_program& for_program) {
    gr::Lazy<gr::Cast> made;
    made.need(heap, for_program,
              gr::Cast::Options{options.seed, options.beat, options.trace, probe, options.jobs});
    return made;
}

void gr_cast::adopt(gr::Lazy<gr::Cast> loaded) {
    if (current) loaded->statistics() = current->statistics();
    for (uint32_t lane = 0; current && current->profile() && lane < loaded->lane_count(); ++lane) {
        gr::Profile& carried = loaded->profile(lane).need(heap);
        if (&loaded->program() == &current->program()) carried.add(*current->profile(lane).get());
    }
    current = std::move(loaded);
    importer.serve(core().program(), core().entities());
    for (const gr::Lazy<Enquirer>& enquirer : enquirers)
        enquirer->importer.serve(core().program(), core().entities());
    outputs_read = 0;
    answer = {};
    question = {};
    if (tour) tour->start_again();
}

// A replay gives each character its answers in the order that they were recorded.
void gr_cast::join_lanes() {
    for (uint32_t lane = 1; lane < enquirers.size(); ++lane) {
        enquirers[0]->answers.raw(enquirers[lane]->answers.view());
        enquirers[lane]->answers.clear();
    }
}

std::optional<gr::Value> gr_cast::read(uint32_t lane, gr::Value who, gr::Id sensor, gr::Value key) {
    Enquirer& enquirer = *enquirers[lane].get();
    gr::Mind& mind = core().mind_of(who);
    const gr::Relation& relation = core().program().relations[sensor];
    std::span<const gr::Value> parts(&key, std::min(relation.arity(), 1U));
    if (relation.arity() > 1 && key.is_term()) parts = mind.terms()->items(key);
    if (parts.size() != relation.arity()) return gr::Value();

    enquirer.exporter.reset(core(), mind.terms());
    const gr_term term{core().program().names.of(relation.name), relation.arity(),
                       enquirer.exporter.convert(parts)};
    gr_value given{};
    const bool answered = oracle ? oracle->answer(lane, {who.handle()}, term, &given)
                                 : options.read_sensor(options.user, {who.handle()}, term, &given);
    const std::optional<gr::Value> value =
        answered ? enquirer.importer.value(given, relation.result, mind) : std::nullopt;
    if (recorder || oracle) {
        if (!value) given = {};
        gr::CallWriter{enquirer.answers}.put_all(gr_entity{who.handle()},
                                                 answered ? &given : nullptr);
    }
    if (value || !answered) return value;

    // There is no call to return an error from, so the host hears of it as an output.
    enquirer.importer.locate_problem(relation.name, relation.name);
    enquirer.problem << ", from read_sensor";
    gr::Output& output = core().outbox(lane).add(
        {}, gr::make_text(core().program(), mind.need_knowledge().terms, enquirer.problem.view()));
    output.kind = GR_OUTPUT_ERROR;
    output.place = relation.place;
    output.time = mind.now;
    output.who = who;
    return gr::Value();
}

gr_status gr_cast::no_such(gr_name name, std::string_view what) {
    const gr::Symbol symbol = core().program().names.symbol(name);
    if (const gr_name now = core().program().renamed(name); symbol == 0 && now != name) {
        return fail(GR_UNKNOWN_NAME, "the scripts have renamed this to '",
                    gr_name_text(program.get(), now), "'");
    }
    if (symbol == 0) {
        return fail(GR_UNKNOWN_NAME, "expected the name of ", what,
                    ", but the scripts do not have this name");
    }
    return fail(GR_UNKNOWN_NAME, "'", core().program().symbols[symbol], "' is not ", what);
}
