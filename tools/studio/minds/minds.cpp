#include "studio/minds/minds.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <span>

#include "asking.h"
#include "json.h"
#include "studio/minds/leaders.h"
#include "studio/minds/outlook.h"
#include "studio/minds/visiting.h"

namespace greenroom::studio {
namespace {

using tools::in_seconds;

constexpr size_t kMostBeliefs = 500;
constexpr size_t kMostLeaderLines = 64;

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json picture_of(gr_bounds bounds) { return bounds.exist ? Json{bounds.low, bounds.high} : Json(); }

// What could be asked next, to go further than this reason does.
Json subject_of(const gr_reason& reason, Playbill& playbill, gr_entity who) {
    const gr_program* program = playbill.program();
    const gr_name name = reason.term.name;
    if (const gr_declaration* declared = gr_find_declaration(program, name)) {
        if (declared->kind == GR_DECLARES_FACT) return playbill.narrator().words_for(reason.term);
        if (declared->kind == GR_DECLARES_ACTION) return playbill.narrator().name_of(name);
    }
    const gr_name role = gr_entity_kind(playbill.cast(), who);
    for (gr_name goal = gr_next_goal(program, role, 0); goal != 0;
         goal = gr_next_goal(program, role, goal)) {
        if (goal == name) return playbill.narrator().name_of(name);
    }
    return nullptr;
}

// Those of the latest question.
void add_reasons(Playbill& playbill, gr_entity who, Json& reasons) {
    for (size_t i = 0; const gr_reason* reason = gr_reason_at(playbill.cast(), i); ++i) {
        reasons.push_back({{"kind", tools::json::state_of(reason->kind)},
                           {"depth", reason->depth},
                           {"time", in_seconds(reason->time)},
                           {"text", reason->text},
                           {"about", subject_of(*reason, playbill, who)},
                           {"place", playbill.place_of(reason->place)}});
    }
}

class Examination {
public:
    Examination(Playbill& playbill, gr_entity who)
        : playbill_(playbill), narrator_(playbill.narrator()), who_(who) {}

    Json describe() {
        const gr_name role = gr_entity_kind(playbill_.cast(), who_);
        Json mind{
            {"role", narrator_.name_of(role)},
            {"place", playbill_.place_of(gr_find_declaration(playbill_.program(), role)->place)},
            {"tree", describe_each(gr_for_each_node)},
            {"channels", describe_each(gr_for_each_channel)},
            {"sensors", describe_each(gr_for_each_sensor)},
            {"timers", describe_each(gr_for_each_timer)},
            {"variables", describe_each(gr_for_each_variable)},
            {"reasoning", reasoning()},
            {"goals", goals_of(role)}};
        add_beliefs(mind);
        const std::string worker =
            playbill_.worker_of ? playbill_.worker_of(playbill_.cast(), who_) : "";
        if (!worker.empty()) mind["worker"] = worker;
        return mind;
    }

private:
    template <typename ForEach>
    Json describe_each(ForEach for_each) {
        Json all = Json::array();
        visit_each(for_each, playbill_.cast(), who_,
                   [&](const auto& item) { all.push_back(describe(item)); });
        return all;
    }

    Json describe(const gr_node& node) {
        constexpr std::array kKinds{"goal",      "action",  "wait",       "reaction",
                                    "state",     "contest", "competitor", "blend",
                                    "objective", "drift",   "block"};
        constexpr std::array kStates{"running", "waiting", "suspended", "idle"};
        constexpr std::array kScores{"", "worth", "activation", "utility", "truth"};
        Json picture{{"id", std::to_string(node.id)},
                     {"depth", node.depth},
                     {"kind", kKinds.at(node.kind)},
                     {"text", node.text},
                     {"note", node.note},
                     {"about", node.about == 0 ? Json() : Json(narrator_.name_of(node.about))},
                     {"state", kStates.at(node.state)},
                     {"priority", rounded(node.priority)},
                     {"importance", rounded(node.importance)},
                     {"place", playbill_.place_of(node.place)}};
        if (node.until != GR_NEVER) picture["until"] = in_seconds(node.until);
        if (*node.winner_text != 0) {
            picture["suspendedBy"] = {
                {"text", node.winner_text},
                {"id", node.winner == 0 ? Json() : Json(std::to_string(node.winner))},
                {"channel", text_or_null(node.channel)}};
        }
        if (node.score_kind != GR_SCORE_NONE) {
            picture["score"] = {{"kind", kScores.at(node.score_kind)},
                                {"value", rounded(node.score)},
                                {"bounds", picture_of(node.bounds)},
                                {"winning", node.leads}};
        }
        return picture;
    }

    static Json describe(const gr_channel& channel) {
        Json waiting = Json::array();
        for (const char* each : std::span(channel.waiting, channel.waiting_count))
            waiting.push_back(each);
        return {{"name", channel.name},
                {"holder", text_or_null(channel.holder)},
                {"waiting", std::move(waiting)}};
    }

    Json describe(const gr_sensor& sensor) {
        const char* unanswered = sensor.is_claim ? "not yet granted" : "not yet answered";
        return {{"sensor", narrator_.words_for(sensor.term)},
                {"value", sensor.is_answered ? narrator_.words_for(sensor.value) : unanswered}};
    }

    Json describe(const gr_timer& timer) {
        return {{"name", timer.name},
                {"due", timer.due == GR_NEVER ? Json() : Json(in_seconds(timer.due))},
                {"place", playbill_.place_of(timer.place)}};
    }

    Json describe(const gr_variable& variable) {
        const gr_value& value = variable.value;
        return {{"name", narrator_.words_for(variable.term)},
                {"value", narrator_.words_for(value)},
                {"number", value.type == GR_NUMBER ? Json(value.as.number) : Json()},
                {"bounds", picture_of(variable.bounds)},
                {"shown", variable.is_shown},
                {"parameter", variable.is_parameter}};
    }

    Json describe(const gr_belief& belief) {
        constexpr std::array kSources{"perceived", "told", "given", "believed", "concluded"};
        const gr_entity teller = belief.teller;
        return {{"fact", narrator_.words_for(belief.fact)},
                {"value", narrator_.words_for(belief.value)},
                {"source", kSources.at(belief.source)},
                {"teller", teller.bits == 0 ? Json() : Json(playbill_.name_of(teller))},
                {"since", in_seconds(belief.since)},
                {"contradicted", belief.is_contradicted}};
    }

    // It goes through them twice, so that only those that are sent are put into words.
    void add_beliefs(Json& mind) {
        std::vector<gr_time> times;
        visit_each(gr_for_each_belief, playbill_.cast(), who_,
                   [&](const gr_belief& belief) { times.push_back(belief.since); });
        std::ranges::sort(times, std::greater());
        times.resize(std::min(times.size(), kMostBeliefs));
        ptrdiff_t ties = times.empty() ? 0 : std::ranges::count(times, times.back());
        size_t count = 0;
        Json beliefs = Json::array();
        visit_each(gr_for_each_belief, playbill_.cast(), who_, [&](const gr_belief& belief) {
            ++count;
            if (belief.since > times.back() || (belief.since == times.back() && ties-- > 0))
                beliefs.push_back(describe(belief));
        });
        mind["beliefs"] = std::move(beliefs);
        mind["beliefCount"] = count;
    }

    Json reasoning() {
        Json reasons = Json::array();
        for (const auto& [fact, kind] : {std::pair{"intends", GR_REASON_PLAN},
                                         {"lacks", GR_REASON_LACK},
                                         {"last_proof", GR_REASON_PROOF}}) {
            const gr_name name = gr_find_name(playbill_.program(), fact);
            if (name == 0 || gr_why(playbill_.cast(), who_, name) != GR_OK) continue;
            const gr_reason* first = gr_reason_at(playbill_.cast(), 0);
            if (first && first->kind == kind) add_reasons(playbill_, who_, reasons);
        }
        return reasons;
    }

    std::vector<std::string> goals_of(gr_name role) {
        std::vector<std::string> goals;
        for (gr_name goal = gr_next_goal(playbill_.program(), role, 0); goal != 0;
             goal = gr_next_goal(playbill_.program(), role, goal)) {
            goals.push_back(narrator_.name_of(goal));
        }
        std::ranges::sort(goals);
        return goals;
    }

    Playbill& playbill_;
    tools::Narrator& narrator_;
    gr_entity who_;
};

Json answer_why(Playbill& playbill, const Request& request) {
    const gr_entity who = playbill.character(request.text("who"));
    tools::ask_why(playbill.cast(), who, request.optional_text("about").value_or(""),
                   playbill.narrator());
    Json reasons = Json::array();
    add_reasons(playbill, who, reasons);
    return {{"reasons", std::move(reasons)}};
}

}  // namespace

void serve_minds(Api& api, Playbill& playbill) {
    api.on("mind", [&playbill](const Request& request) {
        return Examination(playbill, playbill.character(request.text("who"))).describe();
    });
    api.on("outlook", [&playbill](const Request& request) -> Json {
        return {{"outlook", describe_outlook(playbill, playbill.character(request.text("who")),
                                             request.optional_text("hidingFrom"))}};
    });
    api.on("leaders", [&playbill](const Request& request) -> Json {
        Json lines = Json::array();
        for (const std::string& who : request.texts("who", kMostLeaderLines))
            lines.push_back(describe_leaders(playbill, playbill.character(who)));
        return {{"lines", std::move(lines)}};
    });
    api.on("why", [&playbill](const Request& request) { return answer_why(playbill, request); });
}

std::vector<Reading> read_variables(Playbill& playbill, gr_entity who) {
    std::vector<Reading> readings;
    if (!playbill.has_mind(who)) return readings;
    visit_each(gr_for_each_variable, playbill.cast(), who, [&](const gr_variable& variable) {
        if (variable.is_parameter || variable.value.type != GR_NUMBER) return;
        const gr_bounds bounds = variable.bounds;
        readings.push_back(
            {playbill.narrator().words_for(variable.term), variable.value.as.number,
             bounds.exist ? std::optional(std::pair(bounds.low, bounds.high)) : std::nullopt,
             variable.is_shown});
    });
    return readings;
}

}  // namespace greenroom::studio
