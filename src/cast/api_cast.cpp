// The part of the C API that makes casts and characters, and steps them.
#include "base/options.h"
#include "cast/handle.h"

using gr::Value;

namespace {

constexpr uint32_t kHighestPriority = 1000;
constexpr uint32_t kMostThreads = 256;

std::string_view problem_with(const gr_cast_options& options) {
    if (options.beat <= 0 || options.beat > gr::kLongestTime)
        return "the beat must be more than zero, and less than 71 years";
    if (!options.allocator.allocate != !options.allocator.release)
        return "an allocator needs both of its functions";
    if (options.jobs.run ? options.jobs.threads < 1 || options.jobs.threads > kMostThreads
                         : options.jobs.threads > 1) {
        return "a job system needs a `run` function, and from 1 to 256 threads";
    }
    return {};
}

gr_status take_role_arguments(gr_cast& cast, gr_entity entity, const gr::Role& role,
                              std::span<const gr_argument> arguments) {
    const gr::Symbols& symbols = cast.cast.program().symbols;
    cast.role_arguments.clear();
    cast.role_arguments.grow_to(role.arity());
    for (const gr_argument& argument : arguments) {
        const auto parameter =
            std::ranges::find(role.parameters, cast.cast.program().names.symbol(argument.parameter),
                              &gr::Parameter::name);
        if (parameter == role.parameters.end()) {
            return cast.no_such(argument.parameter, "a parameter of this role");
        }
        std::optional<Value>& slot = cast.role_arguments[parameter - role.parameters.begin()];
        if (slot)
            return cast.fail(GR_BAD_ARGUMENT, "'", symbols[parameter->name], "' is given twice");
        slot = cast.importer.value(argument.value, parameter->type, cast.mind_of(entity));
        if (!slot) {
            cast.importer.locate_problem(parameter->name, role.name);
            return GR_BAD_ARGUMENT;
        }
    }
    for (uint32_t i = 0; i < role.arity(); ++i) {
        if (cast.role_arguments[i] || role.parameters[i].optional) continue;
        return cast.fail(GR_BAD_ARGUMENT, "'", symbols[role.name], "' needs an argument for '",
                         symbols[role.parameters[i].name], "'");
    }
    return GR_OK;
}

}  // namespace

gr_status gr_create_cast(const gr_program* program, const gr_cast_options* options, gr_cast** cast,
                         gr_error* error) {
    if (!cast) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the cast");
    *cast = nullptr;
    if (!program) return gr::refuse(error, GR_BAD_ARGUMENT, "the program is a null pointer");
    gr_cast_options chosen = gr_default_cast_options();
    std::string_view problem = options ? gr::take_options(*options, chosen) : "";
    if (problem.empty()) problem = problem_with(chosen);
    if (!problem.empty()) return gr::refuse(error, GR_BAD_ARGUMENT, problem);

    const gr_allocator& allocator = chosen.allocator;
    void* memory = allocator.allocate ? allocator.allocate(allocator.user, sizeof(gr_cast))
                                      : std::malloc(sizeof(gr_cast));
    if (!memory) return gr::refuse(error, GR_OVER_LIMIT, "there is no memory for the cast");
    *cast = new (memory) gr_cast(*program, chosen);
    return GR_OK;
}

gr_status gr_destroy_cast(gr_cast* cast) {
    if (!cast) return GR_OK;
    if (const gr_status status = cast->check_idle()) return status;
    const gr_allocator allocator = cast->options.allocator;
    cast->~gr_cast();
    allocator.release ? allocator.release(allocator.user, cast, sizeof(gr_cast)) : std::free(cast);
    return GR_OK;
}

const char* gr_last_error(const gr_cast* cast) {
    return cast ? const_cast<gr_cast*>(cast)->error.c_str() : "the cast is a null pointer";
}

gr_status gr_reserve(gr_cast* cast, gr_name kind, const char* name, gr_entity* entity) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (!entity) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the entity");
    *entity = {};
    if (const gr_status status = cast->check_idle()) return status;
    const gr::Id id = cast->cast.program().meaning_of(kind).kind;
    if (id == gr::kNone) return cast->no_such(kind, "a kind or a role");
    if (cast->cast.entities().full()) return cast->fail(GR_OVER_LIMIT, "the cast is full");
    *entity = {cast->cast.add(id, name ? name : "").handle()};
    return GR_OK;
}

gr_status gr_spawn_reserved(gr_cast* cast, gr_entity entity, const gr_argument* arguments,
                            size_t count) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_entity(entity)) return status;
    if (count > 0 && !arguments)
        return cast->fail(GR_BAD_ARGUMENT, "the arguments are a null pointer");
    if (cast->mind_of(entity).role != gr::kNone) {
        return cast->fail(GR_BAD_ARGUMENT, "the entity has already been spawned");
    }
    const gr::Program& program = cast->cast.program();
    const gr::Kind& kind = program.kinds[cast->cast.entities().kind_of(gr_cast::value_of(entity))];
    if (kind.role == gr::kNone) {
        if (count == 0) return GR_OK;
        return cast->fail(GR_BAD_ARGUMENT, "'", program.symbols[kind.name],
                          "' is a kind, and only a role takes arguments");
    }

    const gr::Role& role = program.roles[kind.role];
    if (const gr_status status = take_role_arguments(*cast, entity, role, {arguments, count})) {
        return status;
    }
    if (cast->cast.start(gr_cast::value_of(entity), cast->role_arguments)) return GR_OK;
    gr::Evaluator& evaluator = cast->cast.thinker().evaluator();
    const gr_place place = program.place(evaluator.fault_place());
    return cast->fail(GR_SCRIPT_ERROR, place.path, ":", place.line, ":", place.column, ": '",
                      program.symbols[role.name], "' cannot start: ", evaluator.fault().view());
}

gr_status gr_spawn(gr_cast* cast, gr_name kind, const char* name, const gr_argument* arguments,
                   size_t count, gr_entity* entity) {
    if (const gr_status status = gr_reserve(cast, kind, name, entity)) return status;
    const gr_status status = gr_spawn_reserved(cast, *entity, arguments, count);
    if (status != GR_OK) cast->cast.take_back(gr_cast::value_of(std::exchange(*entity, {})));
    return status;
}

gr_status gr_despawn(gr_cast* cast, gr_entity entity) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_entity(entity)) return status;
    cast->cast.remove(gr_cast::value_of(entity));
    return GR_OK;
}

const char* gr_entity_name(const gr_cast* cast, gr_entity entity) {
    if (!cast || !cast->exists(entity)) return nullptr;
    return cast->cast.entities().name_of(gr_cast::value_of(entity));
}

gr_status gr_set_priority(gr_cast* cast, gr_entity who, uint32_t priority) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    if (priority < 1 || priority > kHighestPriority) {
        return cast->fail(GR_BAD_ARGUMENT, "a character's priority is from 1 to ",
                          kHighestPriority);
    }
    cast->cast.set_priority(gr_cast::value_of(who), static_cast<uint16_t>(priority));
    return GR_OK;
}

gr_status gr_step(gr_cast* cast, gr_time elapsed, uint64_t budget) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (elapsed < 0) return cast->fail(GR_BAD_ARGUMENT, "time cannot go backwards");
    if (elapsed > gr::kLongestTime - cast->cast.now()) {
        return cast->fail(GR_OVER_LIMIT, "game time cannot pass 71 years");
    }
    cast->stepping = true;
    cast->cast.step(elapsed, budget);
    cast->stepping = false;
    cast->outputs_read = 0;
    return GR_OK;
}

gr_time gr_now(const gr_cast* cast) { return cast ? cast->cast.now() : 0; }

const gr_output* gr_next_output(gr_cast* cast) {
    if (!cast || cast->stepping) return nullptr;
    const gr::Array<gr::Output>& outputs = cast->cast.outbox().outputs;
    if (cast->outputs_read >= outputs.size()) return nullptr;
    return cast->output_exporter.convert(outputs[cast->outputs_read++]);
}
