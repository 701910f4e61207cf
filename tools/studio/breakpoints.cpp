#include "studio/breakpoints.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "studio/files/workspace.h"

namespace greenroom::studio {
namespace {

constexpr std::array<std::string_view, 3> kKinds{"line", "goal", "condition"};
/// The field that holds the subject of each.
constexpr std::array<const char*, 3> kSubjects{"file", "goal", "condition"};

// The end of a step has the same place as its start, and is no reason to stop there again.
bool is_arrival(gr_output_kind kind) {
    constexpr std::array kArrivals{
        GR_ACTION_START, GR_OUTPUT_LINE,  GR_SHOWN,         GR_OUTPUT_ERROR,   GR_GOAL_STARTED,
        GR_GOAL_PLANNED, GR_EVENT_RAISED, GR_FACT_BELIEVED, GR_FACT_FORGOTTEN, GR_STATE_ENTERED};
    return std::ranges::count(kArrivals, kind) > 0;
}

void check_is_goal_or_action(const gr_program* program, const std::string& name) {
    stage::Words known;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == GR_DECLARES_ACTION) known.emplace_back(gr_name_text(program, each->name));
        if (each->kind != GR_DECLARES_ROLE) continue;
        for (gr_name goal = gr_next_goal(program, each->name, 0); goal != 0;
             goal = gr_next_goal(program, each->name, goal)) {
            known.emplace_back(gr_name_text(program, goal));
        }
    }
    if (std::ranges::count(known, name) > 0) return;
    throw Rejection(fmt::format("no goal or action is called '{}'", name),
                    stage::suggest(name, known, "give its name, without arguments"));
}

}  // namespace

Breakpoints::Breakpoint Breakpoints::read(const Request& wanted) {
    const size_t kind = wanted.one_of("kind", {kKinds.begin(), kKinds.end()});
    Breakpoint breakpoint{static_cast<Kind>(kind), wanted.optional_text("who"),
                          wanted.text(kSubjects.at(kind))};
    if (breakpoint.kind == Kind::Line)
        breakpoint.line = static_cast<uint32_t>(wanted.number("line", 1, GR_MAX_SCRIPT_BYTES));
    return breakpoint;
}

// One that was sound when it was set is kept, so that an edit cannot make the rest unchangeable.
void Breakpoints::replace(const std::vector<Request>& wanted, Playbill& playbill) {
    std::vector<Breakpoint> next;
    std::vector<Breakpoint*> kept;
    for (const Request& each : wanted) {
        Breakpoint& fresh = next.emplace_back(read(each));
        const auto old = std::ranges::find_if(all_, [&](Breakpoint& it) {
            return std::tie(it.kind, it.who, it.subject, it.line) ==
                       std::tie(fresh.kind, fresh.who, fresh.subject, fresh.line) &&
                   std::ranges::count(kept, &it) == 0;
        });
        kept.push_back(old == all_.end() ? nullptr : &*old);
        if (kept.back() != nullptr) continue;
        if (fresh.who) playbill.character(*fresh.who);
        if (fresh.kind == Kind::Goal) check_is_goal_or_action(playbill.program(), fresh.subject);
        if (fresh.kind == Kind::Condition)
            fresh.condition.emplace(playbill, fresh.subject, fresh.who);
    }
    for (size_t i = 0; i < next.size(); ++i) {
        if (kept[i] != nullptr) next[i] = std::move(*kept[i]);
    }
    all_ = std::move(next);
    ++revision_;
    rearm(playbill);
}

Json Breakpoints::describe() const {
    Json all = Json::array();
    for (const Breakpoint& each : all_) {
        const auto kind = static_cast<size_t>(each.kind);
        all.push_back({{"kind", kKinds.at(kind)},
                       {"who", each.who ? Json(*each.who) : Json()},
                       {kSubjects.at(kind), each.subject}});
        if (each.kind == Kind::Line) all.back()["line"] = each.line;
    }
    return all;
}

void Breakpoints::rearm(Playbill& playbill) {
    on_moment(playbill);
    stop_.reset();
}

Json Breakpoints::describe_stop(const Playbill& playbill) const {
    if (!stop_) return nullptr;
    return {{"who", stop_->who},
            {"text", stop_->text},
            {"place", playbill.place_of({stop_->path.c_str(), stop_->line, stop_->column})},
            {"breakpoint", stop_->breakpoint}};
}

bool Breakpoints::Breakpoint::is_hit_by(Playbill& playbill, const gr_output& output) const {
    const bool is_start = output.kind == GR_GOAL_STARTED || output.kind == GR_ACTION_START;
    const bool is_there = kind == Kind::Line
                              ? output.place.line == line &&
                                    playbill.workspace().name_of(output.place.path) == subject
                              : kind == Kind::Goal && is_start &&
                                    playbill.narrator().name_of(output.term.name) == subject;
    return is_there && (!who || *who == playbill.name_of(output.who));
}

void Breakpoints::on_output(Playbill& playbill, const gr_output& output) {
    if (all_.empty() || !is_arrival(output.kind)) return;
    for (size_t i = 0; i < all_.size() && !stop_; ++i) {
        if (!all_[i].is_hit_by(playbill, output)) continue;
        const gr_place& place = output.place;
        stop_ = {i,
                 playbill.name_of(output.who),
                 output.kind == GR_GOAL_PLANNED
                     ? "chooses this plan to " + playbill.narrator().words_for(output.term)
                     : playbill.narrator().sentence_for(output),
                 place.line == 0 ? "" : place.path,
                 place.line,
                 place.column};
    }
}

void Breakpoints::on_moment(Playbill& playbill) {
    for (size_t i = 0; i < all_.size(); ++i) {
        Breakpoint& breakpoint = all_[i];
        if (!breakpoint.condition) continue;
        for (gr_entity each = gr_next_entity(playbill.cast(), {}); each.bits != 0;
             each = gr_next_entity(playbill.cast(), each)) {
            if (breakpoint.who && *breakpoint.who != playbill.name_of(each)) continue;
            if (!playbill.has_mind(each) || !breakpoint.condition->holds_for(playbill, each)) {
                breakpoint.holders.erase(each.bits);
            } else if (breakpoint.holders.insert(each.bits).second && !stop_) {
                stop_ = {i, playbill.name_of(each),
                         fmt::format("meets the condition '{}'", breakpoint.subject)};
            }
        }
    }
}

}  // namespace greenroom::studio
