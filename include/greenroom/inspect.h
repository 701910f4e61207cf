// Looking inside a cast, for debuggers and editors. docs/inspecting.md is the manual.
//
// Nothing here changes what a cast does, its hash, its statistics or its recording, and a cast
// keeps nothing for it unasked. Call between steps, on any cast: live or replayed, traced or not.
//
// A `gr_for_each` call gives `visit` each item, which lasts only for that visit and may gain
// members at its end in a later release. `visit` returns whether to go on. It may ask for names and
// format values, but any call that returns a status is refused.
#ifndef GREENROOM_INSPECT_H
#define GREENROOM_INSPECT_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

/// In place of a time that there is none of.
#define GR_NEVER ((gr_time)INT64_MAX)

/// A kind or role itself at index zero, and then all that it descends from, each before its own
/// ancestors. Returns zero past the last one.
GR_API gr_name gr_lineage_at(const gr_program* program, gr_name kind, size_t index);
/// The channel that an action uses, or of several the first to be declared; or the sense that an
/// event comes by. Empty if there is none. Lasts as long as the program.
GR_API const char* gr_modality_of(const gr_program* program, gr_name name);
/// Of a goal as that role knows it. Returns false past the last one. The strings last as long as
/// the program.
GR_API bool gr_goal_parameter_at(const gr_program* program, gr_name role, gr_name goal,
                                 size_t index, gr_parameter* parameter);

// ---- The goal tree -------------------------------------------------------------------------

typedef enum gr_node_kind {
    GR_NODE_GOAL,
    GR_NODE_ACTION,
    GR_NODE_WAIT,
    GR_NODE_REACTION,  ///< Beneath it are the steps of its run, if it has fired.
    GR_NODE_STATE,
    GR_NODE_CONTEST,     ///< Beneath it is every competitor, whether or not that is running.
    GR_NODE_COMPETITOR,  ///< Beneath it are the steps of its goal or block, and its `when losing`.
    GR_NODE_BLEND,       ///< The latest choice that a running plan made. It needs tracing.
    GR_NODE_OBJECTIVE,   ///< Of the blend above it.
    GR_NODE_DRIFT,
    GR_NODE_BLOCK  ///< Only a handler, or one that has a condition or a limit of its own.
} gr_node_kind;

typedef enum gr_node_state {
    GR_NODE_IS_RUNNING,    ///< An action is with the body, there or beneath it.
    GR_NODE_IS_WAITING,    ///< For a time, a condition, a sensor or its turn.
    GR_NODE_IS_SUSPENDED,  ///< It has given way, or is part of something that has.
    GR_NODE_IS_IDLE        ///< Such as an armed reaction, or a competitor that has not begun.
} gr_node_state;

typedef enum gr_score_kind {
    GR_SCORE_NONE,
    GR_SCORE_WORTH,       ///< Worth times truth, plus its plan's utility, all times its interest.
    GR_SCORE_ACTIVATION,  ///< It has bounds.
    GR_SCORE_UTILITY,     ///< That a goal's plan was chosen with. It needs tracing.
    GR_SCORE_TRUTH        ///< What an objective gave the candidate that was chosen. It has bounds.
} gr_score_kind;

typedef struct gr_bounds {
    bool exist;
    double low;
    double high;
} gr_bounds;

typedef struct gr_node {
    uint64_t id;     ///< Never zero, and the same for as long as the node lasts.
    uint32_t depth;  ///< It is part of the nearest node before it that is one less deep.
    gr_node_kind kind;
    gr_node_state state;
    const char* text;  ///< Such as "protect(shrimp)" or "wait until distance_to(bully) < 2".
    const char* note;  ///< Such as its plan, or why it is out of its contest. May be empty.
    gr_name about;     ///< The goal or action to ask gr_why about, or zero.
    gr_place place;    ///< Line 0 if it has none.
    double priority;
    double importance;
    gr_time until;  ///< When its wait, its `for` or its rest ends, or GR_NEVER.

    /// What it has given way to, such as "flee(wolf)" or "the player". Empty if it has not, or
    /// only as part of the node above.
    const char* winner_text;
    uint64_t winner;      ///< The id of that, or zero.
    const char* channel;  ///< That they both need. May be empty.

    gr_score_kind score_kind;
    double score;
    gr_bounds bounds;
    bool leads;
} gr_node;

/// Parents come first. Steps that only hold others together are left out, as are the workings of
/// scenes, and what is beneath them takes their place. So are the standard library's reactions,
/// until they fire.
typedef bool (*gr_visit_node)(void* user, const gr_node* node);
GR_API gr_status gr_for_each_node(gr_cast* cast, gr_entity who, gr_visit_node visit, void* user);

typedef struct gr_channel {
    const char* name;
    const char* holder;          ///< The action or goal that has it. Empty if it is free.
    const char* const* waiting;  ///< Those that are held up for want of it, longest first.
    size_t waiting_count;
} gr_channel;

/// Every channel of the program.
typedef bool (*gr_visit_channel)(void* user, const gr_channel* channel);
GR_API gr_status gr_for_each_channel(gr_cast* cast, gr_entity who, gr_visit_channel visit,
                                     void* user);

// ---- What it holds -------------------------------------------------------------------------

typedef struct gr_sensor {
    gr_term term;
    gr_value value;
    bool is_answered;  ///< False until the game has sent a value, or a claim has been granted.
    bool is_claim;
} gr_sensor;

/// Those that are switched on, and its claims. An innate sensor is never among them.
typedef bool (*gr_visit_sensor)(void* user, const gr_sensor* sensor);
GR_API gr_status gr_for_each_sensor(gr_cast* cast, gr_entity who, gr_visit_sensor visit,
                                    void* user);

typedef struct gr_timer {
    const char* name;  ///< A declared timer's, or such as "flee() cooldown" or "eat() within".
    gr_place place;
    gr_time due;   ///< When it runs out, or did. GR_NEVER if it is paused, or has not been started.
    gr_time left;  ///< While it is paused. Otherwise zero.
} gr_timer;

/// The role's timers, those of its running plans, their time limits, and cooldowns.
typedef bool (*gr_visit_timer)(void* user, const gr_timer* timer);
GR_API gr_status gr_for_each_timer(gr_cast* cast, gr_entity who, gr_visit_timer visit, void* user);

typedef struct gr_variable {
    gr_term term;
    gr_value value;  ///< As it is now, if it drifts.
    gr_bounds bounds;
    gr_place place;
    bool is_shown;
    bool is_parameter;
} gr_variable;

/// A keyed variable comes once for each key that has been set or, if its only key is an
/// enumeration, for each member. Timers are left out.
typedef bool (*gr_visit_variable)(void* user, const gr_variable* variable);
GR_API gr_status gr_for_each_variable(gr_cast* cast, gr_entity who, gr_visit_variable visit,
                                      void* user);

typedef enum gr_belief_source {
    GR_SOURCE_PERCEIVED,  ///< By its senses, or by gr_believe.
    GR_SOURCE_TOLD,
    GR_SOURCE_INITIAL,   ///< Its role starts out with it.
    GR_SOURCE_BELIEVED,  ///< By a step.
    GR_SOURCE_CONCLUDED
} gr_belief_source;

typedef struct gr_belief {
    gr_term fact;
    gr_value value;
    gr_belief_source source;
    gr_entity teller;
    gr_time since;
    bool is_contradicted;
} gr_belief;

/// Of every fact that the scripts declare, by name and then in order of arrival.
typedef bool (*gr_visit_belief)(void* user, const gr_belief* belief);
GR_API gr_status gr_for_each_belief(gr_cast* cast, gr_entity who, gr_visit_belief visit,
                                    void* user);

// ---- The world as it takes it to be --------------------------------------------------------
// For scripts that use std.senses; otherwise these return GR_UNKNOWN_NAME. See also gr_memory_at,
// gr_is_sensing, gr_knows_of_obstacle and gr_get_image.

typedef struct gr_sense_setting {
    gr_name name;
    double range;  ///< As the character has set it. Negative if it is off, or left to the game.
    double angle;  ///< The whole width of its cone.
    bool is_rendered;
} gr_sense_setting;

typedef bool (*gr_visit_sense)(void* user, const gr_sense_setting* sense);
GR_API gr_status gr_for_each_sense(gr_cast* cast, gr_entity who, gr_visit_sense visit, void* user);

/// What is left of the route that std.movement's `take_route` is taking it along, if any.
typedef bool (*gr_visit_waypoint)(void* user, const gr_vector* point);
GR_API gr_status gr_for_each_waypoint(gr_cast* cast, gr_entity who, gr_visit_waypoint visit,
                                      void* user);

/// Fills `costs` with what each spot would cost it to cross, given what it is `wary_of` and
/// `drawn_to`. Plain ground costs 1.
GR_API gr_status gr_weigh_spots(gr_cast* cast, gr_entity who, const gr_vector* spots, size_t count,
                                double* costs);
/// Fills `hidden` with whether it believes that it would be out of the watchers' sight, standing on
/// the ground at each spot. It is the test that `route_out_of_sight` makes.
GR_API gr_status gr_find_cover(gr_cast* cast, gr_entity who, const gr_entity* watchers,
                               size_t watcher_count, const gr_vector* spots, size_t count,
                               bool* hidden);
/// Fills `walls` with whether it has made out a wall at each spot, in the images of a rendered
/// sense. Such a character knows of no obstacle as such.
GR_API gr_status gr_find_walls(gr_cast* cast, gr_entity who, const gr_vector* spots, size_t count,
                               bool* walls);

// ---- The world as the cast has been given it -----------------------------------------------
// These too need std.senses.

/// Set `size` first. `heights` lasts until the next step, load or change of scenery. `obstacles` is
/// left null, though they are counted.
GR_API gr_status gr_get_scenery(gr_cast* cast, gr_scenery* scenery);

/// In order, each with the flags that it has now.
typedef bool (*gr_visit_obstacle)(void* user, const gr_obstacle* obstacle);
GR_API gr_status gr_for_each_obstacle(gr_cast* cast, gr_visit_obstacle visit, void* user);

/// Of all that is in the world, in no particular order.
typedef bool (*gr_visit_appearance)(void* user, const gr_appearance* appearance);
GR_API gr_status gr_for_each_appearance(gr_cast* cast, gr_visit_appearance visit, void* user);

/// Each character for whom gr_is_sensing is true of `what`, by any sense, in order of index. After
/// the first call the cast keeps a list for each thing, so this costs no visit to the whole cast,
/// except on tour.
typedef bool (*gr_visit_onlooker)(void* user, const gr_entity* who);
GR_API gr_status gr_for_each_onlooker(gr_cast* cast, gr_entity what, gr_visit_onlooker visit,
                                      void* user);

// ---- Conditions ----------------------------------------------------------------------------

/// A condition that has been typed in, such as `feeling(fear) > 0.5 and doing jump`. It never
/// changes, and serves any cast that is running the scripts that it was compiled with.
typedef struct gr_condition gr_condition;

typedef struct gr_named_entity {
    const char* name;
    gr_name kind;
    gr_entity entity;
} gr_named_entity;

typedef struct gr_condition_options {
    size_t size;
    const gr_compile_options* scripts;  ///< As the cast's program was compiled from.
    const char* text;                   ///< As in a plan's `if`, but with nothing random.
    gr_name role;                       ///< Zero for every role in which it means something.
    /// Those whom the text may name, where the name means nothing else.
    const gr_named_entity* names;
    size_t name_count;
} gr_condition_options;

/// As gr_compile, and it takes as long. A mistake in the text has the path "condition": with no
/// role, it is that of the role which makes most sense of it. A build without the compiler lacks
/// this function.
GR_API gr_status gr_compile_condition(const gr_condition_options* options, gr_condition** condition,
                                      gr_diagnostics** diagnostics);
GR_API void gr_destroy_condition(gr_condition* condition);
/// Whether the program was compiled from the same scripts.
GR_API bool gr_condition_fits(const gr_condition* condition, const gr_program* program);

/// A sensor that is off reads unknown. Returns GR_BAD_ARGUMENT if the condition does not fit the
/// cast's program, GR_UNKNOWN_NAME if it was not compiled for the character's role, and
/// GR_SCRIPT_ERROR if it goes wrong, as by dividing by zero.
GR_API gr_status gr_test_condition(gr_cast* cast, gr_entity who, const gr_condition* condition,
                                   bool* holds);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
