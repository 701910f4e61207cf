#pragma once

#include "language/index.h"

namespace greenroom::language {

struct Completion {
    std::string word;
    std::string kind;  ///< As a mention has it, or "keyword".
    std::string heading;
    std::string comment;
};

struct Completions {
    uint32_t begin = 0;  ///< Of the part of a word that has been typed.
    /// The nearest first. They are not narrowed to what has been typed, which an editor does.
    std::vector<Completion> items;
};

Completions complete(const Index& index, const Script& script, uint32_t offset);

}  // namespace greenroom::language
