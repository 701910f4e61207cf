// Puts the outputs of a cast into words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "greenroom/greenroom.hpp"

namespace greenroom::tools {

class Narrator {
public:
    /// Keeps both.
    Narrator(const gr_program* program, const gr_cast* cast) : program_(program), cast_(cast) {}

    /// A name is remembered from the first time it is asked for, so it outlasts a despawn.
    const std::string& name_of(gr_entity entity);
    const char* name_of(gr_name name) const { return gr_name_text(program_, name); }

    /// As a script would write it, but with numbers rounded for reading.
    std::string words_for(const gr_value& value);
    std::string words_for(const gr_term& term);
    /// What the character did, without its name: "sets out to protect(shrimp)".
    std::string sentence_for(const gr_output& output);

    /// One row of a transcript, with its newline.
    std::string row(gr_time time, gr_entity who, uint32_t depth, std::string_view sentence);

private:
    std::string words_for_each(const gr_value* values, size_t count);

    const gr_program* program_;
    const gr_cast* cast_;
    std::unordered_map<uint64_t, std::string> names_;
    size_t name_width_ = 0;
};

double in_seconds(gr_time time);

/// "1 script", "2 scripts"
std::string counted(size_t count, std::string_view noun);

}  // namespace greenroom::tools
