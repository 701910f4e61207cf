#include "logon/requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "logon/repertoire.h"

namespace greenroom::logon {
namespace {

// Lines queue up, and some actions never end by themselves.
constexpr size_t kMostUnderWay = 256;
// Far more than a client can have lost between two heartbeats.
constexpr size_t kMostReportsKept = 4096;

Json ending(const char* state, std::string_view text = "") {
    Json outcome{{"state", state}};
    if (!text.empty()) outcome["text"] = text;
    return outcome;
}

}  // namespace

bool Requests::recognise(const std::string& id) {
    const auto found = reports_.find(id);
    if (found == reports_.end()) return std::ranges::count(open_, id, &Request::id) > 0;
    Json again = found->second;
    again["again"] = true;
    link_.outbox().post("reports", again);
    return true;
}

void Requests::follow(const std::string& id, const std::function<void()>& begin, gr_name goal) {
    if (open_.size() == kMostUnderWay)
        refuse(fmt::format("at most {} requests may be under way at once", kMostUnderWay));
    open_.push_back({.id = id, .goal = goal, .signature = goal == 0 ? "" : signature_of(goal)});
    is_beginning_ = true;
    try {
        begin();
    } catch (const Mistake&) {
        is_beginning_ = false;
        open_.pop_back();
        throw;
    }
    is_beginning_ = false;
    for (Request& older : open_) {
        if (goal != 0 && older.goal != 0 && older.id != id && older.outcome.is_null())
            older.outcome = ending("cancelled", "another took its place");
    }
    settle();
}

void Requests::refuse_to_begin(const std::string& id, const Mistake& mistake) {
    Json outcome = ending("failed");
    add_mistake(outcome, mistake);
    report(id, outcome);
}

void Requests::cancel(const std::string& id) {
    settle();
    const auto request = std::ranges::find(open_, id, &Request::id);
    if (request == open_.end()) {
        if (!recognise(id)) report(id, ending("cancelled"));
        return;
    }
    if (request->goal != 0) link_.stage().halt(link_.me());
    for (const gr_ticket ticket : std::exchange(request->tickets, {})) {
        link_.stage().call_off(link_.me(), ticket);
    }
    request->outcome = ending("cancelled");
    settle();
}

void Requests::on_output(const gr_output& output) {
    if (!link_.stage().is_command(output)) return;
    for (Request& request : open_) {
        if (request.goal == 0 || !request.outcome.is_null()) continue;
        if (output.kind == GR_GOAL_SUCCEEDED) request.outcome = ending("done");
        if (output.kind == GR_GOAL_FAILED) request.outcome = ending("failed", output.text);
        // What is dropped before this one starts, or just before it does, was an earlier one.
        if (output.kind == GR_GOAL_DROPPED) request.is_dropped = request.has_started;
        if (output.kind == GR_GOAL_STARTED) {
            request.has_started = true;
            request.is_dropped = false;
        }
    }
}

void Requests::on_direct_output(const gr_output& output) {
    if (output.kind == GR_ACTION_START && is_beginning_)
        open_.back().tickets.push_back(output.ticket);
    if (output.kind != GR_ACTION_DONE && output.kind != GR_ACTION_FAILED) return;
    for (Request& request : open_) {
        if (std::erase(request.tickets, output.ticket) == 0) continue;
        if (output.kind == GR_ACTION_FAILED) {
            request.outcome = ending("failed", output.text);
        } else if (output.value.type != GR_UNKNOWN) {
            request.outcome = ending("done");
            request.outcome["value"] = link_.value_of(output.value);
        }
    }
}

void Requests::settle() {
    if (link_.me() == stage::kNobody) return;
    for (Request& request : open_) look_into(request);
    std::erase_if(open_, [this](const Request& request) {
        if (request.outcome.is_null() || !request.tickets.empty()) return false;
        report(request.id, request.outcome);
        return true;
    });
}

// The stage says nothing when one request puts an end to another.
void Requests::look_into(Request& request) {
    stage::Stage& stage = link_.stage();
    const Index me = link_.me();
    const auto has_gone = [&](gr_ticket ticket) {
        return std::ranges::count(stage.deeds_of(me), ticket, &stage::Deed::ticket) == 0;
    };
    const bool was_cut_short = std::erase_if(request.tickets, has_gone) > 0;
    if (!request.outcome.is_null()) return;
    if (was_cut_short || (request.goal != 0 && !stage.has_command(me))) {
        request.outcome = ending("cancelled", "another took its place");
    } else if (request.goal == 0) {
        if (request.tickets.empty()) request.outcome = ending("done");
    } else if (request.is_dropped || request.signature != signature_of(request.goal)) {
        stage.halt(me);
        request.outcome = ending("cancelled", request.is_dropped ? "the character dropped it"
                                                                 : "the scripts have changed");
    }
}

// Empty if the character has no such goal.
std::string Requests::signature_of(gr_name goal) const {
    const gr_program* program = link_.program();
    const gr_name role = link_.stage().company().member(link_.me()).kind;
    gr_name each = gr_next_goal(program, role, 0);
    while (each != 0 && each != goal) each = gr_next_goal(program, role, each);
    if (each == 0) return "";
    std::string types = "of";
    for (const gr_parameter& parameter : parameters_of_goal(program, role, goal)) {
        types.append(" ").append(parameter.type_name);
    }
    return types;
}

void Requests::wind_up(const std::string& reason) {
    for (const Request& request : std::exchange(open_, {})) {
        const bool has_ended = !request.outcome.is_null() && request.tickets.empty();
        report(request.id, has_ended ? request.outcome : ending("cancelled", reason));
        left_over_.insert(left_over_.end(), request.tickets.begin(), request.tickets.end());
    }
}

void Requests::call_off_the_rest() {
    for (const gr_ticket ticket : std::exchange(left_over_, {})) {
        link_.stage().call_off(link_.index(), ticket);
    }
}

Json Requests::under_way() const {
    Json ids = Json::array();
    for (const Request& request : open_) ids.push_back(Json::parse(request.id));
    return ids;
}

void Requests::report(const std::string& id, const Json& outcome) {
    Json record = link_.heading("report");
    record["id"] = Json::parse(id);
    record.update(outcome);
    link_.send_pose();
    link_.outbox().post("reports", record);
    reports_.emplace(id, std::move(record));
    reported_.push_back(id);
    if (reported_.size() <= kMostReportsKept) return;
    reports_.erase(reported_.front());
    reported_.pop_front();
}

}  // namespace greenroom::logon
