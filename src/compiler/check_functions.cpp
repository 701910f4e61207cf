// The statements of a function.
#include "compiler/checker.h"

namespace gr::compiler {
namespace {

using syntax::Statement;
using Kind = Typed::Kind;

bool always_returns(const syntax::Block& block) {
    return std::ranges::any_of(block, [](const Statement& statement) {
        return statement.kind == Statement::Kind::Return ||
               statement.kind == Statement::Kind::Error ||
               (statement.kind == Statement::Kind::If && always_returns(statement.body) &&
                always_returns(statement.otherwise));
    });
}

}  // namespace

void Checker::function_body(const syntax::Function& source, Function& function) {
    for (size_t i = 0; i < source.parameters.size(); ++i) {
        locals.push_back({source.parameters[i].name, function.signature.parameters[i].type,
                          Local::Kind::Parameter, false, new_temporary()});
    }
    if (source.is_fuzzy) return fuzzy_body(source, function);
    result_is_written_ = source.result.has_value();
    if (result_is_written_) result_ = function.signature.result;
    function.body = statements(source.body, source.name.span);
    function.signature.result = result_;
    if (!source.body.empty() && !always_returns(source.body)) {
        error(Code::Type, source.name.span,
              fmt::format("'{}' can end without giving a value", source.name.text),
              "end it with 'return', if only 'return unknown'");
    }
}

Typed Checker::statements(const syntax::Block& block, Span span) {
    const size_t outer = locals.size();
    std::vector<Typed> items;
    for (const Statement& next : block) items.push_back(statement(next));
    locals.resize(outer);
    return made({Kind::Sequence, {}, span, std::move(items)});
}

Typed Checker::statement(const Statement& statement) {
    const Span span = statement.span;
    const size_t outer = locals.size();
    if (!statement.annotations.empty()) {
        error(Code::Misplaced, statement.annotations[0].span,
              "a function's lines take no annotations");
    }
    switch (statement.kind) {
        case Statement::Kind::Error: return broken(span);
        case Statement::Kind::Assign: return assignment(statement);
        case Statement::Kind::Let: {
            std::optional<Type> type;
            if (statement.type) type = compilation_.resolve(*statement.type, *origin_.module);
            Typed first = value(*statement.value, type.value_or(kAny));
            declare({statement.name, scope_.settle_type(statement.name, type, &first),
                     Local::Kind::Let, false, new_temporary()});
            return made({Kind::Store, {}, span, items_of(std::move(first)), locals.back().index});
        }
        case Statement::Kind::Return: {
            Typed result = infer(*statement.value, result_);
            const std::optional<Type> wider = compilation_.common(result_, result.type);
            if (wider && !result_is_written_) result_ = *wider;
            return made({Kind::Return, {}, span, items_of(convert(std::move(result), result_))});
        }
        case Statement::Kind::If:
        case Statement::Kind::ForEach: {
            std::vector<Typed> items = items_of(condition(*statement.value));
            items.push_back(statements(statement.body, span));
            locals.resize(outer);
            items.push_back(statements(statement.otherwise, span));
            return made({statement.kind == Statement::Kind::If ? Kind::If : Kind::ForEach,
                         {},
                         span,
                         std::move(items)});
        }
        default:
            return error(Code::Misplaced, span, "a function only works out a value",
                         statement.kind == Statement::Kind::Call
                             ? "to give this as its value, write 'return' before it"
                             : "it may hold 'let', assignments, 'if', 'for each' and 'return'; "
                               "write a plan for the rest");
    }
}

Typed Checker::assignment(const Statement& statement) {
    const syntax::Name name = statement.target.name;
    const Local* found = statement.target.has_brackets ? nullptr : find_local(name.text, false);
    if (!found && look_up(name).kind == Found::Kind::Nothing) return unknown_name(name, "", {});
    if (!found || found->kind != Local::Kind::Let) {
        return error(Code::ReadOnly, name.span,
                     found ? read_only_reason(*found) : "a function can change only its own names",
                     found ? "copy it with 'let'" : "change it in a plan");
    }
    const Local local = *found;
    Typed result = infer(*statement.value, local.type);
    if (statement.name.text != "=")
        result = arithmetic(statement.name, read(local, name.span), std::move(result),
                            statement.value->span);
    return made({Kind::Store,
                 {},
                 statement.span,
                 items_of(convert(std::move(result), local.type)),
                 local.index});
}

}  // namespace gr::compiler
