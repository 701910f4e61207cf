// A run on the stage that can be wound back. It keeps saves, and what the user did between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stage/stage.h"
#include "studio/shows/show.h"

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

class StageReel {
public:
    /// Keeps `audience`, which hears whatever is played, in seeking too. Call advance() first.
    StageReel(std::shared_ptr<const Edition> edition, const stage::Options& options,
              stage::Audience& audience);

    const Boards& boards() const { return boards_; }
    stage::Stage& stage() const { return *boards_.stage; }
    gr_time now() const { return stage().now(); }
    gr_time latest() const { return latest_; }

    void advance(gr_time until);
    /// Goes back to the last save at or before that time, unless the present is nearer to it. It
    /// plays nothing, but the stage may be a new one.
    void wind_towards(gr_time time);
    /// Only at the latest time. It is kept even if it throws, since it may have been done in part.
    void make(const Change& change);
    /// Throws whatever `change` would throw now, and leaves the stage as it was.
    void rehearse(const Change& change) const;
    /// Makes the present the latest time.
    void cut();

private:
    struct Entry {
        gr_time time = 0;
        Change change;
    };

    struct Snapshot {
        gr_time time = 0;
        std::string save;
        std::shared_ptr<const Edition> edition;
        std::optional<std::string> player;
        size_t changes_made = 0;
    };

    Snapshot snapshot() const;
    Boards restore(const Snapshot& snapshot, stage::Audience& audience) const;
    void keep_a_snapshot();
    void thin_out_snapshots();

    stage::Options options_;
    stage::Audience& audience_;
    Boards boards_;
    gr_time latest_ = 0;
    std::vector<Entry> changes_;
    size_t changes_made_ = 0;
    std::vector<Snapshot> snapshots_;
    Clock::duration cost_of_saving_{};
    Clock::duration played_since_saving_{};
};

}  // namespace greenroom::studio
