// The part of the C API that looks inside a cast.
#include <cstring>

#include "belief/drift.h"
#include "cast/handle.h"

gr_status gr_get_variable(gr_cast* cast, gr_entity who, gr_term variable, gr_value* value) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (!value) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the value");
    if (const gr_status status = cast->check_character(who)) return status;
    const gr::Program& program = cast->cast.program();
    gr::Mind& mind = cast->mind_of(who);
    const gr::Id id = program.roles[mind.role].find(program.names.symbol(variable.name)).variable;
    if (id == gr::kNone) return cast->no_such(variable.name, "a variable of this character");

    const gr::Variable& declared = program.variables[id];
    const std::optional<gr::Value> key = cast->importer.key(variable, declared, mind);
    if (!key) return GR_BAD_ARGUMENT;
    const gr::Facts* facts = mind.knowledge ? &mind.knowledge->facts : nullptr;
    const gr::Belief written = gr::written_value(declared, mind.cells.data(), facts, *key);
    cast->variable_exporter.reset(gr_cast::value_of(who));
    cast->variable_exporter.convert(
        gr::value_at(cast->cast.now(), declared, mind.cells.data(), written), *value);
    return GR_OK;
}

size_t gr_format_value(const gr_cast* cast, const gr_value* value, char* buffer, size_t size) {
    if (buffer && size > 0) buffer[0] = '\0';
    if (!cast || !value) return 0;

    // A mind of its own keeps this from touching the cast.
    gr::Heap heap(cast->options.allocator);
    gr::Mind mind(heap);
    gr::TextBuilder text(heap);
    const gr::Program& program = cast->cast.program();
    gr::Importer importer(heap, program, cast->cast.entities(), text);
    if (const auto imported = importer.value(*value, {gr::Type::Base::Any}, mind)) {
        gr::Describer{program, cast->cast.entities(), &mind.need_knowledge().terms, text}.value(
            *imported);
    }
    if (buffer && size > 0) {
        const size_t length = std::min(text.view().size(), size - 1);
        std::memcpy(buffer, text.c_str(), length);
        buffer[length] = '\0';
    }
    return text.view().size();
}

// The visitor over a cast's state is one that may also write, though hashing does not.
uint64_t gr_hash(const gr_cast* cast) { return cast ? const_cast<gr_cast*>(cast)->cast.hash() : 0; }

const gr_statistics* gr_get_statistics(const gr_cast* cast) {
    return cast ? &cast->cast.statistics() : nullptr;
}
