#include "studio/shows/stage_changes.h"

#include <fmt/core.h>

#include <utility>

#include "playing/controls.h"
#include "playing/typing.h"
#include "stage/file/source.h"
#include "stage/file/typed.h"
#include "talking/sayable.h"
#include "talking/speaker.h"

namespace greenroom::studio {
namespace {

using tools::refuse;

/// Nobody, if nobody is being played or they have left.
stage::Index played_on(const Boards& boards) {
    const stage::Index who =
        boards.player ? boards.stage->layout().find(*boards.player) : stage::kNobody;
    return who != stage::kNobody && boards.stage->world()[who].present ? who : stage::kNobody;
}

stage::Index must_be_played_on(const Boards& boards) {
    const stage::Index who = played_on(boards);
    if (who == stage::kNobody) refuse("you are not playing anyone", "take someone over first");
    return who;
}

bool has_business_in_the_file(const Boards& boards, const std::optional<std::string>& name) {
    const stage::Layout& whole = boards.edition->layout;
    const stage::Layout rest = tools::handed_over(whole, name);
    return rest.cues.size() != whole.cues.size() ||
           rest.preferences.size() != whole.preferences.size();
}

}  // namespace

Change reloading(std::shared_ptr<const Edition> edition) {
    return [edition = std::move(edition)](Boards& boards) {
        boards.stage->reload(edition->program.get(),
                             tools::handed_over(edition->layout, boards.player));
        boards.edition = edition;
    };
}

Change taking(std::optional<std::string> player) {
    return [player = std::move(player)](Boards& boards) {
        stage::Stage& stage = *boards.stage;
        if (player) {
            if (const auto objection = tools::objection_to_playing(*player, stage.layout()))
                throw stage::Mistake(*objection);
            if (!stage.world()[stage.layout().find(*player)].present)
                refuse(fmt::format("'{}' has left the play", *player));
        }
        if (player != boards.player) stage.release(played_on(boards));
        const std::optional<std::string> before = std::exchange(boards.player, player);
        if (has_business_in_the_file(boards, before) || has_business_in_the_file(boards, player))
            stage.reload(boards.edition->program.get(), boards.layout());
        stage.take_over(played_on(boards));
    };
}

Change commanding(std::string line) {
    return [line = std::move(line)](Boards& boards) {
        if (const stage::Source source(line); source.refusal())
            throw stage::Mistake(*source.refusal());
        tools::Controls controls(*boards.stage, must_be_played_on(boards));
        const std::string_view words = tools::trimmed(line);
        if (controls.obey(words)) return;
        const std::string_view verb = tools::verb_of(words);
        refuse(fmt::format("you cannot '{}'", verb), stage::suggest(verb, controls.verbs()));
    };
}

Change saying(std::string hearer, std::string_view text) {
    return [hearer = std::move(hearer), sentence = tools::sayable(text)](Boards& boards) {
        tools::Speaker speaker(*boards.stage, must_be_played_on(boards));
        const stage::Index whom = speaker.hearer_called(hearer);
        speaker.approach(whom);
        speaker.say(whom, sentence);
    };
}

Change cueing(std::string line) {
    return [line = std::move(line)](Boards& boards) {
        stage::Stage& stage = *boards.stage;
        for (stage::Cue& cue : stage::read_typed_cues(stage.company().program(), stage.layout(),
                                                      tools::trimmed(line))) {
            if (const auto refusal = stage.give(std::move(cue))) refuse(*refusal);
        }
    };
}

}  // namespace greenroom::studio
