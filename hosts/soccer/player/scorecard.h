// The state of the match, as one player has it from the referee.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "soccer/game/calls.h"

namespace greenroom::soccer {

struct Scorecard {
    Mode mode;
    int steps_since_call = 0;
    int time_of_call = 0;
    std::string last_word;
    std::array<int, 2> goals{};
    std::array<int, 2> penalties_taken{};
    std::optional<Side> caught_by;       ///< Whose keeper is holding the ball.
    std::optional<Side> shoot_out_goal;  ///< The end at which both teams take their penalties.

    /// Returns false for a word that is late or repeated, which changes nothing.
    bool hear(int time, std::string_view word);
    void set(Mode next, int time);
    bool is_clock_running() const;
    /// Whether the clock shows that the call which ended this mode must have been lost.
    bool is_outdated(int time, double drop_ball_time) const;
};

}  // namespace greenroom::soccer
