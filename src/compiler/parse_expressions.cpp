// Expressions and conditions, from the loosest operator to the tightest.
#include <algorithm>
#include <array>

#include "compiler/limits.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

// In the order of Inspection.
constexpr std::array<std::string_view, 15> kInspections{
    "pursuing", "suspended", "adopted", "",          "doing",    "",       "sensing", "announced",
    "started",  "finished",  "failed",  "cancelled", "withdrew", "raised", "said"};

// Words that follow a whole expression, and so show that the word before them was a name.
constexpr std::array<std::string_view, 28> kFollowers{
    "and",      "or",         "in",    "is",           "for",       "then",       "else",
    "if",       "until",      "while", "within",       "priority",  "importance", "specificity",
    "cooldown", "persistent", "on",    "times",        "replacing", "once",       "drifts",
    "by",       "halving",    "with",  "interrupting", "pausing",   "means",      "where"};

template <typename... Items>
std::vector<Expression> all_of(Items... items) {
    std::vector<Expression> result;
    (result.push_back(std::move(items)), ...);
    return result;
}

bool is_comparison(const Token& token) {
    return token.is("==") || token.is("!=") || token.is("<") || token.is("<=") || token.is(">") ||
           token.is(">=");
}

}  // namespace

Expression Parser::join(Kind kind, Span first, std::vector<Expression> items, Name name) {
    Expression result{
        .kind = kind, .span = first.to(previous().span), .name = name, .items = std::move(items)};
    for (const Expression& item : result.items)
        result.height = std::max(result.height, item.height + 1);
    if (result.height <= limits::kChain + 1) return result;
    lose(previous().span, fmt::format("this chains more than {} operators", limits::kChain),
         "name parts of it with 'let' or a function", Code::Limit);
    return {.span = first};
}

Expression Parser::lone_condition() {
    Expression whole = condition();
    if (at(Token::Kind::Newline)) take();
    if (!at(Token::Kind::End)) expected("the end of the condition");
    return whole;
}

Expression Parser::condition() {
    Expression held = expression();
    if (!accept("for")) return held;
    const Span first = held.span;
    Expression time = sum();
    held = join(Kind::Held, first, all_of(std::move(held), std::move(time)));
    if (peek().is("and") || peek().is("or")) {
        lose(peek().span, "'for' must end its condition",
             "bracket the part that is held: (a for 2s) and b");
    }
    return held;
}

Expression Parser::expression() {
    Expression left = conjunction();
    while (accept("or")) {
        const Span first = left.span;
        Expression right = conjunction();
        left = join(Kind::Or, first, all_of(std::move(left), std::move(right)));
    }
    return left;
}

Expression Parser::conjunction() {
    Expression left = negation();
    while (accept("and")) {
        const Span first = left.span;
        Expression right = negation();
        left = join(Kind::And, first, all_of(std::move(left), std::move(right)));
    }
    return left;
}

Expression Parser::negation() {
    if (!accept("not")) return comparison();
    const Span first = previous().span;
    const Nested nested(*this);
    return join(Kind::Not, first, all_of(negation()));
}

Expression Parser::comparison() {
    Expression left = in_context();
    const Span first = left.span;
    if (accept("is")) {
        const bool negated = accept("not");
        const Name kind = name("a kind or a role");
        left = join(Kind::Is, first, all_of(std::move(left)), kind);
        return negated ? join(Kind::Not, first, all_of(std::move(left))) : left;
    }
    if (peek().is("in") || (peek().is("not") && peek(1).is("in"))) {
        const bool negated = accept("not");
        take();
        Expression right = range();
        left = join(Kind::In, first, all_of(std::move(left), std::move(right)));
        return negated ? join(Kind::Not, first, all_of(std::move(left))) : left;
    }
    if (!is_comparison(peek())) return left;
    const Token& sign = take();
    Expression right = in_context();
    if (is_comparison(peek()))
        lose(peek().span, "comparisons cannot be chained",
             "write 'a < b and b < c', or 'b in a..c'");
    return join(Kind::Binary, first, all_of(std::move(left), std::move(right)),
                {sign.text(), sign.span});
}

Expression Parser::range() {
    Expression low = sum();
    if (!accept("..")) return low;
    const Span first = low.span;
    Expression high = sum();
    return join(Kind::Range, first, all_of(std::move(low), std::move(high)));
}

Expression Parser::sum() {
    Expression left = product();
    while (peek().is("+") || peek().is("-")) {
        const Span first = left.span;
        const Token& sign = take();
        Expression right = product();
        left = join(Kind::Binary, first, all_of(std::move(left), std::move(right)),
                    {sign.text(), sign.span});
    }
    return left;
}

Expression Parser::product() {
    Expression left = unary();
    while (peek().is("*") || peek().is("/") || peek().is("%")) {
        const Span first = left.span;
        const Token& sign = take();
        Expression right = unary();
        left = join(Kind::Binary, first, all_of(std::move(left), std::move(right)),
                    {sign.text(), sign.span});
    }
    return left;
}

Expression Parser::unary() {
    if (is_prefix_word()) return prefixed();
    if (!accept("-")) return postfix();
    const Span first = previous().span;
    const Nested nested(*this);
    Expression operand = unary();
    if (operand.kind != Kind::Number && operand.kind != Kind::Duration) {
        return join(Kind::Negate, first, all_of(std::move(operand)));
    }
    operand.number = -operand.number;
    operand.span = first.to(operand.span);
    return operand;
}

bool Parser::is_prefix_word() const {
    if (!at(Token::Kind::Word)) return false;
    const std::string_view word = peek().text();
    const Token& next = peek(1);
    if (word == "known" && next.spaced && (next.is("(") || next.is("["))) return true;
    if (word == "that" && next.spaced &&
        (next.is("(") || next.is("not") || next.is("self") || next.kind == Token::Kind::Pattern ||
         next.kind == Token::Kind::Number || next.kind == Token::Kind::Duration))
        return !next.is("not") || !peek(2).is("in");
    if (word == "said" && next.kind == Token::Kind::Quote) return true;
    if (word == "in") return next.is("state") && peek(2).kind <= Token::Kind::Pattern;
    if (word == "utility") return next.is("of");
    if (word == "feels" && next.kind == Token::Kind::Pattern) return true;
    if (word == "known" || word == "said" || word == "pursuing" || word == "suspended" ||
        word == "adopted") {
        if (next.kind == Token::Kind::Pattern) return true;
    } else if (word != "goal" && word != "can" && word != "contradicted" && word != "recalls" &&
               word != "feels" && word != "that" &&
               std::ranges::find(kInspections, word) == kInspections.end()) {
        return false;
    }
    if (next.kind != Token::Kind::Word || (next.is("not") && word != "known")) return false;
    const bool called = peek(2).is("(") && !peek(2).spaced;
    return called || std::ranges::find(kFollowers, next.text()) == kFollowers.end();
}

Expression Parser::prefixed() {
    const Token& word = take();
    if (word.is("that")) return quotation(word.span, true);
    const Nested nested(*this);
    if (word.is("goal"))
        return join(Kind::Goal, word.span, all_of(goal_call("a goal", Reach::Comparison)));
    if (word.is("recalls")) return recollection(word);
    if (word.is("feels")) return feeling(word);
    if (word.is("in") || word.is("utility")) take();
    if (word.is("contradicted")) {
        Expression fact = call("a fact");
        fact.is_disputed = true;
        fact.span = word.span.to(fact.span);
        return fact;
    }
    if (word.is("known")) {
        if (!accept("not")) return join(Kind::Known, word.span, all_of(unary()));
        const Span first = previous().span;
        return join(Kind::Known, word.span, all_of(join(Kind::Not, first, all_of(postfix()))));
    }
    return inspection(word);
}

Expression Parser::inspection(const Token& word) {
    std::vector<Expression> parts =
        all_of(word.is("said") || at(Token::Kind::Pattern)
                   ? postfix()
                   : goal_call("a name", word.is("utility") ? Reach::Call : Reach::Comparison));
    const bool is_of_plans = word.is("can") || word.is("utility");
    if ((word.is("pursuing") || is_of_plans) && accept("by")) parts.push_back(postfix());
    if (is_of_plans)
        return join(word.is("can") ? Kind::Can : Kind::Utility, word.span, std::move(parts));
    Expression result = join(Kind::Inspect, word.span, std::move(parts), {word.text(), word.span});
    result.inspection = word.is("in") ? Inspection::InState
                        : result.items.size() > 1
                            ? Inspection::Following
                            : static_cast<Inspection>(std::ranges::find(kInspections, word.text()) -
                                                      kInspections.begin());
    return result;
}

Expression Parser::postfix() {
    Expression left = primary();
    for (const Span first = left.span;;) {
        if (accept(".")) {
            const Name field = name("a name");
            left = join(Kind::Field, first, all_of(std::move(left)), field);
        } else if (!peek().spaced && accept("[")) {
            const Nested nested(*this);
            Expression position = expression();
            expect("]");
            left = join(Kind::Index, first, all_of(std::move(left), std::move(position)));
        } else {
            return left;
        }
    }
}

Expression Parser::primary() {
    const Token& token = peek();
    const auto leaf = [&](Kind kind, double number = 0) {
        take();
        return Expression{
            .kind = kind, .span = token.span, .name = {token.text(), token.span}, .number = number};
    };
    switch (token.kind) {
        case Token::Kind::Number: return leaf(Kind::Number, token.number);
        case Token::Kind::Duration: return leaf(Kind::Duration, token.number);
        case Token::Kind::Pattern: return leaf(Kind::Pattern);
        case Token::Kind::Quote: return text();
        default: break;
    }
    if (token.is("true") || token.is("false")) return leaf(Kind::Boolean, token.is("true"));
    if (token.is("unknown")) return leaf(Kind::Unknown);
    if (token.is("self")) return leaf(Kind::Self);
    if (token.is("(") || token.is("[")) return bracketed();
    if (!accept("if")) return call("a value");

    if (++chain_ > limits::kChain) {
        lose(token.span, fmt::format("this has more than {} branches", limits::kChain), "",
             Code::Limit);
    }
    std::vector<Expression> parts;
    {
        const Nested nested(*this);
        parts.push_back(expression());
        expect("then", "a choice between values is 'if c then a else b'");
        parts.push_back(expression());
        expect("else", "a choice between values needs both");
    }
    parts.push_back(peek().is("if") ? primary() : (Nested(*this), expression()));
    --chain_;
    return join(Kind::If, token.span, std::move(parts));
}

Expression Parser::bracketed() {
    const Token& opener = take();
    if (opener.is("[")) return join(Kind::List, opener.span, items("]"));
    std::vector<Expression> parts = items(")");
    if (parts.size() != 1) return join(Kind::Vector, opener.span, std::move(parts));
    parts[0].span = opener.span.to(previous().span);
    return std::move(parts[0]);
}

std::vector<Expression> Parser::items(std::string_view closer) {
    const Nested nested(*this);
    std::vector<Expression> result;
    while (!lost_ && !peek().is(closer)) {
        const Token& before = previous();
        Name label;
        if (at(Token::Kind::Word) && peek(1).is(":")) {
            label = name("a parameter's name");
            take();
        } else if (at(Token::Kind::Word) && peek(1).is("=")) {
            lose(peek(1).span, "an argument is named with ':'",
                 fmt::format("write '{}: ...', or '==' to compare", peek().text()));
        }
        result.push_back(item());
        result.back().label = label;
        if (before.between_digits) result.back().tight_comma = before.span;
        if (!accept(",")) break;
    }
    expect(closer, "separate the items with commas");
    return result;
}

Expression Parser::item() {
    Expression each = condition();
    if (!accept("where")) return each;
    const Span first = each.span;
    Expression matching = condition();
    return join(Kind::Where, first, all_of(std::move(each), std::move(matching)));
}

Expression Parser::text() {
    const Span first = take().span;
    const Nested nested(*this);
    std::vector<Expression> parts;
    while (!lost_ && !at(Token::Kind::Quote)) {
        if (at(Token::Kind::Piece)) {
            parts.push_back({.kind = Kind::Piece, .span = take().span});
        } else if (expect("{")) {
            parts.push_back(expression());
            expect("}");
        }
    }
    const Token& last = take();
    if (!lost_) script_.quotations[first.begin] = {first.to(last.span), last.id};
    return join(Kind::Text, first, std::move(parts));
}

Expression Parser::call(std::string_view what) {
    Name callee = dotted_name(what);
    if (!callee) return {.span = callee.span};
    const Span first = callee.span;
    const bool has_brackets = accept("(");
    std::vector<Expression> arguments = has_brackets ? items(")") : std::vector<Expression>();
    if (has_brackets && callee.text == "seen" && peek().is(".")) callee = next_field_of_seen(first);
    Expression result = join(Kind::Call, first, std::move(arguments), callee);
    result.has_brackets = has_brackets;
    return result;
}

syntax::Type Parser::type() {
    syntax::Type result;
    while (peek().is("List") && peek(1).is("of")) {
        take();
        take();
        ++result.lists;
    }
    result.name = name("a type");
    return result;
}

}  // namespace gr::compiler
