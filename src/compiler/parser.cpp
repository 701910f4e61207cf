// Moving through the tokens, and recovering from mistakes.
#include "compiler/parser.h"

#include <algorithm>
#include <array>

#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Kind = Token::Kind;

bool is_reserved(std::string_view word) {
    for (const std::string_view reserved :
         {"and", "or", "not", "if", "else", "true", "false", "unknown", "self"}) {
        if (word == reserved) return true;
    }
    return false;
}

std::string describe(const Token& token) {
    switch (token.kind) {
        case Kind::Newline:
        case Kind::Dedent:
        case Kind::End: return "the end of the line";
        case Kind::Indent: return "an indented line";
        case Kind::Quote:
        case Kind::Piece: return "text";
        default: return fmt::format("'{}'", token.text());
    }
}

}  // namespace

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
    if (++parser.depth_ <= limits::kNesting) return;
    parser.lose(parser.peek().span,
                fmt::format("this is nested more than {} deep", limits::kNesting),
                "move part of it into a function or a goal", Code::Limit);
}

const Token& Parser::peek(size_t ahead) const {
    static const Token kNothing{.kind = Kind::Error};
    return lost_ ? kNothing : tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

const Token& Parser::take() { return lost_ || at(Kind::End) ? tokens_[at_] : tokens_[at_++]; }

bool Parser::accept(std::string_view word_or_sign) {
    if (!peek().is(word_or_sign)) return false;
    take();
    return true;
}

bool Parser::accept_keyword(std::string_view word) {
    const Token& next = peek(1);
    const bool called = next.is("(") && !next.spaced;
    const bool assigned =
        next.is("=") || next.is("+=") || next.is("-=") || next.is("*=") || next.is("/=");
    return !called && !assigned && accept(word);
}

bool Parser::accept_before_name(std::string_view word) {
    constexpr std::array<std::string_view, 10> kAnnotations{
        "until",      "while",    "within",     "for", "priority",
        "importance", "cooldown", "persistent", "on",  "if"};
    const Token& next = peek(1);
    const bool called = peek(2).is("(") && !peek(2).spaced;
    return next.kind == Kind::Word &&
           (called || std::ranges::count(kAnnotations, next.text()) == 0) && accept(word);
}

bool Parser::expect(std::string_view word_or_sign, std::string help) {
    if (accept(word_or_sign)) return true;
    expected(fmt::format("'{}'", word_or_sign), std::move(help));
    return false;
}

Parser::Name Parser::name(std::string_view what) {
    if (at(Kind::Word) && !is_reserved(peek().text())) {
        const Token& word = take();
        return {word.text(), word.span};
    }
    expected(what, at(Kind::Word) ? "this word is reserved, so choose another name" : "");
    return {{}, tokens_[at_].span};
}

std::vector<Parser::Name> Parser::names(std::string_view what) {
    std::vector<Name> result;
    do {
        if (const Name next = name(what)) result.push_back(next);
    } while (accept(","));
    return result;
}

void Parser::lose(Span span, std::string message, std::string help, Code code) {
    if (std::exchange(lost_, true) || tokens_[at_].kind == Kind::Error) return;
    diagnostics_.report_unreadable(code, span, std::move(message), std::move(help));
}

void Parser::expected(std::string_view what, std::string help) {
    if (lost_) return;
    std::string advice = advice_for_stray();
    lose(peek().span, fmt::format("expected {} but found {}", what, describe(peek())),
         advice.empty() ? std::move(help) : std::move(advice));
}

std::string Parser::advice_for_stray() const {
    if (peek().between_digits) return "if this is a decimal comma, write a point";
    if (peek().is("was")) return "'was' comes straight after a declaration's name and parameters";
    if (peek().is("worth") || peek().is("activation") || peek().is("boring"))
        return fmt::format("'{}' goes on a line of a 'compete'", peek().text());
    if (peek().is("=")) return "to compare two values, write '=='";
    if (at(Kind::Word) && previous().kind == Kind::Number) {
        const std::string_view word = peek().text();
        if (unit_length(word) > 0 || word.starts_with("sec") || word.starts_with("min")) {
            return fmt::format("a time is written with no space, as in {}{}", previous().text(),
                               unit_length(word) > 0 ? word : word.substr(0, 1));
        }
    }
    return {};
}

void Parser::end_line() {
    if (!lost_ && !at(Kind::Newline)) {
        const std::string help =
            at(Kind::Word) ? suggest(peek().text(),
                                     {"until", "while", "within", "priority", "importance",
                                      "persistent", "cooldown", "specificity", "replacing", "uses",
                                      "drifts", "worth", "activation", "boring", "weight"})
                           : "";
        expected("the end of the line", help);
    }
    const bool was_lost = std::exchange(lost_, false);
    while (!at(Kind::Newline) && !at(Kind::End)) take();
    for (size_t i = line_start_; was_lost && i < at_; ++i) diagnostics_.excuse(tokens_[i].text());
    take();
    if (at(Kind::Indent)) {
        if (!was_lost) {
            diagnostics_.report_unreadable(
                Code::Indentation, peek().span,
                "this line is indented, but the one above opens no block",
                "line it up with the line above");
        }
        take();
        skip_block();
    }
    line_start_ = at_;
}

// Its Indent has been taken.
void Parser::skip_block() {
    for (int open = 1; open > 0 && !at(Kind::End);) {
        const Token& token = take();
        open += (token.kind == Kind::Indent) - (token.kind == Kind::Dedent);
        diagnostics_.excuse(token.text());
    }
    line_start_ = at_;
}

// Returns false if there is nothing to read. The block under a broken heading is still read.
bool Parser::open_block(std::string_view what) {
    if (!lost_ && !accept(":")) {
        const bool ends = at(Kind::Newline);
        expected("':'", ends ? "add it at the end of this line"
                             : suggest(peek().text(),
                                       {"until", "while", "within", "priority", "importance",
                                        "persistent", "cooldown", "specificity", "extends", "plays",
                                        "shuffled", "inhibition", "utility"}));
    }
    if (!at_line_end()) return true;

    const bool was_lost = std::exchange(lost_, false);
    while (!at(Kind::Newline) && !at(Kind::End)) take();
    for (size_t i = line_start_; was_lost && i < at_; ++i) diagnostics_.excuse(tokens_[i].text());
    const Span end = take().span;
    const bool indented = at(Kind::Indent);
    if (indented) take();
    if (!indented && !was_lost) {
        diagnostics_.report_unreadable(Code::Indentation, end, "this block is empty",
                                       fmt::format("indent {} below it", what));
    }
    line_start_ = at_;
    return indented;
}

bool Parser::next_line_in_block() {
    if (diagnostics_.is_full()) at_ = tokens_.size() - 1;
    const bool more = !at(Kind::Dedent) && !at(Kind::End);
    if (!more) take();
    line_start_ = at_;
    return more;
}

}  // namespace gr::compiler
