// One moment of a replay, put in the stage's terms so that it is drawn as the stage is.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "stage/layout.h"
#include "studio/shows/replay_reel.h"

namespace greenroom::studio {

/// What is too large to gather for every frame.
struct Ground {
    stage::Terrain terrain;
    stage::Scenery scenery;
};

struct Scene {
    stage::Vec origin;
    stage::Vec size;
    stage::Layout layout;  ///< Only its members.
    /// These two have an item for each member.
    std::vector<stage::Figure> figures;
    std::vector<std::span<const tools::Doing>> deeds;
    std::vector<uint32_t> open_obstacles;
    /// Differs if the ground does.
    uint64_t ground_fingerprint = 0;
    std::function<Ground()> ground;
};

/// A rectangle that only grows.
struct Extent {
    static constexpr double kFar = std::numeric_limits<double>::max();

    stage::Vec low{kFar, kFar};
    stage::Vec high{-kFar, -kFar};
};

// Each scene points into the reel, and lasts until that is next played.

/// For a reel that has a noted stage.
Scene scene_on_the_stage(const ReplayReel& reel);
/// If its world has no edges, `wanderings` grows to hold it.
Scene scene_in_a_game(const ReplayReel& reel, Playbill& playbill, Extent& wanderings);

}  // namespace greenroom::studio
