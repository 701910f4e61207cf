// Short ways to make syntax, for what is defined as standing for other steps. Everything is given
// the span of what the author wrote, so that errors and `why` point there.
#pragma once

#include <utility>

#include "compiler/syntax.h"

namespace gr::compiler {

struct Sugar {
    using Expression = syntax::Expression;
    using Statement = syntax::Statement;

    Span span;

    Expression made(Expression::Kind kind, std::vector<Expression> items = {},
                    double number = 0) const {
        return {.kind = kind, .span = span, .number = number, .items = std::move(items)};
    }
    Expression name(std::string_view text) const {
        const auto kind =
            text.starts_with('?') ? Expression::Kind::Pattern : Expression::Kind::Call;
        return {.kind = kind, .span = span, .name = {text, span}};
    }
    Expression call(std::string_view callee, std::vector<Expression> arguments = {}) const {
        Expression result = name(callee);
        result.items = std::move(arguments);
        result.has_brackets = true;
        return result;
    }
    Expression equal(Expression left, Expression right) const {
        Expression result = made(Expression::Kind::Binary, {std::move(left), std::move(right)});
        result.name = {"==", span};
        return result;
    }
    Expression change_of(Expression timer, TimerChange change) const {
        return made(Expression::Kind::TimerChange, {std::move(timer)}, static_cast<double>(change));
    }

    Statement block(Statement::Kind kind, syntax::Block body) const {
        return {.kind = kind, .span = span, .body = std::move(body)};
    }
    Statement step(Expression called) const {
        return {.kind = Statement::Kind::Call, .span = span, .target = std::move(called)};
    }
    Statement let(std::string_view text, Expression value) const {
        return {.kind = Statement::Kind::Let,
                .span = span,
                .name = {text, span},
                .value = std::move(value)};
    }
    Statement change(const Expression& timer, TimerChange how) const {
        return {.kind = Statement::Kind::Assign,
                .span = span,
                .name = {"=", span},
                .target = timer,
                .value = change_of(timer, how)};
    }
    Statement branch(Expression condition, syntax::Block body, syntax::Block otherwise = {}) const {
        Statement result = block(Statement::Kind::If, std::move(body));
        result.value = std::move(condition);
        result.otherwise = std::move(otherwise);
        return result;
    }
};

}  // namespace gr::compiler
