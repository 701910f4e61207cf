#include "stage/file/cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace greenroom::stage {
namespace {

size_t end_of(const Token& token) { return token.span.offset + token.span.length; }

}  // namespace

Cursor::Cursor(const Line& line) : line_(line), end_{.span = {end_of(line.back()), 0}} {}

const Token& Cursor::peek(size_t ahead) const {
    return next_ + ahead < line_.size() ? line_[next_ + ahead] : end_;
}

const Token& Cursor::take() {
    const Token& token = peek();
    if (token.mistake) throw Mistake(*token.mistake);
    if (!at_end()) skip();
    return token;
}

bool Cursor::accept(std::string_view spelling) {
    if (!peek().is(spelling)) return false;
    take();
    return true;
}

void Cursor::expect(std::string_view spelling, std::string help) {
    if (!accept(spelling)) throw unexpected(fmt::format("'{}'", spelling), std::move(help));
}

void Cursor::expect_end(std::string help) const {
    if (!at_end()) throw unexpected("the end of the line", std::move(help));
}

const Token& Cursor::word(std::string_view what) {
    if (peek().kind != Token::Kind::Word) throw unexpected(what);
    return take();
}

std::string_view Cursor::choice(const Words& choices) {
    if (std::ranges::find(choices, peek().spelling) == choices.end()) {
        throw unexpected(any_one_of(choices), suggest(peek().spelling, choices));
    }
    return take().spelling;
}

std::string_view Cursor::fresh_choice(const Words& choices, Words& given) {
    const Span span = peek().span;
    const std::string_view chosen = choice(choices);
    if (std::ranges::count(given, chosen) > 0) {
        throw Mistake{span, fmt::format("'{}' is given twice", chosen)};
    }
    return given.emplace_back(chosen);
}

double Cursor::number(std::string_view what, double low, double high) {
    if (peek().value.type != GR_NUMBER) {
        const bool has_unit = peek().value.type == GR_TIME;
        throw unexpected(fmt::format("a number for {}", what),
                         has_unit ? "leave out the unit" : "");
    }
    const Token& token = take();
    if (peek().mistake) throw Mistake(*peek().mistake);  // The 0 of "0,5" is not the problem.
    if (token.value.number < low || token.value.number > high) {
        throw Mistake{token.span, fmt::format("{} must be from {} to {}", what, low, high)};
    }
    return token.value.number;
}

gr_time Cursor::time(std::string_view what, gr_time least) {
    if (peek().value.type == GR_NUMBER) {
        if (peek(1).mistake) throw Mistake(*peek(1).mistake);
        throw Mistake{peek().span, "a time needs a unit",
                      fmt::format("write {0}s or {0}ms, with no space", peek().spelling)};
    }
    if (peek().value.type != GR_TIME) throw unexpected("a time, such as 2s");
    const Token& token = take();
    if (token.value.time < least) {
        throw Mistake{token.span,
                      fmt::format("{} must be at least {}ms", what, least / GR_MILLISECOND)};
    }
    return token.value.time;
}

Span Cursor::span_from(const Token& first) const {
    return {first.span.offset, end_of(line_[next_ - 1]) - first.span.offset};
}

std::string Cursor::wording_from(const Token& first) const {
    std::string wording(first.spelling);
    for (size_t i = &first - line_.data() + 1; i < next_; ++i) {
        if (line_[i].span.offset > end_of(line_[i - 1])) wording += ' ';
        wording += line_[i].spelling;
    }
    return wording;
}

Mistake Cursor::unexpected(std::string_view wanted, std::string help) const {
    const Token& token = peek();
    if (token.mistake) return *token.mistake;
    const std::string found =
        at_end() ? "the line ends" : fmt::format("found '{}'", token.spelling);
    return {token.span, fmt::format("expected {}, but {}", wanted, found), std::move(help)};
}

}  // namespace greenroom::stage
