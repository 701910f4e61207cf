// Greenroom's C API. Compile scripts into a program, make a cast of characters from it, and then,
// each frame: queue what happened, call gr_step, and read what the characters want done.
//
// Nothing here is global. A program never changes, so casts on any threads may share one. A cast
// is used by one thread at a time. Every pointer passed in is read during the call and not kept,
// unless its comment says otherwise. Text is UTF-8.
#ifndef GREENROOM_GREENROOM_H
#define GREENROOM_GREENROOM_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef GR_API
#define GR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics --------------------------------------------------------------------------------

/// A call that does not return GR_OK has changed nothing. gr_last_error gives the details.
typedef enum gr_status {
    GR_OK = 0,
    GR_BAD_ARGUMENT,  ///< A null pointer, or a value of the wrong type or number.
    GR_UNKNOWN_NAME,  ///< The scripts declare no such thing.
    GR_STALE_ID,      ///< The entity has been despawned.
    GR_WRONG_TIME,    ///< The call was made from inside a step.
    GR_OVER_LIMIT,    ///< See docs/limits.md.
    GR_SCRIPT_ERROR   ///< The scripts do not compile, or a role's variables could not be set up.
} gr_status;

/// Game time, or a length of it, in microseconds.
typedef int64_t gr_time;
#define GR_MILLISECOND ((gr_time)1000)
#define GR_SECOND ((gr_time)1000000)
/// As the time of an input: the cast's present time. Any time already past means the same.
#define GR_NOW ((gr_time)0)

/// A character or a thing. Zero means nobody. Safe to keep after it is despawned.
typedef struct gr_entity {
    uint64_t bits;
} gr_entity;

/// A small number that no two living entities of a cast share, to index a game's own arrays by.
static inline uint32_t gr_entity_index(gr_entity entity) {
    return (uint32_t)entity.bits & 0xffffff;
}

/// A name from the scripts, looked up once with gr_find_name. Zero means no such name.
typedef uint32_t gr_name;

/// Identifies one performance of an action among all those of one character. Never zero.
typedef uint32_t gr_ticket;

typedef struct gr_vector {
    double x, y, z;
} gr_vector;

typedef enum gr_type {
    GR_UNKNOWN = 0,  ///< No value. It may stand in for a value of any type.
    GR_BOOLEAN,
    GR_NUMBER,  ///< Always finite.
    GR_TIME,
    GR_TEXT,  ///< Also a member of an enumeration, by name, and in outputs, a goal as written.
    GR_ENTITY,
    GR_VECTOR,
    GR_LIST
} gr_type;

/// A value passing between the game and a script. It does not own what it points to.
typedef struct gr_value {
    gr_type type;
    union {
        bool boolean;
        double number;
        gr_time time;
        const char* text;
        gr_entity entity;
        gr_vector vector;
        struct {
            const struct gr_value* items;
            size_t count;
        } list;
    } as;
} gr_value;

/// A name with its arguments, such as `distance(wolf)`. Every parameter needs an argument.
typedef struct gr_term {
    gr_name name;
    uint32_t count;
    const gr_value* arguments;
} gr_term;

/// A position in a script. Lines and columns start at 1, and columns count characters.
typedef struct gr_place {
    const char* path;
    uint32_t line;
    uint32_t column;
} gr_place;

GR_API const char* gr_version(void);

// ---- Compiling -----------------------------------------------------------------------------

typedef struct gr_program gr_program;
typedef struct gr_diagnostics gr_diagnostics;

typedef struct gr_source {
    const char* module;  ///< What `use` calls it: "village.smith" for village/smith.role.
    const char* path;    ///< What messages call it.
    const char* bytes;   ///< The file as it is stored.
    size_t size;
} gr_source;

/// Supplies a module that a script uses but that is not among the sources, or returns false.
/// What `source` points to must last until the next call. It is asked before the standard
/// library is, so a production can replace a standard module.
typedef bool (*gr_find_module)(void* user, const char* module, gr_source* source);

typedef struct gr_compile_options {
    const gr_source* sources;
    size_t source_count;
    gr_find_module find_module;  ///< May be null.
    void* user;
} gr_compile_options;

/// The largest script gr_compile accepts, so that a tool can refuse one without reading it all.
#define GR_MAX_SCRIPT_BYTES ((size_t)4 << 20)

typedef struct gr_diagnostic {
    bool is_error;  ///< Otherwise it is a warning.
    const char* code;
    gr_place place;
    const char* message;
    const char* help;      ///< The likely fix. May be empty.
    const char* rendered;  ///< All of the above and the source line, ready to print.
} gr_diagnostic;

/// Sets `*program` on GR_OK, and null otherwise. If `diagnostics` is not null it receives the
/// errors and warnings, either way. The caller destroys both.
GR_API gr_status gr_compile(const gr_compile_options* options, gr_program** program,
                            gr_diagnostics** diagnostics);

/// Returns null past the last one.
GR_API const gr_diagnostic* gr_diagnostic_at(const gr_diagnostics* diagnostics, size_t index);
GR_API void gr_destroy_diagnostics(gr_diagnostics* diagnostics);

/// Destroy a program's casts first.
GR_API void gr_destroy_program(gr_program* program);

// ---- What a program declares ---------------------------------------------------------------

typedef enum gr_declaration_kind {
    GR_KIND,
    GR_ROLE,
    GR_ACTION,
    GR_SENSOR,
    GR_EVENT,
    GR_FACT,
    GR_ENUMERATION  ///< Its parameters are its members.
} gr_declaration_kind;

typedef struct gr_parameter {
    const char* name;
    gr_type type;
    const char* type_name;  ///< As a script writes it, such as "List of Body".
    bool optional;
} gr_parameter;

/// Lasts as long as its program.
typedef struct gr_declaration {
    gr_declaration_kind kind;
    gr_name name;
    gr_place place;
    const gr_parameter* parameters;
    uint32_t parameter_count;
    gr_parameter result;  ///< Of type GR_UNKNOWN if there is none.
    bool committed;
} gr_declaration;

GR_API gr_name gr_find_name(const gr_program* program, const char* text);
/// Lasts as long as the program. Empty for a name that it does not have.
GR_API const char* gr_name_text(const gr_program* program, gr_name name);
/// Returns null if the name is not that of such a declaration.
GR_API const gr_declaration* gr_find_declaration(const gr_program* program, gr_name name);
/// Returns null past the last one.
GR_API const gr_declaration* gr_declaration_at(const gr_program* program, size_t index);
/// Whether the kind or role `kind` is `ancestor`, or descends from it.
GR_API bool gr_is_kind_of(const gr_program* program, gr_name kind, gr_name ancestor);

// ---- Casts ---------------------------------------------------------------------------------

typedef struct gr_cast gr_cast;

/// Gives a sensor's value at the moment a character first needs it, or returns false to send it
/// later with gr_sense. A sensor that it answers is switched on only if the need outlasts that
/// moment. It is called during gr_step and must change nothing. What `value` points
/// to must last until the next call.
typedef bool (*gr_read_sensor)(void* user, gr_entity who, gr_term sensor, gr_value* value);

/// `allocate` must return memory aligned as malloc's is, and must not return null.
typedef struct gr_allocator {
    void* (*allocate)(void* user, size_t size);
    void (*release)(void* user, void* memory, size_t size);
    void* user;
} gr_allocator;

typedef struct gr_cast_options {
    size_t size;  ///< Set by gr_default_cast_options, so that the struct can grow.
    uint64_t seed;
    gr_time beat;                ///< The grid for sampled conditions and persistent goals: 100 ms.
    bool trace;                  ///< Whether to produce the outputs marked "trace" below.
    gr_read_sensor read_sensor;  ///< May be null.
    void* user;                  ///< Passed to read_sensor.
    gr_allocator allocator;      ///< All null for malloc and free.
} gr_cast_options;

GR_API gr_cast_options gr_default_cast_options(void);
/// `program` is kept. `options` may be null for the defaults. They are refused unless they started
/// as gr_default_cast_options(), `beat` is positive, and the allocator has both functions or none.
GR_API gr_status gr_create_cast(const gr_program* program, const gr_cast_options* options,
                                gr_cast** cast);
GR_API void gr_destroy_cast(gr_cast* cast);
/// Says why the latest failed call on this cast failed. Lasts until the next one fails.
GR_API const char* gr_last_error(const gr_cast* cast);

/// An argument for a role's parameter.
typedef struct gr_argument {
    gr_name parameter;
    gr_value value;
} gr_argument;

/// Makes a character if `kind` names a role, and a thing with no mind if it names a kind.
/// `name` is what scripts print for it, and may be null.
GR_API gr_status gr_spawn(gr_cast* cast, gr_name kind, const char* name,
                          const gr_argument* arguments, size_t count, gr_entity* entity);
/// gr_spawn in two halves, for characters whose arguments name each other.
GR_API gr_status gr_reserve(gr_cast* cast, gr_name kind, const char* name, gr_entity* entity);
GR_API gr_status gr_spawn_reserved(gr_cast* cast, gr_entity entity, const gr_argument* arguments,
                                   size_t count);
/// The next step cancels the entity's actions, switches off its sensors, and fails every goal
/// that names it.
GR_API gr_status gr_despawn(gr_cast* cast, gr_entity entity);
/// Returns null for a stale id. Lasts until the next spawn or despawn.
GR_API const char* gr_entity_name(const gr_cast* cast, gr_entity entity);
/// A character's share of a limited budget, from 1 (the default) to 1000.
GR_API gr_status gr_set_priority(gr_cast* cast, gr_entity who, uint32_t priority);

// ---- Inputs --------------------------------------------------------------------------------
// Each is queued for `who`, and takes effect at game time `at`, in the step that reaches it. An
// entity among the arguments may be one that has been despawned.

GR_API gr_status gr_notify(gr_cast* cast, gr_entity who, gr_term event, gr_time at);
/// `value` is null for a plain fact that is true.
GR_API gr_status gr_believe(gr_cast* cast, gr_entity who, gr_term fact, const gr_value* value,
                            gr_time at);
GR_API gr_status gr_forget(gr_cast* cast, gr_entity who, gr_term fact, gr_time at);
/// Ignored if the sensor is off by then.
GR_API gr_status gr_sense(gr_cast* cast, gr_entity who, gr_term sensor, const gr_value* value,
                          gr_time at);
/// The game may also set a parameter of the role, though the script cannot.
GR_API gr_status gr_set_variable(gr_cast* cast, gr_entity who, gr_term variable,
                                 const gr_value* value, gr_time at);
/// As `spawn` in a script.
GR_API gr_status gr_add_goal(gr_cast* cast, gr_entity who, gr_term goal, double priority,
                             double importance, gr_time at);
/// Ends the top-level goal with these arguments, if there is one.
GR_API gr_status gr_drop_goal(gr_cast* cast, gr_entity who, gr_term goal, gr_time at);

typedef enum gr_progress {
    GR_STARTED,      ///< Optional. The body has begun.
    GR_NEARLY_DONE,  ///< Optional. Asks the character to announce what it will do next.
    GR_DONE,         ///< `value` is the result, if the action has one.
    GR_FAILED        ///< `value` is the reason, as text, or null.
} gr_progress;

/// A report on an action that has already ended is ignored.
GR_API gr_status gr_report(gr_cast* cast, gr_entity who, gr_ticket ticket, gr_progress progress,
                           const gr_value* value, gr_time at);

// ---- Stepping ------------------------------------------------------------------------------

#define GR_UNLIMITED ((uint64_t)0)

/// Lets `elapsed` game time pass, which may be none. `budget` limits the work of the whole cast,
/// where a unit is about one step of a plan. Outputs not yet read are discarded.
GR_API gr_status gr_step(gr_cast* cast, gr_time elapsed, uint64_t budget);
GR_API gr_time gr_now(const gr_cast* cast);

typedef enum gr_output_kind {
    GR_ACTION_START,     ///< Perform `term`, and report on it by `ticket`.
    GR_ACTION_CANCEL,    ///< Stop `ticket`. It needs no report.
    GR_ACTION_ANNOUNCE,  ///< `term` is expected to start as `ticket` when `after` ends. Sent
                         ///< again if its arguments change. A START or a WITHDRAW follows.
    GR_ACTION_WITHDRAW,  ///< The announced `ticket` will not start after all.
    GR_SENSOR_ON,        ///< Send `term` with gr_sense, now and whenever it changes.
    GR_SENSOR_OFF,
    GR_LINE,   ///< The character says `text`.
    GR_SHOWN,  ///< The shown variable `term` was set to `value`.
    GR_ERROR,  ///< A script went wrong at `place`, as `text` says, and a goal has failed for it.

    GR_ACTION_BEGUN,    ///< Trace: the report GR_STARTED was taken.
    GR_ACTION_DONE,     ///< Trace, with the result in `value`.
    GR_ACTION_FAILED,   ///< Trace, with the reason in `text`.
    GR_ACTION_WAITING,  ///< Trace: it has given way to what `text` names. It has no arguments yet.
    GR_GOAL_STARTED,    ///< Trace, as are the rest.
    GR_GOAL_PLANNED,    ///< `place` is the plan chosen.
    GR_GOAL_SUCCEEDED,
    GR_GOAL_FAILED,     ///< With the reason in `text`.
    GR_GOAL_DROPPED,    ///< Whatever needed it has ended.
    GR_GOAL_SUSPENDED,  ///< `text` names the goal or action that it waits for.
    GR_GOAL_RESUMED,
    GR_EVENT_RAISED,
    GR_FACT_BELIEVED,  ///< With its `value`.
    GR_FACT_FORGOTTEN
} gr_output_kind;

typedef struct gr_output {
    gr_output_kind kind;
    gr_time time;
    gr_entity who;
    gr_term term;
    gr_ticket ticket;
    gr_ticket after;
    gr_value value;
    const char* text;  ///< Never null.
    gr_place place;    ///< Line 0 if it has none.
    uint32_t depth;    ///< When tracing: how many goals stand above this goal, action or line.
    double priority;   ///< Of a goal or action.
    double importance;
} gr_output;

/// The latest step's outputs, by time, then character, then the order they were made in; null
/// after the last. One lasts until the next call. Inputs may be queued between calls.
GR_API const gr_output* gr_next_output(gr_cast* cast);

// ---- Looking inside ------------------------------------------------------------------------

/// What `value` points to lasts until the next call of this function.
GR_API gr_status gr_get_variable(gr_cast* cast, gr_entity who, gr_term variable, gr_value* value);

/// Writes a value as a script would print it. Returns its full length, as snprintf does.
GR_API size_t gr_format_value(const gr_cast* cast, const gr_value* value, char* buffer,
                              size_t size);

/// A hash of all state, equal for equal runs on any machine.
GR_API uint64_t gr_hash(const gr_cast* cast);

/// Totals since the cast was made.
typedef struct gr_statistics {
    uint64_t visits;       ///< Times that a step gave attention to a mind.
    uint64_t work;         ///< In the units of a budget.
    uint64_t evaluations;  ///< Of watched conditions.
} gr_statistics;

GR_API const gr_statistics* gr_get_statistics(const gr_cast* cast);

// ---- The scripts' tests --------------------------------------------------------------------

typedef struct gr_test {
    const char* name;
    gr_place place;
} gr_test;

/// Returns null past the last one.
GR_API const gr_test* gr_test_at(const gr_program* program, size_t index);

typedef struct gr_test_options {
    uint64_t seed;
    /// Each may be null. `on_output` sees every output, trace included.
    void (*on_output)(void* user, const gr_cast* cast, const gr_output* output);
    void (*on_failure)(void* user, gr_place place, const char* message);
    void* user;
} gr_test_options;

/// Runs a `test` block in a cast of its own, and returns whether it passed.
GR_API bool gr_run_test(const gr_program* program, size_t index, const gr_test_options* options);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
