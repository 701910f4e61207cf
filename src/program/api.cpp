// The part of the C API that looks into a program.
#include "greenroom/greenroom.h"
#include "program/program.h"

const char* gr_version() { return GREENROOM_VERSION; }

void gr_destroy_program(gr_program* program) {
    if (program && --program->users == 0) delete program;
}

gr_name gr_find_name(const gr_program* program, const char* text) {
    if (!program || !text) return 0;
    const gr::Symbol symbol = program->symbols.find(text);
    return symbol == gr::kNone ? 0 : program->names.of(symbol);
}

const char* gr_name_text(const gr_program* program, gr_name name) {
    return program ? program->symbols[program->names.symbol(name)].c_str() : "";
}

const gr_declaration* gr_declaration_at(const gr_program* program, size_t index) {
    return program && index < program->declarations.size() ? &program->declarations[index]
                                                           : nullptr;
}

const gr_declaration* gr_find_declaration(const gr_program* program, gr_name name) {
    return program ? gr_declaration_at(program, program->meaning_of(name).declaration) : nullptr;
}

bool gr_is_kind_of(const gr_program* program, gr_name kind, gr_name ancestor) {
    if (!program || program->meaning_of(kind).kind == gr::kNone) return false;
    return program->is_kind_of(program->meaning_of(kind).kind, program->meaning_of(ancestor).kind);
}

const gr_test* gr_test_at(const gr_program* program, size_t index) {
    return program && index < program->tests.size() ? &program->tests[index].description : nullptr;
}
