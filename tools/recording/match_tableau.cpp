#include "recording/match_tableau.h"

#include <algorithm>
#include <cmath>

#include "soccer/player/player.h"
#include "soccer/team.h"

namespace greenroom::tools {
namespace {

Spot spot_of(soccer::Vec point) {
    return {std::llround(point.x * kSpotsInAMetre), std::llround(point.y * kSpotsInAMetre)};
}

Footing footing_of(soccer::Vec position, double body, double face, double cone) {
    return {spot_of(position), std::llround(body), std::llround(face), std::llround(cone)};
}

NotedImpression noted_impression(const soccer::Impression& seen) {
    return {spot_of(seen.position), seen.age, seen.is_ours, seen.number};
}

NotedOutlook noted_outlook(const soccer::Outlook& outlook) {
    NotedOutlook noted;
    if (!outlook.is_placed) return noted;
    noted.self = {footing_of(outlook.position, outlook.body, outlook.face, outlook.cone)};
    noted.stamina = static_cast<uint32_t>(std::lround(outlook.stamina * 100));
    if (outlook.ball) noted.ball = {noted_impression(*outlook.ball)};
    for (const soccer::Impression& each : outlook.players)
        noted.players.push_back(noted_impression(each));
    if (outlook.aim) noted.aim.push_back(spot_of(*outlook.aim));
    return noted;
}

NotedTruth noted_truth(const soccer::Truth& truth) {
    NotedTruth noted{.ball = spot_of(truth.ball)};
    for (size_t i = 0; i < truth.players.size(); ++i) {
        const soccer::Figure& it = truth.players[i];
        if (!it.is_present) continue;
        noted.players[i] = {
            footing_of(it.position, it.body, soccer::wrap(it.body + it.neck), it.cone)};
    }
    return noted;
}

}  // namespace

MatchTableau sketch_match(const soccer::Team& team, const soccer::Truth* truth) {
    const soccer::WorldModel& keeper = team.player(0).world();
    MatchTableau tableau{.time = gr_now(team.cast()), .side = keeper.side()};
    if (truth != nullptr) {
        tableau.cycle = truth->cycle;
        tableau.mode = truth->mode;
        tableau.score = truth->score;
        tableau.truth = {noted_truth(*truth)};
    } else {
        tableau.cycle = static_cast<uint32_t>(std::max(keeper.time(), 0));
        tableau.mode = keeper.scorecard().mode;
        std::ranges::copy(keeper.scorecard().goals, tableau.score.begin());
    }
    for (size_t i = 0; i < soccer::kTeamSize; ++i)
        tableau.outlooks[i] = noted_outlook(team.outlook(i));
    return tableau;
}

}  // namespace greenroom::tools
