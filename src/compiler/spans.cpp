#include "compiler/spans.h"

#include <algorithm>

namespace gr::compiler {

Spans::Spans(const Source& source) {
    Diagnostics reported_already;
    tokens_ = scan(source, reported_already);
}

size_t Spans::token_at(Span span) const {
    const auto begin_of = [](const Token& token) { return token.span.begin; };
    auto at = static_cast<size_t>(std::ranges::lower_bound(tokens_, span.begin, {}, begin_of) -
                                  tokens_.begin());
    while (at + 1 < tokens_.size() && is_layout(at)) ++at;
    return std::min(at, tokens_.size() - 1);
}

Span Spans::span_of(size_t first, size_t end) const {
    end = std::max(end, first + 1);
    while (end > first + 1 && is_layout(end - 1)) --end;
    return tokens_[first].span.to(tokens_[end - 1].with_id());
}

Span Spans::span_from(size_t first) const {
    size_t end = first;
    for (int open = 0; tokens_[end].kind != Token::Kind::End;) {
        const Token::Kind kind = tokens_[end++].kind;
        open += (kind == Token::Kind::Indent) - (kind == Token::Kind::Dedent);
        const bool ends_line = kind == Token::Kind::Newline || kind == Token::Kind::Dedent;
        if (ends_line && open == 0 && tokens_[end].kind != Token::Kind::Indent) break;
    }
    return span_of(first, end);
}

Span Spans::declaration_of(const syntax::Name& name) const {
    size_t first = token_at(name.span);
    while (first > 0 && !is_layout(first - 1) && !tokens_[first - 1].is(":")) --first;
    return span_from(first);
}

Span Spans::span_of(const syntax::Statement& step) const {
    if (step.extent.end > 0) return span_of(step.extent.first, step.extent.end);
    const Span own = span_from(token_at(step.span));
    return step.otherwise.empty() ? own : own.to(span_of(step.otherwise.back()));
}

Span Spans::opening(size_t heading, Span first_step) const {
    for (int open = 0; tokens_[heading].span.begin < first_step.begin; ++heading) {
        const Token& token = tokens_[heading];
        open += (token.is("(") || token.is("[")) - (token.is(")") || token.is("]"));
        if (open == 0 && token.is(":")) return token.span;
    }
    return first_step;
}

Span Spans::reach_of(size_t token) const {
    size_t end = token;
    while (!is_layout(end)) ++end;
    if (end + 1 < tokens_.size() && tokens_[end + 1].kind == Token::Kind::Indent)
        return span_from(token);
    for (int open = 0; open >= 0 && tokens_[end].kind != Token::Kind::End; ++end) {
        const Token::Kind kind = tokens_[end].kind;
        open += (kind == Token::Kind::Indent) - (kind == Token::Kind::Dedent);
    }
    return span_of(token, end);
}

}  // namespace gr::compiler
