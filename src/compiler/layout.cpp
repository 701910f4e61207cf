// How lines make up statements and blocks.
#include <algorithm>
#include <array>

#include "compiler/lexer.h"

namespace gr::compiler {
namespace {

using Kind = Token::Kind;

constexpr auto kCarryingWords = std::to_array<std::string_view>(
    {"over",       "and",    "or",        "if",       "then",         "else",        "while",
     "until",      "within", "for",       "priority", "importance",   "specificity", "cooldown",
     "persistent", "on",     "replacing", "uses",     "drifts",       "in",          "extends",
     "plays",      "with",   "means",     "pausing",  "interrupting", "when",        "whenever",
     "by",         "turns",  "utility",   "worth",    "activation",   "boring",      "once",
     "weight",     "at"});

bool opens(const Token& token) { return token.is("(") || token.is("["); }
bool closes(const Token& token) { return token.is(")") || token.is("]"); }

bool wants_more(const Token& last) {
    if (last.kind == Kind::Sign) return !closes(last) && !last.is(":");
    return last.is("and") || last.is("or") || last.is("not") || last.is("then");
}

class Layout {
public:
    Layout(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics) {}

    std::vector<Token> scan() {
        const std::string_view text = source_.text();
        for (uint32_t begin = 0; begin < text.size() && !diagnostics_.is_full();) {
            const auto end = static_cast<uint32_t>(text.find('\n', begin));
            const auto first = static_cast<uint32_t>(text.find_first_not_of(" \t", begin));
            line_.clear();
            scan_line({&source_, first, end}, diagnostics_, line_);
            if (!line_.empty()) take_line({&source_, begin, first});
            begin = end + 1;
        }
        const auto last = static_cast<uint32_t>(text.size() - 1);
        end_statement();
        for (size_t i = 1; i < indents_.size(); ++i) mark(Kind::Dedent, last);
        mark(Kind::End, last);
        return std::move(tokens_);
    }

private:
    void mark(Kind kind, uint32_t at) {
        tokens_.push_back({.kind = kind, .span = {&source_, at, at}});
    }

    void take_line(Span indent) {
        if (!carries_on(indent.text())) {
            end_statement();
            set_indent(indent);
            if (indent.text().empty()) is_in_words_ = line_[0].is("words");
        }
        for (Token token : line_) {
            if (opens(token)) brackets_.push_back(token.span);
            if (closes(token) && !brackets_.empty()) brackets_.pop_back();
            if (token.kind == Kind::Error) brackets_.clear();
            if (token.between_digits && brackets_.empty()) {
                diagnostics_.report_unreadable(
                    Code::Number, token.span, "this is a decimal comma",
                    "numbers are written with a point, as in 1.5, and with no other marks");
                token.kind = Kind::Error;
            }
            tokens_.push_back(token);
        }
    }

    bool carries_on(std::string_view indent) const {
        if (tokens_.empty()) return false;
        const bool deeper = indent.size() > statement_indent_.size();
        // The words of a phrase may go on the line below its name.
        if (tokens_.back().is(":")) return deeper && line_[0].kind == Kind::Quote && is_in_words_;
        if (!brackets_.empty()) return deeper || closes(line_[0]) || wants_more(tokens_.back());
        if (!deeper) return false;
        return wants_more(tokens_.back()) ||
               (line_[0].kind == Kind::Word &&
                std::ranges::find(kCarryingWords, line_[0].text()) != kCarryingWords.end());
    }

    void end_statement() {
        if (tokens_.empty()) return;
        if (!brackets_.empty()) {
            const Span bracket = brackets_.back();
            diagnostics_.report_unreadable(
                Code::Syntax, bracket, fmt::format("this '{}' is never closed", bracket.text()),
                fmt::format("add '{}'", bracket.text() == "(" ? ')' : ']'));
            brackets_.clear();
        }
        mark(Kind::Newline, tokens_.back().span.end);
    }

    // Indents are compared as text, so the width of a tab never has to be guessed.
    void set_indent(Span span) {
        const std::string_view indent = statement_indent_ = span.text();
        if (indent.starts_with(indents_.back())) {
            if (indent.size() > indents_.back().size()) open_block(span);
            return;
        }
        const auto enclosing = std::ranges::find(indents_, indent);
        if (enclosing != indents_.end()) {
            const size_t level = enclosing - indents_.begin();
            while (indents_.size() > level + 1) close_block(span);
            return;
        }

        // The line is left where it most likely belongs, so that the rest of the script still
        // reads.
        const bool mixed = !indents_.back().starts_with(indent);
        if (std::ranges::find(bad_indents_, indent) == bad_indents_.end()) {
            bad_indents_.push_back(indent);
            diagnostics_.report(
                Code::Indentation, span,
                mixed ? "this line's indentation mixes tabs and spaces with the lines above"
                      : "this line is not level with any block above it",
                mixed ? "indent with only tabs or only spaces"
                      : "line it up with the steps that it belongs with");
        }
        diagnostics_.say_no_more_of_line(span);
        const bool after_colon = tokens_[tokens_.size() - 2].is(":");
        if (after_colon) return open_block(span);
        while (indents_.size() > 2 && width(indents_[indents_.size() - 2]) >= width(indent))
            close_block(span);
    }

    static size_t width(std::string_view indent) {
        return indent.size() + 3 * std::ranges::count(indent, '\t');
    }

    void open_block(Span indent) {
        indents_.push_back(indent.text());
        mark(Kind::Indent, indent.end);
    }

    void close_block(Span indent) {
        indents_.pop_back();
        mark(Kind::Dedent, indent.end);
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    std::vector<Token> tokens_;
    std::vector<Token> line_;
    std::vector<Span> brackets_;
    std::vector<std::string_view> indents_{""};
    std::vector<std::string_view> bad_indents_;
    std::string_view statement_indent_;
    bool is_in_words_ = false;
};

}  // namespace

std::vector<Token> scan(const Source& source, Diagnostics& diagnostics) {
    return Layout(source, diagnostics).scan();
}

}  // namespace gr::compiler
