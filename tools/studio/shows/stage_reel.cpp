#include "studio/shows/stage_reel.h"

#include <utility>

#include "playing/controls.h"
#include "remote/agency.h"

namespace greenroom::studio {
namespace {

class EmptyHouse final : public stage::Audience {
    void on_output(const gr_output& /*output*/) override {}
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}
};

}  // namespace

stage::Layout Boards::layout() const { return tools::handed_over(edition->layout, player); }

StageReel::StageReel(std::shared_ptr<const Edition> edition, const stage::Options& options,
                     stage::Audience& audience, tools::Agency* host)
    : options_(options), audience_(audience), host_(host), boards_{.edition = std::move(edition)} {
    boards_.stage = std::make_unique<stage::Stage>(boards_.edition->program.get(), boards_.layout(),
                                                   options, audience);
}

// The past comes out the same in this process, and far sooner.
void StageReel::play(gr_time elapsed) {
    if (host_ != nullptr && now() >= latest() && !host_->has_given_up())
        host_->take_on(cast(), GR_LOCKSTEP);
    stage().advance(elapsed);
}

void StageReel::make(const Change& change) {
    do_and_keep([this, change] { change(boards_); });
}

void StageReel::rehearse(const Change& change) const {
    EmptyHouse nobody;
    Boards copy = restore(saved_boards(), nobody);
    copy.stage->advance(0);
    change(copy);
}

Reel::Save StageReel::save() {
    SavedBoards saved = saved_boards();
    const size_t bytes = saved.save.size();
    return {[this, saved = std::move(saved)] { boards_ = restore(saved, audience_); }, bytes};
}

Boards StageReel::restore(const SavedBoards& saved, stage::Audience& audience) const {
    Boards restored{nullptr, saved.edition, saved.player};
    restored.stage = std::make_unique<stage::Stage>(
        restored.edition->program.get(), restored.layout(), options_, audience, saved.save);
    return restored;
}

}  // namespace greenroom::studio
