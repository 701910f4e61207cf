#include "studio/shows/match_pictures.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "soccer/refereeing.h"
#include "studio/shows/stage_pictures.h"

namespace greenroom::studio {
namespace {

using soccer::kTeamSize;

Json picture_spot(tools::Spot spot) {
    return {static_cast<double>(spot[0]) / tools::kSpotsInAMetre,
            static_cast<double>(spot[1]) / tools::kSpotsInAMetre};
}

Json picture_footballer(const tools::Footing& it, bool is_ours, size_t number) {
    return {{"ours", is_ours}, {"number", number}, {"at", picture_spot(it.at)},
            {"body", it.body}, {"face", it.face},  {"cone", it.cone}};
}

Json picture_truth(const tools::NotedTruth& truth, soccer::Side ours) {
    Json players = Json::array();
    for (size_t i = 0; i < truth.players.size(); ++i) {
        const bool is_ours = (i < kTeamSize) == (ours == soccer::Side::Left);
        if (truth.players[i].empty()) continue;
        players.push_back(picture_footballer(truth.players[i][0], is_ours, i % kTeamSize + 1));
    }
    return {{"ball", picture_spot(truth.ball)}, {"players", std::move(players)}};
}

// Each player is where it believes that it is, and the ball is where it was last seen by anyone.
Json picture_consensus(const tools::MatchTableau& tableau) {
    Json players = Json::array();
    const tools::NotedImpression* ball = nullptr;
    for (size_t i = 0; i < kTeamSize; ++i) {
        const tools::NotedOutlook& it = tableau.outlooks[i];
        if (!it.self.empty()) players.push_back(picture_footballer(it.self[0], true, i + 1));
        if (!it.ball.empty() && (ball == nullptr || it.ball[0].age < ball->age))
            ball = it.ball.data();
    }
    return {{"ball", ball != nullptr ? picture_spot(ball->at) : Json()},
            {"players", std::move(players)}};
}

Json picture_belief(const tools::NotedOutlook& it, size_t number) {
    if (it.self.empty()) return nullptr;
    Json players = Json::array();
    for (const tools::NotedImpression& each : it.players) {
        players.push_back({{"ours", each.is_ours},
                           {"number", each.number},
                           {"at", picture_spot(each.at)},
                           {"age", each.age}});
    }
    return {{"self", picture_footballer(it.self[0], true, number)},
            {"stamina", it.stamina / 100.0},
            {"ball", it.ball.empty()
                         ? Json()
                         : Json{{"at", picture_spot(it.ball[0].at)}, {"age", it.ball[0].age}}},
            {"players", std::move(players)},
            {"aim", it.aim.empty() ? Json() : picture_spot(it.aim[0])}};
}

}  // namespace

Json picture_pitch(Playbill& playbill) {
    stage::Layout layout;
    for (gr_entity each = gr_next_entity(playbill.cast(), {}); each.bits != 0;
         each = gr_next_entity(playbill.cast(), each)) {
        stage::Member& member = layout.members.emplace_back();
        member.name = playbill.name_of(each);
        member.kind = gr_entity_kind(playbill.cast(), each);
        member.has_mind = playbill.has_mind(each);
    }
    stage::World nowhere({}, {}, {});
    nowhere.replace({}, {}, std::vector<stage::Figure>(layout.members.size()), {});
    Json set = picture_set(playbill.program(), layout, nowhere);
    set["isPitch"] = true;
    return set;
}

Json picture_match(const tools::MatchTableau& tableau, const View& view) {
    const bool is_true = !tableau.truth.empty();
    Json match =
        is_true ? picture_truth(tableau.truth[0], tableau.side) : picture_consensus(tableau);
    match["isTrue"] = is_true;
    match["side"] = tableau.side == soccer::Side::Left ? "left" : "right";
    match["cycle"] = tableau.cycle;
    match["mode"] = tools::words_for_mode(tableau.mode, tableau.side);
    match["score"] = tableau.score;
    match["belief"] = nullptr;
    for (size_t i = 0; i < kTeamSize; ++i) {
        if (view.focus == fmt::format("player{}", i + 1))
            match["belief"] = picture_belief(tableau.outlooks[i], i + 1);
    }
    Json frame = picture_frame({}, stage::World({}, {}, {}), view, {});
    frame["match"] = std::move(match);
    return frame;
}

}  // namespace greenroom::studio
