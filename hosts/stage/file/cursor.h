// Steps through the tokens of one line. Whatever does not find what it wants throws a Mistake.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "stage/file/lexer.h"
#include "stage/file/outline.h"

namespace greenroom::stage {

class Cursor {
public:
    /// Keeps `line`.
    explicit Cursor(const Line& line);

    /// Past the last token, one of kind End.
    const Token& peek(size_t ahead = 0) const;
    bool at_end() const { return peek().kind == Token::Kind::End; }
    const Token& take();
    /// Passes over a token without asking whether it is a mistake.
    void skip() { ++next_; }

    /// Takes the next token if it is spelled this way.
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling, std::string help = "");
    void expect_end(std::string help = "") const;
    /// `what` is for the message, as in "expected a name".
    const Token& word(std::string_view what);
    std::string_view choice(const Words& choices);
    /// One that is not yet in `given`, to which it is added.
    std::string_view fresh_choice(const Words& choices, Words& given);
    double number(std::string_view what, double low, double high);
    gr_time time(std::string_view what, gr_time least);

    /// From `first` to the last token taken.
    Span span_from(const Token& first) const;
    /// The same stretch as text, on one line and without comments.
    std::string wording_from(const Token& first) const;
    Mistake unexpected(std::string_view wanted, std::string help = "") const;

private:
    const Line& line_;
    size_t next_ = 0;
    Token end_;
};

}  // namespace greenroom::stage
