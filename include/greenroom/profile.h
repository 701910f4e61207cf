// What a cast has reached, what that cost and what broke. docs/inspecting.md is the manual.
//
// A profile changes nothing that a cast does, nor its hash, statistics, saves or recording, and is
// the same on any number of threads. Call between steps. The `gr_for_each` calls are like those of
// inspect.h: an item lasts only for its visit, and `visit` returns whether to go on.
#ifndef GREENROOM_PROFILE_H
#define GREENROOM_PROFILE_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Starts counting, from zero. The counts last through a load, and start again with other scripts.
/// A cast on tour refuses with GR_WRONG_STATE, as do the next three calls without a profile.
GR_API gr_status gr_start_profiling(gr_cast* cast);
GR_API gr_status gr_stop_profiling(gr_cast* cast);

// ---- What has been reached -----------------------------------------------------------------

typedef enum gr_landmark_kind {
    GR_LANDMARK_PLAN,         ///< Reached when it is chosen. A policy is one too.
    GR_LANDMARK_SCENE,        ///< When it is put on.
    GR_LANDMARK_LINE,         ///< A `say` or a scene's line: when it is said.
    GR_LANDMARK_OPTION,       ///< Of a scene's choice: when it is picked.
    GR_LANDMARK_WRITTEN_LINE  ///< A `line` of a `words` block: when it is picked to be said.
} gr_landmark_kind;

typedef struct gr_landmark {
    gr_landmark_kind kind;
    gr_place place;    ///< Its path lasts as long as the program.
    const char* name;  ///< Such as `flee by "stairs"`, `vigil` or `"Who goes there?"`.
    uint64_t reached;  ///< By all the characters, whichever roles they have it from.
} gr_landmark;

/// Every one in the scripts and the standard library, reached or not, in order of place. So the
/// casts of one program all give the same list.
GR_API gr_status gr_for_each_landmark(gr_cast* cast, bool (*visit)(void* user, const gr_landmark*),
                                      void* user);

// ---- What it has cost ----------------------------------------------------------------------

typedef enum gr_cost_kind {
    GR_COST_WATCH,         ///< An `until`, `while`, `wait`, reaction or assertion.
    GR_COST_PRECONDITION,  ///< With the plan's `utility`.
    GR_COST_SCORE,         ///< A line of a `compete`, or a `blend`.
    GR_COST_RULE,
    GR_COST_STEP,  ///< Any other step's condition or values, such as those of `if` and `for each`.
    // These are placed at the nearest step above them that is outside the standard library.
    GR_COST_PROOF,
    GR_COST_PLANNING,
    GR_COST_ROUTE,
    GR_COST_SPEECH  ///< Understanding or wording a sentence.
} gr_cost_kind;

typedef struct gr_cost {
    gr_cost_kind kind;
    gr_place place;        ///< Its path lasts as long as the program.
    const char* name;      ///< The condition, goal or conclusion that is there. It may be empty.
    uint64_t evaluations;  ///< A search that is spread over beats counts once for each.
    uint64_t work;         ///< In the units of a budget.
} gr_cost;

/// Each that has been evaluated, in order of place and then of kind.
GR_API gr_status gr_for_each_cost(gr_cast* cast, bool (*visit)(void* user, const gr_cost*),
                                  void* user);

// ---- Scenes that have broken ---------------------------------------------------------------

typedef struct gr_broken_scene {
    const char* name;
    gr_place place;  ///< Of the scene.
    const char* reason;
    bool has_handler;  ///< Whether the scene has an `on broken`.
    uint64_t count;
    gr_time time;   ///< Of the first of those.
    gr_entity who;  ///< Who was then putting it on.
} gr_broken_scene;

/// One for each scene and reason, in order of time.
GR_API gr_status gr_for_each_broken_scene(gr_cast* cast,
                                          bool (*visit)(void* user, const gr_broken_scene*),
                                          void* user);

// ---- Assertions, which need no profile -----------------------------------------------------

/// Whether an output is the GR_OUTPUT_ERROR of a violated `always` or `eventually`. Its `place` is
/// then the assertion's.
GR_API bool gr_is_violation(const gr_output* output);

typedef struct gr_assertion {
    bool is_eventual;  ///< `eventually`, and not `always`.
    gr_place place;
    const char* name;  ///< As it is written: its name in quotes, or else its condition.
    uint64_t violations;
    bool is_pending;    ///< An `eventually` that is still waiting.
    bool has_deadline;  ///< It has a `within`.
} gr_assertion;

/// A character's assertions that are in force, or have been violated, in order of place.
GR_API gr_status gr_for_each_assertion(gr_cast* cast, gr_entity who,
                                       bool (*visit)(void* user, const gr_assertion*), void* user);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming)
#endif
