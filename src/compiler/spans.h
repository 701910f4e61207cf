#pragma once

#include "compiler/lexer.h"
#include "compiler/syntax.h"

namespace gr::compiler {

/// The parser notes where things begin. This finds their ends among a script's tokens.
class Spans {
public:
    explicit Spans(const Source& source);

    const std::vector<Token>& tokens() const { return tokens_; }
    size_t token_at(Span span) const;

    Span span_of(size_t first, size_t end) const;
    Span span_of(const syntax::Statement& step) const;
    /// The line that has this name, and any block below it.
    Span declaration_of(const syntax::Name& name) const;
    /// Where a block begins: at the colon that follows `heading`, or else at its first step.
    Span opening(size_t heading, Span first_step) const;
    /// As far as a name that is given here could be used: in its line's block, or else in the
    /// rest of the block that it is in.
    Span reach_of(size_t token) const;

private:
    bool is_layout(size_t token) const { return tokens_[token].kind >= Token::Kind::Newline; }
    /// The rest of the line, and any block below it.
    Span span_from(size_t first) const;

    std::vector<Token> tokens_;
};

}  // namespace gr::compiler
