// Making recordings, and the part of the C API that asks for them.
#include "base/envelope.h"
#include "base/options.h"
#include "cast/handle.h"

namespace gr {
namespace {

constexpr Time kUsualFlush = 500 * kMillisecond;
constexpr Time kUsualSnapshot = 10 * kSecond;
// A game that is paused, or very busy, must not gather calls without limit.
constexpr size_t kMostBytesHeld = size_t{4} << 20;

}  // namespace

Recorder::Recorder(Heap& heap, gr_cast& cast, const gr_recording_options& options)
    : cast_(cast), options_(options), calls_(heap), record_(heap) {
    if (options_.flush_every == 0) options_.flush_every = kUsualFlush;
    if (options_.snapshot_every == 0) options_.snapshot_every = kUsualSnapshot;
}

void Recorder::stepped(Time elapsed, uint64_t budget) {
    record_.clear();
    for (const Lazy<gr_cast::Enquirer>& enquirer : cast_.enquirers) {
        record_.raw(enquirer->answers.view());
        enquirer->answers.clear();
    }
    add(Call::Step, elapsed, budget, bytes_of(record_.view()));

    const Time now = cast_.core().now();
    // A snapshot needs every mind, and must not keep the world waiting for one that is late.
    Tour* tour = cast_.tour.get();
    const bool wants_snapshot = now - snapshot_at_ >= options_.snapshot_every &&
                                (!tour || (tour->is_prompt() && tour->gather() == GR_OK));
    if (wants_snapshot || now - flushed_at_ >= options_.flush_every ||
        calls_.view().size() > kMostBytesHeld)
        flush();
    if (wants_snapshot) write_state(GR_RECORD_SNAPSHOT);
}

void Recorder::flush() {
    flushed_at_ = cast_.core().now();
    if (calls_.view().empty()) return;
    Tour* tour = cast_.tour.get();
    if (tour && tour->is_in_real_time()) add(Call::Digest, tour->take_digest());
    if (!tour || !tour->is_in_real_time() || tour->is_gathered()) {
        const uint64_t hash = cast_.hash();
        if (gr_tour_status(&cast_) == GR_OK) add(Call::Hash, hash);
    }
    write(GR_RECORD_CALLS, calls_.view());
    calls_.clear();
}

void Recorder::write_program() {
    const auto keep = [](void* user, gr_bytes bytes) {
        static_cast<Recorder*>(user)->write(GR_RECORD_PROGRAM, view_of(bytes));
        return true;
    };
    gr_save_program(cast_.program.get(), {keep, this});
}

void Recorder::write_state(gr_record_kind kind) {
    flushed_at_ = snapshot_at_ = cast_.core().now();
    if (failed_) return;
    // A replay has already given the outputs that the game has yet to read.
    ByteWriter save(cast_.heap);
    if (cast_.write_save({}, false, save) != GR_OK) return void(failed_ = true);
    write(kind, save.view());
    if (cast_.tour) cast_.tour->record_places();
}

void Recorder::write(gr_record_kind kind, std::string_view content) {
    if (failed_) return;
    ByteWriter heading(cast_.heap);
    CallWriter{heading}.put_all(static_cast<uint32_t>(kind), uint32_t{cast_.options.trace},
                                cast_.core().now());
    seal_envelope(kRecordFormat, {heading.view(), content}, record_);
    failed_ = !options_.sink.write(options_.sink.user, bytes_of(record_.view()));
}

}  // namespace gr

gr_status gr_start_recording(gr_cast* cast, const gr_recording_options* options) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (cast->recorder) return cast->fail(GR_WRONG_STATE, "the cast is being recorded already");
    if (!options) return cast->fail(GR_BAD_ARGUMENT, "the options are a null pointer");
    gr_recording_options chosen{};
    if (const std::string_view problem = gr::take_options(*options, chosen); !problem.empty())
        return cast->fail(GR_BAD_ARGUMENT, problem);
    if (!chosen.sink.write)
        return cast->fail(GR_BAD_ARGUMENT, "the sink has no function to write with");
    if (chosen.flush_every < 0 || chosen.snapshot_every < 0)
        return cast->fail(GR_BAD_ARGUMENT, "a length of time cannot be negative");

    if (const gr_status status = cast->gather()) return status;
    {
        const gr_cast::Busy busy(*cast);
        gr::Recorder& recorder = cast->recorder.need(cast->heap, *cast, chosen);
        recorder.write_program();
        recorder.write_state(GR_RECORD_START);
    }
    return cast->recorder->failed() ? gr_stop_recording(cast) : GR_OK;
}

gr_status gr_stop_recording(gr_cast* cast) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (!cast->recorder) return cast->fail(GR_WRONG_STATE, "the cast is not being recorded");
    cast->gather();
    const gr_cast::Busy busy(*cast);
    const gr::Lazy<gr::Recorder> recorder = std::move(cast->recorder);
    recorder->flush();
    return recorder->failed()
               ? cast->fail(GR_WRITE_FAILED, "the recording could not all be written")
               : GR_OK;
}
