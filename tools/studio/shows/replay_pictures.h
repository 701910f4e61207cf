// What the page is sent of a replay: the stage or the pitch as it was noted, or else the world that
// a game has given its cast, or else the characters in a line-up.
#pragma once

#include <cstdint>

#include "studio/shows/replay_reel.h"
#include "studio/shows/replay_scene.h"

namespace greenroom::studio {

class ReplayPainter {
public:
    /// Counts up when the set differs from the last that was painted, or that a frame was in.
    uint64_t revision() const { return revision_; }
    /// The protocol's `StageSet`, but for its `title` and `source`.
    Json paint_set(const ReplayReel& reel, Playbill& playbill);
    Json paint_frame(const ReplayReel& reel, Playbill& playbill, View view);

private:
    Scene look(const ReplayReel& reel, Playbill& playbill);

    Extent wanderings_;
    uint64_t fingerprint_ = 0;
    uint64_t revision_ = 0;
};

}  // namespace greenroom::studio
