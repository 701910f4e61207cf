#include "recording/playback.h"

#include <fmt/core.h>

#include "narrator.h"
#include "problem.h"
#include "stage/figure.h"

namespace greenroom::tools {

Playback::Playback(const Recording& recording, size_t state, gr_job_system jobs)
    : Playback(recording, Bookmark{state + 1, recording.record(state)}, jobs) {}

Playback::Playback(const Recording& recording, const Bookmark& bookmark, gr_job_system jobs)
    : recording_(recording), next_record_(bookmark.next_record) {
    size_t program = next_record_ - 1;
    while (recording.contents().records[program].kind != GR_RECORD_PROGRAM) --program;

    gr_cast_options options = gr_default_cast_options();
    options.trace = true;
    options.jobs = jobs;
    gr_replay* replay = nullptr;
    gr_error error{};
    if (gr_create_replay(bytes(recording.record(program)), bytes(bookmark.state), &options, &replay,
                         &error) != GR_OK) {
        throw Refusal(recording.path(), error.message);
    }
    replay_.reset(replay);
    last_agreed_ = gr_now(cast());
}

bool Playback::step(gr_time until, size_t end) {
    while (!is_hungry_ || next_record_ < end) {
        if (is_hungry_) {
            check(gr_feed_replay(replay_.get(), bytes(recording_.record(next_record_++))));
        }
        const gr_replay_progress progress = play(until);
        if (progress != GR_REPLAY_HUNGRY) return progress == GR_REPLAY_STEPPED;
    }
    return false;
}

void Playback::check_the_rest() {
    while (!is_hungry_) play(stage::kNever);
}

// A recording begins with a program and then a state.
Playback::Bookmark Playback::bookmark() const {
    Bookmark bookmark{next_record_};
    const auto keep_the_last = [](void* state, gr_bytes record) {
        *static_cast<std::string*>(state) = view(record);
        return true;
    };
    const gr_recording_options options{sizeof options, {keep_the_last, &bookmark.state}};
    check(gr_start_recording(cast(), &options));
    check(gr_stop_recording(cast()));
    return bookmark;
}

gr_replay_progress Playback::play(gr_time until) {
    gr_replay_progress progress{};
    check(gr_step_replay(replay_.get(), until, &progress));
    is_hungry_ = progress == GR_REPLAY_HUNGRY;
    if (!is_hungry_) return progress;
    last_agreed_ = gr_now(cast());
    if (recording_.contents().records[next_record_ - 1].kind == GR_RECORD_CALLS) ++hashes_checked_;
    return progress;
}

void Playback::check(gr_status status) const {
    if (status == GR_OK) return;
    if (status != GR_DIVERGED) throw Refusal(recording_.path(), gr_last_error(cast()));
    const Recording::Contents& contents = recording_.contents();
    const bool is_foreign = !contents.release.empty() && contents.release != gr_version();
    throw Refusal(recording_.path(),
                  fmt::format("the replay diverges between {} and {}", words_for_time(last_agreed_),
                              words_for_time(contents.records[next_record_ - 1].time)),
                  is_foreign ? fmt::format("it was recorded by release {}, and this is {}",
                                           contents.release, gr_version())
                             : gr_last_error(cast()));
}

}  // namespace greenroom::tools
