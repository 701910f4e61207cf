#include "compiler/diagnostics.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "compiler/limits.h"

namespace gr::compiler {
namespace {

// How many characters of a long line are shown on each side of a mistake.
constexpr uint32_t kContext = 100;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Insertions, deletions, replacements and swaps of neighbours, without regard to case.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1);
    std::vector<size_t> old(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = old[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string Diagnostic::label() const {
    return fmt::format("{}{:03}", is_error() ? 'E' : 'W', static_cast<int>(code));
}

std::string Diagnostic::render() const {
    const Source& source = *span.source;
    const uint32_t line = source.line_of(span.begin);
    const uint32_t column = source.column_of(span.begin);
    std::string result = fmt::format("{}:{}:{}: {}: {} [{}]\n", source.path(), line, column,
                                     is_error() ? "error" : "warning", message, label());
    std::string_view rest = source.line(line);
    if (rest.empty()) return help.empty() ? result : result + "    " + help + "\n";

    std::string shown = column > kContext + 1 ? "..." : "";
    std::string marks(shown.size(), ' ');
    const uint32_t last =
        source.line_of(span.end) == line ? source.column_of(span.end) : UINT32_MAX;
    for (uint32_t at = 1; !rest.empty() && at < column + kContext; ++at) {
        const Character character = first_character(rest);
        const bool printable = character.length > 0 && (character.code >= ' ' || rest[0] == '\t');
        if (at + kContext >= column) {
            shown += printable ? rest.substr(0, character.length) : "?";
            // Tabs are kept, so that the marks line up however wide a tab is.
            if (at < column) marks += rest[0] == '\t' ? '\t' : ' ';
            if (at > column && at < last) marks += '~';
            if (at == column) marks += '^';
        }
        rest.remove_prefix(std::max(character.length, 1U));
    }
    if (marks.find('^') == std::string::npos) marks += '^';
    return fmt::format("{}{}{}\n{}{}{}\n", result, shown, rest.empty() ? "" : "...", marks,
                       help.empty() ? "" : " ", help);
}

void Diagnostics::report(Code code, Span span, std::string message, std::string help) {
    Diagnostic diagnostic{code, span, std::move(message), std::move(help)};
    has_errors_ |= diagnostic.is_error();
    // Inherited code is compiled once for each role, and would be reported as often.
    if (is_full() || unreadable_lines_.contains({span.source, span.source->line_of(span.begin)}) ||
        !reported_.emplace(span.source, span.begin * 2 + diagnostic.is_error()).second) {
        return;
    }
    // Warnings do not crowd out errors.
    if (!diagnostic.is_error() && diagnostics_.size() >= limits::kDiagnostics / 2) return;
    diagnostics_.push_back(std::move(diagnostic));
}

void Diagnostics::report_unreadable(Code code, Span span, std::string message, std::string help) {
    report(code, span, std::move(message), std::move(help));
    say_no_more_of_line(span);
}

bool Diagnostics::is_full() const { return diagnostics_.size() == limits::kDiagnostics; }

std::vector<Diagnostic> Diagnostics::take() {
    const bool cut_short = is_full();
    std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& diagnostic) {
        return std::tie(diagnostic.span.source->path(), diagnostic.span.begin);
    });
    if (cut_short) {
        diagnostics_.push_back({Code::Limit, diagnostics_.back().span,
                                fmt::format("stopped after {} mistakes", limits::kDiagnostics),
                                "fix these and check again"});
    }
    return std::move(diagnostics_);
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates) {
    std::string_view best;
    size_t nearest = std::max<size_t>(1, std::min<size_t>(3, (word.size() + 1) / 3)) + 1;
    for (const std::string_view candidate : candidates) {
        const size_t longer = std::max(word.size(), candidate.size());
        if (candidate == word || longer - std::min(word.size(), candidate.size()) > nearest)
            continue;
        const size_t distance = edit_distance(word, candidate);
        if (distance < longer &&
            (distance < nearest || (distance == nearest && !best.empty() && candidate < best))) {
            nearest = distance;
            best = candidate;
        }
    }
    return best.empty() ? "" : fmt::format("did you mean '{}'?", best);
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                    std::string otherwise) {
    std::string suggestion = suggest(word, candidates);
    return suggestion.empty() ? std::move(otherwise) : std::move(suggestion);
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gr::compiler
