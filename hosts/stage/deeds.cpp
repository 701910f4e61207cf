// The life of an action, from its start to its end, whether a mind or a player asked for it.
#include <algorithm>
#include <span>
#include <utility>

#include "stage/stage.h"

namespace greenroom::stage {
namespace {

bool fits(const Term& action, const gr_declaration& declared, size_t members) {
    const auto fits_one = [](const Value& value, const gr_parameter& parameter) {
        return value.type == parameter.type || (value.type == GR_UNKNOWN && parameter.optional);
    };
    const std::span parameters(declared.parameters, declared.parameter_count);
    return action.is_sound(members) && std::ranges::equal(action.arguments, parameters, fits_one);
}

// An assumption takes the place of whatever an action does, unless that is only to be perceived.
bool survives_assumption(Business business, const Member& actor) {
    return business == Business::Say || business == Business::Animate ||
           business == Business::Emote || (business == Business::Move && !actor.has_mind);
}

}  // namespace

bool Stage::perform(Index who, const Term& action) {
    const size_t members = layout_.members.size();
    if (who >= members || !world_[who].present || !company_.member(who).is_puppet()) return false;
    const gr_declaration* declared = gr_find_declaration(company_.program(), action.name);
    if (has_ended_ || declared == nullptr || declared->kind != GR_ACTION) return false;

    Term whole = action;
    if (const BodyAction* known = body_action_for(company_.program(), action.name)) {
        if (known->business == Business::Offer || !known->accepts(action.arguments, members)) {
            return false;
        }
        whole.arguments = known->complete(action.arguments);
    } else {
        whole.arguments.resize(
            std::max<size_t>(action.arguments.size(), declared->parameter_count));
        if (!fits(whole, *declared, members)) return false;
    }
    begin(who, std::move(whole), ++last_ticket_, world_.now());
    spread_news();
    return true;
}

void Stage::begin(Index who, Term action, gr_ticket ticket, gr_time at) {
    const Member& actor = company_.member(who);
    const BodyAction* known = body_action_for(company_.program(), action.name);
    Deed deed{who, ticket, std::move(action), at};
    deed.label = gr_name_text(company_.program(), deed.action.name);
    if (known != nullptr && known->accepts(deed.action.arguments, layout_.members.size()) &&
        (layout_.assumption_for(deed.action.name) == nullptr ||
         survives_assumption(known->business, actor))) {
        deed.business = known->business;
        deed.action.arguments = known->complete(std::move(deed.action.arguments));
    }
    if (deed.business == Business::Say || deed.business == Business::Animate) {
        deed.label = deed.action.arguments[0].text;
    }
    deeds_.push_back(deed);
    show_output(GR_ACTION_START, deed);
    if (deed.business == Business::Say) show_output(GR_LINE, deed, deed.action.arguments[0]);

    if (const Failure failure = objection_to(deed); failure != Failure::None) {
        fail(deed, failure);
    } else if (known != nullptr && deed.business == Business::Move) {
        world_.begin(who, known->order(deed.action.arguments, ticket), at);
    } else {
        carry_out(deed);
    }
}

void Stage::cancel(Index who, gr_ticket ticket) {
    world_.cancel(who, ticket);
    stand_ins_.cancel(who, ticket);
    const auto found = find_deed(who, ticket);
    if (found == deeds_.end()) return;
    const Deed deed = std::move(*found);
    deeds_.erase(found);
    show_end(deed, false);
}

void Stage::fail(const Deed& deed, Failure failure) {
    report({deed.who, deed.ticket, GR_FAILED, Value::of_text(reason_for(failure))});
}

void Stage::report(const Report& report) {
    if (company_.member(report.who).has_mind) {
        Loan loan(company_);
        const gr_value lent = loan.of(report.value);
        const auto send = [&](const gr_value* value) {
            return gr_report(company_.cast(), company_.entity(report.who), report.ticket,
                             report.progress, value, world_.now());
        };
        // A result is refused if it names someone who has since left. The action must still end.
        if (report.value.type == GR_UNKNOWN || send(&lent) != GR_OK) send(nullptr);
    }
    const auto found = find_deed(report.who, report.ticket);
    if (found == deeds_.end() || report.progress == GR_NEARLY_DONE) return;
    if (report.progress == GR_STARTED) {
        show_beginning(*found);
        return;
    }
    const Deed deed = std::move(*found);
    deeds_.erase(found);
    const bool succeeded = report.progress == GR_DONE;
    show_output(succeeded ? GR_ACTION_DONE : GR_ACTION_FAILED, deed, report.value);
    show_end(deed, succeeded);
}

std::vector<Stage::Deed>::iterator Stage::find_deed(Index who, gr_ticket ticket) {
    return std::ranges::find_if(
        deeds_, [=](const Deed& deed) { return deed.who == who && deed.ticket == ticket; });
}

void Stage::show_beginning(Deed& deed) {
    deed.has_begun = true;
    if (deed.business == Business::Say) {
        audience_.on_happening({Happening::Kind::Speaks, deed.who, kNobody, deed.label});
    } else if (deed.business == Business::Offer) {
        audience_.on_happening(
            {.kind = Happening::Kind::Offers, .who = deed.who, .offer = offer_in(deed)});
    } else if (deed.action.name == gr_find_name(company_.program(), "offer")) {
        deed.has_begun = false;  // One that is assumed is not there to be seen either.
    } else {
        deed.witnesses = minds_that(&Stage::can_see, deed.who);
        post("did", deed.who, Value::of_text(deed.label), deed.witnesses);
        audience_.on_happening({.who = deed.who, .text = deed.label, .action = deed.action});
    }
}

void Stage::show_end(const Deed& deed, bool succeeded) {
    if (!deed.has_begun) return;
    if (deed.business == Business::Say && succeeded) {
        post("heard", deed.who, Value::of_text(deed.label), minds_that(&Stage::can_hear, deed.who));
    } else if (deed.business == Business::Say) {
        audience_.on_happening({Happening::Kind::BreaksOff, deed.who, kNobody, deed.label});
    } else if (deed.business != Business::Offer) {
        std::vector<Index> minds = minds_that(&Stage::can_see, deed.who);
        for (const Index witness : deed.witnesses) {
            if (std::ranges::find(minds, witness) == minds.end()) minds.push_back(witness);
        }
        post("stopped", deed.who, Value::of_text(deed.label), std::move(minds));
    } else if (!succeeded) {
        audience_.on_happening(
            {.kind = Happening::Kind::Lapses, .who = deed.who, .offer = offer_in(deed)});
    }
}

// The outputs that a mind would have given, for a body that has none.
void Stage::show_output(gr_output_kind kind, const Deed& deed, const Value& outcome) {
    if (company_.member(deed.who).has_mind) return;
    Loan loan(company_);
    audience_.on_output({.kind = kind,
                         .time = world_.now(),
                         .who = company_.entity(deed.who),
                         .term = loan.of(deed.action),
                         .ticket = deed.ticket,
                         .value = kind == GR_ACTION_DONE ? loan.of(outcome) : unknown(),
                         .text = kind == GR_ACTION_DONE ? "" : outcome.text.c_str(),
                         .place = {.path = ""}});
}

void Stage::drop_deeds_of(Index who) {
    const std::vector<Deed> all = deeds_;
    for (const Deed& deed : all) {
        if (deed.who == who) {
            cancel(who, deed.ticket);
        } else if (deed.business == Business::Offer && deed.action.arguments[0].who == who) {
            fail(deed, Failure::Gone);
        }
    }
}

}  // namespace greenroom::stage
