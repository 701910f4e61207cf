#include "stage/appearances.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "greenroom/inspect.h"
#include "stage/fields.h"
#include "stage/vocabulary.h"

namespace greenroom::stage {
namespace {

gr_vector lend(Vec point) { return {point.x, point.y, point.z}; }

uint32_t flags_for(bool is_solid, bool is_opaque, bool is_round = false) {
    return (is_solid ? uint32_t{GR_SOLID} : 0U) | (is_opaque ? uint32_t{GR_OPAQUE} : 0U) |
           (is_round ? uint32_t{GR_ROUND} : 0U);
}

uint32_t flags_of(const Scenery& scenery, size_t index) {
    const Obstacle& obstacle = scenery.obstacles()[index];
    return scenery.is_open(index) ? 0 : flags_for(obstacle.is_solid, obstacle.is_opaque);
}

std::vector<double> heights_of(const Terrain& terrain, const gr_scenery& cells) {
    std::vector<double> heights;
    if (terrain.is_level()) return heights;
    for (uint32_t row = 0; row < cells.rows; ++row) {
        for (uint32_t column = 0; column < cells.columns; ++column) {
            heights.push_back(terrain.height_at(Vec{column + 0.5, row + 0.5} * cells.cell));
        }
    }
    return heights;
}

Value text_if_any(const std::string& text) { return text.empty() ? Value{} : Value::of_text(text); }

const Sign* latest(const std::vector<Sign>& signs, Sign::Kind kind) {
    const auto found = std::find_if(signs.rbegin(), signs.rend(),
                                    [kind](const Sign& sign) { return sign.kind == kind; });
    return found == signs.rend() ? nullptr : &*found;
}

const Value& value_of(gr_name field, const std::vector<Argument>& fields) {
    static const Value kUnknown;
    const auto found = std::ranges::find(fields, field, &Argument::parameter);
    return found == fields.end() ? kUnknown : found->value;
}

}  // namespace

Appearances::Appearances(const Layout& layout, const World& world, const Company& company)
    : layout_(layout), world_(world), company_(company), records_(layout.members.size()) {
    bind_names();
}

void Appearances::bind_names() {
    const gr_program* program = company_.program();
    is_in_use_ = uses_senses(program);
    activity_ = gr_find_name(program, "activity");
    sound_ = gr_find_name(program, "sound");
    speech_act_ = gr_find_name(program, "speech_act");
    hearing_ = gr_find_name(program, "hearing");
    other_senses_.clear();
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == GR_DECLARES_SENSE && each->name != hearing_)
            other_senses_.push_back(each->name);
    }
}

void Appearances::show_layout() {
    if (!is_in_use_) return;
    const uint64_t hash = hash_state(layout_.hash_of_the_floor(), layout_.planning_cell);
    if (std::exchange(scenery_hash_, hash) != hash) show_scenery();
    for (Index who = 0; who < records_.size(); ++who) {
        // The rest wait for the beat, as they would have done with no load or edit.
        if (!records_[who].is_in_world || !is_sensible(who)) show_figure(who);
        if (is_sensible(who)) show_fields(who);
    }
}

void Appearances::show_scenery() {
    const Scenery& scenery = world_.scenery();
    std::vector<gr_vector> corners;
    for (const Obstacle& obstacle : scenery.obstacles()) {
        for (const Vec corner : obstacle.corners) corners.push_back(lend(corner));
    }
    std::vector<gr_obstacle> obstacles;
    const gr_vector* next_corner = corners.data();
    for (const Obstacle& obstacle : scenery.obstacles()) {
        const auto count = static_cast<uint32_t>(obstacle.corners.size());
        obstacles.push_back({obstacle.shape, flags_of(scenery, obstacles.size()), obstacle.colour,
                             count, next_corner, obstacle.height});
        next_corner += count;
    }
    gr_scenery all{.size = sizeof all,
                   .cell = layout_.planning_cell,
                   .columns = layout_.cells_along(layout_.terrain.size.x),
                   .rows = layout_.cells_along(layout_.terrain.size.y),
                   .obstacles = obstacles.data(),
                   .obstacle_count = obstacles.size()};
    const std::vector<double> heights = heights_of(layout_.terrain, all);
    if (!heights.empty()) all.heights = heights.data();
    if (gr_set_scenery(company_.cast(), &all) != GR_OK) {
        throw std::runtime_error(gr_last_error(company_.cast()));
    }
}

void Appearances::show_gate(const Gate& gate) {
    if (!is_in_use_) return;
    for (size_t piece = gate.first; piece < gate.first + gate.count; ++piece) {
        gr_change_obstacle(company_.cast(), piece, flags_of(world_.scenery(), piece));
    }
}

void Appearances::show_fields(Index who) {
    const std::vector<Argument>& wanted = layout_.members[who].percept_fields;
    for (const Argument& old : std::vector(records_[who].published)) {
        const gr_name field = old.parameter;
        if (field == activity_ || field == sound_ || field == speech_act_) continue;
        publish(who, field, value_of(field, wanted));
    }
    for (const Argument& field : wanted) {
        if (records_[who].signs.empty() || field.parameter != activity_) {
            publish(who, field.parameter, field.value);
        }
    }
}

void Appearances::publish(Index who, gr_name field, const Value& value) {
    std::vector<Argument>& published = records_[who].published;
    if (value_of(field, published) == value) return;
    std::erase_if(published, [field](const Argument& old) { return old.parameter == field; });
    const bool clears = value.type == GR_UNKNOWN;
    if (!clears) published.push_back({field, value});
    Loan loan(company_);
    const gr_value lent = loan.of(value);
    gr_publish(company_.cast(), company_.entity(who), field, clears ? nullptr : &lent);
}

void Appearances::show_figure(Index who) {
    if (!is_in_use_) return;
    std::vector<gr_appearance> changed;
    note_figure(who, records_[who].loudness, changed);
    if (!changed.empty()) gr_set_appearances(company_.cast(), changed.data(), changed.size());
}

void Appearances::show_everything() {
    if (!is_in_use_) return;
    std::vector<gr_appearance> changed;
    for (Index who = 0; who < records_.size(); ++who) note_figure(who, show_signs(who), changed);
    if (!changed.empty()) gr_set_appearances(company_.cast(), changed.data(), changed.size());
}

void Appearances::note_figure(Index who, double loudness, std::vector<gr_appearance>& changed) {
    Record& record = records_[who];
    const Figure& figure = world_[who];
    const bool was_in_world = std::exchange(record.is_in_world, is_sensible(who) && !figure.is_off);
    if (!record.is_in_world) {
        if (was_in_world && figure.present) {
            gr_remove_appearance(company_.cast(), company_.entity(who));
        }
        return;
    }
    const Pose& pose = figure.pose;
    auto told =
        std::tie(record.position, record.heading, record.colour, record.build, record.loudness);
    const auto truth = std::tie(pose.position, pose.heading, pose.colour, figure.build, loudness);
    if (was_in_world && told == truth) return;
    told = truth;
    changed.push_back(appearance_of(who, loudness));
}

// A sign that ends on the beat still counts, or one that is repeated would flicker. So does one
// that has come and gone between two beats. Returns how loud the body is.
double Appearances::show_signs(Index who) {
    std::vector<Sign>& signs = records_[who].signs;
    std::erase_if(signs,
                  [this](const Sign& sign) { return sign.was_shown && sign.ended < world_.now(); });
    if (!is_sensible(who)) return 0;
    for (Sign& sign : signs) sign.was_shown = true;

    const Sign* activity = latest(signs, Sign::Kind::Animation);
    if (activity == nullptr) activity = latest(signs, Sign::Kind::Movement);
    const Sign* sound = latest(signs, Sign::Kind::Sound);
    const std::vector<Argument>& usual = layout_.members[who].percept_fields;
    const auto show = [&](gr_name field, const Sign* sign, std::string Sign::*text) {
        sign != nullptr ? publish(who, field, text_if_any(sign->*text))
                        : publish(who, field, value_of(field, usual));
    };
    show(activity_, activity, &Sign::name);
    show(sound_, sound, &Sign::name);
    show(speech_act_, sound, &Sign::speech_act);
    if (sound != nullptr) return sound->loudness;
    return value_of(sound_, usual).type == GR_UNKNOWN ? 0 : 1;
}

void Appearances::begin_sign(Index who, Sign sign) {
    if (is_in_use_ && is_sensible(who)) records_[who].signs.push_back(std::move(sign));
}

void Appearances::end_sign(Index who, gr_ticket ticket) {
    for (Sign& sign : records_[who].signs) {
        if (sign.ticket == ticket) sign.ended = world_.now();
    }
}

void Appearances::acquaint(Index who, Index what) {
    if (!is_in_use_ || !is_sensible(what)) return;
    Loan loan(company_);
    std::vector<gr_argument> fields;
    for (const Argument& field : layout_.members[what].percept_fields) {
        fields.push_back({field.parameter, loan.of(field.value)});
    }
    const gr_percept percept{appearance_of(what, 0), fields.data(), fields.size()};
    gr_remember(company_.cast(), company_.entity(who), &percept, 1);
}

bool Appearances::is_watching(Index who, Index what) const {
    return std::ranges::any_of(other_senses_, [&](gr_name sense) {
        return gr_is_sensing(company_.cast(), company_.entity(who), company_.entity(what), sense);
    });
}

bool Appearances::is_hearing(Index who, Index what) const {
    return gr_is_sensing(company_.cast(), company_.entity(who), company_.entity(what), hearing_);
}

std::vector<Index> Appearances::onlookers_of(Index what) const {
    std::vector<gr_entity> entities;
    const auto gather = [](void* user, const gr_entity* who) {
        static_cast<std::vector<gr_entity>*>(user)->push_back(*who);
        return true;
    };
    gr_for_each_onlooker(company_.cast(), company_.entity(what), gather, &entities);
    std::vector<Index> onlookers;
    onlookers.reserve(entities.size());
    for (const gr_entity who : entities) onlookers.push_back(company_.index_of(who));
    std::erase(onlookers, kNobody);
    return onlookers;
}

gr_appearance Appearances::appearance_of(Index who, double loudness) const {
    const Pose& pose = world_[who].pose;
    const Build& build = world_[who].build;
    return {.entity = company_.entity(who),
            .position = lend(pose.position),
            .size = lend(build.size),
            .heading = pose.heading,
            .loudness = loudness,
            .flags = flags_for(build.is_solid, build.is_opaque, build.is_round),
            .colour = packed_colour(pose.colour)};
}

bool Appearances::is_sensible(Index who) const {
    return world_[who].present && layout_.members[who].is_sensible();
}

void Appearances::refit(const Renumbering& renumbering) {
    bind_names();
    renumbering.rearrange(records_);
    for (Record& record : records_) {
        for (Argument& field : record.published) renumbering.apply(field.value);
        if (!is_in_use_) record = {};
    }
    if (!is_in_use_) scenery_hash_ = 0;
}

bool Appearances::is_sound(size_t members) const {
    const auto is_sound_record = [members](const Record& record) {
        return std::ranges::all_of(record.published, [members](const Argument& field) {
            return field.value.is_sound(members);
        });
    };
    return records_.size() == members && std::ranges::all_of(records_, is_sound_record);
}

}  // namespace greenroom::stage
