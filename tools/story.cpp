#include "story.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "greenroom/greenroom.hpp"
#include "narrator.h"
#include "stage/vocabulary.h"

namespace greenroom::tools {
namespace {

// Blinking is news the first time. It is not again until the character has left off for this long.
constexpr gr_time kHabitLapses = 10 * GR_SECOND;

// Every small success is a small joy. A story has room only for what would show on a face.
constexpr double kStrongFeeling = 0.4;

constexpr std::string_view kDrama = "std/drama.role";
constexpr std::string_view kTalk = "std/talk.role";

constexpr std::array<std::string_view, 3> kDetailNames{"story", "actions", "all"};

bool is_always_told(gr_output_kind kind) {
    return kind == GR_OUTPUT_LINE || kind == GR_EVENT_RAISED || kind == GR_STATE_ENTERED ||
           kind == GR_OUTPUT_ERROR;
}

// Each goal and action, and whatever turns it aside. One that ends well shows by what comes next.
bool is_doing(const gr_output& output) {
    switch (output.kind) {
        case GR_ACTION_START:
        case GR_ACTION_CANCEL:
        case GR_ACTION_FAILED:
        case GR_ACTION_WAITING:
        case GR_GOAL_STARTED:
        case GR_GOAL_FAILED:
        case GR_GOAL_SUSPENDED:
        case GR_GOAL_RESUMED: return true;
        case GR_ACTION_DONE: return output.value.type != GR_UNKNOWN;
        case GR_GOAL_SUCCEEDED:
        case GR_GOAL_DROPPED: return output.depth == 0;
        default: return false;
    }
}

bool is_plot(const gr_output& output) {
    switch (output.kind) {
        // A top-level goal is often as broad as "amuse", and the one below it says how.
        case GR_GOAL_STARTED:
        case GR_GOAL_SUSPENDED:
        case GR_GOAL_RESUMED: return output.depth <= 1;
        case GR_GOAL_SUCCEEDED:
        case GR_GOAL_FAILED:
        case GR_GOAL_DROPPED: return output.depth == 0;
        default: return false;
    }
}

// The routes, legs and turns that a command such as `move_to` is made of.
bool is_footwork(const gr_output& output) {
    return output.kind != GR_OUTPUT_ERROR && output.depth > 0 && output.place.line != 0 &&
           output.place.path == stage::kMovementModule;
}

// The goals by which a feeling is worked out. The feeling itself is told.
bool is_appraisal(const gr_output& output, const gr_program* program) {
    const bool is_goal = output.kind >= GR_GOAL_STARTED && output.kind <= GR_GOAL_RESUMED;
    return is_goal &&
           ((output.place.line != 0 && output.place.path == kEmotionModule) ||
            (output.term.count == 4 && output.term.name == gr_find_name(program, "feel")));
}

// The events by which a script tells std.emotion what has happened.
bool is_cause_for_feeling(const gr_output& output, const gr_program* program) {
    constexpr std::array kEvents{"helped_by", "hindered_by", "fared",
                                 "treated",   "behaved",     "encountered"};
    return output.kind == GR_EVENT_RAISED && gr_find_name(program, "felt") != 0 &&
           std::ranges::any_of(kEvents, [&](const char* event) {
               return output.term.name == gr_find_name(program, event);
           });
}

// How scenes are run, or sentences taken in and answered, is not part of them, and the stage has
// its own words for its directions.
bool is_machinery(const gr_output& output, const gr_program* program) {
    const gr_name name = output.term.name;
    if (output.kind == GR_ACTION_START || output.kind == GR_ACTION_DONE ||
        output.kind == GR_ACTION_CANCEL) {
        const stage::BodyAction* action = stage::body_action_for(program, name);
        return action != nullptr && stage::is_direction(action->business);
    }
    const bool is_goal = output.kind >= GR_GOAL_STARTED && output.kind <= GR_GOAL_RESUMED;
    if (!is_goal && output.kind != GR_EVENT_RAISED) return false;
    return is_backstage(output, program) || (output.place.line != 0 && output.place.path == kTalk);
}

// How neighbours stop for each other, pass on news and settle up. What they say is told.
bool is_manners(const gr_output& output) {
    constexpr std::array<std::string_view, 3> kModules{"std/company.role", "std/gossip.role",
                                                       "std/trade.role"};
    return output.kind != GR_OUTPUT_ERROR && output.importance <= 0 && output.place.line != 0 &&
           std::ranges::count(kModules, output.place.path) > 0;
}

// Teasing someone else is a new thing to do, where jumping to another point is not.
uint64_t whom_it_concerns(const gr_term& term) {
    for (const gr_value& argument : arguments(term)) {
        if (argument.type == GR_ENTITY) return argument.as.entity.bits;
    }
    return 0;
}

}  // namespace

// A goal's place is that of its call, which for those that a scene is written out in is the
// scene's.
bool is_backstage(const gr_output& output, const gr_program* program) {
    if (output.kind < GR_GOAL_STARTED) return false;
    const std::string_view spelling = gr_name_text(program, output.term.name);
    return (output.place.line != 0 && output.place.path == kDrama) ||
           spelling.starts_with("std_") || spelling.find('.') != std::string_view::npos;
}

std::string_view name_of(Detail detail) { return kDetailNames.at(static_cast<size_t>(detail)); }

std::optional<Detail> detail_named(std::string_view name) {
    const auto found = std::ranges::find(kDetailNames, name);
    if (found == kDetailNames.end()) return std::nullopt;
    return static_cast<Detail>(found - kDetailNames.begin());
}

bool Story::includes(const gr_output& output, const gr_program* program) {
    if (output.kind == GR_GOAL_STARTED && output.importance <= 0)
        unimportant_.emplace(output.who.bits, output.term.name);
    // A line that is also an action is told once, as that action begins.
    if (output.kind == GR_OUTPUT_LINE && output.ticket != 0) return false;
    if (is_spoken_line(output, program)) return true;
    if (detail_ != Detail::All && (is_footwork(output) || is_appraisal(output, program)))
        return false;
    if (detail_ != Detail::All && is_machinery(output, program)) {
        if (output.kind == GR_GOAL_STARTED) in_scenes_.insert(output.who.bits);
        return false;
    }
    if (detail_ == Detail::Story && (is_cause_for_feeling(output, program) || is_manners(output)))
        return false;
    if (detail_ == Detail::Story && is_feeling(output)) return is_fresh_feeling(output);
    if (is_always_told(output.kind)) return true;
    switch (detail_) {
        case Detail::Story:
            if (output.importance > 0) return is_turning_point(output, program);
            return !knows_what_matters_to(output.who) && is_plot(output) && is_news(output);
        case Detail::Actions: return is_doing(output);
        case Detail::All: break;
    }
    return output.kind != GR_ACTION_BEGUN;
}

void Story::forget_habits() {
    habits_.clear();
    feelings_.clear();
    put_aside_.clear();
}

// Goals that are left out would leave a wide and meaningless margin.
uint32_t Story::indent_of(const gr_output& output) const {
    if (detail_ == Detail::Story) return 0;
    return in_scenes_.contains(output.who.bits) ? std::min(output.depth, 1U) : output.depth;
}

bool Story::is_minor(const gr_output& output) const {
    return detail_ == Detail::Story && output.importance <= 0 && is_plot(output);
}

// In a contest, the loser is put aside before the winner begins.
bool Story::yields_to_a_goal_that_is_told(const gr_output& output,
                                          const gr_program* program) const {
    const gr_name winner = gr_find_name(program, output.text);
    return winner != 0 && gr_find_declaration(program, winner) == nullptr &&
           !unimportant_.contains({output.who.bits, winner});
}

bool Story::is_turning_point(const gr_output& output, const gr_program* program) {
    const std::pair goal{output.who.bits, output.term.name};
    switch (output.kind) {
        case GR_GOAL_STARTED:
            last_resolve_[output.who.bits] = output.time;
            put_aside_.erase(goal);
            return true;
        case GR_GOAL_SUSPENDED:
            // Giving way to a goal that the story leaves out would need explaining.
            return (last_resolve_[output.who.bits] == output.time ||
                    yields_to_a_goal_that_is_told(output, program)) &&
                   put_aside_.insert(goal).second;
        case GR_GOAL_RESUMED: return put_aside_.erase(goal) > 0;
        case GR_GOAL_FAILED: return std::string_view(output.text) != "interrupted";
        default: return is_plot(output);
    }
}

bool Story::is_fresh_feeling(const gr_output& output) {
    const gr_value* parts = output.term.arguments;
    if (parts[2].as.number < kStrongFeeling) return false;
    const auto [told, is_new] = feelings_.try_emplace(
        {output.who.bits, parts[0].as.text, parts[1].as.entity.bits}, output.time);
    if (!is_new && output.time - told->second < kHabitLapses) return false;
    told->second = output.time;
    return true;
}

// An ending or a resumption is told if, and only if, the start or the suspension was.
bool Story::is_news(const gr_output& output) {
    const bool is_aside = output.kind == GR_GOAL_SUSPENDED || output.kind == GR_GOAL_RESUMED;
    const auto [entry, is_new] = habits_.try_emplace(
        {output.who.bits, is_aside, output.term.name, whom_it_concerns(output.term)});
    Habit& habit = entry->second;
    if (output.kind == GR_GOAL_STARTED || output.kind == GR_GOAL_SUSPENDED) {
        habit.was_told = is_new || output.time - habit.last_seen >= kHabitLapses;
    }
    habit.last_seen = output.time;
    return habit.was_told;
}

}  // namespace greenroom::tools
