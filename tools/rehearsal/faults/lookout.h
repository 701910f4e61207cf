// Sits in the audience of one run, and notes whatever goes wrong.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rehearsal/faults/dithering.h"
#include "rehearsal/faults/failures.h"
#include "rehearsal/faults/stuck.h"

namespace greenroom::rehearsal {

class Lookout final : public stage::Audience {
public:
    /// Keeps both. The stage's cast must have a profile.
    Lookout(const Programme& programme, const stage::Stage& stage);

    /// Call each time that the stage has advanced.
    void catch_up() { stuck_.catch_up(); }
    /// Call once, when the run is over.
    std::vector<Incident> finish();
    std::vector<Record> records() const { return failures_.records(); }

    void on_output(const gr_output& output) override;
    void on_direct_output(const gr_output& /*output*/) override {}
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place place, std::string_view message, std::string_view help) override;

private:
    void note_error(stage::Index who, const gr_output& error);
    void note_broken_scenes();
    void note_unmet_promises(stage::Index who);

    const stage::Stage& stage_;
    Log log_;
    StuckWatch stuck_;
    DitherWatch dithering_;
    Failures failures_;
    std::set<std::string> unmended_scenes_;
};

}  // namespace greenroom::rehearsal
