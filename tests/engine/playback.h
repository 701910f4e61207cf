// A recording, played through the C API as a tool would play it.
#pragma once

#include "engine/play.h"

namespace engine_test {

struct Record {
    gr_record_info info{};
    std::string_view bytes;
};

/// The whole records that a recording starts with.
std::vector<Record> split_records(std::string_view recording);

class Playback {
public:
    /// Starts from the last state recorded at or before `from`. The records must outlast it.
    explicit Playback(std::vector<Record> records,
                      gr_cast_options options = gr_default_cast_options(), gr_time from = -1);

    gr_cast* cast() const { return gr_replay_cast(replay_.get()); }
    /// Adds the outputs to `lines`, each with its time and ticket.
    gr_status play(gr_time until = INT64_MAX);

    Lines lines;

private:
    std::vector<Record> records_;
    size_t next_ = 0;
    greenroom::Replay replay_;
};

}  // namespace engine_test
