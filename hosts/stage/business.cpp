// What each action of the standard library does, if it is not a movement.
#include <algorithm>
#include <cmath>

#include "stage/stage.h"

namespace greenroom::stage {
namespace {

constexpr gr_time kShortestLine = 500 * GR_MILLISECOND;
constexpr gr_time kChangeOfMask = 200 * GR_MILLISECOND;
constexpr gr_time kShove = 500 * GR_MILLISECOND;
constexpr gr_time kLongestBusiness = 86400 * GR_SECOND;

gr_time time_to_say(std::string_view line, double rate) {
    const auto characters = std::ranges::count_if(line, [](char b) { return (b & 0xC0) != 0x80; });
    const gr_time time =
        std::llround(static_cast<double>(characters) / rate * 1000) * GR_MILLISECOND;
    return std::max(time, kShortestLine);
}

}  // namespace

Failure Stage::objection_to(const Deed& deed) const {
    const std::vector<Value>& arguments = deed.action.arguments;
    const auto objection_to_body = [this](Index who) {
        if (!world_[who].present) return Failure::Gone;
        return company_.member(who).has_body ? Failure::None : Failure::NoBody;
    };
    switch (deed.business) {
        case Business::Move: return objection_to_body(deed.who);
        case Business::Shove:
            return std::max(objection_to_body(deed.who), objection_to_body(arguments[0].who));
        case Business::Offer:
            if (!world_[arguments[0].who].present) return Failure::Gone;
            return company_.member(arguments[0].who).is_puppet() && !arguments[1].items.empty()
                       ? Failure::None
                       : Failure::CannotChoose;
        case Business::Put:
            if (arguments[1].type == GR_ENTITY && !world_[arguments[1].who].is_on_stage()) {
                return Failure::Gone;
            }
            [[fallthrough]];
        case Business::TakeOff:
        case Business::BringOn:
            if (!world_[arguments[0].who].present) return Failure::Gone;
            return company_.member(arguments[0].who).can_be_handled() ? Failure::None
                                                                      : Failure::NoBody;
        default: return Failure::None;
    }
}

void Stage::carry_out(const Deed& deed) {
    const std::vector<Value>& arguments = deed.action.arguments;
    if (deed.business == Business::Shove) {
        const Failure failure = world_.shove(deed.who, arguments[0].who, arguments[1].number);
        if (failure != Failure::None) {
            fail(deed, failure);
            return;
        }
        appearances_.show_figure(arguments[0].who);
    }
    if (deed.business == Business::Emote) world_.set_mask(deed.who, arguments[0].text);
    report({deed.who, deed.ticket, GR_STARTED});
    if (deed.business == Business::Offer) {
        open_offer(deed);
        return;
    }
    if (is_direction(deed.business)) direct(deed);

    gr_time begins = deed.business == Business::SetLight ? world_.now() : deed.begins;
    // A player has no channels to keep its lines in order.
    if (deed.business == Business::Say || deed.business == Business::Address) {
        const gr_name say = gr_find_name(company_.program(), "say");
        begins = std::max(begins, stand_ins_.last_end(deed.who, say));
    }
    stand_ins_.begin(deed.who, deed.action.name, deed.ticket, begins, length_of(deed));
}

gr_time Stage::length_of(const Deed& deed) const {
    switch (deed.business) {
        case Business::Say: return time_to_say(deed.label, layout_.physics.speaking_rate);
        case Business::Emote: return kChangeOfMask;
        case Business::Shove: return kShove;
        case Business::PlaySound:
        case Business::PlayAnimation:
            return std::clamp(deed.action.arguments[1].time, kTick, kLongestBusiness);
        case Business::SetLight:
            return std::clamp<gr_time>(deed.action.arguments[2].time, 0, kLongestBusiness);
        default: return is_direction(deed.business) ? 0 : GR_SECOND;
    }
}

void Stage::direct(const Deed& deed) {
    const std::vector<Value>& arguments = deed.action.arguments;
    if (deed.business == Business::Curtain) {
        if (!std::exchange(has_ended_, true)) {
            audience_.on_happening({Happening::Kind::Curtain, deed.who});
        }
    } else if (deed.business == Business::SetLight) {
        world_.fade_light(arguments[0].number, arguments[1].text, length_of(deed));
        audience_.on_happening({Happening::Kind::Light, deed.who});
    } else if (deed.business == Business::Put) {
        put(arguments[0].who, arguments[1]);
    } else if (deed.business == Business::TakeOff) {
        take_off(arguments[0].who);
    } else if (deed.business == Business::BringOn) {
        bring_on(arguments[0].who);
    }
}

void Stage::put(Index who, const Value& where) {
    world_.put(who, where.who == kNobody ? where.vector : world_[where.who].pose.position);
    appearances_.show_figure(who);
    if (!world_[who].is_off) audience_.on_happening({Happening::Kind::IsPut, who, where.who});
}

void Stage::take_off(Index who) {
    if (world_[who].is_off) return;
    audience_.on_happening({Happening::Kind::GoesOff, who});  // While it can still be seen.
    world_.take_off(who);
    appearances_.show_figure(who);
    senses_.send_lists();
}

void Stage::bring_on(Index who) {
    if (!world_[who].is_off) return;
    world_.bring_on(who);
    appearances_.show_figure(who);
    audience_.on_happening({Happening::Kind::ComesOn, who});
    senses_.send_lists();
}

void Stage::set_open(const std::string& gate, bool is_open) {
    world_.set_open(gate, is_open);
    if (const Gate* moved = world_.scenery().find_gate(gate)) appearances_.show_gate(*moved);
}

}  // namespace greenroom::stage
