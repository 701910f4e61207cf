#include "stage/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace greenroom::stage {
namespace {

// Far beyond any stage, and small enough that no sum of squares overflows.
constexpr double kHorizon = 1e9;

const std::vector<BodyAction>& body_actions() {
    const auto ms = [](gr_time count) { return Value::of_time(count * GR_MILLISECOND); };
    static const std::vector<BodyAction> kActions{
        {"jump", Verb::Jump, {GR_VECTOR}, {Value::of(1.0)}},
        {"slide", Verb::Slide, {GR_VECTOR}, {Value::of(2.0)}},
        {"turn", Verb::Turn, {GR_NUMBER}, {Value::of(360.0)}},
        {"turn_to", Verb::Face, {GR_ENTITY}, {Value::of(360.0)}},
        {"turn_to_point", Verb::Face, {GR_VECTOR}, {Value::of(360.0)}},
        {"squash", Verb::Squash, {}, {Value::of(0.5), ms(250)}},
        {"puff", Verb::Puff, {}, {Value::of(1.0), ms(400)}},
        {"change_colour", Verb::Colour, {GR_VECTOR}, {ms(500)}},
        {"move_eyes", Verb::MoveEyes, {GR_NUMBER}, {Value::of(0.0), ms(100)}},
        {"track", Verb::Track, {GR_ENTITY}, {}},
        {"track_point", Verb::Track, {GR_VECTOR}, {}},

        {"move", Verb::Move, {GR_VECTOR}, {Value::of(1.5)}},
        {"play_sound",
         Verb::None,
         {GR_TEXT},
         {ms(1000), Value::of(1.0), Value::of_text("")},
         Business::PlaySound},
        {"play_animation", Verb::None, {GR_TEXT}, {ms(1000)}, Business::PlayAnimation},

        {"say", Verb::None, {GR_TEXT}, {}, Business::Say},
        {"address", Verb::None, {GR_ENTITY}, {Value::of_text("")}, Business::Address},
        {"animate", Verb::None, {GR_TEXT}, {}, Business::Animate},
        {"emote", Verb::None, {GR_TEXT}, {}, Business::Emote},
        {"offer", Verb::None, {GR_ENTITY, GR_LIST}, {ms(0)}, Business::Offer},

        {"walk_to", Verb::Walk, {GR_VECTOR}, {Value::of(1.5)}},
        {"navigate", Verb::Walk, {GR_VECTOR}, {Value::of(0.0), Value::of(1.5)}},
        {"walk_up_to", Verb::Walk, {GR_ENTITY}, {Value::of(1.5), Value::of(1.5)}},
        {"shove", Verb::None, {GR_ENTITY}, {Value::of(1.0)}, Business::Shove},
        {"put_at", Verb::None, {GR_ENTITY, GR_ENTITY}, {}, Business::Put},
        {"put_at_point", Verb::None, {GR_ENTITY, GR_VECTOR}, {}, Business::Put},
        {"take_off", Verb::None, {GR_ENTITY}, {}, Business::TakeOff},
        {"bring_on", Verb::None, {GR_ENTITY}, {}, Business::BringOn},
        {"set_light", Verb::None, {GR_NUMBER}, {Value::of_text(""), ms(0)}, Business::SetLight},
        {"curtain", Verb::None, {}, {}, Business::Curtain},
    };
    return kActions;
}

Vec within_horizon(Vec point) {
    const auto limit = [](double value) { return std::clamp(value, -kHorizon, kHorizon); };
    return {limit(point.x), limit(point.y), limit(point.z)};
}

const char* event_name(const News& news) {
    const Act& act = news.act;
    if (news.kind == News::Kind::Landed) return "landed";
    if (news.kind == News::Kind::Failed && (act.verb == Verb::Slide || act.verb == Verb::Move)) {
        return act.target == kNobody ? nullptr : "bumped";
    }
    if (news.kind != News::Kind::Began) return nullptr;
    switch (act.verb) {
        case Verb::Jump: return act.failure == Failure::None ? "jumped" : nullptr;
        case Verb::Slide: return act.to != act.from ? "slid" : nullptr;
        case Verb::Turn:
        case Verb::Face: return act.to != act.from ? "turned" : nullptr;
        case Verb::Squash: return act.to.x > act.from.x ? "squashed" : nullptr;
        case Verb::Puff: return act.to.x > act.from.x ? "puffed" : nullptr;
        default: return nullptr;
    }
}

}  // namespace

bool Signature::fits(const gr_declaration& declaration) const {
    const size_t count = declaration.parameter_count;
    if (count > parameters.size() || count + optional < parameters.size()) return false;
    for (size_t i = 0; i < count; ++i) {
        if (declaration.parameters[i].type != parameters[i]) return false;
    }
    return declaration.result.type == result && !declaration.innate;
}

Signature BodyAction::signature() const {
    Signature all{required, defaults.size(), business == Business::Offer ? GR_NUMBER : GR_UNKNOWN};
    for (const Value& value : defaults) all.parameters.push_back(value.type);
    return all;
}

bool BodyAction::accepts(const std::vector<Value>& arguments, size_t members) const {
    const auto is_sound = [members](const Value& value, gr_type type) {
        const double sum = value.number + value.vector.x + value.vector.y + value.vector.z;
        return value.type == type && std::isfinite(sum) &&
               (type != GR_ENTITY || value.who < members);
    };
    const std::vector<gr_type> types = signature().parameters;
    return arguments.size() <= types.size() &&
           std::ranges::equal(complete(arguments), types, is_sound);
}

std::vector<Value> BodyAction::complete(std::vector<Value> arguments) const {
    arguments.resize(required.size() + defaults.size());
    for (size_t i = 0; i < defaults.size(); ++i) {
        Value& argument = arguments[required.size() + i];
        if (argument.type == GR_UNKNOWN) argument = defaults[i];
    }
    return arguments;
}

// Every action says where or how much first, and how fast last.
Order BodyAction::order(const std::vector<Value>& arguments, gr_ticket ticket) const {
    const std::vector<Value> all = complete(arguments);
    const Value& aim = all.front();
    return {.verb = verb,
            .to = aim.type == GR_VECTOR
                      ? within_horizon(aim.vector)
                      : Vec{aim.number, verb == Verb::MoveEyes ? all[1].number : 0},
            .target = aim.who,
            .speed = all.back().number,
            .duration = all.back().time,
            .ticket = ticket,
            .gap = verb == Verb::Walk && all.size() == 3 ? all[1].number : 0};
}

const BodyAction* body_action_named(std::string_view name) {
    const auto found = std::ranges::find(body_actions(), name, &BodyAction::name);
    return found == body_actions().end() ? nullptr : &*found;
}

const BodyAction* body_action_for(const gr_program* program, gr_name name) {
    const gr_declaration* declaration = gr_find_declaration(program, name);
    if (declaration == nullptr || declaration->kind != GR_DECLARES_ACTION) return nullptr;
    const std::string_view spelling = gr_name_text(program, name);
    for (const BodyAction& action : body_actions()) {
        if (action.name == spelling && action.signature().fits(*declaration)) return &action;
    }
    return nullptr;
}

bool uses_movement(const gr_program* program) {
    const gr_declaration* move = gr_find_declaration(program, gr_find_name(program, "move"));
    return move != nullptr && move->place.path == kMovementModule;
}

Term event_named(const gr_program* program, const char* name, std::vector<Value> arguments) {
    const gr_declaration* event = gr_find_declaration(program, gr_find_name(program, name));
    if (event == nullptr || event->kind != GR_DECLARES_EVENT) return {};
    Signature signature;
    for (const Value& argument : arguments) signature.parameters.push_back(argument.type);
    return signature.fits(*event) ? Term{event->name, std::move(arguments)} : Term{};
}

Term event_for(const gr_program* program, const News& news) {
    const char* name = event_name(news);
    if (name == nullptr) return {};
    const Value who = Value::of_member(news.who);
    if (std::string_view(name) == "slid") {
        Term event = event_named(program, name, {who, Value::of(news.act.speed)});
        if (event.name != 0) return event;
    }
    return event_named(program, name, {who});
}

}  // namespace greenroom::stage
