#include "engine/playback.h"

#include <stdexcept>

namespace engine_test {

std::vector<Record> split_records(std::string_view recording) {
    std::vector<Record> records;
    for (gr_record_info info;
         gr_inspect_record(greenroom::bytes(recording), &info, nullptr) == GR_OK;
         recording.remove_prefix(info.size)) {
        records.push_back({info, recording.substr(0, info.size)});
    }
    return records;
}

Playback::Playback(std::vector<Record> records, gr_cast_options options, gr_time from)
    : records_(std::move(records)) {
    size_t program = 0;
    size_t state = 1;
    for (size_t i = 0, latest_program = 0; i < records_.size() && records_[i].info.time <= from;
         ++i) {
        if (records_[i].info.kind == GR_RECORD_PROGRAM) latest_program = i;
        if (records_[i].info.kind != GR_RECORD_SNAPSHOT) continue;
        program = latest_program;
        state = i;
    }
    gr_replay* replay = nullptr;
    gr_error error;
    if (gr_create_replay(greenroom::bytes(records_.at(program).bytes),
                         greenroom::bytes(records_.at(state).bytes), &options, &replay,
                         &error) != GR_OK) {
        throw std::runtime_error(error.message);
    }
    replay_.reset(replay);
    next_ = state + 1;
}

gr_status Playback::play(gr_time until) {
    for (;;) {
        gr_replay_progress progress{};
        if (const gr_status status = gr_step_replay(replay_.get(), until, &progress)) return status;
        if (progress == GR_REPLAY_STEPPED) {
            while (const gr_output* output = gr_next_output(cast())) {
                lines.push_back(std::to_string(output->time) + " " + describe(cast(), *output) +
                                " #" + std::to_string(output->ticket));
            }
        } else if (progress == GR_REPLAY_ARRIVED || next_ == records_.size()) {
            return GR_OK;
        } else if (const gr_status status =
                       gr_feed_replay(replay_.get(), greenroom::bytes(records_[next_++].bytes))) {
            return status;
        }
    }
}

}  // namespace engine_test
