#include "studio/shows/replay_pictures.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "stage/fields.h"
#include "studio/shows/match_pictures.h"
#include "studio/shows/stage_pictures.h"

namespace greenroom::studio {
namespace {

// Its constructor would stand every figure on the ground.
stage::World world_of(std::vector<stage::Figure> figures, Ground ground = {}) {
    stage::World world({}, {}, {});
    world.replace(std::move(ground.terrain), {}, std::move(figures), std::move(ground.scenery));
    return world;
}

uint64_t fingerprint_of(const Scene& scene) {
    uint64_t hash =
        stage::hash_state(stage::hash_state(scene.ground_fingerprint, scene.origin), scene.size);
    for (size_t who = 0; who < scene.figures.size(); ++who) {
        const stage::Member& member = scene.layout.members[who];
        if (scene.figures[who].present)
            hash = stage::hash_state(stage::hash_state(hash, member), member.build);
    }
    return hash;
}

}  // namespace

Scene ReplayPainter::look(const ReplayReel& reel, Playbill& playbill) {
    Scene scene = reel.sights().stage.setting ? scene_on_the_stage(reel)
                                              : scene_in_a_game(reel, playbill, wanderings_);
    const uint64_t fingerprint = fingerprint_of(scene);
    if (std::exchange(fingerprint_, fingerprint) != fingerprint) ++revision_;
    return scene;
}

Json ReplayPainter::paint_set(const ReplayReel& reel, Playbill& playbill) {
    if (reel.sights().match) return picture_pitch(playbill);
    Scene scene = look(reel, playbill);
    Json set = picture_set(playbill.program(), scene.layout,
                           world_of(std::move(scene.figures), scene.ground()));
    set["origin"] = point_of(scene.origin);
    set["size"] = point_of(scene.size);
    if (!set["relief"].is_null()) set["relief"]["origin"] = set["origin"];
    return set;
}

Json ReplayPainter::paint_frame(const ReplayReel& reel, Playbill& playbill, View view) {
    if (reel.sights().match) return picture_match(*reel.sights().match, view);
    Scene scene = look(reel, playbill);
    const stage::World world = world_of(std::move(scene.figures));
    const auto name_of = [&scene](stage::Index who) { return scene.layout.members[who].name; };
    const auto embellish = [&](stage::Index who, Json& figure) {
        const gr_entity entity = playbill.find(name_of(who));
        for (const tools::Doing& deed : scene.deeds[who]) {
            figure["deeds"].push_back({{"name", gr_name_text(playbill.program(), deed.action)},
                                       {"label", deed.label},
                                       {"begins", tools::in_seconds(deed.begins)}});
        }
        add_shown_values(playbill, entity, figure);
    };
    view.centre = view.centre.value_or(scene.origin + scene.size * 0.5);
    Json frame = picture_frame(scene.layout, world, view, embellish);

    const tools::Tableau& noted = reel.sights().stage.whole;
    frame["light"] = {{"level", rounded(noted.light.level(reel.now()))},
                      {"name", noted.light.name}};
    frame["open"] = scene.open_obstacles;
    for (const stage::Offer& offer : noted.offers)
        frame["offers"].push_back(picture_offer(offer, scene.layout, playbill.narrator()));
    return frame;
}

}  // namespace greenroom::studio
