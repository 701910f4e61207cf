#include "logon/body_part.h"

#include <fmt/format.h>

#include <algorithm>

#include "logon/repertoire.h"
#include "logon/terms.h"

namespace greenroom::logon {
namespace {

bool is_for_a_body(const gr_program* program, gr_name action) {
    const stage::BodyAction* known = stage::body_action_for(program, action);
    return known == nullptr || stage::is_bodys_own(known->business);
}

stage::Value value_in(const stage::Stage& stage, const Json& message,
                      const gr_declaration& declared) {
    if (!has_field(message, "value")) return {};
    return read_value(stage, field_in(message, "value"), declared.result.type_name, "value");
}

// As a stage file would give it.
std::string wording_of(const stage::Company& company, const stage::Cue& cue) {
    const auto words_for = [&company](const stage::Value& value) {
        if (value.type == GR_TEXT) return fmt::format("\"{}\"", value.text);
        return format(company.cast(), stage::Loan(company).of(value));
    };
    std::vector<std::string> arguments;
    for (const stage::Value& each : cue.term.arguments) arguments.push_back(words_for(each));
    std::string words = cue.kind == stage::Cue::Kind::Forget ? "not " : "";
    words += gr_name_text(company.program(), cue.term.name);
    if (!arguments.empty()) words += fmt::format("({})", fmt::join(arguments, ", "));
    if (cue.value.type != GR_UNKNOWN && cue.value != stage::Value::of(true))
        words += " = " + words_for(cue.value);
    return tools::on_one_line(words);
}

}  // namespace

BodyPart::BodyPart(Link& link) : link_(link), stage_(link.stage()) {
    stage_.lend_body(link_.me());
    for (const stage::Deed& deed : stage_.deeds_of(link_.me())) {
        if (stage_.is_lent(deed)) tasks_.emplace(deed.number, task_for(deed));
    }
}

stage::Words BodyPart::actions() const {
    const gr_program* program = link_.program();
    stage::Words names = names_declared(program, GR_DECLARES_ACTION);
    std::erase_if(names, [program](std::string_view name) {
        return !is_for_a_body(program, gr_find_name(program, std::string(name).c_str()));
    });
    return names;
}

Json BodyPart::repertoire() const {
    const gr_program* program = link_.program();
    const auto all = [program](gr_declaration_kind kind) {
        return describe_declarations(program, names_declared(program, kind));
    };
    return {{"actions", describe_declarations(program, actions())},
            {"sensors", all(GR_DECLARES_SENSOR)},
            {"events", all(GR_DECLARES_EVENT)},
            {"facts", all(GR_DECLARES_FACT)}};
}

std::vector<std::string> BodyPart::modalities() const {
    std::vector<std::string> all{"speech", "pose", "reports", "sensors", "events", "facts"};
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(link_.program(), i); ++i) {
        if (each->kind == GR_DECLARES_EVENT || (each->kind == GR_DECLARES_ACTION && !each->innate))
            all.push_back(modality_of(link_.program(), each->name));
    }
    return all;
}

Json BodyPart::affairs() {
    Json under_way = Json::array();
    for (const auto& [number, task] : tasks_) under_way.push_back(task.start);
    Json sensors = Json::array();
    for (const stage::Term& sensor : stage_.sensors_of(link_.me())) {
        sensors.push_back(link_.record_of(GR_SENSOR_ON, sensor));
    }
    return {{"under_way", std::move(under_way)}, {"sensors_on", std::move(sensors)}};
}

void BodyPart::catch_up() {
    follow_deeds();
    link_.send_pose();
}

void BodyPart::wind_up(const std::string& /*reason*/) {
    for (const auto& [number, task] : std::exchange(tasks_, {})) post_cancel(task);
}

void BodyPart::hand_back() { stage_.take_back_body(link_.index()); }

BodyPart::Task BodyPart::task_for(const stage::Deed& deed) {
    Json start = link_.record_of(GR_ACTION_START, deed.action, deed.ticket);
    start["t"] = tools::in_seconds(deed.begins);
    return {modality_of(link_.program(), deed.action.name), std::move(start)};
}

// The deeds are followed, and not the mind's outputs, because a player, a cue or the stage itself
// may begin or end one too.
void BodyPart::follow_deeds() {
    if (link_.me() == stage::kNobody) return;
    const std::vector<stage::Deed>& deeds = stage_.deeds_of(link_.me());
    for (auto task = tasks_.begin(); task != tasks_.end();) {
        const bool has_ended = std::ranges::count(deeds, task->first, &stage::Deed::number) == 0;
        if (has_ended) post_cancel(task->second);
        task = has_ended ? tasks_.erase(task) : std::next(task);
    }
    for (const stage::Deed& deed : deeds) {
        if (tasks_.contains(deed.number) || !stage_.is_lent(deed)) continue;
        const Task& task = tasks_.emplace(deed.number, task_for(deed)).first->second;
        link_.outbox().post(task.modality, task.start);
    }
}

void BodyPart::post_cancel(const Task& task) {
    Json record = task.start;
    record["t"] = tools::in_seconds(stage_.world().now());
    record["state"] = "cancelled";
    link_.outbox().post(task.modality, record);
}

void BodyPart::on_output(const gr_output& output) {
    if (!link_.is_mine(output)) return;
    const auto post = [&](const std::string& modality) {
        link_.outbox().post(modality, link_.record_of(output));
    };
    if (output.kind == GR_SENSOR_ON || output.kind == GR_SENSOR_OFF) {
        post("sensors");
    } else if (output.kind == GR_OUTPUT_LINE && output.ticket == 0) {  // There is no action `say`.
        post("speech");
    } else if ((output.kind == GR_ACTION_ANNOUNCE || output.kind == GR_ACTION_WITHDRAW) &&
               is_for_a_body(link_.program(), output.term.name)) {
        post(modality_of(link_.program(), output.term.name));
    }
}

void BodyPart::take(const Json& message) {
    const std::string kind = one_of(message, "kind", "kind of message from a body called",
                                    {"report", "pose", "sensor", "event", "fact"});
    if (kind == "report") {
        take_report(message);
    } else if (kind == "pose") {
        take_pose(message);
    } else if (kind == "sensor") {
        take_reading(message);
    } else {
        take_news(message, kind == "event");
    }
}

void BodyPart::take_report(const Json& message) {
    const Json& ticket = field_in(message, "ticket");
    if (!ticket.is_number()) refuse("'ticket' must be a number");
    const std::string state = one_of(message, "state", "state", {"nearly_done", "done", "failed"});
    const std::vector<stage::Deed>& deeds = stage_.deeds_of(link_.me());
    const auto deed = std::ranges::find_if(deeds, [&](const stage::Deed& each) {
        return ticket == each.ticket && tasks_.contains(each.number);
    });
    if (deed == deeds.end()) return;  // The report and a cancel may have crossed.

    stage::Report report{link_.me(), deed->ticket, GR_NEARLY_DONE};
    if (state == "done") {
        report.progress = GR_DONE;
        const gr_declaration* action = gr_find_declaration(link_.program(), deed->action.name);
        if (action != nullptr && action->result.type != GR_UNKNOWN)
            report.value = value_in(stage_, message, *action);
    } else if (state == "failed") {
        report.progress = GR_FAILED;
        if (has_field(message, "text"))
            report.value = stage::Value::of_text(as_text(field_in(message, "text"), "text"));
    }
    if (has_field(message, "position") || has_field(message, "heading")) take_pose(message);
    if (report.progress != GR_NEARLY_DONE) tasks_.erase(deed->number);
    stage_.report_for_body(report);
}

void BodyPart::take_pose(const Json& message) {
    stage::Pose pose = stage_.world()[link_.me()].pose;
    const bool has_heading = has_field(message, "heading");
    if (has_heading) pose.heading = as_number(field_in(message, "heading"), "heading");
    if (!has_heading || has_field(message, "position"))
        pose.position = as_vector(field_in(message, "position"), "position");
    stage_.place_body(link_.me(), pose.position, pose.heading);
    // It need be told only if the stage would not have it there.
    if (distance(stage_.world()[link_.me()].pose.position, pose.position) == 0) {
        link_.take_pose_as_known();
    }
}

void BodyPart::take_reading(const Json& message) {
    const gr_declaration& sensor = declaration_in(
        message, link_.program(), "sensor", names_declared(link_.program(), GR_DECLARES_SENSOR));
    const stage::Term term = read_term(stage_, message, sensor.name, parameters_of(sensor), true);
    if (!stage_.sense_for_body(link_.me(), term, value_in(stage_, message, sensor)))
        refuse("this body has given values to too many sensors");
}

void BodyPart::take_news(const Json& message, bool is_event) {
    using Kind = stage::Cue::Kind;
    const gr_declaration& declared = declaration_in(
        message, link_.program(), is_event ? "event" : "fact",
        names_declared(link_.program(), is_event ? GR_DECLARES_EVENT : GR_DECLARES_FACT));
    if (!stage_.company().member(link_.me()).has_mind) refuse("this body has no mind to tell");
    stage::Cue cue{
        .kind = Kind::Notify,
        .who = link_.me(),
        .term = read_term(stage_, message, declared.name, parameters_of(declared), true)};
    if (!is_event) {
        const bool forgets =
            has_field(message, "state") &&
            one_of(message, "state", "state", {"believed", "forgotten"}) != "believed";
        cue.kind = forgets ? Kind::Forget : Kind::Believe;
        if (!forgets) cue.value = value_in(stage_, message, declared);
        if (!forgets && cue.value.type == GR_UNKNOWN) {
            if (declared.result.type != GR_BOOLEAN) refuse("'value' is missing");
            cue.value = stage::Value::of(true);
        }
    }
    cue.wording = wording_of(stage_.company(), cue);
    if (const auto refusal = stage_.give(std::move(cue))) refuse(*refusal);
}

}  // namespace greenroom::logon
