#include "logon/mind_part.h"

#include "logon/repertoire.h"
#include "logon/terms.h"
#include "talking/sayable.h"
#include "talking/speaker.h"

namespace greenroom::logon {
namespace {

std::string id_in(const Json& message) {
    const Json& id = field_in(message, "id");
    if (id.is_string()) return bytes_of(name_in(message, "id"));
    if (!id.is_number_integer()) refuse("'id' must be text or a whole number");
    return bytes_of(id);
}

}  // namespace

MindPart::MindPart(Link& link) : link_(link), requests_(link), perception_(link) {
    link_.stage().take_over(link_.me());
    link_.stage().set_played(link_.me(), true);
}

Json MindPart::repertoire() const {
    return {{"actions", describe_declarations(link_.program(), controls().actions())},
            {"goals", describe_goals(link_.program(), role(), controls().goals())}};
}

std::vector<std::string> MindPart::modalities() const {
    std::vector<std::string> all{"speech", "goals", "actions"};
    for (const std::string_view action : controls().actions()) {
        const gr_name name = gr_find_name(link_.program(), std::string(action).c_str());
        all.push_back(modality_of(link_.program(), name));
    }
    return all;
}

Json MindPart::affairs() {
    Json offers = Json::array();
    for (const stage::Offer& offer : link_.stage().offers()) {
        if (offer.to != link_.me()) continue;
        Json record = tools::json::happening_record(
            {.kind = stage::Happening::Kind::Offers, .who = offer.from, .offer = offer},
            link_.stage());
        record["t"] = tools::in_seconds(offer.made);
        offers.push_back(std::move(record));
    }
    return {{"under_way", requests_.under_way()}, {"offers", std::move(offers)}};
}

void MindPart::take(const Json& message) {
    const std::string id = id_in(message);
    if (has_field(message, "kind") && field_in(message, "kind") == "cancel") {
        requests_.cancel(id);
    } else if (!requests_.recognise(id)) {
        try {
            begin(id, message);
        } catch (const Mistake& mistake) {
            requests_.refuse_to_begin(id, mistake);
            throw;
        }
    }
}

void MindPart::begin(const std::string& id, const Json& message) {
    const stage::Stage& stage = link_.stage();
    const gr_program* program = link_.program();
    const std::string kind = one_of(message, "kind", "kind of message from a mind called",
                                    {"action", "goal", "say", "choice", "cancel"});
    if (kind == "action") {
        const gr_declaration& action =
            declaration_in(message, program, "action", controls().actions());
        const stage::Term term =
            read_term(stage, message, action.name, parameters_of(action), false);
        requests_.follow(id, [&] { controls().perform(term); });
    } else if (kind == "goal") {
        const gr_name goal =
            gr_find_name(program, one_of(message, "name", "goal", controls().goals()).c_str());
        const stage::Term term =
            read_term(stage, message, goal, parameters_of_goal(program, role(), goal), false);
        requests_.follow(
            id, [&] { controls().command(term); }, goal);
    } else {
        requests_.follow(id, [&] { kind == "say" ? say(message) : choose(message); });
    }
}

void MindPart::say(const Json& message) {
    const std::string text = as_text(field_in(message, "text"), "text");
    if (!has_field(message, "to")) return controls().say(text);
    tools::Speaker speaker(link_.stage(), link_.me());
    speaker.say(speaker.hearer_called(name_in(message, "to")), tools::sayable(text));
}

void MindPart::choose(const Json& message) {
    const Json& option = field_in(message, "value");
    controls().choose(option.is_number() ? bytes_of(option) : '"' + as_text(option, "value") + '"');
}

void MindPart::catch_up() {
    requests_.settle();
    perception_.catch_up();
}

void MindPart::wind_up(const std::string& reason) { requests_.wind_up(reason); }

void MindPart::hand_back() {
    requests_.call_off_the_rest();
    link_.stage().release(link_.index());
    link_.stage().set_played(link_.index(), false);
}

void MindPart::on_output(const gr_output& output) {
    if (link_.is_mine(output)) requests_.on_output(output);
    perception_.show(output);
}

void MindPart::on_direct_output(const gr_output& output) {
    if (link_.is_mine(output)) requests_.on_direct_output(output);
}

void MindPart::on_cue(const stage::Cue& cue) {
    if (cue.kind == stage::Cue::Kind::Notify) perception_.show(cue.who, cue.term);
}

}  // namespace greenroom::logon
