// Rules, and the blocks of conditions that they may have.
#include "compiler/parser.h"

namespace gr::compiler {

syntax::Rule Parser::rule() {
    syntax::Rule result{previous().span};
    do {
        Statement conclusion{Statement::Kind::Believe, tokens_[at_].span};
        believe(conclusion);
        if (conclusion.speaker) {
            lose(conclusion.speaker->span, "nobody tells a conclusion",
                 "'from' goes with 'believe'", Code::Misplaced);
        }
        conclusion.span = conclusion.span.to(previous().span);
        if (!lost_) result.conclusions.push_back(std::move(conclusion));
    } while (accept(","));

    specificity(result);
    if (accept("if")) {
        result.condition = rule_condition(&result);
        return result;
    }
    if (!at_line_end()) expected("'if'", "a rule is written 'rule conclusion if condition'");
    if (lost_) result.conclusions.clear();
    end_line();
    return result;
}

void Parser::specificity(syntax::Rule& rule) {
    if (!rule.specificity && accept("specificity")) rule.specificity = sum();
}

syntax::Expression Parser::rule_condition(syntax::Rule* rule) {
    if ((peek().is("any") || peek().is("all")) && peek(1).is("of")) return listed_conditions(rule);
    Expression result = condition();
    if (rule) specificity(*rule);
    if (peek().is(":")) {
        lose(peek().span, "a rule takes no steps",
             "to list its conditions write 'if all of:', and to act write 'whenever'");
    }
    if (!at(Token::Kind::Newline)) result = {.span = result.span};
    end_line();
    return result;
}

syntax::Expression Parser::listed_conditions(syntax::Rule* rule) {
    const Token& word = take();
    take();
    if (rule) specificity(*rule);
    std::optional<Expression> result;
    block_of("its conditions", [&] {
        Expression next = rule_condition(nullptr);
        if (!result) return void(result = std::move(next));
        const Span span = result->span.to(next.span);
        std::vector<Expression> both;
        both.push_back(std::move(*result));
        both.push_back(std::move(next));
        result = join(word.is("any") ? Expression::Kind::Or : Expression::Kind::And, span,
                      std::move(both));
        result->span = span;
        // It is too long, which has been reported, and the line has already been left.
        lost_ = false;
    });
    return result ? std::move(*result) : Expression{.span = word.span};
}

}  // namespace gr::compiler
