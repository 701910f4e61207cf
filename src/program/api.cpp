// The part of the C API that saves, loads and looks into a program.
#include <memory>

#include "base/options.h"
#include "greenroom/greenroom.h"
#include "greenroom/inspect.h"
#include "program/file.h"
#include "program/program.h"

const char* gr_version() { return GREENROOM_VERSION; }

gr_status gr_save_program(const gr_program* program, gr_sink sink) {
    if (!program || !sink.write) return GR_BAD_ARGUMENT;
    gr::Heap heap;
    gr::ByteWriter file(heap);
    gr::write_program(*program, file);
    return sink.write(sink.user, gr::bytes_of(file.view())) ? GR_OK : GR_WRITE_FAILED;
}

gr_status gr_load_program(gr_bytes bytes, gr_program** program, gr_error* error) {
    if (!program) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the program");
    *program = nullptr;
    if (!bytes.data && bytes.size > 0)
        return gr::refuse(error, GR_BAD_ARGUMENT, "the bytes are null");
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    auto loaded = std::make_unique<gr_program>();
    const gr_status status = gr::read_program(gr::view_of(bytes), *loaded, problem);
    if (status != GR_OK) return gr::refuse(error, status, problem.view());
    *program = loaded.release();
    return GR_OK;
}

void gr_destroy_program(gr_program* program) {
    if (program && --program->users == 0) delete program;
}

gr_name gr_find_name(const gr_program* program, const char* text) {
    if (!program || !text) return 0;
    const gr::Symbol symbol = program->symbols.find(text);
    return symbol == gr::kNone ? 0 : program->names.of(symbol);
}

gr_name gr_renamed(const gr_program* program, gr_name name) {
    return program ? program->renamed(name) : name;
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

gr_name gr_next_goal(const gr_program* program, gr_name role, gr_name previous) {
    const gr::Id kind = program ? program->meaning_of(role).kind : gr::kNone;
    if (kind == gr::kNone || program->kinds[kind].role == gr::kNone) return 0;
    const gr::Role& found = program->roles[program->kinds[kind].role];
    for (size_t at = previous == 0 ? 0 : found.position_of(program->names.symbol(previous)) + 1;
         at < found.by_name.size(); ++at) {
        if (found.by_name[at].goal != gr::kNone) return program->names.of(found.by_name[at].name);
    }
    return 0;
}

bool gr_goal_parameter_at(const gr_program* program, gr_name role, gr_name goal, size_t index,
                          gr_parameter* parameter) {
    const gr::Id kind = program && parameter ? program->meaning_of(role).kind : gr::kNone;
    if (kind == gr::kNone || program->kinds[kind].role == gr::kNone) return false;
    const gr::Id id =
        program->roles[program->kinds[kind].role].find(program->names.symbol(goal)).goal;
    if (id == gr::kNone || index >= program->goals[id].arity()) return false;
    const gr::Parameter& found = program->goals[id].parameters[index];
    *parameter = {program->symbols[found.name].c_str(), gr::public_type(found.type),
                  program->type_names.find(program->type_name(found.type))->c_str(),
                  found.optional};
    return true;
}

const char* gr_modality_of(const gr_program* program, gr_name name) {
    if (!program) return "";
    const gr::Meaning meaning = program->meaning_of(name);
    if (meaning.relation != gr::kNone)
        return program->symbols[program->relations[meaning.relation].sense].c_str();
    if (meaning.action == gr::kNone) return "";
    return program->symbols[program->first_channel_of(program->actions[meaning.action])].c_str();
}

bool gr_is_kind_of(const gr_program* program, gr_name kind, gr_name ancestor) {
    if (!program || program->meaning_of(kind).kind == gr::kNone) return false;
    return program->is_kind_of(program->meaning_of(kind).kind, program->meaning_of(ancestor).kind);
}

const gr_test* gr_test_at(const gr_program* program, size_t index) {
    return program && index < program->tests.size() ? &program->tests[index].description : nullptr;
}
