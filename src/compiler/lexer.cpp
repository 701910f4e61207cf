// The tokens of one line.
#include "compiler/lexer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/decimal.h"
#include "base/ids.h"
#include "compiler/characters.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Kind = Token::Kind;

// Longest first.
constexpr std::array<std::string_view, 25> kSigns{
    "->", "..", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "(", ")", "[",
    "]",  ",",  ":",  ".",  "=",  "<",  ">",  "+",  "-",  "*",  "/", "%"};
constexpr std::string_view kEscapes = "\"\\nt{}";

class LineScanner {
public:
    LineScanner(Span line, Diagnostics& diagnostics, std::vector<Token>& tokens)
        : source_(*line.source),
          at_(line.begin),
          end_(line.end),
          diagnostics_(diagnostics),
          tokens_(tokens) {}

    void scan() {
        while (skip_spaces() && peek() != '#') scan_token(0);
    }

private:
    std::string_view rest() const { return source_.text().substr(at_, end_ - at_); }
    char peek(uint32_t ahead = 0) const {
        return at_ + ahead < end_ ? source_.text()[at_ + ahead] : '\0';
    }

    /// Returns false at the end of the line.
    bool skip_spaces() {
        while (peek() == ' ' || peek() == '\t') {
            ++at_;
            spaced_ = true;
        }
        return at_ < end_;
    }

    Token& add(Kind kind, uint32_t begin) {
        return tokens_.emplace_back(Token{
            .kind = kind, .spaced = std::exchange(spaced_, false), .span = {&source_, begin, at_}});
    }

    // The rest of the line cannot be trusted, so its words are only noted.
    void refuse(Code code, uint32_t begin, std::string message, std::string help) {
        diagnostics_.report_unreadable(code, {&source_, begin, at_}, std::move(message),
                                       std::move(help));
        add(Kind::Error, begin);
        const std::string_view skipped = rest();
        while (at_ < end_) {
            const uint32_t start = at_;
            if (peek() == '?') ++at_;
            skip_name();
            if (at_ == start) at_ += first_character(rest()).length;
            diagnostics_.excuse(source_.text().substr(start, at_ - start));
        }
        const size_t last = skipped.substr(0, skipped.find(" #")).find_last_not_of(" \t");
        if (last != std::string_view::npos && skipped[last] == ':') {
            const auto colon = static_cast<uint32_t>(end_ - skipped.size() + last);
            tokens_.push_back({.kind = Kind::Sign, .span = {&source_, colon, colon + 1}});
        }
    }

    void skip_name() {
        while (at_ < end_ && is_name_character(first_character(rest()).code)) {
            at_ += first_character(rest()).length;
        }
    }

    void skip_digits() {
        while (is_digit(peek())) ++at_;
    }

    void scan_token(int depth) {
        const uint32_t begin = at_;
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return scan_number();
        if (peek() == '"') return scan_text(depth);
        if (peek() == '?' || is_name_character(first_character(rest()).code)) {
            const Kind kind = peek() == '?' ? Kind::Pattern : Kind::Word;
            if (kind == Kind::Pattern) ++at_;
            skip_name();
            if (at_ - begin > limits::kNameBytes) {
                return refuse(Code::Limit, begin,
                              fmt::format("a name may have at most {} bytes", limits::kNameBytes),
                              "");
            }
            add(kind, begin);
            return;
        }
        for (const std::string_view sign : kSigns) {
            if (!rest().starts_with(sign) || rest().starts_with("//")) continue;
            const bool after_number =
                !spaced_ && !tokens_.empty() && tokens_.back().kind == Kind::Number;
            at_ += static_cast<uint32_t>(sign.size());
            add(Kind::Sign, begin).between_digits = sign == "," && after_number && is_digit(peek());
            return;
        }
        Complaint complaint = complain_of(rest());
        at_ += first_character(rest()).length;
        refuse(Code::Character, begin, std::move(complaint.message), std::move(complaint.help));
    }

    void scan_number() {
        const uint32_t begin = at_;
        skip_digits();
        if (peek() == ':' && is_digit(peek(1)) && is_digit(peek(2)) && at_ - begin <= 2) {
            return scan_time_of_day(begin);
        }
        if (peek() == '.' && is_digit(peek(1))) {
            ++at_;
            skip_digits();
        }
        const bool signed_exponent = (peek(1) == '-' || peek(1) == '+') && is_digit(peek(2));
        if ((peek() == 'e' || peek() == 'E') && (is_digit(peek(1)) || signed_exponent)) {
            at_ += 2;
            skip_digits();
        }
        double value = 0;
        const char* text = source_.text().data();
        if (read_decimal(text + begin, text + at_, value).ec != std::errc()) {
            return refuse(Code::Number, begin, "this number is too large or too small", "");
        }

        const uint32_t unit_begin = at_;
        skip_name();
        const std::string_view unit = source_.text().substr(unit_begin, at_ - unit_begin);
        if (unit.empty()) {
            add(Kind::Number, begin).number = value;
        } else if (unit_length(unit) == 0) {
            refuse(Code::Number, begin,
                   fmt::format("'{}' is not a unit of time", unit.substr(0, 40)),
                   "the units are ms, s, m, h and d, one to a number");
        } else if (value * unit_length(unit) > double{kLongestTime}) {
            refuse(Code::Number, begin, "a time can be at most 71 years", "");
        } else {
            add(Kind::Duration, begin).number = std::round(value * unit_length(unit));
        }
    }

    void scan_time_of_day(uint32_t begin) {
        int hours = 0;
        std::from_chars(source_.text().data() + begin, source_.text().data() + at_, hours);
        const int minutes = (peek(1) - '0') * 10 + (peek(2) - '0');
        at_ += 3;
        if (minutes > 59 || hours * 60 + minutes > 24 * 60) {
            return refuse(Code::Number, begin, "this is not a time of day",
                          "they run from 0:00 to 24:00");
        }
        add(Kind::Duration, begin).number = (hours * 60 + minutes) * unit_length("m");
    }

    void scan_text(int depth) {
        const uint32_t opening = at_++;
        if (depth > limits::kNesting)
            return refuse(Code::Limit, opening,
                          fmt::format("text is nested more than {} deep", limits::kNesting), "");
        add(Kind::Quote, opening);
        while (scan_piece()) {
            if (at_ == end_) return refuse_unclosed(opening);
            const uint32_t begin = at_++;
            add(source_.text()[begin] == '"' ? Kind::Quote : Kind::Sign, begin);
            if (tokens_.back().kind == Kind::Quote) return scan_id();
            if (!scan_insertion(begin, depth)) return;
        }
    }

    // It is not a token, so giving a line one changes nothing that a save depends on.
    void scan_id() {
        const size_t gap = rest().find_first_not_of(" \t");
        if (gap == std::string_view::npos || rest()[gap] != '@') return;
        const uint32_t begin = at_ += static_cast<uint32_t>(gap);
        ++at_;
        skip_name();
        tokens_.back().id = {&source_, begin, at_};
        if (at_ - begin > limits::kNameBytes) {
            refuse(Code::Limit, begin,
                   fmt::format("an id may have at most {} bytes", limits::kNameBytes - 1), "");
        }
    }

    /// These two return false if they have given up on the line.
    bool scan_piece() {
        const uint32_t begin = at_;
        while (at_ < end_ && peek() != '"' && peek() != '{') {
            if (peek() == '\\' &&
                (at_ + 1 == end_ || kEscapes.find(peek(1)) == std::string_view::npos)) {
                refuse(Code::Text, at_++, "this is not an escape",
                       R"(the escapes are \", \\, \n, \t, \{ and \})");
                return false;
            }
            at_ += peek() == '\\' ? 2 : 1;
        }
        if (at_ > begin) add(Kind::Piece, begin);
        return true;
    }

    bool scan_insertion(uint32_t brace, int depth) {
        if (rest().find('}') != std::string_view::npos) {
            while (skip_spaces() && peek() != '}') {
                scan_token(depth + 1);
                if (at_ == end_ && tokens_.back().kind != Kind::Quote) break;
            }
        }
        if (peek() != '}') {
            at_ = brace + 1;
            refuse(Code::Text, brace, "this '{' is never closed", R"(for a plain brace, write \{)");
            return false;
        }
        add(Kind::Sign, at_++);
        return true;
    }

    void refuse_unclosed(uint32_t opening) {
        for (uint32_t at = end_; at-- > opening;) {
            const Character character = first_character(source_.text().substr(at));
            if (character.code != 0x201c && character.code != 0x201d) continue;
            at_ = at + character.length;
            return refuse(Code::Character, at, "this curly quote does not close the text",
                          "write a straight quote: \"");
        }
        refuse(Code::Text, opening, "this text is never closed", "end it with \" on the same line");
    }

    const Source& source_;
    uint32_t at_;
    uint32_t end_;
    Diagnostics& diagnostics_;
    std::vector<Token>& tokens_;
    bool spaced_ = true;
};

}  // namespace

void scan_line(Span line, Diagnostics& diagnostics, std::vector<Token>& tokens) {
    LineScanner(line, diagnostics, tokens).scan();
}

std::string unescape(std::string_view piece) {
    std::string result;
    for (size_t i = 0; i < piece.size(); ++i) {
        const bool escaped = piece[i] == '\\';
        const char c = piece[escaped ? ++i : i];
        result += escaped && c == 'n' ? '\n' : escaped && c == 't' ? '\t' : c;
    }
    return result;
}

double unit_length(std::string_view unit) {
    constexpr double kMinute = 60.0 * kSecond;
    if (unit == "ms") return kMillisecond;
    if (unit == "s") return kSecond;
    if (unit == "m") return kMinute;
    if (unit == "h") return 60 * kMinute;
    return unit == "d" ? 24 * 60 * kMinute : 0;
}

}  // namespace gr::compiler
