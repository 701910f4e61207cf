#include "reporter.h"

#include "json.h"
#include "problem.h"
#include "stage_directions.h"

namespace greenroom::tools {

void Reporter::watch(const stage::Stage& stage, StageRecorder* recorder, Viewpoint* viewpoint) {
    viewpoint_ = viewpoint;
    stage_ = &stage;
    recorder_ = recorder;
    transcript_.watch(stage.company().cast());
}

void Reporter::on_step() {
    if (recorder_ != nullptr) recorder_->count_step();
    transcript_.begin_step();
}

Whereabouts Reporter::whereabouts_of(gr_entity entity) const {
    const stage::Index who = stage_->company().index_of(entity);
    return {stage_->company().member(who).has_body, stage_->world()[who].pose.position};
}

void Reporter::on_output(const gr_output& output) {
    const Whereabouts where = whereabouts_of(output.who);
    if (viewpoint_ != nullptr) viewpoint_->show(output);
    if (recorder_ != nullptr && json::has_position(output)) recorder_->note(where);
    transcript_.tell(output, where.position());
}

// No goal is behind such an act, so it is all the story that there is.
void Reporter::on_direct_output(const gr_output& output) {
    if (viewpoint_ != nullptr) viewpoint_->show_own_act(output);
    Narrator& narrator = transcript_.narrator();
    const bool is_a_line = is_spoken_line(output, stage_->company().program());
    const bool is_address = is_addressing(output, stage_->company().program());
    tell({output.time, narrator.name_of(output.who),
          output.kind == GR_OUTPUT_LINE ? "" : narrator.sentence_for(output),
          json::event(output, whereabouts_of(output.who).position(), narrator),
          output.kind == GR_ACTION_DONE || is_address,
          is_a_line ? output.term.arguments[0].as.text : ""});
}

void Reporter::on_happening(const stage::Happening& happening) {
    if (viewpoint_ != nullptr) viewpoint_->show(happening);
    const std::string sentence = sentence_for(happening, *stage_, transcript_.narrator());
    if (sentence.empty()) return;
    tell({stage_->world().now(), stage_->company().member(happening.who).name, sentence,
          json::happening(happening, *stage_)});
}

void Reporter::on_cue(const stage::Cue& cue) {
    if (viewpoint_ != nullptr) viewpoint_->show(cue);
    const stage::Company& company = stage_->company();
    const std::string& who = cue.who == stage::kNobody ? cue.value.text
                                                       : transcript_.narrator().name_of(
                                                             company.entity(cue.who),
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
