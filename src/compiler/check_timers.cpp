// Timers, which are values that only their own steps and fields look inside.
#include "compiler/checker.h"

namespace gr::compiler {
namespace {

Typed part_of(const Typed& timer, TimerPart part) {
    const Value position = Value::number(static_cast<double>(part) + 1);
    return applied(Builtin::Item, kTime, timer.span,
                   items_of(timer, constant(position, kNumber, timer.span)));
}

Typed present(Span span) {
    return {.kind = Typed::Kind::Read,
            .type = kTime,
            .span = span,
            .op = Op::Now,
            .effects = effect::kState | effect::kClock};
}

Typed is_known(Typed value) {
    const Span span = value.span;
    Typed test = logic(Typed::Kind::Test, span, items_of(std::move(value)));
    test.op = Op::IfKnown;
    return test;
}

}  // namespace

Typed Checker::timer_change(const Expression& expression) {
    const Span span = expression.span;
    Typed timer = infer(expression.items[0], kTimer);
    if (!compilation_.is_assignable(timer.type, kTimer)) {
        return error(Code::Type, timer.span,
                     fmt::format("'{}' is {}, not a timer", timer.span.text(),
                                 compilation_.describe(timer.type)),
                     "declare one with 'timer'");
    }
    const Typed change = constant(Value::index(static_cast<Id>(expression.number)), kAny, span);
    Typed length = expression.items.size() > 1 ? duration(expression.items[1]) : change;
    return applied(Builtin::ChangeTimer, kTimer, span,
                   items_of(std::move(timer), change, std::move(length)), effect::kState);
}

// As a Boolean of its own, so that `why` does not show the comparison that it stands for.
Typed Checker::has_run_out(const Typed& timer) {
    const Span span = timer.span;
    Typed due = compare({">=", span}, present(span), part_of(timer, TimerPart::Due), span);
    return logic(Typed::Kind::And, span, items_of(is_known(timer), std::move(due)));
}

Typed Checker::timer_field(const Typed& timer, syntax::Name field, Span span) {
    const Typed due = part_of(timer, TimerPart::Due);
    const Typed left = part_of(timer, TimerPart::Left);
    if (field.text == "paused") return is_known(left);
    if (field.text == "running")
        return logic(Typed::Kind::And, span,
                     items_of(is_known(timer), compare({"<", span}, present(span), due, span)));
    if (field.text != "left") {
        return error(Code::UnknownName, field.span, fmt::format("a timer has no '{}'", field.text),
                     "it has left, running and paused, and by itself says whether it has run out");
    }
    Typed counting = applied(Builtin::Max, kTime, span,
                             items_of(arithmetic({"-", span}, due, present(span), span),
                                      constant(Value::time(0), kTime, span)));
    return made(
        {Typed::Kind::If, kTime, span, items_of(is_known(left), left, std::move(counting))});
}

}  // namespace gr::compiler
