// Draws the stage from above, in text.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "stage/stage.h"

namespace greenroom::tools {

/// Where a member is, or is thought to be.
struct Sighting {
    stage::Index who = stage::kNobody;
    stage::Vec position;
    double heading = 0;
};

/// The ground that bodies have been over.
class Tracks {
public:
    /// Notes where each body with one of these names is now; or with none, every body.
    void note(const stage::Stage& stage, const std::vector<std::string>& names);
    std::vector<stage::Vec> points() const;

private:
    std::set<std::pair<int, int>> squares_;
};

/// All that is on stage, as it truly is.
std::vector<Sighting> everything_on(const stage::Stage& stage);

/// The rows of the plan, with north at the top, and then those of its key. With an `onlooker`, the
/// obstacles are as it remembers them.
std::vector<std::string> draw_plan(const stage::Stage& stage,
                                   const std::vector<Sighting>& sightings,
                                   const Tracks& tracks = {},
                                   stage::Index onlooker = stage::kNobody);

}  // namespace greenroom::tools
