// `recalls` and `feels`.
#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/limits.h"
#include "compiler/parser.h"

namespace gr::compiler {

using syntax::Recollection;

constexpr std::array<std::string_view, 4> kNumberWords{"two", "three", "four", "five"};

syntax::Expression Parser::recollection(const Token& word) {
    std::vector<Expression> parts(syntax::kRecollections);
    const auto part = [&](Recollection which) -> Expression& {
        Expression& found = parts[static_cast<size_t>(which)];
        if (found.kind != Expression::Kind::Error)
            lose(previous().span, "this part of 'recalls' is given twice", "remove one");
        return found;
    };
    const Span first = peek().span;
    std::vector<Expression> episodes;
    do {
        episodes.push_back(call("an event"));
    } while (accept("followed") && expect("by"));
    part(Recollection::Episodes) = join(Expression::Kind::List, first, std::move(episodes));

    bool in_a_row = false;
    for (;;) {
        if (peek().is("at") && !peek(1).is("least") && accept("at")) {
            part(Recollection::At) = postfix();
        } else if (peek().kind <= Token::Kind::Number && peek(1).is("times")) {
            if (std::ranges::count(kNumberWords, peek().text()) > 0)
                lose(peek().span, "a count is written in digits", "as in '3 times'");
            part(Recollection::Times) = primary();
            take();
            in_a_row = peek(1).is("a") && accept("in") && accept("a") && expect("row");
        } else if (accept("since")) {
            part(Recollection::Since) = sum();
        } else if (peek(1).is("the") && accept("in") && accept("the") && expect("last")) {
            part(Recollection::Last) = sum();
        } else {
            break;
        }
    }
    Expression result = join(Expression::Kind::Recalls, word.span, std::move(parts));
    result.number = in_a_row ? 1 : 0;
    return result;
}

// It stands for a call of std.emotion's function.
syntax::Expression Parser::feeling(const Token& word) {
    std::vector<Expression> arguments;
    arguments.push_back(postfix());
    if (peek().is("at") && !peek(1).is("least") && accept("at")) arguments.push_back(postfix());
    Expression result =
        join(Expression::Kind::Call, word.span, std::move(arguments), {word.text(), word.span});
    result.has_brackets = true;
    return result;
}

uint32_t Parser::episodes_kept() {
    const Token& count = peek();
    if (count.kind == Token::Kind::Number && count.number == std::floor(count.number) &&
        count.number >= 1 && count.number <= limits::kEpisodes) {
        return static_cast<uint32_t>(take().number);
    }
    expected(fmt::format("a whole number from 1 to {}", limits::kEpisodes),
             "say how many of the latest are kept, as in 'remembered 50'");
    return 0;
}

}  // namespace gr::compiler
