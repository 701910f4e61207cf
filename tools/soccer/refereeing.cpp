#include "soccer/refereeing.h"

#include <fmt/core.h>

#include <algorithm>

#include "narrator.h"

namespace greenroom::tools {
namespace {

std::string with_spaces(std::string_view word) {
    std::string words = on_one_line(word);
    std::ranges::replace(words, '_', ' ');
    return words;
}

}  // namespace

std::string words_for_mode(soccer::Mode mode, soccer::Side ours) {
    std::string play = with_spaces(soccer::word_for(mode.play));
    const bool is_ours = mode.side == ours;
    if (!soccer::has_side(mode.play)) return play;
    if (mode.play == soccer::Play::Goal) return is_ours ? "a goal for us" : "a goal for them";
    if (soccer::is_offence(mode.play)) return play + (is_ours ? " by us" : " by them");
    return (is_ours ? "our " : "their ") + play;
}

std::string words_of_referee(std::string_view word, soccer::Side ours) {
    if (const auto mode = soccer::mode_named(word)) return "calls " + words_for_mode(*mode, ours);
    for (const soccer::Side side : {ours, soccer::other(ours)}) {
        if (!word.ends_with(std::string{'_', soccer::letter(side)})) continue;
        return fmt::format("calls {} {}", side == ours ? "our" : "their",
                           with_spaces(word.substr(0, word.size() - 2)));
    }
    return "calls " + with_spaces(word);
}

}  // namespace greenroom::tools
