#include "recording/stage_recorder.h"

#include <utility>

namespace greenroom::tools {
namespace {

// A replay that ends on a multiple of this can give the hash of the whole run.
constexpr gr_time kBetweenMarks = 100 * GR_MILLISECOND;

}  // namespace

StageRecorder::StageRecorder(const std::string& path, const stage::Stage& stage,
                             Detail usual_detail)
    : Recorder(path, stage.company().cast(), usual_detail, stage.now()),
      stage_(stage),
      step_{gr_now(stage.company().cast())} {}

void StageRecorder::catch_up() {
    if (stage_.now() % kBetweenMarks == 0) mark();
    if (stage_.now() % kBetweenTableaux == 0 || sketched_at_ < 0) sketch();
    store_what_is_due(stage_.now());
}

void StageRecorder::finish() {
    mark();
    sketch();
    store_the_rest(stage_.now());
}

void StageRecorder::mark() { notes().marks.push_back({step_, {stage_.now(), stage_.own_hash()}}); }

void StageRecorder::sketch() {
    const gr_time now = stage_.world().now();
    if (std::exchange(sketched_at_, now) != now)
        notes().tableaux.push_back(sketcher_.sketch(stage_));
}

}  // namespace greenroom::tools
