#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/source.h"

namespace gr::compiler {

/// The numbers are public, and never change their meaning.
enum class Code : uint8_t {
    Encoding = 1,
    Character = 2,
    Indentation = 3,
    Number = 4,
    Text = 5,
    Syntax = 6,
    Limit = 7,

    Module = 10,
    Duplicate = 11,
    UnknownName = 12,
    Ambiguous = 13,
    Cycle = 14,
    Unstratified = 15,

    Type = 20,
    Arguments = 21,
    Unbound = 22,
    ReadOnly = 23,
    Misplaced = 24,

    // Warnings.
    NoEffect = 50,
    Reserved = 51,
};

struct Diagnostic {
    Code code = Code::Syntax;
    Span span;
    std::string message;
    std::string help;

    bool is_error() const { return code < Code::NoEffect; }
    /// Such as "E012".
    std::string label() const;
    std::string render() const;
};

/// Collects each mistake once, leaving out those that only follow from another.
class Diagnostics {
public:
    void report(Code code, Span span, std::string message, std::string help = {});
    /// A mistake that left the line unread. Nothing more is said about the line.
    void report_unreadable(Code code, Span span, std::string message, std::string help = {});
    void say_no_more_of_line(Span span) {
        unreadable_lines_.emplace(span.source, span.source->line_of(span.begin));
    }
    /// Notes a word on an unread line, which may well have been declared there.
    void excuse(std::string_view word) { excused_.insert(word); }
    bool is_excused(std::string_view word) const { return excused_.contains(word); }

    bool has_errors() const { return has_errors_; }
    bool is_full() const;
    /// By script and position.
    std::vector<Diagnostic> take();

private:
    std::vector<Diagnostic> diagnostics_;
    std::set<std::pair<const Source*, uint32_t>> reported_;
    std::set<std::pair<const Source*, uint32_t>> unreadable_lines_;
    std::set<std::string_view> excused_;
    bool has_errors_ = false;
};

/// "did you mean 'x'?" for the nearest of the candidates, or nothing if none is near.
std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates);
/// The same, falling back on other advice.
std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                    std::string otherwise);

/// Such as "1 argument" and "2 arguments".
std::string counted(size_t count, std::string_view noun);

}  // namespace gr::compiler
