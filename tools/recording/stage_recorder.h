// Records a stage as it plays.
#pragma once

#include <string>

#include "recording/recorder.h"
#include "stage/stage.h"

namespace greenroom::tools {

class StageRecorder final : public Recorder {
public:
    /// Keeps `stage`. Throws a Refusal if the recording cannot be begun.
    StageRecorder(const std::string& path, const stage::Stage& stage, Detail usual_detail);

    /// Call after each step of the cast, before noting anything about it.
    void count_step() { step_ = step_.next(gr_now(stage_.company().cast())); }
    void note(Whereabouts where) { notes().positions.push_back({step_, where}); }
    void note(const Aside& aside) { notes().asides.push_back({step_, aside}); }
    /// Call when the stage has been reloaded.
    void note_edit() { sketcher_.start_afresh(); }
    /// Call each time that the stage has advanced.
    void catch_up();
    /// Throws whatever has failed, now or earlier.
    void finish();

private:
    void mark();
    void sketch();

    const stage::Stage& stage_;
    Sketcher sketcher_;
    gr_time sketched_at_ = -1;
    Step step_;
};

}  // namespace greenroom::tools
