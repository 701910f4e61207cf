// Playing a recording back, and the part of the C API that does so.
#include "base/envelope.h"
#include "base/options.h"
#include "cast/handle.h"
#include "cast/recording/remake.h"
#include "cast/touring/homestay.h"

using gr::Call;

namespace {

struct Record {
    gr_status status = GR_OK;
    gr_record_info info{};
    std::string_view content;
};

Record open_record(gr_bytes bytes, gr::TextBuilder& problem) {
    if (!bytes.data && bytes.size > 0) {
        problem.clear() << "the record is a null pointer";
        return {GR_BAD_ARGUMENT};
    }
    const gr::Envelope envelope =
        gr::open_first_envelope(gr::kRecordFormat, gr::view_of(bytes), problem);
    Record record{envelope.status, {.size = envelope.size}};
    if (record.status != GR_OK) return record;
    gr::ByteReader in(envelope.content);
    record.info.kind = static_cast<gr_record_kind>(in.below(GR_RECORD_CALLS + 1));
    record.info.traced = in.below(2) != 0;
    record.info.time = in.signed_integer();
    record.content = in.rest();
    if (in.failed()) {
        problem.clear() << "the recording is not valid, though its checksum is right";
        record.status = GR_BAD_DATA;
    }
    return record;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): named by the C API.
struct gr_replay {
    gr_replay(gr::Heap& heap, gr_cast* owned)
        : cast(owned),
          answers(heap),
          calls_(heap),
          reader_(heap),
          homestay_(heap, owned->options) {}

    gr_status feed(const Record& record) {
        if (!reader_.in.rest().empty() || step_)
            return cast->fail(GR_WRONG_STATE, "the replay has not finished the record before");
        switch (record.info.kind) {
            case GR_RECORD_PROGRAM: return reload(record.content);
            case GR_RECORD_START: return gr_load(cast, gr::bytes_of(record.content));
            case GR_RECORD_SNAPSHOT: return GR_OK;
            case GR_RECORD_CALLS: break;
        }
        calls_.clear();
        calls_.raw(record.content);
        reader_.in = gr::ByteReader(calls_.view());
        return GR_OK;
    }

    gr_status play(gr_time until, gr_replay_progress& progress) {
        while (!step_ && failure_ == GR_OK && !reader_.in.rest().empty()) {
            reader_.forget();
            judge(make_call());
        }
        if (failure_ != GR_OK) return failure_;
        progress = step_ ? GR_REPLAY_ARRIVED : GR_REPLAY_HUNGRY;
        if (!step_) return GR_OK;

        // Splitting a step changes nothing, unless it has a budget or was on tour in real time.
        const gr_time room = std::max(until, gr_now(cast)) - gr_now(cast);
        const gr_time elapsed = std::min(step_->left, room);
        if (until < gr_now(cast) || (elapsed < step_->left &&
                                     (elapsed == 0 || step_->budget != GR_UNLIMITED || cast->tour)))
            return GR_OK;
        progress = GR_REPLAY_STEPPED;
        judge(gr_step(cast, elapsed, step_->budget));
        if (failure_ != GR_OK || (step_->left -= elapsed) == 0) step_.reset();
        return failure_;
    }

    gr_cast* cast;
    gr::RecordedAnswers answers;

private:
    struct Step {
        gr_time left = 0;
        uint64_t budget = 0;
    };

    gr_status reload(std::string_view content) {
        gr_program* program = nullptr;
        gr_error error;
        if (const gr_status status = gr_load_program(gr::bytes_of(content), &program, &error))
            return cast->fail(status, static_cast<const char*>(error.message));
        const gr_status status = gr_reload(cast, program);
        gr_destroy_program(program);
        return status;
    }

    void judge(gr_status status) {
        if (reader_.in.failed()) {
            failure_ =
                cast->fail(GR_BAD_DATA, "the recording is not valid, though its checksum is right");
        } else if (status != GR_OK) {
            gr::TextBuilder why(cast->heap);
            (why << "the replay has parted from the recording by ").write_time(gr_now(cast))
                << ": " << gr_last_error(cast);
            failure_ = cast->fail(GR_DIVERGED, why.view());
        }
    }

    gr_status make_call() {
        switch (const auto call = reader_.take<Call>()) {
            case Call::Hash: return compare(gr_hash(cast));
            case Call::Digest: return compare(cast->tour ? cast->tour->take_digest() : 0);
            case Call::Step: return prepare_step();
            case Call::StartTour: return start_tour();
            case Call::EndTour: return gr_stop_tour(cast);
            case Call::Troupes:
                homestay_.list(reader_.take<std::span<const uint64_t>>());
                return GR_OK;
            case Call::Arrived: homestay_.let_arrive(reader_.take<uint32_t>()); return GR_OK;
            case Call::Gather: return cast->tour ? cast->tour->gather_as_recorded() : GR_OK;
            default: return gr::remake(call, reader_, cast);
        }
    }

    gr_status compare(uint64_t hash) {
        if (reader_.take<uint64_t>() == hash) return GR_OK;
        return cast->fail(GR_DIVERGED, "its hash is not the one recorded");
    }

    // It follows every state, for a replay that begins there.
    gr_status start_tour() {
        const auto places = reader_.take<std::span<const uint64_t>>();
        const auto budget = reader_.take<uint64_t>();
        if (cast->tour) return GR_OK;
        const gr_courier courier = homestay_.courier();
        if (const gr_status status = gr_start_tour(cast, GR_REAL_TIME, &courier)) return status;
        return cast->tour->take_places(places, budget);
    }

    gr_status prepare_step() {
        const Step step{reader_.take<gr_time>(), reader_.take<uint64_t>()};
        if (!answers.read(gr::view_of(reader_.take<gr_bytes>())) || step.left < 0)
            reader_.in.fail();
        if (!reader_.in.failed()) step_ = step;
        return GR_OK;
    }

    gr::ByteWriter calls_;
    gr::CallReader reader_;
    /// The one being played, which may have been split.
    std::optional<Step> step_;
    gr::Homestay homestay_;
    gr_status failure_ = GR_OK;
};

gr_status gr_inspect_record(gr_bytes bytes, gr_record_info* info, gr_error* error) {
    if (!info) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the answer");
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    const Record record = open_record(bytes, problem);
    *info = record.info;
    return record.status == GR_OK ? GR_OK : gr::refuse(error, record.status, problem.view());
}

gr_status gr_create_replay(gr_bytes program, gr_bytes state, const gr_cast_options* options,
                           gr_replay** replay, gr_error* error) {
    if (!replay) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the replay");
    *replay = nullptr;
    gr_cast_options chosen = gr_default_cast_options();
    if (const std::string_view problem = options ? gr::take_options(*options, chosen) : "";
        !problem.empty())
        return gr::refuse(error, GR_BAD_ARGUMENT, problem);
    chosen.read_sensor_is_thread_safe = true;
    chosen.read_sensor = [](void* user, gr_entity who, gr_term /*sensor*/, gr_value* value) {
        return static_cast<gr_replay*>(user)->answers.give(who, value);
    };

    gr::Heap heap;
    gr::TextBuilder problem(heap);
    const Record first = open_record(program, problem);
    const Record second = first.status == GR_OK ? open_record(state, problem) : first;
    if (second.status != GR_OK) return gr::refuse(error, second.status, problem.view());
    if (first.info.kind != GR_RECORD_PROGRAM ||
        (second.info.kind != GR_RECORD_START && second.info.kind != GR_RECORD_SNAPSHOT)) {
        return gr::refuse(error, GR_BAD_DATA,
                          "a replay begins with a record of a program and one of its state");
    }

    gr_program* loaded = nullptr;
    gr_cast* cast = nullptr;
    gr_status status = gr_load_program(gr::bytes_of(first.content), &loaded, error);
    if (status == GR_OK) status = gr_create_cast(loaded, &chosen, &cast, error);
    gr_destroy_program(loaded);
    if (status != GR_OK) return status;
    status = gr_load(cast, gr::bytes_of(second.content));
    if (status != GR_OK) {
        gr::refuse(error, status, gr_last_error(cast));
        gr_destroy_cast(cast);
        return status;
    }
    cast->options.user = *replay =
        new (cast->heap.allocate(sizeof(gr_replay))) gr_replay(cast->heap, cast);
    cast->belongs_to_replay = true;
    return GR_OK;
}

gr_status gr_destroy_replay(gr_replay* replay) {
    if (!replay) return GR_OK;
    gr_cast* cast = replay->cast;
    if (const gr_status status = cast->check_idle()) return status;
    cast->tour = {};
    replay->~gr_replay();
    gr::Heap::release(replay, sizeof(gr_replay));
    cast->belongs_to_replay = false;
    return gr_destroy_cast(cast);
}

gr_cast* gr_replay_cast(gr_replay* replay) { return replay ? replay->cast : nullptr; }

gr_status gr_feed_replay(gr_replay* replay, gr_bytes record) {
    if (!replay) return GR_BAD_ARGUMENT;
    if (const gr_status status = replay->cast->check_idle()) return status;
    gr::TextBuilder problem(replay->cast->heap);
    const Record opened = open_record(record, problem);
    return opened.status == GR_OK ? replay->feed(opened)
                                  : replay->cast->fail(opened.status, problem.view());
}

gr_status gr_step_replay(gr_replay* replay, gr_time until, gr_replay_progress* progress) {
    if (!replay) return GR_BAD_ARGUMENT;
    if (const gr_status status = replay->cast->check_idle()) return status;
    if (!progress)
        return replay->cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the progress");
    return replay->play(until, *progress);
}
