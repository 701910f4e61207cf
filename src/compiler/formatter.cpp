// Only spaces and blank lines are changed. Where to break a line is left to its author.
#include "compiler/formatter.h"

#include "compiler/characters.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

using Lexeme = Token::Kind;

constexpr size_t kIndent = 4;
constexpr size_t kGapBeforeComment = 2;
// Looking for columns takes the square of a line's length.
constexpr size_t kLongestRow = 400;

size_t width_of(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation_byte) +
           (kIndent - 1) * std::ranges::count(text, '\t');
}

std::string_view without_trailing_spaces(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool is_any(const Token& token, std::initializer_list<std::string_view> signs) {
    return token.kind == Lexeme::Sign && std::ranges::count(signs, token.text()) > 0;
}

bool ends_a_value(const Token& token) {
    return (token.kind != Lexeme::Word && token.kind != Lexeme::Sign) || is_any(token, {")", "]"});
}

/// A word, a sign, or a whole text with its id.
struct Unit {
    const Token* first;
    const Token* last;
};

struct ScriptLine {
    std::string_view text;
    std::vector<Unit> units;
    /// Whether it begins a statement, and if so how many blocks that is in.
    bool opens = false;
    size_t depth = 0;

    size_t column_of(const Unit& unit) const {
        return width_of(text.substr(0, unit.first->text().data() - text.data()));
    }
    size_t indent() const { return width_of(text.substr(0, text.find_first_not_of(" \t"))); }
};

enum class Gap : uint8_t { None, One, AsWritten };

// A space decides whether a word is called or is a keyword, and whether a comma is a decimal one.
Gap gap_between(const Token* earlier, const Token& left, const Token& right) {
    if (left.between_digits) return Gap::None;
    if (is_any(right, {")", "]", ",", ":"}) || is_any(left, {"(", "["})) return Gap::None;
    if (is_any(left, {",", ":"})) return Gap::One;
    if (is_any(left, {".", "..", "/"}) || is_any(right, {".", "..", "/"})) return Gap::AsWritten;
    if (left.is("-")) {
        if (earlier && ends_a_value(*earlier)) return Gap::One;
        if (earlier && earlier->kind == Lexeme::Sign) return Gap::None;
        return earlier && !left.spaced ? Gap::One : Gap::AsWritten;
    }
    if (is_any(right, {"(", "["}) && (left.kind != Lexeme::Sign || ends_a_value(left)))
        return Gap::AsWritten;
    return Gap::One;
}

class Formatter {
public:
    Formatter(const Source& source, const std::vector<Token>& tokens) : source_(source) {
        for (uint32_t line = 1; line <= source.line_of(static_cast<uint32_t>(source.text().size()));
             ++line)
            lines_.push_back({source.line(line)});
        gather(tokens);
    }

    std::string write() {
        bool is_after_gap = false;
        for (size_t i = 0; i < lines_.size(); ++i) {
            const ScriptLine& line = lines_[i];
            if (without_trailing_spaces(line.text).empty()) {
                is_after_gap = !text_.empty();
                continue;
            }
            if (std::exchange(is_after_gap, false)) text_ += '\n';
            line.units.empty() ? write_comment(i) : write_code(line);
            text_ += '\n';
        }
        return std::move(text_);
    }

private:
    void gather(const std::vector<Token>& tokens) {
        size_t depth = 0;
        bool opens = true;
        for (size_t i = 0; i < tokens.size(); ++i) {
            const Token& token = tokens[i];
            depth += (token.kind == Lexeme::Indent) - (token.kind == Lexeme::Dedent);
            opens |= token.kind == Lexeme::Newline;
            if (token.kind >= Lexeme::Newline) continue;
            if (token.kind == Lexeme::Quote) i = end_of_text(tokens, i);
            ScriptLine& line = lines_[source_.line_of(token.span.begin) - 1];
            line.units.push_back({&token, &tokens[i]});
            line.opens |= std::exchange(opens, false);
            line.depth = depth;
        }
    }

    // The quotes of any text within it are between braces.
    static size_t end_of_text(const std::vector<Token>& tokens, size_t at) {
        int braces = 0;
        for (++at; braces > 0 || tokens[at].kind != Lexeme::Quote; ++at)
            braces += tokens[at].is("{") - tokens[at].is("}");
        return at;
    }

    /// A line that carries on stays as far in from its statement as it was.
    size_t indent_within_statement(const ScriptLine& line) const {
        const size_t opening = blocks_.back();
        return (blocks_.size() - 1) * kIndent + std::max(line.indent(), opening) - opening;
    }

    /// A wide gap is kept if it leads to a column that the line above or below has too.
    size_t spaces_before(const ScriptLine& line, size_t unit) const {
        const size_t written =
            line.units[unit].first->span.begin - line.units[unit - 1].last->with_id().end;
        if (written < 2 || line.text.size() > kLongestRow) return 1;
        const size_t column = line.column_of(line.units[unit]);
        const auto shares_it = [column](const ScriptLine& other) {
            return other.units.size() > 1 && other.text.size() <= kLongestRow &&
                   std::any_of(other.units.begin() + 1, other.units.end(),
                               [&](const Unit& each) { return other.column_of(each) == column; });
        };
        const bool is_in_column = ((&line != &lines_.front() && shares_it(*(&line - 1))) ||
                                   (&line != &lines_.back() && shares_it(*(&line + 1))));
        return is_in_column ? written : 1;
    }

    void write_code(const ScriptLine& line) {
        if (line.opens) {
            blocks_.resize(line.depth + 1);
            blocks_.back() = line.indent();
        }
        const size_t indent = indent_within_statement(line);
        std::string code(indent, ' ');
        // The name of a module may have any signs in it.
        const bool is_use = line.opens && line.depth == 0 && line.units[0].first->is("use");
        for (size_t i = 0; i < line.units.size(); ++i) {
            const Unit& unit = line.units[i];
            const Gap gap = i == 0 ? Gap::None
                            : is_use && !line.units[i - 1].last->is(",") && !unit.first->is(",")
                                ? Gap::AsWritten
                                : gap_between(i > 1 ? line.units[i - 2].last : nullptr,
                                              *line.units[i - 1].last, *unit.first);
            if (gap == Gap::One || (gap == Gap::AsWritten && unit.first->spaced))
                code.append(spaces_before(line, i), ' ');
            code += unit.first->span.to(unit.last->span).text();
            if (unit.last->id.source) code += fmt::format(" {}", unit.last->id.text());
        }
        text_ += code;
        write_comment_beside(line, width_of(code), indent);
    }

    // One that was set further off may be in a column with others, and stays there.
    void write_comment_beside(const ScriptLine& line, size_t code_width, size_t indent) {
        const std::string_view last = line.units.back().last->with_id().text();
        const size_t end = last.data() + last.size() - line.text.data();
        const size_t mark = line.text.find('#', end);
        if (mark == std::string_view::npos) return;
        const size_t column = mark - end > kGapBeforeComment
                                  ? indent + width_of(line.text.substr(0, mark)) - line.indent()
                                  : 0;
        text_.append(std::max(column, code_width + kGapBeforeComment) - code_width, ' ');
        text_ += without_trailing_spaces(line.text.substr(mark));
    }

    // It goes with what follows, unless it is level with a block that ends there.
    void write_comment(size_t index) {
        const ScriptLine& line = lines_[index];
        next_code_ = std::max(next_code_, index);
        while (next_code_ < lines_.size() && lines_[next_code_].units.empty()) ++next_code_;
        const bool is_last = next_code_ == lines_.size();
        if (!is_last && !lines_[next_code_].opens) {
            text_.append(indent_within_statement(line), ' ');
        } else {
            size_t depth = is_last ? 0 : lines_[next_code_].depth;
            while (depth + 1 < blocks_.size() && blocks_[depth + 1] <= line.indent()) ++depth;
            // Code is often set aside with a '#' at the very start of its line.
            text_.append(line.indent() == 0 ? 0 : depth * kIndent, ' ');
        }
        text_ += without_trailing_spaces(line.text.substr(line.text.find('#')));
    }

    const Source& source_;
    std::vector<ScriptLine> lines_;
    /// How far in each open block was written.
    std::vector<size_t> blocks_{0};
    size_t next_code_ = 0;
    std::string text_;
};

bool is_same_token(const Token& one, const Token& other) {
    return one.kind == other.kind && one.text() == other.text() && one.id.text() == other.id.text();
}

}  // namespace

std::optional<std::string> lay_out(const Source& source, Diagnostics& diagnostics) {
    if (check_encoding(source, diagnostics)) Parser(source, diagnostics).script();
    if (diagnostics.has_errors()) return std::nullopt;
    const std::vector<Token> tokens = scan(source, diagnostics);
    // Closing one gap may spoil a column, and so close others.
    for (std::string text = Formatter(source, tokens).write();;) {
        Diagnostics unused;
        const Source result("", "", text);
        const std::vector<Token> again = scan(result, unused);
        // Which lines carry on can depend on a tab's width, if they mix tabs and spaces.
        const auto differing = std::ranges::mismatch(tokens, again, is_same_token).in1;
        if (differing != tokens.end()) {
            diagnostics.report(Code::Indentation, differing->span,
                               "laying this out would change what it means",
                               "indent it with spaces alone");
            return std::nullopt;
        }
        if (std::string next = Formatter(result, again).write(); std::exchange(text, next) == next)
            return text;
    }
}

}  // namespace gr::compiler
