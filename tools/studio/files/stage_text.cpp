#include "studio/files/stage_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "problem.h"
#include "stage/file/outline.h"
#include "studio/api.h"

namespace greenroom::studio {
namespace {

using stage::Statement;
using stage::Token;
using Tokens = std::span<const Token>;

constexpr std::string_view kUsualIndent = "    ";

// The statements of a text. It is left to the stage's reader to say what is wrong with them.
class Outline {
public:
    explicit Outline(const std::string& text) : text_(text + '\n') {
        stage::Mistakes ignored;
        statements_ = stage::outline(text_, ignored);
    }
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    const std::vector<Statement>& statements() const { return statements_; }

    const Statement* last(const auto& is_wanted) const {
        const auto found = std::find_if(statements_.rbegin(), statements_.rend(), is_wanted);
        return found == statements_.rend() ? nullptr : &*found;
    }

    /// Past any comment on its last line.
    size_t end_of(const Statement& statement) const {
        const stage::Line& line = statement.block.empty() ? statement.line : statement.block.back();
        return text_.find('\n', line.back().span.offset);
    }

    std::string indent_of(const Statement& statement) const {
        const size_t first = statement.block[0][0].span.offset;
        const size_t margin = text_.rfind('\n', first) + 1;
        return text_.substr(margin, first - margin);
    }

private:
    std::string text_;
    std::vector<Statement> statements_;
};

size_t end_of(const Token& token) { return token.span.offset + token.span.length; }

// The index after a token or, if that opens a bracket, after its partner. Past the end if it has
// none.
size_t skip(Tokens tokens, size_t index) {
    for (int depth = 0; index < tokens.size();) {
        const Token& token = tokens[index++];
        if (token.is("(") || token.is("[")) ++depth;
        if (token.is(")") || token.is("]")) --depth;
        if (depth <= 0) return index;
    }
    return tokens.size() + 1;
}

// A line of the cast may have several members, with commas between.
void split_members(Tokens line, std::vector<Tokens>& members) {
    size_t first = 0;
    for (size_t i = 0; i + 2 < line.size(); i = skip(line, i)) {
        if (!line[i].is(",") || !line[i + 2].is(":")) continue;
        members.push_back(line.subspan(first, i - first));
        first = i + 1;
    }
    if (first < line.size()) members.push_back(line.subspan(first));
}

// The tokens of each place and each member of the cast, starting with its name.
std::vector<Tokens> members_in(const Outline& outline) {
    std::vector<Tokens> members;
    for (const Statement& statement : outline.statements()) {
        const Tokens heading = statement.line;
        if (!heading[0].is("cast") && !heading[0].is("places")) continue;
        split_members(heading.subspan(heading.size() > 1 && heading[1].is(":") ? 2 : 1), members);
        for (const stage::Line& line : statement.block) split_members(line, members);
    }
    return members;
}

size_t first_detail_of(Tokens member) {
    if (member.size() < 3 || !member[1].is(":")) return 1;
    return member.size() > 3 && member[3].is("(") ? std::min(skip(member, 3), member.size()) : 3;
}

void check_is_a_name(const std::string& word) {
    const std::vector<Token> tokens = stage::tokens_of_line(word, 0);
    if (tokens.size() == 1 && tokens[0].kind == Token::Kind::Word && tokens[0].is(word)) return;
    throw Rejection(fmt::format("'{}' cannot be a name", word),
                    "use letters, digits and '_', and start with a letter");
}

}  // namespace

std::string written(stage::Vec point) {
    // Adding zero turns -0 into 0.
    const auto to_a_centimetre = [](double metres) { return std::round(metres * 100) / 100 + 0.0; };
    return fmt::format("({}, {})", to_a_centimetre(point.x), to_a_centimetre(point.y));
}

std::string casting(const std::string& name, const std::string& role,
                    const std::string& arguments) {
    check_is_a_name(name);
    check_is_a_name(role);
    if (arguments.empty()) return fmt::format("{}: {}", name, role);
    if (arguments.find_first_of("\r\n") != std::string::npos) {
        throw Rejection("the arguments must be on one line");
    }
    const std::string bracketed = '(' + arguments + ')';
    const std::vector<Token> tokens = stage::tokens_of_line(bracketed, 0);
    if (tokens.back().kind == Token::Kind::Bad) {
        throw Rejection(tokens.back().mistake->message, tokens.back().mistake->help);
    }
    if (skip(tokens, 0) != tokens.size() || end_of(tokens.back()) != bracketed.size()) {
        throw Rejection("the brackets in the arguments do not match");
    }
    return fmt::format("{}: {}{}", name, role, bracketed);
}

std::string bare_stage_text(const gr_program* program) {
    const stage::Layout layout = stage::bare_layout(program);
    std::string text = fmt::format("size {} by {}\n", layout.terrain.size.x, layout.terrain.size.y);
    if (!layout.members.empty()) text += "\ncast:\n";
    for (const stage::Member& member : layout.members) {
        text += fmt::format("{}{}: {}{}\n", kUsualIndent, member.name,
                            gr_name_text(program, member.kind),
                            member.is_bodiless() ? "" : " at " + written(member.pose.position));
    }
    return text;
}

std::string with_line(std::string text, std::string_view heading, std::string_view line) {
    const Outline outline(text);
    const auto has_block = [](const Statement& each) { return !each.block.empty(); };
    const Statement* block = outline.last(
        [&](const Statement& each) { return each.line[0].is(heading) && has_block(each); });
    if (block != nullptr) {
        return text.insert(outline.end_of(*block),
                           fmt::format("\n{}{}", outline.indent_of(*block), line));
    }

    const Statement* any_block = outline.last(has_block);
    const std::string indent(any_block != nullptr ? outline.indent_of(*any_block) : kUsualIndent);
    const std::string added = fmt::format("{}:\n{}{}", heading, indent, line);
    // By custom the scenery comes first, then the cast, and then what happens.
    const stage::Words later{"cast", "give", "assume", "at"};
    const Statement* before = outline.last([&](const Statement& each) {
        return each.line[0].is(heading) || std::ranges::count(later, each.line[0].spelling) == 0;
    });
    if (before != nullptr) return text.insert(outline.end_of(*before), "\n\n" + added);
    while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    return text + added + '\n';
}

std::string with_position(std::string text, const std::string& name, stage::Vec position) {
    const Outline outline(text);
    stage::Words others;
    for (const Tokens member : members_in(outline)) {
        if (member.empty()) continue;
        if (!member[0].is(name)) {
            others.push_back(member[0].spelling);
            continue;
        }
        const size_t details = first_detail_of(member);
        for (size_t i = details; i + 1 < member.size(); i = skip(member, i)) {
            if (!member[i].is("at")) continue;
            const size_t from = member[i + 1].span.offset;
            const size_t to = end_of(member[std::min(skip(member, i + 1), member.size()) - 1]);
            return text.replace(from, to - from, written(position));
        }
        return text.insert(end_of(member[details - 1]), " at " + written(position));
    }
    throw Rejection(fmt::format("the stage file has no '{}' among its cast and places", name),
                    tools::suggest_one_of(name, others), Rejection::Status::NotFound);
}

}  // namespace greenroom::studio
