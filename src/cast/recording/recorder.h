#pragma once

#include "base/ids.h"
#include "cast/recording/calls.h"

namespace gr {

/// Turns a cast's life into records. Only add() may be called while the cast is not Busy.
class Recorder {
public:
    Recorder(Heap& heap, gr_cast& cast, const gr_recording_options& options);

    template <typename... Arguments>
    [[gnu::noinline, gnu::cold]] void add(Call call, Arguments... arguments) {
        if (!failed_) CallWriter{calls_}.put_all(call, arguments...);
    }
    /// Adds a step with the sensors' answers during it, and writes whatever has fallen due.
    void stepped(Time elapsed, uint64_t budget);

    void write_program();
    void write_state(gr_record_kind kind);
    /// Writes the calls made since it last did, if there are any.
    void flush();
    bool failed() const { return failed_; }

private:
    void write(gr_record_kind kind, std::string_view content);

    gr_cast& cast_;
    gr_recording_options options_;
    ByteWriter calls_;
    ByteWriter record_;
    Time flushed_at_ = 0;
    Time snapshot_at_ = 0;
    bool failed_ = false;
};

}  // namespace gr
