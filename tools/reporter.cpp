#include "reporter.h"

#include <fmt/core.h>

#include "json.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

std::string sentence_for(const stage::Offer& offer, const std::string& chooser) {
    std::string sentence = fmt::format("offers {} a choice", chooser);
    if (offer.limit != 0) sentence += ", for " + words_for_time(offer.limit);
    for (size_t i = 0; i < offer.options.size(); ++i) {
        sentence += fmt::format("{} {} \"{}\"", i == 0 ? ":" : ",", i + 1, offer.options[i]);
    }
    return sentence;
}

std::string sentence_for(const stage::Light& light) {
    std::string sentence = fmt::format("sets the light to {:.3g}", light.to);
    if (!light.name.empty()) sentence += ", " + light.name;
    if (light.ends > light.begins)
        sentence += ", over " + words_for_time(light.ends - light.begins);
    return sentence;
}

}  // namespace

std::string sentence_for(const stage::Cue& cue) {
    switch (cue.kind) {
        case stage::Cue::Kind::Remove: return "leaves the stage";
        case stage::Cue::Kind::Enter: return "comes on stage";
        case stage::Cue::Kind::Open: return "opens";
        case stage::Cue::Kind::Close: return "closes";
        default: return "is given " + cue.wording;
    }
}

std::string sentence_for(const stage::Happening& happening, const stage::Stage& stage) {
    using Kind = stage::Happening::Kind;
    const auto name_of = [&](stage::Index who) { return stage.layout().members[who].name; };
    const stage::Vec here = stage.world()[happening.who].pose.position;
    switch (happening.kind) {
        case Kind::Offers: return sentence_for(happening.offer, name_of(happening.offer.to));
        case Kind::Lapses: return "gets no answer from " + name_of(happening.offer.to);
        case Kind::Chooses: return fmt::format("chooses {}", happening.number);
        case Kind::Enters: return "enters " + name_of(happening.other);
        case Kind::Leaves: return "leaves " + name_of(happening.other);
        case Kind::IsPut:
            if (happening.other != stage::kNobody) return "is put at " + name_of(happening.other);
            return fmt::format("is put at ({:.4g}, {:.4g})", here.x, here.y);
        case Kind::ComesOn: return "comes on stage";
        case Kind::GoesOff: return "goes off stage";
        case Kind::Light: return sentence_for(stage.world().light());
        case Kind::Curtain: return "brings down the curtain";
        default: return "";
    }
}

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
          output.kind == GR_LINE ? "" : narrator.sentence_for(output),
          json::event(output, whereabouts_of(output.who).position(), narrator),
          output.kind == GR_ACTION_DONE || is_address,
          is_a_line ? output.term.arguments[0].as.text : ""});
}

void Reporter::on_happening(const stage::Happening& happening) {
    if (viewpoint_ != nullptr) viewpoint_->show(happening);
    const std::string sentence = sentence_for(happening, *stage_);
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
