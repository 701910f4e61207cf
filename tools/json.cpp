#include "json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <span>

#include "greenroom/greenroom.hpp"

namespace greenroom::tools::json {
namespace {

struct Label {
    std::string_view kind;
    std::string_view state;
};

Label label_of(gr_output_kind kind) {
    switch (kind) {
        case GR_ACTION_START: return {"action", "started"};
        case GR_ACTION_CANCEL: return {"action", "cancelled"};
        case GR_ACTION_ANNOUNCE: return {"action", "announced"};
        case GR_ACTION_WITHDRAW: return {"action", "withdrawn"};
        case GR_ACTION_BEGUN: return {"action", "begun"};
        case GR_ACTION_DONE: return {"action", "done"};
        case GR_ACTION_FAILED: return {"action", "failed"};
        case GR_ACTION_WAITING: return {"action", "waiting"};
        case GR_SENSOR_ON: return {"sensor", "on"};
        case GR_SENSOR_OFF: return {"sensor", "off"};
        case GR_OUTPUT_LINE: return {"say", ""};
        case GR_SHOWN: return {"shown", ""};
        case GR_OUTPUT_ERROR: return {"error", ""};
        case GR_GOAL_STARTED: return {"goal", "started"};
        case GR_GOAL_PLANNED: return {"goal", "planned"};
        case GR_GOAL_SUCCEEDED: return {"goal", "succeeded"};
        case GR_GOAL_FAILED: return {"goal", "failed"};
        case GR_GOAL_DROPPED: return {"goal", "dropped"};
        case GR_GOAL_SUSPENDED: return {"goal", "suspended"};
        case GR_GOAL_RESUMED: return {"goal", "resumed"};
        case GR_EVENT_RAISED: return {"event", ""};
        case GR_FACT_BELIEVED: return {"fact", "believed"};
        case GR_FACT_FORGOTTEN: return {"fact", "forgotten"};
        case GR_FACT_CONTRADICTED: return {"fact", "contradicted"};
        case GR_EVENT_LOST: return {"event", "lost"};
        case GR_STATE_ENTERED: return {"state", "entered"};
    }
    return {};
}

std::string_view state_of(gr_change_kind kind) {
    switch (kind) {
        case GR_CHANGE_RESTARTED: return "restarted";
        case GR_CHANGE_STARTED: return "started";
        case GR_CHANGE_DROPPED: return "dropped";
        case GR_CHANGE_RESET: return "reset";
        case GR_CHANGE_DESPAWNED: return "despawned";
    }
    return "";
}

void add_place(Json& record, std::string_view path, uint32_t line, uint32_t column) {
    record["file"] = path;
    record["line"] = line;
    record["column"] = column;
}

void add_place(Json& record, gr_place place) {
    if (place.line != 0) add_place(record, place.path, place.line, place.column);
}

Json record_of(const Problem& problem) {
    Json record{{"kind", problem.is_error ? "error" : "warning"}};
    add_place(record, problem.path, problem.line, problem.column);
    record["code"] = problem.code;
    record["message"] = problem.message;
    record["help"] = problem.help;
    return record;
}

}  // namespace

// A path need not be valid UTF-8, and JSON must be.
std::string line_of(const Json& record) {
    return record.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json heading(gr_time time, std::string_view who, std::string_view kind, std::string_view name) {
    return {{"t", in_seconds(time)}, {"who", who}, {"kind", kind}, {"name", name}};
}

Json value_of(const gr_value& value, Narrator& narrator) {
    switch (value.type) {
        case GR_BOOLEAN: return value.as.boolean;
        case GR_NUMBER: return value.as.number;
        case GR_TIME: return in_seconds(value.as.time);
        case GR_TEXT: return value.as.text;
        case GR_ENTITY: return narrator.name_of(value.as.entity);
        case GR_VECTOR: return {value.as.vector.x, value.as.vector.y, value.as.vector.z};
        case GR_LIST: {
            Json items = Json::array();
            for (const gr_value& item : std::span(value.as.list.items, value.as.list.count)) {
                items.push_back(value_of(item, narrator));
            }
            return items;
        }
        case GR_UNKNOWN: break;
    }
    return nullptr;
}

Json parameters_of(std::span<const gr_parameter> parameters) {
    Json all = Json::array();
    for (const gr_parameter& each : parameters) {
        all.push_back({{"name", each.name}, {"type", each.type_name}, {"optional", each.optional}});
    }
    return all;
}

std::string problem(const Problem& problem) { return line_of(record_of(problem)); }

std::string test(const gr_test& test, const std::vector<Problem>& failures) {
    Json record{
        {"kind", "test"}, {"name", test.name}, {"state", failures.empty() ? "passed" : "failed"}};
    add_place(record, test.place.path, test.place.line, test.place.column);
    record["failures"] = Json::array();
    for (const Problem& failure : failures) record["failures"].push_back(record_of(failure));
    return line_of(record);
}

std::string totals(std::initializer_list<std::pair<const char*, size_t>> counts) {
    Json record{{"kind", "end"}};
    for (const auto& [name, count] : counts) record[name] = count;
    return line_of(record);
}

bool has_position(const gr_output& output) { return label_of(output.kind).kind == "action"; }

Json event_record(const gr_output& output, std::optional<stage::Vec> position, Narrator& narrator) {
    const Label label = label_of(output.kind);
    const bool is_text = output.kind == GR_OUTPUT_LINE || output.kind == GR_OUTPUT_ERROR ||
                         output.kind == GR_STATE_ENTERED;
    Json record = heading(output.time, narrator.name_of(output.who), label.kind,
                          is_text ? output.text : narrator.name_of(output.term.name));
    if (!label.state.empty()) record["state"] = label.state;
    if (!is_text) record["args"] = value_of(list(arguments(output.term)), narrator);
    if (is_text || *output.text != 0) record["text"] = output.text;
    if (output.value.type != GR_UNKNOWN || output.kind == GR_SHOWN) {
        record["value"] = value_of(output.value, narrator);
    }
    if (label.kind == "action") {
        record["ticket"] = output.ticket;
        if (output.after != 0) record["after"] = output.after;
    }
    if (position && has_position(output))
        record["position"] = {position->x, position->y, position->z};
    if (label.kind == "action" || label.kind == "goal") {
        record["depth"] = output.depth;
        record["priority"] = output.priority;
        record["importance"] = output.importance;
    }
    add_place(record, output.place);
    return record;
}

std::string event(const gr_output& output, std::optional<stage::Vec> position, Narrator& narrator) {
    return line_of(event_record(output, position, narrator));
}

std::string cue(gr_time time, std::string_view who, std::string_view wording) {
    return line_of(heading(time, who, "cue", wording));
}

Json happening_record(const stage::Happening& happening, const stage::Stage& stage) {
    using Kind = stage::Happening::Kind;
    const auto name_of = [&](stage::Index who) {
        return who == stage::kNobody ? "" : stage.layout().members[who].name;
    };
    const auto record = [&](const char* kind, std::string_view name, const char* state) {
        Json fields = heading(stage.world().now(), name_of(happening.who), kind, name);
        if (*state != 0) fields["state"] = state;
        return fields;
    };
    const std::string other = name_of(happening.other);
    const stage::Offer& offer = happening.offer;
    const stage::Light& light = stage.world().light();
    Json fields;
    switch (happening.kind) {
        case Kind::Offers:
        case Kind::Lapses:
            fields = record("offer", name_of(offer.to),
                            happening.kind == Kind::Offers ? "made" : "lapsed");
            fields["options"] = offer.options;
            if (offer.limit != 0) fields["limit"] = in_seconds(offer.limit);
            break;
        case Kind::Chooses:
            fields = record("choice", happening.text, "");
            fields["value"] = happening.number;
            break;
        case Kind::Enters: fields = record("region", other, "entered"); break;
        case Kind::Leaves: fields = record("region", other, "left"); break;
        case Kind::IsPut: fields = record("body", other, "put"); break;
        case Kind::ComesOn: fields = record("body", "", "on"); break;
        case Kind::GoesOff: fields = record("body", "", "off"); break;
        case Kind::Light:
            fields = record("light", light.name, "");
            fields["value"] = light.to;
            fields["over"] = in_seconds(light.ends - light.begins);
            break;
        case Kind::Curtain: fields = record("curtain", "", ""); break;
        default: break;
    }
    return fields;
}

std::string happening(const stage::Happening& happening, const stage::Stage& stage) {
    const Json record = happening_record(happening, stage);
    return record.is_null() ? "" : line_of(record);
}

std::string reload(gr_time time) { return line_of(heading(time, "", "reload", "")); }

std::string load(gr_time time, size_t take) {
    Json record = heading(time, "", "load", "");
    record["take"] = take;
    return line_of(record);
}

std::string change(gr_time time, std::string_view who, const gr_change& change) {
    Json record = heading(time, who, "change", change.subject);
    record["state"] = state_of(change.kind);
    record["text"] = change.text;
    add_place(record, change.place);
    return line_of(record);
}

std::string end_of_run(uint64_t hash, bool is_cast_only) {
    Json record{{"kind", "end"}, {"hash", fmt::format("{:016x}", hash)}};
    if (is_cast_only) record["cast_only"] = true;
    return line_of(record);
}

std::string_view state_of(gr_reason_kind kind) {
    switch (kind) {
        case GR_REASON_DOING: return "doing";
        case GR_REASON_WAITING: return "waiting";
        case GR_REASON_PURSUING: return "pursuing";
        case GR_REASON_STARTED: return "started";
        case GR_REASON_SPAWNED: return "spawned";
        case GR_REASON_REACTED: return "reacted";
        case GR_REASON_EVENT: return "event";
        case GR_REASON_CHANGE: return "change";
        case GR_REASON_ADDED: return "added";
        case GR_REASON_NOT_DOING: return "not_doing";
        case GR_REASON_SUSPENDED: return "suspended";
        case GR_REASON_CONFLICT: return "conflict";
        case GR_REASON_ENDED: return "ended";
        case GR_REASON_PLAN_FAILED: return "plan_failed";
        case GR_REASON_FALSE: return "false";
        case GR_REASON_COOLING_DOWN: return "cooling_down";
        case GR_REASON_NOT_REACHED: return "not_reached";
        case GR_REASON_NOTHING: return "nothing";
        case GR_REASON_CONCLUDED: return "concluded";
        case GR_REASON_HOLDS: return "holds";
        case GR_REASON_PERCEIVED: return "perceived";
        case GR_REASON_TOLD: return "told";
        case GR_REASON_BELIEVED: return "believed";
        case GR_REASON_NOT_BELIEVED: return "not_believed";
        case GR_REASON_CONTRADICTION: return "contradiction";
        case GR_REASON_SCORE: return "score";
        case GR_REASON_STATE: return "state";
        case GR_REASON_PROOF: return "proof";
        case GR_REASON_INFERENCE: return "inference";
        case GR_REASON_PLAN: return "plan";
        case GR_REASON_LACK: return "lack";
    }
    return "";
}

std::string reason(std::string_view who, const gr_reason& reason, Narrator& narrator) {
    Json record = heading(reason.time, who, "reason", narrator.name_of(reason.term.name));
    record["state"] = state_of(reason.kind);
    record["args"] = value_of(list(arguments(reason.term)), narrator);
    record["text"] = reason.text;
    record["depth"] = reason.depth;
    add_place(record, reason.place);
    return line_of(record);
}

}  // namespace greenroom::tools::json
