// `recalls`, which searches the facts in which an event's episodes are kept; and patterns for
// goals, which episodes are often about.
#include "compiler/checker.h"
#include "compiler/limits.h"
#include "compiler/sugar.h"

namespace gr::compiler {
namespace {

using syntax::Expression;
using syntax::Recollection;
using Written = Expression::Kind;
using Kind = Typed::Kind;

// Null if it is left out.
const Expression* part_of(const Expression& recollection, Recollection which) {
    const Expression& part = recollection.items[static_cast<size_t>(which)];
    return part.kind == Written::Error ? nullptr : &part;
}

const std::vector<Expression>& sequence_of(const Expression& recollection) {
    return recollection.items[static_cast<size_t>(Recollection::Episodes)].items;
}

Typed denied(Typed condition) {
    const Span span = condition.span;
    return logic(Kind::Not, span, items_of(std::move(condition)));
}

}  // namespace

bool Checker::is_goal_pattern(const Expression& expression) const {
    if (expression.kind != Written::Goal) return false;
    const Expression& call = expression.items[0];
    return !call.has_brackets || std::ranges::any_of(call.items, [this](const Expression& item) {
        return is_unbound(item);
    });
}

Typed Checker::goal_match(const Typed& goal, const Expression& pattern) {
    const Expression& call = pattern.items[0];
    const Span span = pattern.span;
    const Found found = find(call.name, {Found::Kind::Goal}, "a goal");
    if (found.kind != Found::Kind::Goal) return broken(span);
    const auto item = [&](size_t position) {
        return applied(Builtin::Item, kAny, span,
                       items_of(goal, number(static_cast<double>(position), span)));
    };
    Typed result =
        tested(Op::IfEqual, span,
               items_of(item(1),
                        constant(Value::symbol(compilation_.symbol(call.name.text)), kText, span)));
    std::vector<Typed> sought = places(call, found.callee, true);
    for (size_t i = 0; i < sought.size(); ++i) {
        if (sought[i].kind == Kind::Anything) continue;
        const bool binds = sought[i].kind == Kind::Bind && sought[i].items.empty();
        result =
            both(std::move(result),
                 binds ? binding(sought[i].id, span, items_of(item(i + 2)))
                       : tested(Op::IfEqual, span, items_of(item(i + 2), std::move(sought[i]))),
                 span);
    }
    return result;
}

Typed Checker::occurrence(Op op, Id relation, const Expression& call, const Callee& callee,
                          std::vector<Typed> more) {
    const std::vector<const Expression*> given = match(call, callee, false);
    Expression plain = call;
    std::vector<size_t> open;
    for (size_t i = 0; i < given.size(); ++i) {
        if (!given[i] || callee.parameters[i].type != kGoal || !is_goal_pattern(*given[i]))
            continue;
        open.push_back(i);
        Expression& argument = plain.items[given[i] - call.items.data()];
        argument = {.kind = Written::Pattern,
                    .span = argument.span,
                    .name = {"?", argument.span},
                    .label = argument.label};
    }
    std::vector<Typed> sought = places(plain, callee, call.items.empty());
    std::vector<Typed> checks;
    for (const size_t i : open) {
        sought[i] = binding(new_temporary(), call.span);
        checks.push_back(goal_match(temporary(sought[i].id, kGoal, call.span), *given[i]));
    }
    sought.insert(sought.end(), more.begin(), more.end());
    Typed result = searched(op, relation, call.span, std::move(sought), effect::kState);
    for (Typed& check : checks) result = both(std::move(result), std::move(check), call.span);
    return result;
}

Found Checker::episodes_of(syntax::Name event) {
    if (look_up(event).kind == Found::Kind::Fact) {
        error(Code::Type, event.span, fmt::format("'{}' is a fact, not an event", event.text),
              "only events are recalled; 'raise' one where the fact is believed");
        return {.kind = Found::Kind::Broken};
    }
    Found found = find(event, {Found::Kind::Event}, "an event");
    if (found.kind != Found::Kind::Event) return found;
    found.id = compilation_.episodes_of(found.id, event.span);
    found.kind = found.id == kNone ? Found::Kind::Broken : Found::Kind::Fact;
    return found;
}

Checker::Recall Checker::recall(const Expression& call) {
    const Span span = call.span;
    Recall result{broken(span), temporary(new_temporary(), kNumber, span),
                  temporary(new_temporary(), kTime, span)};
    const Found episodes = episodes_of(call.name);
    if (episodes.kind == Found::Kind::Fact) {
        result.search =
            occurrence(Op::NextFact, episodes.id, call, episodes.callee,
                       items_of(binding(result.serial.id, span), binding(result.time.id, span)));
    }
    for (const Expression& argument : call.items) {
        if (is_unbound(argument)) place(&argument, kAny);
    }
    return result;
}

Checker::Recall Checker::recall(const Expression& call, const Expression& recollection) {
    const Span span = call.span;
    Recall result = recall(call);
    const auto require = [&](Typed test) {
        result.search = both(std::move(result.search), std::move(test), span);
    };
    if (const Expression* since = part_of(recollection, Recollection::Since)) {
        if (since->kind == Written::Call && !find_local(since->name.text) &&
            look_up(since->name).kind == Found::Kind::Event) {
            const size_t outer = locals.size();
            Recall mark = recall(*since);
            locals.resize(outer);
            require(denied(both(std::move(mark.search),
                                tested(Op::IfAtMost, span, items_of(result.serial, mark.serial)),
                                span)));
            if (!since->items.empty()) require(is_within_memory_of(since->name, result.serial));
        } else {
            require(tested(Op::IfNotLater, span, items_of(value(*since, kTime), result.time)));
        }
    }
    if (const Expression* last = part_of(recollection, Recollection::Last)) {
        Typed length = value(*last, kTime);
        if (length.constant.is_time() && length.constant.as_time() < 0)
            error(Code::Type, last->span, "a length of time cannot be negative");
        const Typed now{.kind = Kind::Read,
                        .type = kTime,
                        .span = span,
                        .op = Op::Now,
                        .effects = effect::kState | effect::kClock};
        require(
            tested(Op::IfNotLater, span,
                   items_of(now, arithmetic({"+", span}, result.time, std::move(length), span))));
    }
    return result;
}

// Further back than the oldest of an event that is kept, one of those could have been forgotten.
Typed Checker::is_within_memory_of(syntax::Name event, const Typed& serial) {
    const Span span = event.span;
    const Found episodes = episodes_of(event);
    if (episodes.kind != Found::Kind::Fact) return broken(span);
    Recall other = recall(Sugar{span}.call(event.text));
    Typed is_later = both(std::move(other.search),
                          tested(Op::IfLess, span, items_of(serial, other.serial)), span);
    return tested(
        Op::IfLess, span,
        items_of(reduced(Reduction::Sum, items_of(number(1, span), std::move(is_later)), span),
                 number(compilation_.program.relations[episodes.id].remembers, span)));
}

Typed Checker::recollection(const Expression& expression) {
    if (in_rule) {
        return error(Code::Misplaced, expression.span, "a rule cannot recall",
                     "have a reaction 'believe' something when it does, and use that");
    }
    std::vector<Typed>* const searches = std::exchange(searches_, nullptr);
    const Expression* at = part_of(expression, Recollection::At);
    Typed result;
    if (sequence_of(expression).size() > 1 || part_of(expression, Recollection::Times)) {
        if (at) error(Code::Misplaced, at->span, "only a single episode has a time");
        result = repeated(expression);
    } else {
        Recall episode = recall(sequence_of(expression)[0], expression);
        result = std::move(episode.search);
        if (at && at->name.text != "?") {
            Typed time = place(at, kTime);
            Typed agrees =
                time.kind == Kind::Bind
                    ? binding(time.id, at->span, items_of(episode.time))
                    : tested(Op::IfEqual, at->span, items_of(episode.time, std::move(time)));
            result = both(std::move(result), std::move(agrees), expression.span);
        }
    }
    searches_ = searches;
    return result;
}

Typed Checker::repeated(const Expression& recollection) {
    const Span span = recollection.span;
    if (sequence_of(recollection).size() > limits::kParameters)
        return error(Code::Limit, span,
                     fmt::format("a sequence can have at most {} episodes", limits::kParameters));
    Typed result = constant(Value::boolean(true), kBoolean, span);
    // Each set of values for the patterns is tried once, by its latest episode.
    for (const Expression& call : sequence_of(recollection)) {
        const size_t outer = locals.size();
        Recall episode = recall(call);
        if (locals.size() == outer) continue;
        Recall later = recall(call);
        Typed is_latest =
            denied(both(std::move(later.search),
                        tested(Op::IfLess, span, items_of(episode.serial, later.serial)), span));
        result = both(std::move(result),
                      both(std::move(episode.search), std::move(is_latest), span), span);
    }

    const Expression* written = part_of(recollection, Recollection::Times);
    Typed times = written ? value(*written, kNumber) : number(1, span);
    if (times.constant.as_number() < 1)
        error(Code::Type, times.span, "a count of times is at least 1",
              "for never, write 'not recalls'");
    std::vector<Typed> lists =
        items_of(applied(Builtin::MakeList, kAny, span, run_breakers(recollection)));
    for (const Expression& call : sequence_of(recollection)) {
        Recall episode = recall(call, recollection);
        lists.push_back(
            reduced(Reduction::List, items_of(episode.serial, std::move(episode.search)), span));
        const Found episodes = episodes_of(call.name);
        if (episodes.kind != Found::Kind::Fact) continue;
        const auto is_alike = [&](const Expression& other) {
            return other.name.text == call.name.text;
        };
        const double needed =
            times.constant.as_number() *
            static_cast<double>(std::ranges::count_if(sequence_of(recollection), is_alike));
        if (const uint32_t kept = compilation_.program.relations[episodes.id].remembers;
            needed > kept) {
            error(Code::Limit, times.span,
                  fmt::format("only the last {} of '{}' are remembered", kept, call.name.text),
                  fmt::format("add 'remembered {}' to the event", needed));
        }
    }
    Typed enough = tested(
        Op::IfAtMost, span,
        items_of(std::move(times), applied(Builtin::Repetitions, kNumber, span, std::move(lists))));
    return both(std::move(result), std::move(enough), span);
}

// A run is broken by any other episode of its own events; or if those tell how a goal ended, by
// that goal's ending the other way.
std::vector<Typed> Checker::run_breakers(const Expression& recollection) {
    std::vector<Typed> lists;
    if (recollection.number == 0) return lists;
    const auto add = [&](const Expression& call) {
        Recall episode = recall(call);
        lists.push_back(reduced(Reduction::List,
                                items_of(episode.serial, std::move(episode.search)), call.span));
    };
    bool can_break = sequence_of(recollection).size() > 1;
    for (const Expression& call : sequence_of(recollection)) {
        const Sugar sugar{call.span};
        const Found event = look_up(call.name);
        if (event.kind != Found::Kind::Event) return lists;
        const Innate word = compilation_.program.relations[event.id].innate;
        const bool is_outcome = word == Innate::Succeeded || word == Innate::Failed;
        can_break |= is_outcome || std::ranges::any_of(call.items, [](const Expression& item) {
                         return item.name.text != "?";
                     });
        if (!is_outcome) {
            add(sugar.call(call.name.text));
            continue;
        }
        const Expression* given = match(call, event.callee, false)[0];
        Expression goal = given ? *given : sugar.name("?");
        goal.label = {};
        add(sugar.call("succeeded", {goal, sugar.name("?")}));
        add(sugar.call("failed", {goal, sugar.name("?"), sugar.name("?")}));
    }
    if (!can_break) {
        error(Code::NoEffect, recollection.span,
              "nothing could come between these, so 'in a row' adds nothing",
              "say what would break the run, as in 'recalls scolded 3 times since petted'");
    }
    return lists;
}

}  // namespace gr::compiler
