// Greenroom's C API. Compile scripts into a program, make a cast of characters from it, and then,
// each frame: queue what happened, call gr_step, and read what the characters want done.
//
// Nothing here is global. A program never changes, so casts on any threads may share one. A cast
// is used by one thread at a time. Every pointer passed in is read during the call and not kept,
// unless its comment says otherwise. Text is UTF-8.
//
// A game that is built against this header works with every later library: see
// docs/compatibility.md. Set an options struct's `size` to its sizeof, leave zero whatever you do
// not use, `reserved` included, and pass over any kind of output or reason that you do not know.
#ifndef GREENROOM_GREENROOM_H
#define GREENROOM_GREENROOM_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Of this header. gr_version gives the library's.
#define GR_VERSION_MAJOR 1
#define GR_VERSION_MINOR 0
#define GR_VERSION_PATCH 0

// The CMake package and the pkg-config file define GREENROOM_SHARED for a shared library.
#if !defined(GREENROOM_SHARED)
#define GR_API
#elif !defined(_WIN32)
#define GR_API __attribute__((visibility("default")))
#elif defined(GREENROOM_BUILDING)
#define GR_API __declspec(dllexport)
#else
#define GR_API __declspec(dllimport)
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
    GR_WRONG_STATE,   ///< Such as from inside a step, or from a function that the cast called.
    GR_OVER_LIMIT,    ///< See docs/limits.md.
    GR_SCRIPT_ERROR,  ///< The scripts do not compile, or a role's variables could not be set up.
    GR_BAD_DATA,      ///< The bytes are cut short, damaged, or some other kind of file.
    GR_NEWER_FORMAT,  ///< They were written by a later release.
    GR_WRITE_FAILED,  ///< The game's own function for writing returned false.
    GR_DIVERGED,      ///< A replay has not done what was recorded.
    GR_PENDING,       ///< There is no answer yet, so ask again. See gr_ask.
    GR_UNREACHABLE    ///< Minds on tour, or their world, cannot be reached. See tour.h.
} gr_status;

/// Where a call that has no cast says why it failed. A pointer to one may always be null.
typedef struct gr_error {
    char message[256];
} gr_error;

typedef struct gr_bytes {
    const void* data;
    size_t size;
} gr_bytes;

/// Takes bytes that last only for the call, and returns whether it could. It is called once for
/// each program, save or record, with the whole of it.
typedef struct gr_sink {
    bool (*write)(void* user, gr_bytes bytes);
    void* user;
} gr_sink;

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

/// A name from the scripts, looked up once with gr_find_name. Zero means no such name. It is made
/// from the spelling, so it stays good when the scripts are edited and reloaded.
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

/// A name with its arguments, such as `distance(wolf)`. Every parameter needs an argument,
/// but see gr_add_goal.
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

/// Such as "1.0.0".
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
    size_t size;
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
/// errors and warnings, either way. The caller destroys both. A build without the compiler lacks
/// this function and the next two.
GR_API gr_status gr_compile(const gr_compile_options* options, gr_program** program,
                            gr_diagnostics** diagnostics);

/// Returns null past the last one.
GR_API const gr_diagnostic* gr_diagnostic_at(const gr_diagnostics* diagnostics, size_t index);
GR_API void gr_destroy_diagnostics(gr_diagnostics* diagnostics);

/// Writes a program for a game to ship in place of its scripts. Their tests cannot be run from it.
GR_API gr_status gr_save_program(const gr_program* program, gr_sink sink);
/// Checks all of it before using any. Sets `*program` on GR_OK, and null otherwise.
GR_API gr_status gr_load_program(gr_bytes bytes, gr_program** program, gr_error* error);

/// A program lasts until it has been destroyed and no cast is using it.
GR_API void gr_destroy_program(gr_program* program);

// ---- What a program declares ---------------------------------------------------------------

typedef enum gr_declaration_kind {
    GR_DECLARES_KIND,
    GR_DECLARES_ROLE,
    GR_DECLARES_ACTION,
    GR_DECLARES_SENSOR,
    GR_DECLARES_EVENT,
    GR_DECLARES_FACT,
    GR_DECLARES_ENUMERATION,  ///< Its parameters are its members.
    GR_DECLARES_SENSE,
    GR_DECLARES_PERCEPT  ///< A field of percepts, by its own name, such as "activity".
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
    bool innate;  ///< The engine sees to it, so the game is never asked.
} gr_declaration;

GR_API gr_name gr_find_name(const gr_program* program, const char* text);
/// What a name from earlier scripts has become, by a `was` outside any role; or else the same name.
GR_API gr_name gr_renamed(const gr_program* program, gr_name name);
/// Lasts as long as the program. Empty for a name that it does not have.
GR_API const char* gr_name_text(const gr_program* program, gr_name name);
/// Returns null if the name is not that of such a declaration.
GR_API const gr_declaration* gr_find_declaration(const gr_program* program, gr_name name);
/// Returns null past the last one.
GR_API const gr_declaration* gr_declaration_at(const gr_program* program, size_t index);
/// Goes through a role's goals, in no particular order: pass zero for the first. Returns zero after
/// the last.
GR_API gr_name gr_next_goal(const gr_program* program, gr_name role, gr_name previous);
/// Whether the kind or role `kind` is `ancestor`, or descends from it.
GR_API bool gr_is_kind_of(const gr_program* program, gr_name kind, gr_name ancestor);

// ---- Casts ---------------------------------------------------------------------------------

typedef struct gr_cast gr_cast;

/// Gives a sensor's value at the moment a character first needs it, or returns false to send it
/// later with gr_set_sensor. A sensor that it answers is switched on only if the need outlasts that
/// moment. It is called during gr_step and must change nothing. What `value` points
/// to must last until that thread's next call.
typedef bool (*gr_read_sensor)(void* user, gr_entity who, gr_term sensor, gr_value* value);

/// `allocate` must return memory aligned as malloc's is, and must not return null.
typedef struct gr_allocator {
    void* (*allocate)(void* user, size_t size);
    void (*release)(void* user, void* memory, size_t size);
    void* user;
} gr_allocator;

/// The game's own threads. `run` calls `job(context, i)` once for each i below `count`, on any
/// threads and in any order, and returns when all have. A job never waits for another.
typedef struct gr_job_system {
    void (*run)(void* user, uint32_t count, void (*job)(void* context, uint32_t i), void* context);
    void* user;
    uint32_t threads;  ///< The most jobs worth running at once: from 1 to 256.
} gr_job_system;

typedef struct gr_cast_options {
    size_t size;
    uint64_t seed;
    gr_time beat;  ///< The grid for sampled conditions and persistent goals. Zero for 100 ms.
    /// Whether to produce the outputs marked "trace" below, and keep what gr_why needs.
    bool trace;
    /// Without this, a cast that has a read_sensor function steps on the calling thread alone.
    bool read_sensor_is_thread_safe;
    gr_read_sensor read_sensor;  ///< May be null.
    void* user;                  ///< Passed to read_sensor.
    gr_allocator allocator;      ///< All null for malloc and free. Jobs call it too.
    gr_job_system jobs;          ///< All zero to step on the calling thread.
} gr_cast_options;

static inline gr_cast_options gr_default_cast_options(void) {
    const gr_cast_options options = {sizeof(gr_cast_options),
                                     0,
                                     100 * GR_MILLISECOND,
                                     false,
                                     false,
                                     NULL,
                                     NULL,
                                     {NULL, NULL, NULL},
                                     {NULL, NULL, 0}};
    return options;
}

/// `program` is kept. `options` may be null for the defaults.
GR_API gr_status gr_create_cast(const gr_program* program, const gr_cast_options* options,
                                gr_cast** cast, gr_error* error);
/// Sends no more outputs, and finishes any recording. Fails only from inside a step.
GR_API gr_status gr_destroy_cast(gr_cast* cast);
/// The program that the cast is running now.
GR_API const gr_program* gr_program_of(const gr_cast* cast);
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
/// Returns null for a stale id. Lasts until the next spawn, despawn, load or reload.
GR_API const char* gr_entity_name(const gr_cast* cast, gr_entity entity);
/// Its kind or role. Returns zero for a stale id.
GR_API gr_name gr_entity_kind(const gr_cast* cast, gr_entity entity);
/// Goes through the living: pass nobody for the first. Returns nobody after the last.
GR_API gr_entity gr_next_entity(const gr_cast* cast, gr_entity previous);
/// The first living entity of that name, or nobody. It looks through them all.
GR_API gr_entity gr_find_entity(const gr_cast* cast, const char* name);
/// A character's share of a limited budget, from 1 (the default) to 1000.
GR_API gr_status gr_set_budget_share(gr_cast* cast, gr_entity who, uint32_t share);

// ---- Inputs --------------------------------------------------------------------------------
// Each is queued for `who`, and takes effect at game time `at`, in the step that reaches it. An
// entity among the arguments may be one that has been despawned.

GR_API gr_status gr_notify(gr_cast* cast, gr_entity who, gr_term event, gr_time at);
/// `value` is null for a plain fact that is true.
GR_API gr_status gr_believe(gr_cast* cast, gr_entity who, gr_term fact, const gr_value* value,
                            gr_time at);
/// As gr_believe, but it is believed on the word of `speaker`, whom gr_why_fact then names.
GR_API gr_status gr_tell(gr_cast* cast, gr_entity who, gr_entity speaker, gr_term fact,
                         const gr_value* value, gr_time at);
/// Withdraws what was perceived, told or given. What a rule concludes stays while the rule holds.
GR_API gr_status gr_forget(gr_cast* cast, gr_entity who, gr_term fact, gr_time at);
/// Ignored if the sensor is off by then.
GR_API gr_status gr_set_sensor(gr_cast* cast, gr_entity who, gr_term sensor, const gr_value* value,
                               gr_time at);
/// The game may also set a parameter of the role, though the script cannot.
GR_API gr_status gr_set_variable(gr_cast* cast, gr_entity who, gr_term variable,
                                 const gr_value* value, gr_time at);
/// As `spawn` in a script. Arguments may be left off the end, if their defaults read no sensor.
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

// ---- Senses --------------------------------------------------------------------------------
// For scripts that use std.senses. These calls take effect at once. Lengths are in metres with z
// upwards, and none may pass 50 km. Angles are in degrees, anticlockwise from the x axis.

enum {
    GR_SOLID = 1,   ///< It is in the way of walking.
    GR_OPAQUE = 2,  ///< It is in the way of seeing.
    GR_ROUND = 4    ///< A figure is a cylinder, not a box.
};

typedef enum gr_shape {
    GR_BOX,    ///< Between two opposite corners, square to the axes.
    GR_PRISM,  ///< A footprint that may be concave, raised by `height` from its first corner's z.
    GR_FACET   ///< A flat convex polygon at any slant. It is never solid.
} gr_shape;

typedef struct gr_obstacle {
    gr_shape shape;
    uint32_t flags;
    uint32_t colour;  ///< 0xRRGGBB, for a sense that is rendered.
    uint32_t corner_count;
    const gr_vector* corners;
    double height;
    uint64_t reserved[2];
} gr_obstacle;

/// What stays put. Routes are planned on `columns` by `rows` square cells, at most 4096 each way.
typedef struct gr_scenery {
    size_t size;
    gr_vector origin;  ///< The outer corner of the first cell.
    double cell;
    uint32_t columns;  ///< Zero, with `rows`, for a world with no edges.
    uint32_t rows;
    const double* heights;  ///< The ground at each cell's centre, row by row. Null for all zero.
    const gr_obstacle* obstacles;
    size_t obstacle_count;
} gr_scenery;

/// Replaces the scenery. Characters go on knowing each obstacle that is just as it was.
GR_API gr_status gr_set_scenery(gr_cast* cast, const gr_scenery* scenery);
/// Gives one obstacle new flags, as when a wall falls. It costs far less than new scenery.
GR_API gr_status gr_change_obstacle(gr_cast* cast, size_t index, uint32_t flags);

/// What there is of a body or a thing to be sensed.
typedef struct gr_appearance {
    gr_entity entity;    ///< Of the kind `Thing`.
    gr_vector position;  ///< The centre of its underside.
    gr_vector size;      ///< Along its heading, across it, and upwards.
    double heading;
    double loudness;  ///< Zero while it is silent. One is heard at a sense's own range.
    uint32_t flags;
    uint32_t colour;
    uint64_t reserved[4];
} gr_appearance;

/// Puts these in the world, or moves them; the rest stay as they are. On each beat, every character
/// that is in the world senses it as it then is.
GR_API gr_status gr_set_appearances(gr_cast* cast, const gr_appearance* appearances, size_t count);
/// Takes it out of the world, as despawning also does. Others remember it until they miss it.
GR_API gr_status gr_remove_appearance(gr_cast* cast, gr_entity entity);
/// Sets what others sense of one `percept` field, such as "activity", as `publish` does in a
/// script. The entity need have no mind. A null `value` clears it.
GR_API gr_status gr_publish(gr_cast* cast, gr_entity entity, gr_name field, const gr_value* value);

/// One thing, as the game's own perception has found it.
typedef struct gr_percept {
    /// From a sense that gives direction only, nothing but the way to its position is kept.
    gr_appearance appearance;
    /// Each `parameter` names a `percept` field. Those left out stay as they are remembered.
    const gr_argument* fields;
    size_t field_count;
} gr_percept;

/// Gives all that one of a character's senses now takes in, which from then on is the game's to
/// supply. A percept of the character itself says where it stands. Pass `is_complete` unless some
/// were left out: it lets the inner eye miss what is absent.
GR_API gr_status gr_perceive(gr_cast* cast, gr_entity who, gr_name sense,
                             const gr_percept* percepts, size_t count, bool is_complete);

/// Makes a character remember things that it has not sensed, as it might from before the game
/// began.
GR_API gr_status gr_remember(gr_cast* cast, gr_entity who, const gr_percept* percepts,
                             size_t count);

/// What a character remembers of one thing.
typedef struct gr_memory {
    gr_appearance appearance;  ///< As it was last placed. All zero but `entity` if it never was.
    bool is_placed;            ///< False if it has only been heard, or has vanished.
    bool has_vanished;
    double direction;  ///< Which way it lay when last sensed.
    gr_time age;       ///< Zero while it is being sensed.
} gr_memory;

/// Goes through what it remembers. Returns null past the last one. One lasts until the next call.
GR_API const gr_memory* gr_memory_at(gr_cast* cast, gr_entity who, size_t index);
/// Whether it knows of that obstacle, and takes it to be standing.
GR_API bool gr_knows_of_obstacle(gr_cast* cast, gr_entity who, size_t index);
/// Whether it is sensing `what` by that sense, or with zero, by any.
GR_API bool gr_is_sensing(gr_cast* cast, gr_entity who, gr_entity what, gr_name sense);

/// A small picture, from the top left, row by row.
typedef struct gr_image {
    uint32_t columns;
    uint32_t rows;
    const uint32_t* colours;  ///< 0xRRGGBB.
    const float* depths;      ///< In metres. Zero where there is nothing in range.
    uint64_t reserved[2];
} gr_image;

/// What a rendered sense would show the character now. It lasts until the next call or step.
GR_API gr_status gr_get_image(gr_cast* cast, gr_entity who, gr_name sense, gr_image* image);

// ---- Avatars -------------------------------------------------------------------------------

/// Hands a character to the player, at game time `at`. Its own goals and reactions are suspended,
/// while it goes on sensing and believing. A goal given by gr_add_goal meanwhile is a command.
GR_API gr_status gr_take_over(gr_cast* cast, gr_entity who, gr_time at);
/// Ends any commands, and lets it carry on.
GR_API gr_status gr_hand_back(gr_cast* cast, gr_entity who, gr_time at);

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
    GR_SENSOR_ON,        ///< Send `term` with gr_set_sensor, now and whenever it changes.
    GR_SENSOR_OFF,
    GR_OUTPUT_LINE,   ///< The character says `text`. Any `ticket` is that of `say`, just begun.
    GR_SHOWN,         ///< The shown variable `term` was set to `value`.
    GR_OUTPUT_ERROR,  ///< A script went wrong at `place`, as `text` says. Usually a step fails.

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
    GR_FACT_FORGOTTEN,
    GR_FACT_CONTRADICTED,  ///< It has supports that disagree. `value` is what is believed, if any.
    GR_EVENT_LOST,         ///< The queue of the sense that `text` names was full.
    GR_STATE_ENTERED       ///< The state that `text` names. It has no `term`.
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
/// after the last. One lasts until the next call or step. Any other call may be made in between.
GR_API const gr_output* gr_next_output(gr_cast* cast);

// ---- Saving and editing --------------------------------------------------------------------

/// Saves the whole cast, with its queued inputs and its unread outputs. `world` is the game's own
/// state, which may be empty: it is kept under the same checksum, and gr_inspect_save finds it.
GR_API gr_status gr_save(gr_cast* cast, gr_bytes world, gr_sink sink);
/// Replaces everything in the cast, and entities have the ids that they were saved with. A save
/// made under other scripts is fitted to these, as gr_change_at then tells.
GR_API gr_status gr_load(gr_cast* cast, gr_bytes save);
/// For a game that does not save what its bodies were doing. The next step sends again, with the
/// same tickets, the character's running and announced actions and the sensors that are on.
GR_API gr_status gr_resend(gr_cast* cast, gr_entity who);

typedef struct gr_save_info {
    gr_time time;
    bool is_one_mind;
    gr_bytes world;  ///< Points into the save.
    uint64_t reserved[4];
} gr_save_info;

/// Checks a save's version and checksum, so that a game can read its own part before loading.
GR_API gr_status gr_inspect_save(gr_bytes save, gr_save_info* info, gr_error* error);

/// Saves one character, for level streaming.
GR_API gr_status gr_save_mind(gr_cast* cast, gr_entity who, gr_bytes world, gr_sink sink);
/// Frees a character's mind. The next step cancels its actions and switches off its sensors. The
/// entity stays, as if only reserved, so everyone else still knows it.
GR_API gr_status gr_unload_mind(gr_cast* cast, gr_entity who);

typedef struct gr_load_mind_options {
    size_t size;
    /// Says who an entity that the mind remembers is now, or nobody if it is gone. `guess` is the
    /// one with the same id and name, or else the only one with that name, or else nobody.
    gr_entity (*find_entity)(void* user, gr_entity saved, const char* name, gr_entity guess);
    void* user;
} gr_load_mind_options;

/// Gives a saved mind to an entity of its role that is reserved or unloaded, in this cast or
/// another, and then does as gr_resend. The time since the save has passed for it too, and the
/// cast's time must not be earlier. `options` may be null, to take each guess.
GR_API gr_status gr_load_mind(gr_cast* cast, gr_entity who, gr_bytes save,
                              const gr_load_mind_options* options);

/// Swaps in edited scripts at the start of the next step, as if the cast were saved and loaded
/// under them. `program` is kept. Until that step, every call still goes by the old one.
GR_API gr_status gr_reload(gr_cast* cast, const gr_program* program);

typedef enum gr_change_kind {
    GR_CHANGE_RESTARTED,  ///< A goal chooses again, or a reaction or starting goal begins again.
    GR_CHANGE_STARTED,    ///< The role has a new starting goal or reaction.
    GR_CHANGE_DROPPED,    ///< A goal, variable, belief, input or clean-up has no place any more.
    GR_CHANGE_RESET,      ///< A variable has its first value, as the old one does not fit.
    GR_CHANGE_DESPAWNED   ///< The entity's kind or role is gone, and so is the entity.
} gr_change_kind;

typedef struct gr_change {
    gr_change_kind kind;
    gr_entity who;
    const char* who_name;
    const char* subject;  ///< The name of the goal, variable, fact or kind. May be empty.
    const char* text;     ///< Such as "restarted 'patrol': its plan has changed".
    gr_place place;       ///< In the new scripts. Line 0 if it has none.
} gr_change;

/// What the latest load or reload could not keep as it was. Returns null past the last one. One
/// lasts until the next call.
GR_API const gr_change* gr_change_at(gr_cast* cast, size_t index);

// ---- Recording and replaying ---------------------------------------------------------------
// A recording is a series of records. Appended to a file as they come, they are a recording that
// the `greenroom` command opens.

typedef struct gr_recording_options {
    size_t size;
    gr_sink sink;
    /// The most game time that a crash can lose, and how often the hash is noted. Zero for 500 ms.
    gr_time flush_every;
    /// The most that a seek has to play through. Zero for 10 s.
    gr_time snapshot_every;
} gr_recording_options;

/// Records the cast as it is now, and then every call that changes it. If the sink later fails,
/// recording ends, the cast goes on, and gr_stop_recording reports it.
GR_API gr_status gr_start_recording(gr_cast* cast, const gr_recording_options* options);
GR_API gr_status gr_stop_recording(gr_cast* cast);

typedef enum gr_record_kind {
    GR_RECORD_PROGRAM,  ///< Comes first, and again for each reload.
    GR_RECORD_START,    ///< The state at the beginning, or after gr_load, which may turn time back.
    GR_RECORD_SNAPSHOT,  ///< The state again: a place to seek to.
    GR_RECORD_CALLS      ///< Inputs and steps, ending with the hash that they led to.
} gr_record_kind;

typedef struct gr_record_info {
    gr_record_kind kind;
    bool traced;   ///< Whether the cast was tracing, so that its state holds what gr_why needs.
    gr_time time;  ///< The cast's, when the record was written.
    size_t size;   ///< The next record starts after this many bytes.
    uint64_t reserved[2];
} gr_record_info;

/// Checks the version and checksum of the record that `bytes` starts with. If it fails, `size` is
/// still set: to more than `bytes.size` if the record is merely cut short.
GR_API gr_status gr_inspect_record(gr_bytes bytes, gr_record_info* info, gr_error* error);

typedef struct gr_replay gr_replay;

/// Begins at a START or SNAPSHOT record, given with the last PROGRAM record before it. Of the
/// options, which may be null, it uses `trace`, `allocator` and `jobs`.
GR_API gr_status gr_create_replay(gr_bytes program, gr_bytes state, const gr_cast_options* options,
                                  gr_replay** replay, gr_error* error);
GR_API gr_status gr_destroy_replay(gr_replay* replay);
/// For reading outputs and errors, and looking inside. It belongs to the replay.
GR_API gr_cast* gr_replay_cast(gr_replay* replay);
/// Gives the replay its next record, of any kind, once it has played the one before.
GR_API gr_status gr_feed_replay(gr_replay* replay, gr_bytes record);

typedef enum gr_replay_progress {
    GR_REPLAY_STEPPED,  ///< The cast has outputs to read.
    GR_REPLAY_HUNGRY,   ///< All that was fed has been played, and its hash was right.
    GR_REPLAY_ARRIVED   ///< Whatever is left comes after `until`.
} gr_replay_progress;

/// Plays to the end of the next step, or as far as game time `until`. A step that had a budget is
/// not split, so it may arrive early. After a failure, the replay can go no further.
GR_API gr_status gr_step_replay(gr_replay* replay, gr_time until, gr_replay_progress* progress);

// ---- Looking inside ------------------------------------------------------------------------

/// What `value` points to lasts until the next call of this function.
GR_API gr_status gr_get_variable(gr_cast* cast, gr_entity who, gr_term variable, gr_value* value);

/// What a character believes of a fact, by a rule or otherwise: GR_UNKNOWN if nothing. What `value`
/// points to lasts until the next call of this function or of gr_get_variable.
GR_API gr_status gr_get_fact(gr_cast* cast, gr_entity who, gr_term fact, gr_value* value);

/// The same, but the character works it out, from its axioms too: GR_UNKNOWN if it cannot tell.
/// After about `budget` units of work this returns GR_PENDING. The same question then carries on
/// from there, in this frame or a later one, unless another has been asked meanwhile. It changes
/// nothing that is saved or recorded. docs/logic.md says more.
GR_API gr_status gr_ask(gr_cast* cast, gr_entity who, gr_term fact, uint64_t budget,
                        gr_value* value);

/// How many beliefs of that name it holds, those that something is false among them. It does not
/// go through them.
GR_API gr_status gr_count_facts(gr_cast* cast, gr_entity who, gr_name fact, size_t* count);

/// Is given each belief, which lasts only for the call, and returns whether to go on.
typedef bool (*gr_visit_fact)(void* user, gr_term fact, const gr_value* value);
GR_API gr_status gr_for_each_fact(gr_cast* cast, gr_entity who, gr_name fact, gr_visit_fact visit,
                                  void* user);

typedef enum gr_reason_kind {
    // Why it is doing something.
    GR_REASON_DOING,     ///< The action `term` is with the body.
    GR_REASON_WAITING,   ///< For a time, a condition, a sensor or its turn.
    GR_REASON_PURSUING,  ///< The goal `term`, by the plan at `place`.
    GR_REASON_STARTED,   ///< It is one of the role's starting goals.
    GR_REASON_SPAWNED,
    GR_REASON_REACTED,  ///< The reaction at `place` fired.
    GR_REASON_EVENT,    ///< The event `term` was sent by the game, or raised at `place`.
    GR_REASON_CHANGE,   ///< The fact, sensor or variable `term` changed.
    GR_REASON_ADDED,    ///< The game added the goal `term`.
    // Why it is not.
    GR_REASON_NOT_DOING,  ///< It is not pursuing or doing `term`, as those that follow explain.
    GR_REASON_SUSPENDED,  ///< `term` has given way.
    GR_REASON_CONFLICT,   ///< `term` is what won.
    GR_REASON_ENDED,      ///< The last time, `term` succeeded, failed or was dropped.
    GR_REASON_PLAN_FAILED,
    GR_REASON_FALSE,  ///< The condition at `place` does not hold, or did not at `time`.
    GR_REASON_COOLING_DOWN,
    GR_REASON_NOT_REACHED,  ///< The step at `place` would begin it, but has not been come to.
    GR_REASON_NOTHING,      ///< There is nothing more to tell, as `text` says.

    // Why it believes the fact `term`, or does not.
    GR_REASON_CONCLUDED,  ///< By the rule at `place`, from those that follow.
    GR_REASON_HOLDS,      ///< The part of a rule at `place` that is not simply a fact.
    GR_REASON_PERCEIVED,  ///< By gr_believe.
    GR_REASON_TOLD,       ///< By gr_tell, or `believe ... from`.
    GR_REASON_BELIEVED,   ///< By the `believe` at `place`, which may be one that the role starts
                          ///< with.
    GR_REASON_NOT_BELIEVED,
    GR_REASON_CONTRADICTION,  ///< The rule at `place` gives it another value.

    // How it chose.
    GR_REASON_SCORE,  ///< How the competitor, plan or `blend` at `place` stands, or stood.
    GR_REASON_STATE,  ///< The state at `place`, or the `go to` that led to it.

    // What it has worked out.
    GR_REASON_PROOF,      ///< How a question came out. The steps of any proof follow.
    GR_REASON_INFERENCE,  ///< One of those, perhaps by the axiom at `place`.
    GR_REASON_PLAN,       ///< A plan that it has found, or one of its steps.
    GR_REASON_LACK        ///< That it can find none, or something that is missing for one.
} gr_reason_kind;

typedef struct gr_reason {
    gr_reason_kind kind;
    uint32_t depth;    ///< It explains the nearest reason before it that is one less deep.
    gr_time time;      ///< When it happened. The present, for what simply is so.
    gr_term term;      ///< Its name is zero if it has none, and its arguments may be left out.
    gr_place place;    ///< Line 0 if it has none.
    const char* text;  ///< A whole sentence.
} gr_reason;

/// Asks why a character is, or is not, pursuing the goal or doing the action `about`; with the name
/// of a fact, why it holds the first few beliefs of that name; and with zero, why it is doing
/// whatever it is. Without tracing it tells how things stand but not how they came to be. Asking
/// changes nothing.
GR_API gr_status gr_why(gr_cast* cast, gr_entity who, gr_name about);

/// Asks why it believes what it does of one fact, down to what was perceived, told or given; or
/// what keeps each rule from concluding it.
GR_API gr_status gr_why_fact(gr_cast* cast, gr_entity who, gr_term fact);

/// The latest answer, until the cast is next stepped or loaded. Returns null past the last reason.
/// One lasts until the next call.
GR_API const gr_reason* gr_reason_at(gr_cast* cast, size_t index);

/// Writes a value as a script would print it. Returns its full length, as snprintf does.
GR_API size_t gr_format_value(const gr_cast* cast, const gr_value* value, char* buffer,
                              size_t size);

/// A hash of all state, equal for equal runs on any machine, traced or not. Zero inside a step.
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
    size_t size;
    uint64_t seed;
    /// Each may be null. `on_output` sees every output, trace included.
    void (*on_output)(void* user, const gr_cast* cast, const gr_output* output);
    void (*on_failure)(void* user, gr_place place, const char* message);
    void* user;
} gr_test_options;

/// Runs a `test` block in a cast of its own, and returns whether it passed. If it does, it is run
/// again, unseen by `on_output`, with a save and a load between every two steps.
GR_API bool gr_run_test(const gr_program* program, size_t index, const gr_test_options* options);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
