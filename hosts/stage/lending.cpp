// Bodies that something other than the stage is moving. Their deeds are kept as usual, so that
// others perceive them and each ends once, but have no act in the world and no stand-in.
#include <algorithm>
#include <utility>

#include "stage/stage.h"

namespace greenroom::stage {

bool Stage::is_lent(Index who) const { return std::ranges::count(lent_, who) > 0; }

bool Stage::lend_body(Index who) {
    if (edits_) take_in_edits();
    if (who >= layout_.members.size() || !world_[who].present) return false;
    if (!company_.member(who).has_body) return false;
    if (is_lent(who)) return true;
    spread_news();
    lent_.push_back(who);
    for (const Deed& deed : deeds_[who]) {
        if (!is_lent(deed)) continue;
        world_.cancel(who, deed.ticket);
        stand_ins_.cancel(who, deed.ticket);
    }
    return true;
}

void Stage::take_back_body(Index who) {
    if (std::erase(lent_, who) == 0 || !world_[who].present) return;
    if (!world_[who].is_off) world_.put(who, world_[who].pose.position);
    appearances_.show_figure(who);
    senses_.withdraw_supplies(who);
    for (const Deed& deed : std::vector(deeds_[who])) {
        if (is_bodys_own(deed.business)) resume(deed);
    }
    spread_news();
}

// A movement starts afresh from where the body is. The rest end when they would have done.
void Stage::resume(const Deed& deed) {
    const BodyAction* known = body_action_for(company_.program(), deed.action.name);
    const std::vector<Value>& arguments = deed.action.arguments;
    const bool is_outdated =
        deed.business != Business::Other && (known == nullptr || known->business != deed.business ||
                                             !known->accepts(arguments, layout_.members.size()) ||
                                             known->complete(arguments) != arguments);
    if (is_outdated) {
        fail(deed, Failure::Interrupted);
    } else if (const std::optional<Order> order = order_in(deed)) {
        world_.begin(deed.who, *order, world_.now());
    } else {
        stand_ins_.begin(deed.who, deed.action.name, deed.ticket, deed.begins, length_of(deed));
    }
}

// Nothing, unless it is a movement that the present scripts have.
std::optional<Order> Stage::order_in(const Deed& deed) const {
    if (deed.business != Business::Move) return std::nullopt;
    const BodyAction* known = body_action_for(company_.program(), deed.action.name);
    if (known == nullptr || !known->accepts(deed.action.arguments, layout_.members.size()))
        return std::nullopt;
    return known->order(deed.action.arguments, deed.ticket);
}

void Stage::leave_to_borrower(const Deed& deed) {
    const Index who = deed.who;
    if (const std::optional<Order> order = order_in(deed)) {
        if (world_[who].is_off) return fail(deed, Failure::OffStage);
        if (order->target != kNobody && !world_[order->target].is_on_stage())
            return fail(deed, Failure::Gone);
        for (const Deed& older : std::vector(deeds_[who])) {
            const std::optional<Order> rival = order_in(older);
            if (older.number != deed.number && rival &&
                part_for(rival->verb) == part_for(order->verb)) {
                fail(older, Failure::Interrupted);
            }
        }
        post({News::Kind::Began, who, world_.plan(who, *order)});
    }
    if (deed.business == Business::Emote) world_.set_mask(who, deed.action.arguments[0].text);
    report({who, deed.ticket, GR_STARTED});
}

void Stage::report_for_body(const Report& progress) {
    const Deed* deed = is_lent(progress.who) ? find_deed(progress.who, progress.ticket) : nullptr;
    if (deed == nullptr || !is_lent(*deed) || !progress.value.is_sound(layout_.members.size()))
        return;
    const std::optional<Order> order = order_in(*deed);
    if (order && order->verb == Verb::Jump && progress.progress == GR_DONE) {
        post({News::Kind::Landed, progress.who});
    }
    senses_.send_movements();
    report(progress);
    spread_news();
}

void Stage::place_body(Index who, Vec position, double heading) {
    if (!is_lent(who) || !world_[who].is_on_stage()) return;
    world_.place(who, position, heading);
    appearances_.show_figure(who);
}

bool Stage::sense_for_body(Index who, const Term& sensor, Value value) {
    const size_t members = layout_.members.size();
    return is_lent(who) && sensor.is_sound(members) && value.is_sound(members) &&
           senses_.supply(who, sensor, std::move(value));
}

}  // namespace greenroom::stage
