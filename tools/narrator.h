// Puts the outputs of a cast into words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "greenroom/greenroom.hpp"

namespace greenroom::tools {

inline constexpr std::string_view kEmotionModule = "std/emotion.role";

/// Whether it is that module's event `felt`.
bool is_feeling(const gr_output& output);

class Narrator {
public:
    /// Keeps both.
    explicit Narrator(const gr_cast* cast, const gr_translation* translation = nullptr)
        : cast_(cast), translation_(translation) {}

    /// A name is remembered from the first time it is asked for, so it outlasts a despawn or an
    /// edit. `if_gone` serves for someone who was never met.
    const std::string& name_of(gr_entity who, const char* if_gone = "");
    const std::string& name_of(gr_name name);
    /// Learns afresh the name of everyone living, who may leave before doing anything.
    void meet_everyone();
    void meet(const std::string& name);
    const std::set<std::string>& names_met() const { return names_met_; }

    /// As a script would write it, but with numbers rounded for reading.
    std::string words_for(const gr_value& value);
    std::string words_for(const gr_term& term);
    /// What was said, in the language that it is being told in.
    std::string line(const std::string& text, gr_place place = {}) const;
    /// What the character did, without its name: "sets out to protect(shrimp)".
    std::string sentence_for(const gr_output& output);

    /// One row of a transcript, with its newline.
    std::string row(gr_time time, gr_entity who, uint32_t depth, std::string_view sentence) {
        return row(time, name_of(who), depth, sentence);
    }
    std::string row(gr_time time, std::string_view who, uint32_t depth,
                    std::string_view sentence) const;

private:
    std::string words_for_feeling(const gr_output& output);
    std::string words_for_each(const gr_value* values, size_t count);

    const gr_cast* cast_;
    const gr_translation* translation_;
    std::unordered_map<uint64_t, std::string> names_;
    std::unordered_map<gr_name, std::string> spellings_;
    std::set<std::string> names_met_;
    size_t name_width_ = 0;
};

/// Whether it is the start of the action `say`, whose first argument is then the line.
bool is_spoken_line(const gr_output& output, const gr_program* program);
/// Whether it starts an `address`, whose first argument is then whom the next line is for.
bool is_addressing(const gr_output& output, const gr_program* program);

double in_seconds(gr_time time);
/// "12.5s", in full.
std::string words_for_time(gr_time time);
/// "It waits. (pond.role:3:5)", or just the text if there is no place.
std::string with_place(std::string_view text, gr_place place);
/// So that it stays on its row, and cannot send escapes to the terminal.
std::string on_one_line(std::string_view text);

/// "1 script", "2 scripts"
std::string counted(size_t count, std::string_view noun, std::string_view plural = "");

}  // namespace greenroom::tools
