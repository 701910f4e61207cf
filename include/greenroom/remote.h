// Minds on other machines, over NATS. docs/remote.md is the manual. These calls are in a library of
// their own, Greenroom::remote, so a game that does not make them has no socket and no extra
// thread.
#ifndef GREENROOM_REMOTE_H
#define GREENROOM_REMOTE_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/tour.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How to reach NATS. All but `url` may be null, and none of it is ever put in a message or note.
typedef struct gr_nats_options {
    size_t size;
    /// Such as "nats://127.0.0.1:4222" or "tls://user:password@host". Commas separate several.
    const char* url;
    /// Keeps apart the worlds that share a broker. Letters, digits, '-' and '_'. Null for "main".
    const char* world;
    const char* credentials;  ///< The path of a NATS credentials file.
    const char* ca;           ///< The path of the certificates to trust. It turns TLS on.
    const char* certificate;  ///< With `key`, the paths of this side's own.
    const char* key;
    /// Is told when something happens that a person would want to know of, such as "barn-2 has
    /// joined". It is called on any thread, but never on two at once.
    void (*note)(void* user, const char* text);
    /// Is asked often, on any thread, during whatever waits. Returning true ends the wait.
    bool (*should_stop)(void* user);
    void* user;
} gr_nats_options;

// ---- The world -----------------------------------------------------------------------------

typedef struct gr_world gr_world;

/// These times are by the clock, in microseconds.
typedef struct gr_world_options {
    size_t size;
    /// How long a worker may be silent before its minds are given to another. Zero for 2 s.
    gr_time timeout;
    /// How long to wait for a broker that has gone, before giving up. Zero for a minute.
    gr_time patience;
    gr_time checkpoint_every;  ///< Zero for 5 s.
    /// The bytes of orders kept for one troupe that bring its checkpoint forward. At twice as many
    /// it is sent no more until there is one, which is waited for with `patience`. Zero for 64 MiB.
    size_t memory;
    /// For minds that think in this process, as they do while there is no worker. Here and on a
    /// worker, each troupe calls `run` from a thread of its own, and several may at once.
    gr_job_system jobs;
} gr_world_options;

/// Connects, and lets workers join. `options` may be null for the defaults. Sets `*world` on GR_OK,
/// and null otherwise.
gr_status gr_open_world(const gr_nats_options* nats, const gr_world_options* options,
                        gr_world** world, gr_error* error);
/// Destroy its casts, or end their tours, first. Its workers stay, for the next world of that name.
void gr_close_world(gr_world* world);

/// Returns GR_OK once that many who can run `program` have joined, or else GR_PENDING after `most`
/// microseconds or when `should_stop` says so.
gr_status gr_wait_for_workers(gr_world* world, const gr_program* program, uint32_t count,
                              gr_time most);

/// Starts a tour of the world's workers. Use the cast as before: see tour.h. A world can host
/// several casts, from one thread. On failure, gr_last_error says why.
gr_status gr_host_cast(gr_world* world, gr_cast* cast, gr_pace pace);

/// Why the world has given up, or empty if it has not. Lasts as long as the world.
const char* gr_world_error(const gr_world* world);
/// The name of the worker that has the troupe, or empty if it is in this process or has none.
/// Lasts until the next call.
const char* gr_worker_of(gr_world* world, gr_troupe_id troupe);

/// Totals since the world was opened, but for `workers`.
typedef struct gr_world_statistics {
    uint64_t workers;  ///< That are with it now.
    uint64_t rounds;   ///< Messages of orders.
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t checkpoints;
    uint64_t checkpoint_bytes;
    uint64_t takeovers;  ///< Troupes made again under a new epoch.
    uint64_t reconnects;
    uint64_t stale;                 ///< Messages of an earlier epoch or round, which were ignored.
    uint64_t malformed;             ///< Messages that were dropped.
    uint64_t refused;               ///< Workers.
    uint64_t malformed_at_workers;  ///< As they have reported.
    uint64_t resends;               ///< Of messages that went unanswered.
    uint64_t overflows;             ///< Times that messages came too fast to be kept.
} gr_world_statistics;

/// Lasts until the next call.
const gr_world_statistics* gr_get_world_statistics(gr_world* world);

// ---- Workers -------------------------------------------------------------------------------

typedef struct gr_worker_options {
    size_t size;
    const char* name;  ///< For people. Null for the machine's name and the process's id.
    /// The only scripts that it will run. Null to run whatever the world sends.
    const gr_program* program;
    bool once;  ///< Whether to return when its first world closes, and not wait for another.
    gr_job_system jobs;
} gr_worker_options;

/// Hosts minds until `should_stop` says so, then hands them back and returns GR_OK. It waits for a
/// world, and for a broker that has gone. If a world refuses it, `error` has the reason. `options`
/// may be null for the defaults.
gr_status gr_run_worker(const gr_nats_options* nats, const gr_worker_options* options,
                        gr_error* error);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
