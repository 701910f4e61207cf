// A run on the stage that can be wound back.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "stage/stage.h"
#include "studio/shows/reel.h"

namespace greenroom::tools {
class Agency;
}

namespace greenroom::studio {

/// The scripts and the stage file, as they were at one time.
struct Edition {
    Program program;
    stage::Layout layout;
};

/// The stage, with all else that a change by the user may alter.
struct Boards {
    std::unique_ptr<stage::Stage> stage;
    std::shared_ptr<const Edition> edition;
    std::optional<std::string> player;

    /// The edition's, less what the player has taken over.
    stage::Layout layout() const;
};

/// Something that the user did. It is done again whenever that time is played again, so it may
/// depend on nothing but the boards. It throws if it cannot be done.
using Change = std::function<void(Boards&)>;

class StageReel final : public Reel {
public:
    /// Keeps `audience`, which hears whatever is played, in seeking too, and `host`, which may be
    /// null.
    StageReel(std::shared_ptr<const Edition> edition, const stage::Options& options,
              stage::Audience& audience, tools::Agency* host);

    const Boards& boards() const { return boards_; }
    stage::Stage& stage() const { return *boards_.stage; }
    gr_time now() const override { return stage().now(); }
    gr_cast* cast() const override { return stage().company().cast(); }

    /// Only at the latest time. It is kept even if it throws, since it may have been done in part.
    void make(const Change& change);
    /// Throws whatever `change` would throw now, and leaves the stage as it was.
    void rehearse(const Change& change) const;

private:
    struct SavedBoards {
        std::string save;
        std::shared_ptr<const Edition> edition;
        std::optional<std::string> player;
    };

    void play(gr_time elapsed) override;
    Save save() override;
    SavedBoards saved_boards() const { return {stage().save(), boards_.edition, boards_.player}; }
    Boards restore(const SavedBoards& saved, stage::Audience& audience) const;

    stage::Options options_;
    stage::Audience& audience_;
    tools::Agency* host_;
    Boards boards_;
};

}  // namespace greenroom::studio
