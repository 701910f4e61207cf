// Sits in the stage's audience, and passes on what it sees to the transcript and the recording.
#pragma once

#include <string_view>

#include "playing/viewpoint.h"
#include "recording/stage_recorder.h"
#include "stage/stage.h"
#include "transcript.h"

namespace greenroom::tools {

class Reporter final : public stage::Audience {
public:
    /// Keeps both.
    Reporter(Transcript& transcript, Console& console)
        : transcript_(transcript), console_(console) {}

    /// Call before the stage advances. Keeps them all, and the pointers may be null.
    void watch(const stage::Stage& stage, StageRecorder* recorder, Viewpoint* viewpoint);

    void on_step() override;
    void on_output(const gr_output& output) override;
    void on_direct_output(const gr_output& output) override;
    void on_cue(const stage::Cue& cue) override;
    void on_happening(const stage::Happening& happening) override;
    void on_warning(gr_place place, std::string_view message, std::string_view help) override;

private:
    Whereabouts whereabouts_of(gr_entity entity) const;
    void tell(const Aside& aside);

    Transcript& transcript_;
    Console& console_;
    const stage::Stage* stage_ = nullptr;
    StageRecorder* recorder_ = nullptr;
    Viewpoint* viewpoint_ = nullptr;
};

}  // namespace greenroom::tools
