#include "stage/file/outline.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace greenroom::stage {
namespace {

struct IndentedLine {
    Span indent;
    Line tokens;
    int open_brackets = 0;
};

bool closes_bracket(const Token& token) { return token.is(")") || token.is("]"); }

int brackets_opened_by(const Line& line) {
    const auto opens = [](const Token& token) { return token.is("(") || token.is("["); };
    return static_cast<int>(std::ranges::count_if(line, opens) -
                            std::ranges::count_if(line, closes_bracket));
}

// Asking for a deeper line stops one forgotten bracket from swallowing the rest of the file.
bool carries_on(const IndentedLine& first, const IndentedLine& next) {
    const bool is_deeper = next.indent.length > first.indent.length;
    if (first.open_brackets > 0) return is_deeper || closes_bracket(next.tokens.front());
    return is_deeper && first.tokens.back().is(",");
}

std::vector<IndentedLine> join_lines(std::string_view text) {
    std::vector<IndentedLine> lines;
    for (size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
        Line tokens = tokens_of_line(text, start);
        if (tokens.empty()) continue;
        const int opened = brackets_opened_by(tokens);
        const Span indent{start, text.find_first_not_of(" \t", start) - start};
        IndentedLine next{indent, std::move(tokens), opened};
        if (!lines.empty() && carries_on(lines.back(), next)) {
            std::ranges::move(next.tokens, std::back_inserter(lines.back().tokens));
            lines.back().open_brackets += opened;
        } else {
            lines.push_back(std::move(next));
        }
    }
    return lines;
}

// How wide a tab is depends on the editor, so a file must keep to one or the other.
bool refuse_mixed_indentation(std::string_view text, const std::vector<IndentedLine>& lines,
                              Mistakes& mistakes) {
    char usual = 0;
    for (const IndentedLine& line : lines) {
        const std::string_view indent = text.substr(line.indent.offset, line.indent.length);
        if (usual == 0 && !indent.empty()) usual = indent.front();
        if (indent.find_first_not_of(usual) == std::string_view::npos) continue;
        mistakes.push_back({line.indent, "this file is indented with both tabs and spaces",
                            usual == ' ' ? "use spaces throughout" : "use tabs throughout"});
        return true;
    }
    return false;
}

}  // namespace

std::vector<Statement> outline(std::string_view text, Mistakes& mistakes) {
    std::vector<IndentedLine> lines = join_lines(text);
    const bool is_mixed = refuse_mixed_indentation(text, lines, mistakes);
    std::vector<Statement> statements;
    size_t block_indent = 0;
    for (IndentedLine& line : lines) {
        const Span first_word = line.tokens.front().span;
        if (line.indent.length == 0) {
            statements.push_back({std::move(line.tokens)});
        } else if (statements.empty()) {
            mistakes.push_back({first_word, "this line is indented, but is not in a block"});
        } else {
            std::vector<Line>& block = statements.back().block;
            if (block.empty()) block_indent = line.indent.length;
            if (line.indent.length != block_indent && !is_mixed) {
                mistakes.push_back(
                    {first_word, "this line is not level with the rest of its block"});
            }
            block.push_back(std::move(line.tokens));
        }
    }
    return statements;
}

}  // namespace greenroom::stage
