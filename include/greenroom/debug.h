// Lets the Studio attach to a running game. These calls are in a library of their own,
// Greenroom::debug, so a game that does not make them has no socket and no extra thread.
//
// The game streams its recording, and the Studio replays it. So the cast needs no tracing, never
// waits for a Studio, and cannot be changed by one.
#ifndef GREENROOM_DEBUG_H
#define GREENROOM_DEBUG_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gr_debugger gr_debugger;

typedef struct gr_debug_options {
    size_t size;
    /// The IP address to listen on. Null for "127.0.0.1", which only this machine can reach.
    const char* host;
    uint16_t port;  ///< Zero for any that is free.
    /// The most bytes of the recording to keep for Studios that are late or slow. Zero for 32 MiB.
    size_t memory;
    /// How far back a Studio can see when it attaches, if that much is kept. Zero for two minutes.
    gr_time history;
    /// As for gr_start_recording. It is also how far a Studio lags behind, so zero is for 100 ms.
    gr_time flush_every;
    gr_time snapshot_every;
    /// A cast has only one recording at a time. To keep it in a file too, give the sink here.
    gr_sink copy;
} gr_debug_options;

/// Starts recording the cast, and listens for Studios on a thread of its own. `options` may be null
/// for the defaults. `cast` is kept. Sets `*debugger` on GR_OK, and null otherwise.
gr_status gr_start_debugging(gr_cast* cast, const gr_debug_options* options, gr_debugger** debugger,
                             gr_error* error);

/// What to type in order to attach: `greenroom studio --attach 127.0.0.1:PORT/TOKEN`. The token is
/// new each time, and whoever has it can read the whole cast. Lasts as long as the debugger.
const char* gr_attach_command(const gr_debugger* debugger);

/// Ends the recording and destroys the debugger, which may be null. Call it between steps, and
/// before destroying the cast. Studios get a quarter of a second at most to take the last records.
/// GR_WRITE_FAILED says that `copy` failed at some point, and the debugger is still destroyed.
gr_status gr_stop_debugging(gr_debugger* debugger);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
