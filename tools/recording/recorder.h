// Records a stage as it plays.
#pragma once

#include <exception>
#include <string>
#include <vector>

#include "recording/notes.h"
#include "recording/packed.h"
#include "stage/stage.h"

namespace greenroom::tools {

class Recorder {
public:
    /// Keeps `stage`. Throws a Refusal if the recording cannot be begun.
    Recorder(const std::string& path, const stage::Stage& stage, Detail usual_detail);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { gr_stop_recording(cast()); }

    /// Call after each step of the cast, before noting anything about it.
    void count_step() { step_ = step_.next(gr_now(cast())); }
    void note(Whereabouts where) { notes_.positions.push_back({step_, where}); }
    void note(const Aside& aside) { notes_.asides.push_back({step_, aside}); }
    /// Call when the stage has been reloaded.
    void note_edit() { sketcher_.start_afresh(); }
    /// Call each time that the stage has advanced. Records are stored only here, and not as the
    /// cast gives them, so that none is ever without the notes on its last step.
    void catch_up();

    bool has_failed() const { return failure_ != nullptr; }
    /// Throws whatever has failed, now or earlier.
    void finish();

private:
    gr_cast* cast() const { return stage_.company().cast(); }
    void mark();
    void sketch();
    void store();

    const stage::Stage& stage_;
    PackedWriter writer_;
    std::vector<std::string> records_;
    Notes notes_;
    Sketcher sketcher_;
    gr_time sketched_at_ = -1;
    Step step_;
    std::exception_ptr failure_;
};

}  // namespace greenroom::tools
