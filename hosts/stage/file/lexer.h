// Splits one line of a stage file into words, numbers and punctuation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stage/file/mistake.h"
#include "stage/value.h"

namespace greenroom::stage {

struct Token {
    enum class Kind : uint8_t { Word, Literal, Symbol, Bad, End };

    Kind kind = Kind::End;
    Span span;
    std::string_view spelling;
    Value value;  ///< Of a literal.
    /// For a bad token, what is wrong. A comma between two digits has one too, which applies
    /// unless the comma turns out to be part of a point, such as `(3,4)`.
    std::optional<Mistake> mistake;

    bool is(std::string_view word) const { return spelling == word; }
};

/// Reads from `start` to the end of its line, or to the first bad token.
std::vector<Token> tokens_of_line(std::string_view text, size_t start);

/// Reads a length of time such as `250ms`, or gives nothing if that is not all of `text`.
std::optional<gr_time> parse_time(std::string_view text);

}  // namespace greenroom::stage
