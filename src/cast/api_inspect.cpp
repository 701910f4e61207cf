// The part of the C API that looks inside a cast.
#include <cstring>

#include "belief/drift.h"
#include "cast/handle.h"

const char* gr_entity_name(const gr_cast* cast, gr_entity entity) {
    if (!cast || !cast->exists(entity)) return nullptr;
    return cast->core().entities().name_of(gr_cast::value_of(entity));
}

gr_name gr_entity_kind(const gr_cast* cast, gr_entity entity) {
    if (!cast || !cast->exists(entity)) return 0;
    const gr::Program& program = cast->core().program();
    return program.names.of(
        program.kinds[cast->core().entities().kind_of(gr_cast::value_of(entity))].name);
}

gr_entity gr_next_entity(const gr_cast* cast, gr_entity previous) {
    if (!cast) return {};
    const gr::Entities& entities = cast->core().entities();
    for (gr::Id index = previous.bits == 0 ? 0 : gr_entity_index(previous) + 1;
         index < entities.index_limit(); ++index) {
        if (entities.exists(entities.at(index))) return {entities.at(index).handle()};
    }
    return {};
}

gr_entity gr_find_entity(const gr_cast* cast, const char* name) {
    gr_entity each = name && *name ? gr_next_entity(cast, {}) : gr_entity{};
    while (each.bits != 0 && std::strcmp(gr_entity_name(cast, each), name) != 0)
        each = gr_next_entity(cast, each);
    return each;
}

gr_status gr_get_variable(gr_cast* cast, gr_entity who, gr_term variable, gr_value* value) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    if (!value) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the value");
    const gr::Program& program = cast->core().program();
    gr::Mind& mind = cast->mind_of(who);
    const gr::Id id = program.roles[mind.role].find(program.names.symbol(variable.name)).variable;
    if (id == gr::kNone) return cast->no_such(variable.name, "a variable of this character");

    const gr::Variable& declared = program.variables[id];
    const std::optional<gr::Value> key = cast->importer.key(variable, declared, mind);
    if (!key) return GR_BAD_ARGUMENT;
    const gr::Facts* facts = mind.knowledge ? &mind.knowledge->facts : nullptr;
    const gr::Belief written = gr::written_value(
        declared, mind.cells.data(), facts, gr::parts_in(mind.terms(), *key, declared.arity()));
    cast->variable_exporter.reset(cast->core(), mind.terms());
    cast->variable_exporter.convert(
        gr::value_at(cast->core().now(), declared, mind.cells.data(), written), *value);
    return GR_OK;
}

size_t gr_format_value(const gr_cast* cast, const gr_value* value, char* buffer, size_t size) {
    if (buffer && size > 0) buffer[0] = '\0';
    if (!cast || !value) return 0;

    // A mind of its own keeps this from touching the cast.
    gr::Heap heap(cast->options.allocator);
    gr::Mind mind(heap);
    gr::TextBuilder text(heap);
    const gr::Program& program = cast->core().program();
    gr::Importer importer(heap, text);
    importer.serve(program, cast->core().entities());
    if (const auto imported = importer.value(*value, {gr::Type::Base::Any}, mind)) {
        gr::Describer{program, cast->core().entities(), &mind.need_knowledge().terms, text}.value(
            *imported);
    }
    if (buffer && size > 0) {
        const size_t length = std::min(text.view().size(), size - 1);
        std::memcpy(buffer, text.c_str(), length);
        buffer[length] = '\0';
    }
    return text.view().size();
}

uint64_t gr_hash(const gr_cast* cast) { return cast && !cast->busy ? cast->hash() : 0; }

const gr_statistics* gr_get_statistics(const gr_cast* cast) {
    return cast ? &cast->core().statistics() : nullptr;
}
