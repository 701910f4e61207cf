#pragma once

#include <string>
#include <vector>

#include "compiler/diagnostics.h"

namespace gr::compiler {

struct Token {
    enum class Kind : uint8_t {
        Word,
        Pattern,  // ?x, or ? alone
        Number,
        Duration,
        Sign,  // an operator or punctuation
        // Text is a Quote, then Pieces and expressions between '{' and '}', then a Quote.
        Quote,
        Piece,
        Newline,
        Indent,
        Dedent,
        End,
        Error,  // already reported
    };

    Kind kind = Kind::End;
    /// Whether a space comes before it.
    bool spaced = true;
    /// A comma with a digit hard against each side.
    bool between_digits = false;
    Span span;
    /// A duration is in microseconds.
    double number = 0;
    /// Of the Quote that ends a text: the `@id` after it, if there is one.
    Span id;

    std::string_view text() const { return span.text(); }
    Span with_id() const { return span.to(id); }
    bool is(std::string_view word_or_sign) const {
        return (kind == Kind::Word || kind == Kind::Sign) && text() == word_or_sign;
    }
};

/// Splits one line, which holds no '\n', into tokens.
void scan_line(Span line, Diagnostics& diagnostics, std::vector<Token>& tokens);

/// Scans a whole script, joining lines that carry on and marking where blocks open and close.
std::vector<Token> scan(const Source& source, Diagnostics& diagnostics);

/// A Piece with its escapes replaced.
std::string unescape(std::string_view piece);

/// Microseconds in "ms", "s", "m", "h" or "d", and zero for anything else.
double unit_length(std::string_view unit);

}  // namespace gr::compiler
