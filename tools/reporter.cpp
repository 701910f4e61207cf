#include "reporter.h"

#include "json.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

std::string sentence_for(const stage::Cue& cue) {
    switch (cue.kind) {
        case stage::Cue::Kind::Remove: return "leaves the stage";
        case stage::Cue::Kind::Enter: return "comes on stage";
        default: return "is given " + cue.wording;
    }
}

}  // namespace

void Reporter::watch(const stage::Stage& stage, Recorder* recorder) {
    stage_ = &stage;
    recorder_ = recorder;
    transcript_.watch(stage.company().cast());
}

void Reporter::on_step() {
    if (recorder_ != nullptr) recorder_->count_step();
    transcript_.begin_step();
}

void Reporter::on_output(const gr_output& output) {
    const stage::Index who = stage_->company().index_of(output.who);
    const stage::Vec position = stage_->world()[who].pose.position;
    if (stage_->company().member(who).has_mind) {
        if (recorder_ != nullptr && json::has_position(output)) recorder_->note(position);
        transcript_.tell(output, position);
        return;
    }
    // A body with no mind has no goals, so its acts are all the story that it has.
    Narrator& narrator = transcript_.narrator();
    tell({output.time, narrator.name_of(output.who), narrator.sentence_for(output),
          json::event(output, position, narrator), output.kind == GR_ACTION_DONE});
}

void Reporter::on_cue(const stage::Cue& cue) {
    const stage::Company& company = stage_->company();
    const std::string& who = transcript_.narrator().name_of(company.entity(cue.who),
                                                            company.member(cue.who).name.c_str());
    tell({cue.at, who, sentence_for(cue), json::cue(cue.at, who, cue.wording)});
}

void Reporter::on_warning(gr_place place, std::string_view message, std::string_view help) {
    console_.complain(warning_at(place, message, help).rendered);
}

void Reporter::tell(const Aside& aside) {
    if (recorder_ != nullptr) recorder_->note(aside);
    transcript_.tell(aside);
}

}  // namespace greenroom::tools
