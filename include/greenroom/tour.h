// Sending a cast's minds on tour: they think in troupes elsewhere, while the game goes on making
// the same calls on the same cast. There is no transport here. remote.h is one, over NATS, and
// docs/touring.md says how to write another.
#ifndef GREENROOM_TOUR_H
#define GREENROOM_TOUR_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What passes by one modality, such as a sense or a channel. Its name may be any UTF-8.
typedef struct gr_parcel {
    const char* modality;
    gr_bytes bytes;
} gr_parcel;

/// A troupe's orders, or its reply to them. The parcels may be put in any order, and no two have
/// the same modality.
typedef struct gr_message {
    const gr_parcel* parcels;
    size_t count;
} gr_message;

/// The same for the same scripts, wherever they were compiled.
GR_API uint64_t gr_fingerprint(const gr_program* program);

// ---- The world's side ----------------------------------------------------------------------

/// Chosen by the courier. Never zero.
typedef uint32_t gr_troupe_id;

typedef enum gr_pace {
    GR_LOCKSTEP,  ///< A step waits for every troupe. Outputs and hash are those of one process.
    GR_REAL_TIME  ///< A step sends its orders, and gives out the replies that have come so far.
} gr_pace;

/// Carries messages between a cast and its troupes. Its functions are called on the thread that is
/// using the cast. What one gives back must last until the next call of any of them.
///
/// Each troupe has one reply to each message, and is sent no other until that has been received. If
/// a troupe is lost, the courier makes it again with gr_create_troupe and gr_run_troupe, and the
/// cast never knows. A status other than those mentioned gives the tour up: see gr_tour_status.
typedef struct gr_courier {
    size_t size;
    void* user;
    /// Called as each step begins. Gives the troupes that there should be: at least one. The cast
    /// shares its minds among them, and over the next steps empties any that are no longer listed.
    gr_status (*list)(void* user, const gr_troupe_id** troupes, size_t* count);
    /// Must not wait for the troupe. The first message to an id is for a troupe that is yet to be
    /// made. `orders` lasts only for the call.
    void (*send)(void* user, gr_troupe_id troupe, gr_message orders);
    /// Unless it is to `wait`, it may return GR_PENDING. While it waits, it must pass what any
    /// troupe asks of the world to gr_answer_troupe.
    gr_status (*receive)(void* user, gr_troupe_id troupe, bool wait, gr_message* reply);
    /// Has gr_ask_troupe called, once the troupe has run all that was sent to it. Unless it is to
    /// `wait`, it may return GR_PENDING for a troupe that is late.
    gr_status (*ask)(void* user, gr_troupe_id troupe, gr_bytes question, bool wait,
                     gr_bytes* answer);
    /// The troupe is needed no more, and nor is any reply that it owes.
    void (*close)(void* user, gr_troupe_id troupe);
    /// The tour is over, and every troupe has been closed. May be null.
    void (*end)(void* user);
} gr_courier;

/// From the next step on, minds think only in troupes. `courier->user` is kept until its `end`.
GR_API gr_status gr_start_tour(gr_cast* cast, gr_pace pace, const gr_courier* courier);
/// Brings every mind home. Destroying the cast ends a tour too, and waits for nothing.
GR_API gr_status gr_stop_tour(gr_cast* cast);
GR_API bool gr_is_touring(const gr_cast* cast);
/// GR_UNREACHABLE once the courier has given up, or GR_BAD_DATA once a troupe has talked nonsense.
/// The minds are then out of reach: whatever needs them fails so, until gr_load ends the tour.
GR_API gr_status gr_tour_status(const gr_cast* cast);

/// Where a character is thinking, or zero if it is at home.
GR_API gr_troupe_id gr_troupe_of(const gr_cast* cast, gr_entity who);
GR_API size_t gr_troupe_size(const gr_cast* cast, gr_troupe_id troupe);

/// Only from inside the courier's `receive`. It calls the cast's read_sensor. The answer lasts
/// until the next call.
GR_API gr_status gr_answer_troupe(gr_cast* cast, gr_bytes question, gr_bytes* answer);

// ---- A worker's side -----------------------------------------------------------------------

/// Some of a cast's minds, with a copy of all that they share. It is used by one thread at a time.
typedef struct gr_troupe gr_troupe;

/// Takes a question to gr_answer_troupe, and returns whether it could. It is called during
/// gr_run_troupe, from any job's thread. The answer must last until that thread's next call.
typedef bool (*gr_ask_world)(void* user, gr_bytes question, gr_bytes* answer);

typedef struct gr_troupe_options {
    size_t size;
    gr_ask_world ask_world;
    void* user;
    gr_allocator allocator;
    gr_job_system jobs;
} gr_troupe_options;

/// The name of a parcel in some replies. To run a message again, add that parcel of its reply to
/// it: the troupe then asks the world nothing, since the world has moved on.
#define GR_ANSWERS "answers"

/// `checkpoint` is from gr_save_troupe, or is empty for a troupe that has run nothing.
GR_API gr_status gr_create_troupe(gr_bytes checkpoint, const gr_troupe_options* options,
                                  gr_troupe** troupe, gr_error* error);
GR_API void gr_destroy_troupe(gr_troupe* troupe);
/// The same orders and answers always lead to the same minds. The reply lasts until the next run.
/// After a failure, which is GR_UNREACHABLE if ask_world failed, the troupe can only be destroyed.
GR_API gr_status gr_run_troupe(gr_troupe* troupe, gr_message orders, gr_message* reply,
                               gr_error* error);
/// Changes nothing. The answer lasts until the next call.
GR_API gr_status gr_ask_troupe(gr_troupe* troupe, gr_bytes question, gr_bytes* answer,
                               gr_error* error);
/// Between any two messages, after the first. It includes the program.
GR_API gr_status gr_save_troupe(gr_troupe* troupe, gr_sink sink, gr_error* error);
/// How many minds it has.
GR_API size_t gr_count_minds(const gr_troupe* troupe);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
