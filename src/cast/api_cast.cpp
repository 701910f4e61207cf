// The part of the C API that makes casts and characters, and steps them.
#include "base/options.h"
#include "cast/handle.h"
#include "program/limits.h"

using gr::Call;
using gr::Value;

namespace {

constexpr uint32_t kMostThreads = 256;

std::string_view problem_with(const gr_cast_options& options) {
    if (options.beat <= 0 || options.beat > gr::kLongestTime)
        return "the beat must not be negative, or longer than 71 years";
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
    const gr::Symbols& symbols = cast.core().program().symbols;
    cast.role_arguments.clear();
    cast.role_arguments.grow_to(role.arity());
    for (const gr_argument& argument : arguments) {
        const auto parameter = std::ranges::find(
            role.parameters, cast.core().program().names.symbol(argument.parameter),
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

gr_status reserve(gr_cast* cast, gr_name kind, const char* name, gr_entity* entity) {
    if (entity) *entity = {};
    if (const gr_status status = cast->check_idle()) return status;
    if (!entity) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the entity");
    const gr::Id id = cast->core().program().meaning_of(kind).kind;
    if (id == gr::kNone) return cast->no_such(kind, "a kind or a role");
    if (name && std::string_view(name).size() > gr::limits::kNameBytes)
        return cast->fail(GR_OVER_LIMIT, "a name can have at most ", gr::limits::kNameBytes,
                          " bytes");
    if (cast->core().entities().full())
        return cast->fail(GR_OVER_LIMIT, "the cast is full, with ", gr::Entities::kCapacity,
                          " entities");
    *entity = {cast->core().add(id, name ? name : "").handle()};
    return GR_OK;
}

gr_status spawn_reserved(gr_cast* cast, gr_entity entity, const gr_argument* arguments,
                         size_t count) {
    if (const gr_status status = cast->check_entity(entity)) return status;
    if (count > 0 && !arguments)
        return cast->fail(GR_BAD_ARGUMENT, "the arguments are a null pointer");
    if (cast->core().role_of(gr_cast::value_of(entity)) != gr::kNone) {
        return cast->fail(GR_BAD_ARGUMENT, "the entity has already been spawned");
    }
    const gr::Program& program = cast->core().program();
    const gr::Kind& kind =
        program.kinds[cast->core().entities().kind_of(gr_cast::value_of(entity))];
    if (kind.role == gr::kNone) {
        if (count == 0) return GR_OK;
        return cast->fail(GR_BAD_ARGUMENT, "'", program.symbols[kind.name],
                          "' is a kind, and only a role takes arguments");
    }

    const gr::Role& role = program.roles[kind.role];
    if (const gr_status status = take_role_arguments(*cast, entity, role, {arguments, count})) {
        return status;
    }
    if (cast->core().start(gr_cast::value_of(entity), cast->role_arguments)) return GR_OK;
    gr::Evaluator& evaluator = cast->core().thinker().evaluator();
    const gr_place place = program.place(evaluator.fault_place());
    return cast->fail(GR_SCRIPT_ERROR, place.path, ":", place.line, ":", place.column, ": '",
                      program.symbols[role.name], "' cannot start: ", evaluator.fault().view());
}

gr_status note_spawning(gr_cast& cast, gr_entity entity, std::span<const gr_argument> arguments) {
    if (cast.tour) cast.tour->note_arrival(gr_cast::value_of(entity));
    return cast.recorded(GR_OK, Call::SpawnReserved, entity, arguments);
}

}  // namespace

gr_status gr_create_cast(const gr_program* program, const gr_cast_options* options, gr_cast** cast,
                         gr_error* error) {
    if (!cast) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the cast");
    *cast = nullptr;
    if (!program) return gr::refuse(error, GR_BAD_ARGUMENT, "the program is a null pointer");
    gr_cast_options chosen = gr_default_cast_options();
    std::string_view problem = options ? gr::take_options(*options, chosen) : "";
    if (chosen.beat == 0) chosen.beat = gr_default_cast_options().beat;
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
    if (cast->belongs_to_replay)
        return cast->fail(GR_BAD_ARGUMENT, "this cast is a replay's, and is destroyed with it");
    if (cast->recorder) gr_stop_recording(cast);
    const gr_allocator allocator = cast->options.allocator;
    cast->~gr_cast();
    allocator.release ? allocator.release(allocator.user, cast, sizeof(gr_cast)) : std::free(cast);
    return GR_OK;
}

const char* gr_last_error(const gr_cast* cast) {
    if (!cast) return "the cast is a null pointer";
    if (cast->was_untimely) return "the cast is in the middle of a step, or of another call";
    return const_cast<gr_cast*>(cast)->error.c_str();
}

const gr_program* gr_program_of(const gr_cast* cast) {
    return cast ? cast->program.get() : nullptr;
}

gr_status gr_reserve(gr_cast* cast, gr_name kind, const char* name, gr_entity* entity) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = reserve(cast, kind, name, entity)) return status;
    return cast->shared(Call::Reserve, kind, name);
}

gr_status gr_spawn_reserved(gr_cast* cast, gr_entity entity, const gr_argument* arguments,
                            size_t count) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = spawn_reserved(cast, entity, arguments, count)) return status;
    return note_spawning(*cast, entity, {arguments, count});
}

gr_status gr_spawn(gr_cast* cast, gr_name kind, const char* name, const gr_argument* arguments,
                   size_t count, gr_entity* entity) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = reserve(cast, kind, name, entity)) return status;
    if (const gr_status status = spawn_reserved(cast, *entity, arguments, count)) {
        cast->core().take_back(gr_cast::value_of(std::exchange(*entity, {})));
        return status;
    }
    cast->shared(Call::Reserve, kind, gr_entity_name(cast, *entity));
    return note_spawning(*cast, *entity, {arguments, count});
}

gr_status gr_despawn(gr_cast* cast, gr_entity entity) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_entity(entity)) return status;
    // Its troupe sends the cancels.
    if (cast->is_away(entity)) cast->tour->disown(gr_cast::value_of(entity));
    cast->core().remove(gr_cast::value_of(entity));
    return cast->shared(Call::Despawn, entity);
}

gr_status gr_set_budget_share(gr_cast* cast, gr_entity who, uint32_t share) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_role(who)) return status;
    if (share < 1 || share > gr::Seat::kHighestPriority) {
        return cast->fail(GR_BAD_ARGUMENT, "a character's share of the budget is from 1 to ",
                          gr::Seat::kHighestPriority);
    }
    if (cast->is_away(who)) return cast->forwarded(gr::kCues, Call::SetPriority, who, share);
    cast->core().set_priority(gr_cast::value_of(who), static_cast<uint16_t>(share));
    return cast->recorded(GR_OK, Call::SetPriority, who, share);
}

gr_status gr_step(gr_cast* cast, gr_time elapsed, uint64_t budget) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (elapsed < 0) return cast->fail(GR_BAD_ARGUMENT, "time cannot go backwards");
    if (elapsed > gr::kLongestTime - cast->core().now()) {
        return cast->fail(GR_OVER_LIMIT, "game time cannot pass 71 years");
    }
    const gr_cast::Busy busy(*cast);
    if (cast->next_program.get()) {
        if (const gr_status status = cast->swap_program()) return status;
    }
    if (!cast->tour) {
        cast->core().step(elapsed, budget);
    } else if (const gr_status status = cast->tour->step(elapsed, budget)) {
        return status;
    }
    cast->outputs_read = 0;
    cast->answer = {};
    if (cast->recorder) cast->recorder->stepped(elapsed, budget);
    return GR_OK;
}

gr_time gr_now(const gr_cast* cast) { return cast ? cast->core().now() : 0; }

const gr_output* gr_next_output(gr_cast* cast) {
    if (!cast || cast->busy) return nullptr;
    const gr::Array<gr::Output>& outputs = cast->core().outbox().outputs;
    if (cast->outputs_read >= outputs.size()) return nullptr;
    return cast->output_exporter.convert(cast->core(), outputs[cast->outputs_read++]);
}
