#include "scale/playgrounds.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "hosting.h"

namespace bench::scale {
namespace {

using greenroom::boolean;
using greenroom::entity;
using greenroom::number;

// As on the stage, which looks again every 50 ms.
constexpr uint32_t kFramesPerGlance = 3;
constexpr double kFacingDegrees = 45;
constexpr double kTouching = 1;

struct Spot {
    const char* kind;
    Vec position;
};

// As in playground.stage, with one more Shrimp. Each woggle has the bed of its own number.
constexpr std::array<Spot, Playgrounds::kWogglesEach> kWoggles{
    {{"Wolf", {17, 5}}, {"Shrimp", {4, 5}}, {"Bear", {3, 11}}, {"Shrimp", {10, 3}}}};
constexpr std::array<Spot, 12> kPlaces{{{"Bed", {24.5, 1.5}},
                                        {"Bed", {4, 5}},
                                        {"Bed", {2, 16}},
                                        {"Bed", {9, 1}},
                                        {"Lawn", {13, 9}},
                                        {"Chute", {12, 15.5}},
                                        {"Oddity", {7, 15.5}},
                                        {"Oddity", {2, 1.5}},
                                        {"Trampoline", {13, 2.5}},
                                        {"Pedestal", {20, 3}},
                                        {"Pedestal", {23.5, 5.5}},
                                        {"Lookout", {22, 14}}}};

struct Bond {
    uint32_t who;
    const char* fact;
    uint32_t whom;
};

constexpr std::array<Bond, 10> kBonds{{{0, "easy_mark", 1},
                                       {0, "easy_mark", 3},
                                       {0, "playmate", 1},
                                       {0, "playmate", 2},
                                       {1, "playmate", 0},
                                       {1, "playmate", 2},
                                       {2, "playmate", 0},
                                       {2, "playmate", 1},
                                       {3, "playmate", 0},
                                       {3, "playmate", 1}}};

struct Attitude {
    uint32_t who;
    uint32_t whom;
    double liking;
};

constexpr std::array<Attitude, 10> kAttitudes{{{0, 1, -0.6},
                                               {0, 2, 0.1},
                                               {0, 3, -0.6},
                                               {1, 0, 0.2},
                                               {1, 2, 0.9},
                                               {2, 0, 0.3},
                                               {2, 1, 0.9},
                                               {2, 3, 0.9},
                                               {3, 0, 0.2},
                                               {3, 2, 0.9}}};

gr_value vector(Vec point) { return greenroom::vector({point.x, point.y, point.z}); }
Vec vec(const gr_vector& point) { return {point.x, point.y, point.z}; }

bool is_same(const gr_value& a, const gr_value& b) {
    if (a.type != b.type) return false;
    switch (a.type) {
        case GR_BOOLEAN: return a.as.boolean == b.as.boolean;
        case GR_NUMBER: return a.as.number == b.as.number;
        case GR_ENTITY: return a.as.entity.bits == b.as.entity.bits;
        case GR_VECTOR: return vec(a.as.vector) == vec(b.as.vector);
        default: return true;  // Lists never change here.
    }
}

[[noreturn]] void lack(const gr_program* program, gr_name name) {
    throw std::runtime_error(std::string("the playgrounds have no ") + gr_name_text(program, name));
}

}  // namespace

// A sensor or an action of one woggle's, with its arguments.
struct Playgrounds::Question {
    const Playgrounds& world;
    const Member& asker;
    const gr_value* arguments;

    const Body& me() const { return asker.body; }
    const Body& body(size_t i) const { return world.member(arguments[i].as.entity).body; }
    Vec at(size_t i) const { return body(i).position(); }
    Vec point(size_t i) const { return vec(arguments[i].as.vector); }
    double amount(size_t i) const { return arguments[i].as.number; }
    gr_time time(size_t i) const { return arguments[i].as.time; }
};

Playgrounds::Playgrounds(const gr_program* program, uint32_t count, gr_job_system jobs)
    : program_(program) {
    learn_sensors();
    learn_actions();

    gr_cast_options options = gr_default_cast_options();
    options.read_sensor = [](void* user, gr_entity who, gr_term sensor, gr_value* value) {
        return static_cast<const Playgrounds*>(user)->read(who, sensor, *value);
    };
    options.read_sensor_is_thread_safe = true;
    options.user = this;
    options.jobs = jobs;
    gr_error error;
    cast_ = greenroom::make_cast(program, options, &error);
    if (!cast_) throw std::runtime_error(error.message);

    for (const Spot& place : kPlaces)
        places_.push_back(entity(reserve(place.kind, place.position)));
    for (uint32_t i = 0; i < count; ++i) fill_playground();
}

void Playgrounds::learn_sensors() {
    using Q = const Question&;
    // clang-format off
    sensors_ = {
        {name("my_position"), [](Q q) { return vector(q.me().position()); }},
        {name("my_landing"), [](Q q) { return vector(q.me().landing()); }},
        {name("position_of"), [](Q q) { return vector(q.at(0)); }},
        {name("landing_of"), [](Q q) { return vector(q.body(0).landing()); }},
        {name("distance_to"), [](Q q) { return number(distance(q.me().position(), q.at(0))); }},
        {name("distance_between"), [](Q q) { return number(distance(q.at(0), q.at(1))); }},
        {name("is_facing"), [](Q q) {
            const double off = bearing(q.at(0), q.body(0).heading(), q.at(1));
            return boolean(std::abs(off) <= kFacingDegrees); }},
        {name("gaze_of"), [](Q q) {
            return q.body(0).gaze.bits != 0 ? entity(q.body(0).gaze) : greenroom::unknown(); }},
        {name("squash_of"), [](Q q) { return number(q.body(0).limbs[Spine].now.x); }},
        {name("puff_of"), [](Q q) { return number(q.body(0).limbs[Belly].now.x); }},
        {name("is_jumping"), [](Q q) { return boolean(q.body(0).is_jumping()); }},
        {name("is_turning"), [](Q q) { return boolean(q.body(0).limbs[Waist].ticket != 0); }},
        {name("stage_size"), [](Q) { return vector(kPlaygroundSize); }},
        {name("all_places"), [](Q q) { return greenroom::list(q.world.places_); }},
        {name("other_bodies"), [](Q q) { return greenroom::list(q.asker.others); }},
        {name("all_bodies"), [](Q q) {
            return greenroom::list(q.world.playgrounds_[q.asker.playground].woggles); }}};
    // clang-format on
}

void Playgrounds::learn_actions() {
    using Q = const Question&;
    actions_ = {{name("jump"), [](Q q) { return jump(q.me(), q.point(0), q.amount(1)); }},
                {name("slide"), [](Q q) { return slide(q.me(), q.point(0), q.amount(1)); }},
                {name("turn"), [](Q q) { return turn(q.me(), q.amount(0), q.amount(1)); }},
                {name("turn_to"), [](Q q) { return face(q.me(), q.at(0), q.amount(1)); }},
                {name("turn_to_point"), [](Q q) { return face(q.me(), q.point(0), q.amount(1)); }},
                {name("squash"),
                 [](Q q) {
                     return Motion{Spine, {q.amount(0)}, q.time(1)};
                 }},
                {name("puff"),
                 [](Q q) {
                     return Motion{Belly, {q.amount(0)}, q.time(1)};
                 }},
                {name("change_colour"),
                 [](Q q) {
                     return Motion{Skin, q.point(0), q.time(1)};
                 }},
                {name("move_eyes"),
                 [](Q q) {
                     return Motion{Eyes, {q.amount(0)}, q.time(2)};
                 }},
                {name("track"), [](Q) {
                     return Motion{Eyes, {}, kNever};
                 }}};
}

gr_entity Playgrounds::reserve(const char* kind, Vec position) {
    gr_entity reserved{};
    require(cast(), gr_reserve(cast(), name(kind), kind, &reserved));
    members_.resize(std::max<size_t>(members_.size(), gr_entity_index(reserved) + 1));
    member(reserved).entity = reserved;
    member(reserved).body.limbs[Legs].now = position;
    return reserved;
}

void Playgrounds::fill_playground() {
    auto& woggles = playgrounds_.emplace_back().woggles;
    for (uint32_t i = 0; i < kWogglesEach; ++i) {
        woggles[i] = entity(reserve(kWoggles[i].kind, kWoggles[i].position));
    }
    for (uint32_t i = 0; i < kWogglesEach; ++i) {
        Member& woggle = member(woggles[i].as.entity);
        woggle.playground = static_cast<uint32_t>(playgrounds_.size() - 1);
        std::ranges::copy_if(woggles, woggle.others.begin(),
                             [&](const gr_value& other) { return !is_same(other, woggles[i]); });
        const gr_argument bed{name("bed"), places_[i]};
        require(cast(), gr_spawn_reserved(cast(), woggle.entity, &bed, 1));
    }
    for (const Bond& bond : kBonds) {
        const gr_term fact{name(bond.fact), 1, &woggles[bond.whom]};
        require(cast(), gr_believe(cast(), woggles[bond.who].as.entity, fact, nullptr, GR_NOW));
    }
    for (const Attitude& attitude : kAttitudes) {
        const gr_term variable{name("liking"), 1, &woggles[attitude.whom]};
        const gr_value liking = number(attitude.liking);
        require(cast(), gr_set_variable(cast(), woggles[attitude.who].as.entity, variable, &liking,
                                        GR_NOW));
    }
}

void Playgrounds::move() {
    // Playgrounds take turns to be glanced at, so that every frame has about as much to do.
    uint32_t turn = ++frame_;
    for (Playground& playground : playgrounds_) {
        for (const gr_value& who : playground.woggles) {
            Member& woggle = member(who.as.entity);
            for (uint8_t part = 0; part < PartCount; ++part) {
                if (woggle.body.limbs[part].ticket != 0) move(woggle, Part{part});
            }
        }
        const bool is_due = ++turn % kFramesPerGlance == 0;
        if (std::exchange(playground.has_news, false) || is_due) {
            for (const gr_value& who : playground.woggles) send_changes(member(who.as.entity));
        }
        send_sights(playground);  // Last, so that whoever reacts has up-to-date senses.
    }
}

void Playgrounds::obey_outputs() {
    while (const gr_output* output = gr_next_output(cast())) {
        switch (output->kind) {
            case GR_SENSOR_ON: switch_on(*output); break;
            case GR_SENSOR_OFF: switch_off(*output); break;
            case GR_ACTION_START: begin(*output); break;
            case GR_ACTION_CANCEL: cancel(*output); break;
            case GR_OUTPUT_ERROR: throw std::runtime_error(output->text);
            default: break;
        }
    }
}

bool Playgrounds::read(gr_entity who, gr_term sensor, gr_value& value) const {
    const auto found = sensors_.find(sensor.name);
    if (found == sensors_.end()) return false;
    value = found->second({*this, member(who), sensor.arguments});
    return true;
}

void Playgrounds::switch_on(const gr_output& output) {
    if (!sensors_.contains(output.term.name)) lack(program_, output.term.name);
    // Acts may have begun since the mind read it, so its value will be sent again.
    Watch watch{{output.term.name, output.term.count}};
    std::ranges::copy(greenroom::arguments(output.term), watch.sensor.arguments.begin());
    member(output.who).watches.push_back(watch);
}

void Playgrounds::switch_off(const gr_output& output) {
    std::erase_if(member(output.who).watches, [&](const Watch& watch) {
        return watch.sensor.name == output.term.name &&
               std::ranges::equal(greenroom::arguments(watch.sensor.term()),
                                  greenroom::arguments(output.term), is_same);
    });
}

void Playgrounds::send_changes(Member& woggle) {
    for (Watch& watch : woggle.watches) {
        gr_value value{};
        read(woggle.entity, watch.sensor.term(), value);
        if (watch.told && is_same(value, *watch.told)) continue;
        watch.told = value;
        require(cast(), gr_set_sensor(cast(), woggle.entity, watch.sensor.term(), &value, GR_NOW));
    }
}

void Playgrounds::begin(const gr_output& output) {
    const auto action = actions_.find(output.term.name);
    if (action == actions_.end()) lack(program_, output.term.name);
    Member& woggle = member(output.who);
    const Motion motion = action->second({*this, woggle, output.term.arguments});

    Limb& limb = woggle.body.limbs[motion.part];
    const gr_time ends = motion.takes == kNever ? kNever : output.time + motion.takes;
    limb = {limb.now, limb.now, motion.to, output.time, ends, output.ticket};
    ++actions_started_;

    Playground& playground = playgrounds_[woggle.playground];
    playground.has_news = true;
    const auto seen = [&](const char* event) -> KeptTerm& {
        return playground.sights.emplace_back(KeptTerm{name(event), 1, {entity(woggle.entity)}});
    };
    const bool grows = limb.to.x > limb.from.x;
    if (motion.part == Legs) woggle.body.is_sliding = output.term.name == name("slide");
    if (motion.part == Legs && woggle.body.is_sliding) {
        KeptTerm& sight = seen("slid");
        sight.arguments[sight.count++] = output.term.arguments[1];
    } else if (motion.part == Legs) {
        seen("jumped");
    } else if (motion.part == Waist) {
        seen("turned");
    } else if (motion.part == Spine && grows) {
        seen("squashed");
    } else if (motion.part == Belly && grows) {
        seen("puffed");
    } else if (motion.part == Eyes && ends == kNever) {
        woggle.body.gaze = output.term.arguments[0].as.entity;
    }
}

void Playgrounds::cancel(const gr_output& output) {
    Member& woggle = member(output.who);
    for (uint8_t part = 0; part < PartCount; ++part) {
        if (woggle.body.limbs[part].ticket == output.ticket) stop(woggle, Part{part});
    }
}

void Playgrounds::move(Member& woggle, Part part) {
    Limb& limb = woggle.body.limbs[part];
    if (limb.ends == kNever) return;
    const gr_time now = gr_now(cast());
    const bool arrives = now >= limb.ends;
    const Vec next = arrives ? limb.to
                             : between(limb.from, limb.to,
                                       static_cast<double>(now - limb.begins) /
                                           static_cast<double>(limb.ends - limb.begins));
    const gr_value self = entity(woggle.entity);

    if (const gr_entity bumped = part == Legs ? obstacle(woggle, next) : gr_entity{};
        bumped.bits != 0) {
        const gr_value reason = greenroom::text("blocked");
        require(cast(), gr_report(cast(), woggle.entity, limb.ticket, GR_FAILED, &reason, GR_NOW));
        require(cast(), gr_notify(cast(), bumped, {name("bumped"), 1, &self}, GR_NOW));
        stop(woggle, part);
        return;
    }
    limb.now = next;
    if (!arrives) return;
    if (part == Legs && woggle.body.is_jumping()) {
        playgrounds_[woggle.playground].sights.push_back({name("landed"), 1, {self}});
    }
    require(cast(), gr_report(cast(), woggle.entity, limb.ticket, GR_DONE, nullptr, GR_NOW));
    stop(woggle, part);
}

void Playgrounds::stop(Member& woggle, Part part) {
    woggle.body.limbs[part].ticket = 0;
    if (part == Eyes) woggle.body.gaze = {};
    playgrounds_[woggle.playground].has_news = true;
}

// Only a slide runs into anyone.
gr_entity Playgrounds::obstacle(const Member& woggle, Vec next) const {
    if (!woggle.body.is_sliding) return {};
    for (const gr_value& other : woggle.others) {
        const Vec there = member(other.as.entity).body.position();
        if (distance(next, there) < std::min(kTouching, distance(woggle.body.position(), there))) {
            return other.as.entity;
        }
    }
    return {};
}

void Playgrounds::send_sights(Playground& playground) {
    for (const KeptTerm& sight : playground.sights) {
        for (const gr_value& onlooker : member(sight.arguments[0].as.entity).others) {
            require(cast(), gr_notify(cast(), onlooker.as.entity, sight.term(), GR_NOW));
        }
    }
    playground.sights.clear();
}

}  // namespace bench::scale
