// The C API of Greenroom::debug.
#include "greenroom/debug.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/options.h"
#include "debug/door.h"
#include "debug/spool.h"

namespace {

constexpr size_t kUsualMemory = size_t{32} << 20;
// A Studio has to replay all of it before it reaches the present.
constexpr gr_time kUsualHistory = 120 * GR_SECOND;
constexpr gr_time kUsualFlush = 100 * GR_MILLISECOND;

gr_debug_options with_defaults(const gr_debug_options* given) {
    gr_debug_options options{};
    if (given != nullptr) {
        const std::string_view problem = gr::take_options(*given, options);
        if (!problem.empty()) throw std::invalid_argument(std::string(problem));
    }
    if (std::min({options.history, options.flush_every, options.snapshot_every}) < 0) {
        throw std::invalid_argument("a length of time cannot be negative");
    }
    if (options.host == nullptr) options.host = "127.0.0.1";
    if (options.memory == 0) options.memory = kUsualMemory;
    if (options.history == 0) options.history = kUsualHistory;
    if (options.flush_every == 0) options.flush_every = kUsualFlush;
    return options;
}

// A shell would take the brackets round an IPv6 address for a pattern.
std::string command_for(const std::string& address) {
    return "greenroom studio --attach " +
           (address.starts_with('[') ? "'" + address + "'" : address);
}

}  // namespace

struct gr_debugger {
    gr_debugger(gr_cast* watched, const gr_debug_options& options)
        : cast(watched),
          copy(options.copy),
          spool(options.memory, options.history),
          door(options.host, options.port, spool),
          command(command_for(door.address())) {}

    // Neither the file nor the stream is given up because the other has failed.
    void write(gr_bytes record) {
        if (copy.write != nullptr && !has_copy_failed)
            has_copy_failed = !copy.write(copy.user, record);
        try {
            if (is_streaming) spool.add(record);
            door.knock();
        } catch (const std::exception&) {
            is_streaming = false;
        }
    }

    gr_cast* cast;
    gr_sink copy;
    bool has_copy_failed = false;
    bool is_streaming = true;
    greenroom::debug::Spool spool;
    greenroom::debug::Door door;
    std::string command;
};

gr_status gr_start_debugging(gr_cast* cast, const gr_debug_options* options, gr_debugger** debugger,
                             gr_error* error) {
    if (debugger == nullptr)
        return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the debugger");
    *debugger = nullptr;
    if (cast == nullptr) return gr::refuse(error, GR_BAD_ARGUMENT, "the cast is a null pointer");
    try {
        const gr_debug_options chosen = with_defaults(options);
        auto made = std::make_unique<gr_debugger>(cast, chosen);
        const auto write = [](void* self, gr_bytes record) {
            static_cast<gr_debugger*>(self)->write(record);
            return true;
        };
        const gr_recording_options recording{
            sizeof recording, {write, made.get()}, chosen.flush_every, chosen.snapshot_every};
        if (const gr_status status = gr_start_recording(cast, &recording); status != GR_OK) {
            return gr::refuse(error, status, gr_last_error(cast));
        }
        *debugger = made.release();
        return GR_OK;
    } catch (const std::exception& failure) {
        return gr::refuse(error, GR_BAD_ARGUMENT, failure.what());
    }
}

const char* gr_attach_command(const gr_debugger* debugger) {
    return debugger != nullptr ? debugger->command.c_str() : "";
}

gr_status gr_stop_debugging(gr_debugger* debugger) {
    if (debugger == nullptr) return GR_OK;
    // Only from inside a step is the hash zero, and then the cast would go on using the sink.
    if (gr_stop_recording(debugger->cast) != GR_OK && gr_hash(debugger->cast) == 0)
        return GR_WRONG_STATE;
    const std::unique_ptr<gr_debugger> owned(debugger);
    return owned->has_copy_failed ? GR_WRITE_FAILED : GR_OK;
}
