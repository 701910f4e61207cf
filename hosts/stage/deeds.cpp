// The life of an action, from its start to its end, whether a mind or a player asked for it.
#include <algorithm>
#include <span>
#include <utility>

#include "stage/stage.h"

namespace greenroom::stage {
namespace {

constexpr double kLoudest = 1000;

bool fits(const Term& action, const gr_declaration& declared, size_t members) {
    const auto fits_one = [](const Value& value, const gr_parameter& parameter) {
        return value.type == parameter.type || (value.type == GR_UNKNOWN && parameter.optional);
    };
    const std::span parameters(declared.parameters, declared.parameter_count);
    return action.is_sound(members) && std::ranges::equal(action.arguments, parameters, fits_one);
}

bool has_onlookers(const gr_program* program) {
    return gr_find_name(program, "did") != 0 || gr_find_name(program, "stopped") != 0;
}

// An assumption takes the place of whatever an action does, unless that is only to be perceived.
bool survives_assumption(Business business, bool is_direct) {
    return business == Business::Say || business == Business::Address ||
           business == Business::Animate || business == Business::Emote ||
           business == Business::PlaySound || business == Business::PlayAnimation ||
           (business == Business::Move && is_direct);
}

}  // namespace

bool Stage::perform(Index who, const Term& action) {
    const size_t members = layout_.members.size();
    if (who >= members || !world_[who].present) return false;
    if (!company_.member(who).is_puppet() && !is_avatar(who)) return false;
    const gr_declaration* declared = gr_find_declaration(company_.program(), action.name);
    if (has_ended_ || declared == nullptr || declared->kind != GR_DECLARES_ACTION ||
        declared->innate) {
        return false;
    }

    Term whole = action;
    if (const BodyAction* known = body_action_for(company_.program(), action.name)) {
        if (known->business == Business::Offer || !known->accepts(action.arguments, members)) {
            return false;
        }
        whole.arguments = known->complete(action.arguments);
        if (known->business == Business::Move) drop_command(who);
    } else {
        whole.arguments.resize(
            std::max<size_t>(action.arguments.size(), declared->parameter_count));
        if (!fits(whole, *declared, members)) return false;
    }
    begin_directly(who, std::move(whole));
    spread_news();
    return true;
}

// A mind counts its tickets up, so those of its player count down.
void Stage::begin_directly(Index who, Term action) {
    ++last_ticket_;
    begin({.who = who,
           .ticket = company_.member(who).has_mind ? ~last_ticket_ : last_ticket_,
           .action = std::move(action),
           .begins = world_.now(),
           .is_direct = true});
}

void Stage::begin(Deed deed) {
    const Index who = deed.who;
    const BodyAction* known = body_action_for(company_.program(), deed.action.name);
    deed.number = ++deeds_begun_;
    deed.label = gr_name_text(company_.program(), deed.action.name);
    if (known != nullptr && known->accepts(deed.action.arguments, layout_.members.size()) &&
        (layout_.assumption_for(deed.action.name) == nullptr ||
         survives_assumption(known->business, deed.is_direct))) {
        deed.business = known->business;
        deed.action.arguments = known->complete(std::move(deed.action.arguments));
    }
    if (deed.business == Business::Say || deed.business == Business::Animate ||
        deed.business == Business::PlayAnimation) {
        deed.label = deed.action.arguments[0].text;
    }
    deeds_[who].push_back(deed);
    show_output(GR_ACTION_START, deed);
    if (deed.business == Business::Say) show_output(GR_OUTPUT_LINE, deed, deed.action.arguments[0]);

    if (const Failure failure = objection_to(deed); failure != Failure::None) {
        fail(deed, failure);
    } else if (is_lent(deed)) {
        leave_to_borrower(deed);
    } else if (known != nullptr && deed.business == Business::Move) {
        world_.begin(who, known->order(deed.action.arguments, deed.ticket), deed.begins);
    } else {
        carry_out(deed);
    }
}

void Stage::cancel(Index who, gr_ticket ticket) {
    world_.cancel(who, ticket);
    Deed* found = find_deed(who, ticket);
    if (found == nullptr) return;
    if (found->business != Business::Move) stand_ins_.cancel(who, ticket);
    show_end(take_out(*found), false);
}

void Stage::fail(const Deed& deed, Failure failure) {
    report({deed.who, deed.ticket, GR_FAILED, Value::of_text(reason_for(failure))});
}

void Stage::report(const Report& report) {
    Deed* found = find_deed(report.who, report.ticket);
    // What a borrower left unfinished begins a second time.
    if (found != nullptr && found->has_begun && report.progress == GR_STARTED) return;
    if (found != nullptr ? !found->is_direct : company_.member(report.who).has_mind) {
        Loan loan(company_);
        const gr_value lent = loan.of(report.value);
        const auto send = [&](const gr_value* value) {
            return gr_report(company_.cast(), company_.entity(report.who), report.ticket,
                             report.progress, value, world_.now());
        };
        // A result is refused if it names someone who has since left. The action must still end.
        if (report.value.type == GR_UNKNOWN || send(&lent) != GR_OK) send(nullptr);
    }
    if (found == nullptr || report.progress == GR_NEARLY_DONE) return;
    if (report.progress == GR_STARTED) {
        show_beginning(*found);
        return;
    }
    const Deed deed = take_out(*found);
    const bool succeeded = report.progress == GR_DONE;
    show_output(succeeded ? GR_ACTION_DONE : GR_ACTION_FAILED, deed, report.value);
    show_end(deed, succeeded);
}

Deed* Stage::find_deed(Index who, gr_ticket ticket) {
    const auto found = std::ranges::find(deeds_[who], ticket, &Deed::ticket);
    return found == deeds_[who].end() ? nullptr : &*found;
}

Deed Stage::take_out(Deed& deed) {
    std::vector<Deed>& all = deeds_[deed.who];
    const auto place = all.begin() + (&deed - all.data());
    Deed taken = std::move(deed);
    all.erase(place);
    return taken;
}

void Stage::show_sign(const Deed& deed) {
    const std::vector<Value>& arguments = deed.action.arguments;
    Sign sign;
    if (deed.business == Business::Say) {
        sign = {Sign::Kind::Sound, "speech", deed.label, 1};
    } else if (deed.business == Business::PlaySound) {
        sign = {Sign::Kind::Sound, arguments[0].text, arguments[3].text,
                std::clamp(arguments[2].number, 0.0, kLoudest)};
    } else if (deed.business == Business::PlayAnimation || deed.business == Business::Animate) {
        sign = {Sign::Kind::Animation, deed.label};
    } else if (const auto order = order_in(deed);
               is_lent(deed) ? order && part_for(order->verb) == Part::Legs
                             : world_[deed.who].act(Part::Legs).ticket == deed.ticket) {
        sign = {Sign::Kind::Movement, "moving"};
    } else {
        return;
    }
    sign.ticket = deed.ticket;
    appearances_.begin_sign(deed.who, std::move(sign));
}

void Stage::show_beginning(Deed& deed) {
    deed.has_begun = true;
    show_sign(deed);
    if (deed.business == Business::Say) {
        audience_.on_happening({Happening::Kind::Speaks, deed.who, kNobody, deed.label});
    } else if (deed.business == Business::Offer) {
        audience_.on_happening(
            {.kind = Happening::Kind::Offers, .who = deed.who, .offer = offer_in(deed)});
    } else if (deed.action.name == gr_find_name(company_.program(), "offer")) {
        deed.has_begun = false;  // One that is assumed is not there to be seen either.
    } else if (deed.business != Business::Address) {
        if (has_onlookers(company_.program())) {
            deed.witnesses = minds_that(&Stage::can_see, deed.who);
            post("did", deed.who, Value::of_text(deed.label), deed.witnesses);
        }
        audience_.on_happening({.who = deed.who, .text = deed.label, .action = deed.action});
    }
}

void Stage::show_end(const Deed& deed, bool succeeded) {
    if (!deed.has_begun) return;
    appearances_.end_sign(deed.who, deed.ticket);
    if (deed.business == Business::Say && succeeded) {
        post("heard", deed.who, Value::of_text(deed.label), minds_that(&Stage::can_hear, deed.who));
    } else if (deed.business == Business::Say) {
        audience_.on_happening({Happening::Kind::BreaksOff, deed.who, kNobody, deed.label});
    } else if (deed.business == Business::Address) {
        if (!succeeded) return;
        post("addressed", deed.who, deed.action.arguments[0],
             minds_that(&Stage::is_in_earshot, deed.who));
    } else if (deed.business != Business::Offer) {
        if (!has_onlookers(company_.program())) return;
        std::vector<Index> minds = minds_that(&Stage::can_see, deed.who);
        for (const Index witness : deed.witnesses) {
            if (is_told_by_senses(witness, deed.who)) continue;
            if (std::ranges::find(minds, witness) == minds.end()) minds.push_back(witness);
        }
        post("stopped", deed.who, Value::of_text(deed.label), std::move(minds));
    } else if (!succeeded) {
        audience_.on_happening(
            {.kind = Happening::Kind::Lapses, .who = deed.who, .offer = offer_in(deed)});
    }
}

// The outputs that a mind would have given, had it asked.
void Stage::show_output(gr_output_kind kind, const Deed& deed, const Value& outcome) {
    if (!deed.is_direct) return;
    Loan loan(company_);
    audience_.on_direct_output({.kind = kind,
                                .time = world_.now(),
                                .who = company_.entity(deed.who),
                                .term = loan.of(deed.action),
                                .ticket = deed.ticket,
                                .value = kind == GR_ACTION_DONE ? loan.of(outcome) : unknown(),
                                .text = kind == GR_ACTION_DONE ? "" : outcome.text.c_str(),
                                .place = {.path = ""}});
}

void Stage::drop_deeds_of(Index who) {
    while (!deeds_[who].empty()) cancel(who, deeds_[who].front().ticket);
    for (const Deed& deed : offering_deeds()) {
        if (deed.action.arguments[0].who == who) fail(deed, Failure::Gone);
    }
}

}  // namespace greenroom::stage
