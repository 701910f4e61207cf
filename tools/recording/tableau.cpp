#include "recording/tableau.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "stage/fields.h"
#include "stage/stage.h"

namespace greenroom::tools {
namespace {

// Beyond any length on a stage, and small enough for any sum or product of two.
constexpr double kLargestNoted = 1e12;

Setting setting_of(const stage::Stage& stage) {
    const stage::Scenery& scenery = stage.world().scenery();
    Setting setting{stage.world().terrain(),
                    {scenery.obstacles().begin(), scenery.obstacles().end()},
                    {scenery.gates().begin(), scenery.gates().end()}};
    for (const stage::Member& member : stage.layout().members) {
        const auto& area = member.area;
        setting.members.push_back(
            {member.name, member.kind, member.has_mind, member.has_body,
             area ? stage::Build{area->reach * 2, area->is_round} : member.build,
             area.has_value()});
    }
    return setting;
}

Stance stance_of(const stage::Stage& stage, stage::Index who) {
    const stage::Figure& figure = stage.world()[who];
    Stance stance{.who = who,
                  .is_present = figure.present,
                  .is_off = figure.is_off,
                  .mask = figure.mask,
                  .announced_jump = figure.announced_jump,
                  .announced_aim = figure.announced_aim};
    size_t count = 0;
    stage::visit_numbers(figure.pose, [&](double number) {
        stance.thousandths.at(count++) = std::llround(number * 1000);
    });
    if (figure.is_doing(stage::Verb::Jump)) stance.jump = {figure.act(stage::Part::Legs)};
    for (const stage::Deed& deed : stage.deeds_of(who)) {
        const bool is_a_sound = deed.business == stage::Business::PlaySound;
        stance.deeds.push_back({deed.action.name,
                                is_a_sound ? deed.action.arguments[0].text : deed.label,
                                deed.begins});
    }
    return stance;
}

bool is_sound(const Setting& setting) {
    const stage::Terrain& terrain = setting.terrain;
    bool sound = terrain.size.x > 0 && terrain.size.y > 0 &&
                 (terrain.relief.heights.empty() || terrain.relief.columns > 0);
    stage::visit_numbers(setting, [&]<typename Number>(Number number) {
        if constexpr (std::is_same_v<Number, double>) sound &= std::abs(number) <= kLargestNoted;
    });
    const size_t count = setting.obstacles.size();
    for (const stage::Obstacle& obstacle : setting.obstacles) sound &= obstacle.corners.size() >= 2;
    for (const stage::Gate& gate : setting.gates)
        sound &= gate.first <= count && gate.count <= count - gate.first;
    return sound;
}

bool is_sound(const Tableau& tableau, const Setting& setting) {
    const size_t members = setting.members.size();
    bool sound =
        stage::is_sound_time(tableau.light.begins) && stage::is_sound_time(tableau.light.ends);
    for (const Stance& stance : tableau.stances) sound &= stance.who < members;
    for (const uint32_t open : tableau.open_obstacles) sound &= open < setting.obstacles.size();
    for (const stage::Offer& offer : tableau.offers)
        sound &= std::max(offer.from, offer.to) < members;
    return sound;
}

}  // namespace

stage::Pose Stance::pose() const {
    const auto at = [this](size_t i) { return static_cast<double>(thousandths.at(i)) / 1000; };
    return {{at(0), at(1), at(2)}, at(3), at(4), at(5), at(6), at(7), {at(8), at(9), at(10)}};
}

Tableau Sketcher::sketch(const stage::Stage& stage) {
    const stage::World& world = stage.world();
    Tableau tableau{.time = world.now(), .light = world.light(), .offers = stage.offers()};
    if (stance_hashes_.size() != world.figures().size()) {
        tableau.setting = {setting_of(stage)};
        stance_hashes_.assign(world.figures().size(), 0);
    }
    for (stage::Index who = 0; who < stance_hashes_.size(); ++who) {
        Stance stance = stance_of(stage, who);
        const uint64_t hash = stage::hash_state(1, stance);
        if (std::exchange(stance_hashes_[who], hash) != hash)
            tableau.stances.push_back(std::move(stance));
    }
    for (const stage::Gate& gate : world.scenery().gates()) {
        for (size_t i = 0; gate.is_open && i < gate.count; ++i)
            tableau.open_obstacles.push_back(static_cast<uint32_t>(gate.first + i));
    }
    return tableau;
}

bool NotedStage::add(const Tableau& tableau) {
    const bool is_new = !tableau.setting.empty();
    const Setting* next = is_new ? tableau.setting.data() : setting.get();
    if (next == nullptr || (is_new && !is_sound(*next)) || !is_sound(tableau, *next)) return false;
    if (is_new) {
        setting = std::make_shared<const Setting>(*next);
        setting_time = tableau.time;
        whole.stances.assign(next->members.size(), {});
    }
    for (const Stance& stance : tableau.stances) whole.stances[stance.who] = stance;
    whole = {.time = tableau.time,
             .stances = std::move(whole.stances),
             .light = tableau.light,
             .open_obstacles = tableau.open_obstacles,
             .offers = tableau.offers};
    return true;
}

}  // namespace greenroom::tools
