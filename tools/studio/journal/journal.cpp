#include "studio/journal/journal.h"

#include <algorithm>
#include <array>
#include <utility>

namespace greenroom::studio {
namespace {

// At about 200 bytes each. It is a day of the woggles' story, and two hours of their actions.
constexpr size_t kMostRows = 200000;
// A persistent goal can go wrong ten times a second.
constexpr gr_time kBetweenErrors = 5 * GR_SECOND;

bool is_about_a_goal(const gr_output& output) {
    return output.kind >= GR_GOAL_STARTED && output.kind <= GR_GOAL_RESUMED;
}

Row::Kind kind_of(const gr_output& output, const gr_program* program) {
    if (output.kind == GR_OUTPUT_LINE || tools::is_spoken_line(output, program))
        return Row::Kind::Say;
    if (output.kind == GR_OUTPUT_ERROR) return Row::Kind::Error;
    if (output.kind == GR_STATE_ENTERED) return Row::Kind::State;
    if (output.kind == GR_EVENT_RAISED)
        return tools::is_feeling(output) ? Row::Kind::Feeling : Row::Kind::Event;
    return is_about_a_goal(output) ? Row::Kind::Goal : Row::Kind::Action;
}

// Outputs come in order of time, but one of the stage's own may come before the minds' that led to
// it.
template <typename Entry>
void keep(std::deque<Entry>& all, Entry entry) {
    auto place = all.end();
    while (place != all.begin() && (place - 1)->time > entry.time) --place;
    all.insert(place, std::move(entry));
    if (all.size() > kMostRows) all.pop_front();
}

void drop_after(auto& all, gr_time time) {
    while (!all.empty() && all.back().time > time) all.pop_back();
}

}  // namespace

const char* name_of(Row::Kind kind) {
    constexpr std::array kNames{"goal",  "action", "say",     "feeling",   "event", "state",
                                "stage", "error",  "failure", "dithering", "stuck"};
    return kNames.at(static_cast<size_t>(kind));
}

void Journal::on_output(Playbill& playbill, const gr_output& output) {
    const gr_program* program = playbill.program();
    if (tools::is_addressing(output, program))
        hearers_[playbill.name_of(output.who)] =
            playbill.name_of(output.term.arguments[0].as.entity);
    const bool knew_what_matters = storyteller_.knows_what_matters_to(output.who);
    const bool is_action = action_teller_.includes(output, program);
    // No goal is behind a player's act, so it is all the story that there is.
    const bool is_players = (output.kind == GR_ACTION_START || output.kind == GR_ACTION_FAILED) &&
                            output.place.line == 0;
    const bool is_story = storyteller_.includes(output, program) || (is_players && is_action);
    const bool matters = is_about_a_goal(output) && follow_goal(playbill, output, is_action);
    std::optional<BadHabit> habit = habits_.note(output, matters, playbill.narrator());
    if (!is_action && !is_story && !habit) return;

    Row row = row_for(playbill, output);
    if (row.kind == Row::Kind::Error && is_repeated(row)) return;
    const bool has_failed =
        output.kind == GR_GOAL_FAILED || (is_players && output.kind == GR_ACTION_FAILED);
    if (has_failed && (is_story || output.depth == 0)) row.kind = Row::Kind::Failure;
    if (row.kind == Row::Kind::Say) {
        keep(lines_,
             {row.time, row.who,
              playbill.narrator().line(
                  output.kind == GR_OUTPUT_LINE ? output.text : output.term.arguments[0].as.text,
                  output.place),
              std::exchange(hearers_[row.who], "")});
    }
    if (!knew_what_matters && storyteller_.knows_what_matters_to(output.who)) {
        const auto moment = std::ranges::lower_bound(story_, row.time, {}, &Row::time);
        const auto is_eclipsed = [&](const Row& it) { return it.is_minor && it.who == row.who; };
        story_.erase(std::remove_if(moment, story_.end(), is_eclipsed), story_.end());
    }
    if (is_story) {
        tell(row);
    } else if (is_action) {
        keep(actions_, row);
    }
    if (!habit) return;
    row.kind = habit->kind;
    row.text = std::move(habit->text);
    row.is_minor = false;
    tell(row);
}

void Journal::on_aside(gr_time time, std::string_view who, std::string_view sentence) {
    tell({time, Row::Kind::Stage, std::string(who), std::string(sentence)});
}

void Journal::forget_after(gr_time time) {
    hearers_.clear();
    drop_after(story_, time);
    drop_after(actions_, time);
    drop_after(troubles_, time);
    drop_after(lines_, time);
    for (auto& [who, lane] : lanes_) lane.forget_after(time);
    plots_.forget_after(time);
    habits_ = {};
    storyteller_.forget_habits();
    if (time < 0) storyteller_ = tools::Story(tools::Detail::Story);
}

const Lane* Journal::lane_of(const std::string& who) const {
    const auto found = lanes_.find(who);
    return found == lanes_.end() ? nullptr : &found->second;
}

Row Journal::row_for(Playbill& playbill, const gr_output& output) {
    Row row{output.time, kind_of(output, playbill.program()), playbill.name_of(output.who),
            playbill.narrator().sentence_for(output)};
    if (row.kind == Row::Kind::Goal || row.kind == Row::Kind::Action)
        row.about = playbill.narrator().name_of(output.term.name);
    if (output.place.line != 0) {
        auto path = paths_.find(std::string_view(output.place.path));
        if (path == paths_.end()) path = paths_.emplace(output.place.path).first;
        row.place = {path->c_str(), output.place.line, output.place.column};
    }
    row.depth = action_teller_.indent_of(output);
    row.is_minor = storyteller_.is_minor(output);
    return row;
}

// A lane has the goals that the story would, but has each however often it comes. Returns whether
// this is one of them.
bool Journal::follow_goal(Playbill& playbill, const gr_output& output, bool is_told) {
    const bool is_minor = output.importance <= 0;
    if (is_minor && (output.depth > 1 || storyteller_.knows_what_matters_to(output.who)))
        return false;
    Lane& lane = lanes_[playbill.name_of(output.who)];
    tools::Narrator& narrator = playbill.narrator();
    const std::string& goal = narrator.name_of(output.term.name);
    if (output.kind == GR_GOAL_STARTED || output.kind == GR_GOAL_RESUMED) {
        if (!is_told) return false;
        lane.open({.from = output.time,
                   .goal = goal,
                   .text = narrator.words_for(output.term),
                   .depth = output.depth,
                   .is_minor = is_minor});
        return true;
    }
    if (output.kind == GR_GOAL_PLANNED || !lane.is_open(goal)) return false;
    lane.close(output, narrator.words_for(output.term));
    return true;
}

bool Journal::is_repeated(const Row& error) const {
    const auto recent =
        std::ranges::lower_bound(troubles_, error.time - kBetweenErrors, {}, &Row::time);
    return std::any_of(recent, troubles_.end(), [&](const Row& each) {
        return each.kind == error.kind && each.place.line == error.place.line &&
               each.place.path == error.place.path && each.who == error.who;
    });
}

void Journal::tell(const Row& row) {
    keep(story_, row);
    keep(actions_, row);
    if (row.is_trouble()) keep(troubles_, row);
    if (row.who.empty()) return;
    Lane& lane = lanes_[row.who];
    if (row.kind != Row::Kind::Goal) lane.mark(row);
    if (story_.size() == kMostRows) lane.forget_before(story_.front().time);
}

}  // namespace greenroom::studio
