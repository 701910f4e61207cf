#include "soccer/game/calls.h"

#include <array>

namespace greenroom::soccer {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(last_of(Play{})) + 1> kPlayWords{
    "before_kick_off",    "play_on",       "drop_ball",
    "time_over",          "kick_off",      "kick_in",
    "corner_kick",        "goal_kick",     "free_kick",
    "indirect_free_kick", "goal",          "offside",
    "foul_charge",        "foul_push",     "free_kick_fault",
    "back_pass",          "catch_fault",   "illegal_defense",
    "penalty_setup",      "penalty_ready", "penalty_taken",
    "penalty_miss",       "penalty_score"};

}  // namespace

std::string_view word_for(Play play) { return kPlayWords[static_cast<size_t>(play)]; }

std::string word_for(Mode mode) {
    std::string word(word_for(mode.play));
    if (has_side(mode.play)) word += {'_', letter(mode.side)};
    return word;
}

std::optional<Mode> mode_named(std::string_view word) {
    if (word.starts_with("goal_l_") || word.starts_with("goal_r_")) word = word.substr(0, 6);
    for (size_t i = 0; i < kPlayWords.size(); ++i) {
        for (const Side side : {Side::Left, Side::Right}) {
            const Mode mode{static_cast<Play>(i), side};
            if (word.starts_with(kPlayWords[i]) && word == word_for(mode)) return mode;
        }
    }
    return std::nullopt;
}

}  // namespace greenroom::soccer
