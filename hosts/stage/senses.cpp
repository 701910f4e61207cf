#include "stage/senses.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "stage/vocabulary.h"

namespace greenroom::stage {
namespace {

constexpr double kFacingDegrees = 45;
// For one body. Every reading looks through them all.
constexpr size_t kMostSupplied = 1024;

// One character's question about the world.
struct Query {
    const World& world;
    const Company& company;
    Index asker = kNobody;
    const std::vector<Value>& arguments;

    const Figure& me() const { return world[asker]; }
    const Figure& it() const { return world[arguments[0].who]; }
    const Figure& other() const { return world[arguments[1].who]; }
};

double gap(const Figure& a, const Figure& b) { return distance(a.pose.position, b.pose.position); }

double angle_to(const Figure& from, const Figure& to) {
    return bearing(from.pose.position, from.pose.heading, to.pose.position);
}

Value speed_of(const Query& q) {
    const Act& legs = q.it().act(Part::Legs);
    const bool is_under_way = legs.verb == Verb::Slide || legs.verb == Verb::Walk ||
                              legs.verb == Verb::Move || legs.is_airborne(q.world.now());
    return Value::of(is_under_way ? legs.speed : 0.0);
}

template <typename Test>
Value everyone(const Query& q, Test wanted) {
    Value all = Value::of_list({});
    for (Index who = 0; who < q.world.figures().size(); ++who) {
        if (q.world[who].is_on_stage() && wanted(who)) all.items.push_back(Value::of_member(who));
    }
    return all;
}

Value bodies_but(const Query& q, Index except) {
    return everyone(q, [&](Index who) { return who != except && q.company.member(who).has_body; });
}

Value is_inside(const Query& q) {
    const Member& region = q.company.member(q.arguments[1].who);
    return Value::of(q.it().is_on_stage() && region.contains(q.it().pose.position));
}

Value text_if_any(const std::string& text) { return text.empty() ? Value{} : Value::of_text(text); }

// What a sensor reads unknown without.
enum class Needs : uint8_t { ArgumentsOnStage, OwnBodyToo, ArgumentsAlive };

Value places(const Query& q) {
    return everyone(q, [&](Index who) { return q.company.is_of_type(who, "Place"); });
}

}  // namespace

struct BodySensor {
    const char* name;
    std::vector<gr_type> parameters;
    gr_type result;
    Value (*read)(const Query&);
    Needs needs = Needs::ArgumentsOnStage;
};

namespace {

const std::vector<BodySensor>& body_sensors() {
    using Q = const Query&;
    // clang-format off
    static const std::vector<BodySensor> kSensors{
        {"my_position", {}, GR_VECTOR, [](Q q) { return Value::of(q.me().pose.position); },
            Needs::OwnBodyToo},
        {"my_landing", {}, GR_VECTOR, [](Q q) { return Value::of(q.me().landing()); },
            Needs::OwnBodyToo},
        {"my_heading", {}, GR_NUMBER, [](Q q) { return Value::of(q.me().pose.heading); },
            Needs::OwnBodyToo},
        {"distance_to", {GR_ENTITY}, GR_NUMBER, [](Q q) { return Value::of(gap(q.me(), q.it())); },
            Needs::OwnBodyToo},
        {"bearing_to", {GR_ENTITY}, GR_NUMBER,
            [](Q q) { return Value::of(angle_to(q.me(), q.it())); },
            Needs::OwnBodyToo},

        {"position_of", {GR_ENTITY}, GR_VECTOR, [](Q q) { return Value::of(q.it().pose.position); }},
        {"landing_of", {GR_ENTITY}, GR_VECTOR, [](Q q) { return Value::of(q.it().landing()); }},
        {"heading_of", {GR_ENTITY}, GR_NUMBER, [](Q q) { return Value::of(q.it().pose.heading); }},
        {"speed_of", {GR_ENTITY}, GR_NUMBER, speed_of},
        {"distance_between", {GR_ENTITY, GR_ENTITY}, GR_NUMBER,
            [](Q q) { return Value::of(gap(q.it(), q.other())); }},
        {"is_facing", {GR_ENTITY, GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(std::abs(angle_to(q.it(), q.other())) <= kFacingDegrees); }},
        {"gaze_of", {GR_ENTITY}, GR_ENTITY,
            [](Q q) { return Value::of_member(q.it().act(Part::Eyes).target); }},
        {"squash_of", {GR_ENTITY}, GR_NUMBER, [](Q q) { return Value::of(q.it().pose.squash); }},
        {"puff_of", {GR_ENTITY}, GR_NUMBER, [](Q q) { return Value::of(q.it().pose.puff); }},
        {"colour_of", {GR_ENTITY}, GR_VECTOR, [](Q q) { return Value::of(q.it().pose.colour); }},
        {"is_jumping", {GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(q.it().is_doing(Verb::Jump)); }},
        {"is_sliding", {GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(q.it().is_doing(Verb::Slide)); }},
        {"is_turning", {GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(q.it().act(Part::Waist).verb != Verb::None); }},
        {"is_squashing", {GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(q.it().is_doing(Verb::Squash)); }},
        {"is_puffing", {GR_ENTITY}, GR_BOOLEAN,
            [](Q q) { return Value::of(q.it().is_doing(Verb::Puff)); }},

        {"ground_at", {GR_VECTOR}, GR_NUMBER,
            [](Q q) { return Value::of(q.world.terrain().height_at(q.arguments[0].vector)); }},
        {"stage_size", {}, GR_VECTOR, [](Q q) { return Value::of(q.world.terrain().size); }},
        {"longest_jump", {}, GR_NUMBER, [](Q q) { return Value::of(q.world.physics().longest_jump); }},
        {"other_bodies", {}, GR_LIST, [](Q q) { return bodies_but(q, q.asker); }},
        {"all_bodies", {}, GR_LIST, [](Q q) { return bodies_but(q, kNobody); }},
        {"all_places", {}, GR_LIST, places},
        {"all_things", {}, GR_LIST, [](Q q) { return everyone(q, [](Index) { return true; }); }},

        {"mask_of", {GR_ENTITY}, GR_TEXT, [](Q q) { return text_if_any(q.it().mask); }},
        {"is_inside", {GR_ENTITY, GR_ENTITY}, GR_BOOLEAN, is_inside, Needs::ArgumentsAlive},
        {"is_on_stage", {GR_ENTITY}, GR_BOOLEAN, [](Q q) { return Value::of(q.it().is_on_stage()); },
            Needs::ArgumentsAlive},
        {"light_level", {}, GR_NUMBER,
            [](Q q) { return Value::of(q.world.light().level(q.world.now())); }},
        {"light_name", {}, GR_TEXT, [](Q q) { return Value::of_text(q.world.light().name); }},
    };
    // clang-format on
    return kSensors;
}

// A character need not play Body, and a script must never be handed one where it expects a Body.
Value only_of_type(const Company& company, Value value, std::string_view type) {
    const auto is_stranger = [&](const Value& item) {
        return item.type == GR_ENTITY && !company.is_of_type(item.who, type);
    };
    std::erase_if(value.items, is_stranger);
    return is_stranger(value) ? Value{} : value;
}

}  // namespace

bool is_body_sensor(std::string_view name) {
    return std::ranges::find(body_sensors(), name, &BodySensor::name) != body_sensors().end();
}

Senses::Senses(const World& world, const Company& company)
    : world_(world),
      company_(company),
      switched_on_(world.figures().size()),
      fixed_(world.figures().size()),
      supplied_(world.figures().size()) {
    bind_sensors();
}

void Senses::bind_sensors() {
    bound_.clear();
    strangers_.clear();
    minds_have_senses_ = uses_senses(company_.program());
    for (const BodySensor& sensor : body_sensors()) {
        const gr_name name = gr_find_name(company_.program(), sensor.name);
        const gr_declaration* declaration = gr_find_declaration(company_.program(), name);
        if (declaration == nullptr || declaration->kind != GR_DECLARES_SENSOR) continue;
        if (Signature{sensor.parameters, 0, sensor.result}.fits(*declaration))
            bound_[name] = &sensor;
    }
}

// A body that has senses of its own is told only of itself, the ground, and the state of the play.
bool Senses::withholds(Index who, const Term& sensor) const {
    if (!minds_have_senses_ || company_.member(who).is_bodiless()) return false;
    const BodySensor& known = *bound_.at(sensor.name);
    if (std::string_view(known.name) == "is_on_stage") return false;
    const auto is_another = [&](const Value& argument) {
        const bool is_own_region =
            std::string_view(known.name) == "is_inside" && &argument != sensor.arguments.data();
        return argument.type == GR_ENTITY && argument.who != who && !is_own_region;
    };
    return known.result == GR_LIST || std::ranges::any_of(sensor.arguments, is_another);
}

Value Senses::read(Index who, const Term& sensor) const {
    for (const std::vector<Reading>* given : {&supplied_[who], &fixed_[who]}) {
        const auto found = std::ranges::find(*given, sensor, &Reading::sensor);
        if (found != given->end()) return found->value;
    }

    if (!knows(sensor.name) || withholds(who, sensor)) return {};
    const BodySensor& known = *bound_.at(sensor.name);
    // An argument may be unknown, or have been given under scripts that had other types.
    const auto is_there = [&](const Value& argument, gr_type type) {
        if (argument.type != type || type != GR_ENTITY) return argument.type == type;
        const Figure& figure = world_[argument.who];
        return known.needs == Needs::ArgumentsAlive ? figure.present : figure.is_on_stage();
    };
    if (known.needs == Needs::OwnBodyToo && !company_.member(who).has_body) return {};
    if (!std::ranges::equal(sensor.arguments, known.parameters, is_there)) return {};
    Value value = known.read({world_, company_, who, sensor.arguments});
    const char* type = gr_find_declaration(company_.program(), sensor.name)->result.type_name;
    return only_of_type(company_, std::move(value), type);
}

gr_value Senses::answer(gr_entity who, const gr_term& sensor) {
    const Index asker = company_.index_of(who);
    const Term kept = company_.keep(sensor);
    thread_local Value value;
    thread_local std::optional<Loan> loan;
    value = asker == kNobody ? Value{} : read(asker, kept);
    if (!knows(sensor.name) ||
        (asker != kNobody && value.type == GR_UNKNOWN && withholds(asker, kept))) {
        const std::scoped_lock lock(strangers_mutex_);
        strangers_.insert(sensor.name);
    }
    return loan.emplace(company_).of(value);
}

void Senses::switch_on(Index who, Term sensor) {
    Value value = read(who, sensor);
    switched_on_[who].push_back({std::move(sensor), std::move(value)});
}

void Senses::switch_off(Index who, const Term& sensor) {
    std::erase_if(switched_on_[who], [&](const Reading& on) { return on.sensor == sensor; });
}

void Senses::fix(Index who, const Term& sensor, Value value) {
    std::erase_if(fixed_[who], [&](const Reading& old) { return old.sensor == sensor; });
    fixed_[who].push_back({sensor, std::move(value)});
    for (Reading& reading : switched_on_[who]) send_if_changed(who, reading);
}

bool Senses::supply(Index who, const Term& sensor, Value value) {
    std::erase_if(supplied_[who], [&](const Reading& old) { return old.sensor == sensor; });
    if (supplied_[who].size() == kMostSupplied) return false;
    supplied_[who].push_back({sensor, std::move(value)});
    for (Reading& reading : switched_on_[who]) send_if_changed(who, reading);
    return true;
}

void Senses::withdraw_supplies(Index who) {
    supplied_[who].clear();
    for (Reading& reading : switched_on_[who]) send_if_changed(who, reading);
}

std::vector<Term> Senses::switched_on(Index who) const {
    std::vector<Term> sensors;
    for (const Reading& reading : switched_on_[who]) sensors.push_back(reading.sensor);
    return sensors;
}

void Senses::send_movements() {
    for (const Index who : company_.minds()) {
        for (Reading& reading : switched_on_[who]) {
            // Making every list afresh, twenty times a second, would cost the square of the cast.
            if (reading.value.type != GR_LIST) send_if_changed(who, reading);
        }
    }
}

void Senses::send_lists() {
    for (const Index who : company_.minds()) {
        for (Reading& reading : switched_on_[who]) {
            if (reading.value.type == GR_LIST) send_if_changed(who, reading);
        }
    }
}

void Senses::refit(const Renumbering& renumbering) {
    bind_sensors();
    supplied_.resize(switched_on_.size());  // A load may have been of another layout.
    for (auto* table : {&switched_on_, &fixed_, &supplied_}) {
        renumbering.rearrange(*table);
        for (std::vector<Reading>& readings : *table) {
            for (Reading& reading : readings) {
                renumbering.apply(reading.sensor);
                renumbering.apply(reading.value);
            }
        }
    }
}

bool Senses::is_sound(size_t members) const {
    const auto is_sound_reading = [members](const Reading& reading) {
        return reading.sensor.is_sound(members) && reading.value.is_sound(members);
    };
    const auto are_sound = [&](const std::vector<Reading>& readings) {
        return std::ranges::all_of(readings, is_sound_reading);
    };
    return switched_on_.size() == members && std::ranges::all_of(switched_on_, are_sound) &&
           fixed_.size() == members && std::ranges::all_of(fixed_, are_sound);
}

void Senses::send_if_changed(Index who, Reading& reading) const {
    Value latest = read(who, reading.sensor);
    if (latest == reading.value) return;
    reading.value = std::move(latest);
    Loan loan(company_);
    const gr_value value = loan.of(reading.value);
    gr_set_sensor(company_.cast(), company_.entity(who), loan.of(reading.sensor), &value,
                  world_.now());
}

}  // namespace greenroom::stage
