#include "stage_directions.h"

#include <fmt/core.h>

namespace greenroom::tools {
namespace {

std::string sentence_for(const stage::Offer& offer, const std::string& chooser,
                         const Narrator& narrator) {
    std::string sentence = fmt::format("offers {} a choice", chooser);
    if (offer.limit != 0) sentence += ", for " + words_for_time(offer.limit);
    for (size_t i = 0; i < offer.options.size(); ++i) {
        sentence +=
            fmt::format("{} {} \"{}\"", i == 0 ? ":" : ",", i + 1, narrator.line(offer.options[i]));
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

std::string sentence_for(const stage::Happening& happening, const stage::Stage& stage,
                         const Narrator& narrator) {
    using Kind = stage::Happening::Kind;
    const auto name_of = [&](stage::Index who) { return stage.layout().members[who].name; };
    const stage::Vec here = stage.world()[happening.who].pose.position;
    switch (happening.kind) {
        case Kind::Offers:
            return sentence_for(happening.offer, name_of(happening.offer.to), narrator);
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

}  // namespace greenroom::tools
