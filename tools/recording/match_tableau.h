// One cycle of a soccer match, as it was and as each of the home team took it to be. It is only for
// drawing, so points are in decimetres and angles in whole degrees, both absolute.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "greenroom/greenroom.h"
#include "soccer/game/truth.h"

namespace greenroom::soccer {
class Team;
}

namespace greenroom::tools {

inline constexpr double kSpotsInAMetre = 10;

using Spot = std::array<int64_t, 2>;

struct Footing {
    Spot at{};
    int64_t body = 0;
    int64_t face = 0;
    int64_t cone = 0;

    auto fields() const { return std::tie(at, body, face, cone); }
};

struct NotedImpression {
    Spot at{};
    uint32_t age = 0;
    bool is_ours = false;
    uint32_t number = 0;

    auto fields() const { return std::tie(at, age, is_ours, number); }
};

// Each list of one or none stands for something that may be missing.

/// A soccer::Outlook.
struct NotedOutlook {
    std::vector<Footing> self;  ///< None until it has found itself.
    uint32_t stamina = 0;       ///< In hundredths.
    std::vector<NotedImpression> ball;
    std::vector<NotedImpression> players;
    std::vector<Spot> aim;

    auto fields() const { return std::tie(self, stamina, ball, players, aim); }
};

/// A soccer::Truth.
struct NotedTruth {
    Spot ball{};
    std::array<std::vector<Footing>, 2 * soccer::kTeamSize> players;

    auto fields() const { return std::tie(ball, players); }
};

struct MatchTableau {
    gr_time time = 0;                        ///< The cast's.
    soccer::Side side = soccer::Side::Left;  ///< The home team's.
    uint32_t cycle = 0;
    soccer::Mode mode;
    std::array<uint32_t, 2> score{};
    std::vector<NotedTruth> truth;
    std::array<NotedOutlook, soccer::kTeamSize> outlooks;

    auto fields() const { return std::tie(time, side, cycle, mode, score, truth, outlooks); }
};

/// Without `truth`, the clock and the score are as the keeper has heard them.
MatchTableau sketch_match(const soccer::Team& team, const soccer::Truth* truth);

}  // namespace greenroom::tools
