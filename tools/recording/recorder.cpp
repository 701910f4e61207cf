#include "recording/recorder.h"

#include <utility>

#include "problem.h"

namespace greenroom::tools {
namespace {

// A replay that ends on a multiple of this can give the hash of the whole run.
constexpr gr_time kBetweenMarks = 100 * GR_MILLISECOND;

}  // namespace

Recorder::Recorder(const std::string& path, const stage::Stage& stage, Detail usual_detail)
    : stage_(stage), writer_(path), step_{gr_now(cast())} {
    const auto keep = [](void* self, gr_bytes record) {
        static_cast<Recorder*>(self)->records_.emplace_back(view(record));
        return true;
    };
    const gr_recording_options options{sizeof options, {keep, this}};
    if (gr_start_recording(cast(), &options) != GR_OK) throw Refusal(path, gr_last_error(cast()));
    try {
        writer_.describe_run(usual_detail);
        store();
        writer_.publish();
    } catch (...) {
        gr_stop_recording(cast());  // No destructor will.
        throw;
    }
}

void Recorder::catch_up() {
    if (stage_.now() % kBetweenMarks == 0) mark();
    if (stage_.now() % kBetweenTableaux == 0 || sketched_at_ < 0) sketch();
    if (records_.empty() || has_failed()) return;
    try {
        store();
        writer_.commit();
    } catch (const Refusal&) {
        failure_ = std::current_exception();
    }
}

void Recorder::finish() {
    if (has_failed()) std::rethrow_exception(failure_);
    gr_stop_recording(cast());
    mark();
    sketch();
    store();
    writer_.mark_whole();
    writer_.commit();
}

void Recorder::mark() { notes_.marks.push_back({step_, {stage_.now(), stage_.own_hash()}}); }

void Recorder::sketch() {
    const gr_time now = stage_.world().now();
    if (std::exchange(sketched_at_, now) != now)
        notes_.tableaux.push_back(sketcher_.sketch(stage_));
}

void Recorder::store() {
    for (const std::string& record : std::exchange(records_, {})) writer_.add(record);
    writer_.add(stage_.now(), std::exchange(notes_, {}));
}

}  // namespace greenroom::tools
