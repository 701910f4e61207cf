#include "soccer/player/scorecard.h"

#include "soccer/game/expression.h"

namespace greenroom::soccer {
namespace {

std::optional<Side> side_after(std::string_view prefix, std::string_view word) {
    if (!word.starts_with(prefix)) return std::nullopt;
    return word.ends_with('l') ? Side::Left : Side::Right;
}

}  // namespace

bool Scorecard::hear(int time, std::string_view word) {
    if (time < time_of_call || (time == time_of_call && word == last_word)) return false;
    last_word = word;
    time_of_call = time;
    if (const auto side = side_after("goalie_catch_ball_", word)) caught_by = side;
    if (const auto side = side_after("penalty_onfield_", word)) shoot_out_goal = side;
    const std::optional<Mode> next = mode_named(word);
    if (!next) return true;
    const auto team = static_cast<size_t>(next->side);
    if (next->play == Play::Goal) {
        const double count = Reader(word.substr(word.rfind('_') + 1)).number().value_or(-1);
        goals[team] = count >= 0 && count < 1e6 ? static_cast<int>(count) : goals[team] + 1;
    }
    if (next->play == Play::PenaltyMiss || next->play == Play::PenaltyScore)
        ++penalties_taken[team];
    set(*next, time);
    return true;
}

void Scorecard::set(Mode next, int time) {
    if (next.play != Play::FreeKick || next.side != caught_by) caught_by.reset();
    mode = next;
    steps_since_call = 0;
    time_of_call = time;
}

bool Scorecard::is_clock_running() const {
    return mode.play != Play::BeforeKickOff && mode.play != Play::TimeOver &&
           mode.play != Play::Goal && !is_offence(mode.play);
}

bool Scorecard::is_outdated(int time, double drop_ball_time) const {
    if (is_restart(mode.play)) return time > time_of_call + drop_ball_time + 2;
    return !is_clock_running() && mode.play != Play::TimeOver && time > time_of_call + 2;
}

}  // namespace greenroom::soccer
