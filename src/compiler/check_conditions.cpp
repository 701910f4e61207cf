// Conditions, and the patterns that they bind from left to right.
#include "compiler/checker.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;
using Kind = Typed::Kind;

constexpr std::string_view kWatchedOnly =
    "use it after 'whenever', 'when', 'wait', 'until' or 'while'";

}  // namespace

Typed Checker::condition(const Expression& expression) {
    const size_t outer = locals.size();
    switch (expression.kind) {
        case Written::And: {
            Typed first = condition(expression.items[0]);
            return both(std::move(first), condition(expression.items[1]), expression.span);
        }
        case Written::Or: return either(expression);
        case Written::Not: {
            Typed denied = condition(expression.items[0]);
            locals.resize(outer);
            return logic(Kind::Not, expression.span, items_of(std::move(denied)));
        }
        case Written::Held: return held(expression);
        default: break;
    }

    std::vector<Typed> searches;
    std::vector<Typed>* const outer_searches = std::exchange(searches_, &searches);
    Typed result = atom(expression);
    searches_ = outer_searches;
    if (!searches.empty() && seek_value(searches.back(), result)) {
        result = std::move(searches.back());
        searches.pop_back();
    }
    for (; !searches.empty(); searches.pop_back())
        result = both(std::move(searches.back()), std::move(result), expression.span);
    return result;
}

// Has a search for facts look for the value that `test` asks for, if that is all that it does.
// Only a rule seeks other values than true and false, since an index by value reorders facts.
bool Checker::seek_value(Typed& search, const Typed& test) const {
    if (search.op != Op::NextFact || search.items.back().kind != Kind::Bind) return false;
    const auto is_value = [&](const Typed& typed) {
        return typed.kind == Kind::Temporary && typed.id == search.items.back().id;
    };
    if (is_value(test)) {
        search.items.back() = constant(Value::boolean(true), kBoolean, test.span);
        return true;
    }
    if (test.kind != Kind::Test || test.op != Op::IfEqual) return false;
    const bool is_first = is_value(test.items[0]);
    const Typed& sought = test.items[is_first ? 1 : 0];
    const bool suits = in_rule ? sought.kind <= Kind::Temporary : sought.constant.is_boolean();
    if (!suits || !is_value(test.items[is_first ? 0 : 1])) return false;
    search.items.back() = sought;
    return true;
}

Typed Checker::atom(const Expression& expression) {
    switch (expression.kind) {
        case Written::In: return membership(expression);
        case Written::Is: return kind_test(expression);
        case Written::Inspect: return inspection(expression);
        case Written::Can: return ability(expression);
        case Written::Recalls: return recollection(expression);
        case Written::Binary:
            if (expression.name.text.find_first_of("=!<>") == 0) return comparison(expression);
            break;
        case Written::Known: {
            const Expression& subject = expression.items[0];
            if (subject.kind == Written::Not) {
                return compare({"==", expression.span}, value(subject.items[0], kBoolean),
                               constant(Value::boolean(false), kBoolean, subject.span),
                               expression.span);
            }
            Typed test = logic(Kind::Test, expression.span, items_of(value(subject)));
            test.op = Op::IfKnown;
            return test;
        }
        case Written::Call:
            if (find_local(expression.name.text) || expression.is_disputed) break;
            if (const Found found = look_up(expression.name); found.kind == Found::Kind::Event)
                return event(expression, found);
            break;
        default: break;
    }
    return value(expression, kBoolean);
}

// Only a pattern that both sides bind has a value afterwards.
Typed Checker::either(const Expression& expression) {
    const auto outer = static_cast<ptrdiff_t>(locals.size());
    Typed left = condition(expression.items[0]);
    const std::vector<Local> from_left(locals.begin() + outer, locals.end());
    locals.resize(outer);
    Typed right = condition(expression.items[1]);
    const std::vector<Local> from_right(locals.begin() + outer, locals.end());
    locals.resize(outer);

    for (Local local : from_left) {
        const auto twin = std::ranges::find_if(from_right, [&](const Local& other) {
            return other.kind == Local::Kind::Pattern && other.name.text == local.name.text;
        });
        if (local.kind != Local::Kind::Pattern || twin == from_right.end()) continue;
        const std::optional<Type> type = compilation_.common(local.type, twin->type);
        if (!type) convert(read(*twin, twin->name.span), local.type);
        local.type = type.value_or(kAny);
        right = both(std::move(right),
                     binding(local.index, twin->name.span, items_of(read(*twin, twin->name.span))),
                     expression.span);
        locals.push_back(local);
    }
    Typed result = logic(Kind::Or, expression.span, items_of(std::move(left), std::move(right)));
    result.flag = std::ssize(locals) > outer;
    return result;
}

Typed Checker::membership(const Expression& expression) {
    const Expression& item = expression.items[0];
    const Expression& among = expression.items[1];
    const Span span = expression.span;
    if (among.kind != Written::Range) {
        // A list that is written out takes its cue from what is sought, as in `?act in [push,
        // jostle]`.
        const Local* sought_name =
            among.kind == Written::List ? find_local(item.name.text) : nullptr;
        Typed items = convert(
            infer(among, sought_name && sought_name->type == kText ? kText.list() : kAny.list()),
            kAny.list());
        const Type type = items.type.lists > 0 ? items.type.item() : kAny;
        Typed sought = is_unbound(item) ? place(&item, type) : infer(item, type);
        if (!is_unbound(item) && sought.kind != Kind::Bind &&
            !compilation_.common(sought.type, type))
            return convert(std::move(sought), type);
        return searched(Op::NextItem, 0, span, items_of(std::move(items), std::move(sought)), 0);
    }

    const bool counts = is_unbound(item);
    std::vector<Typed> saved;
    Typed sought = counts ? Typed{.type = kNumber} : value(item);
    if (sought.effects & effect::kRandom) sought = keep(std::move(sought), saved);
    const Type type = sought.type == kTime ? kTime : kNumber;
    Typed low = value(among.items[0], type);
    Typed high = value(among.items[1], type);
    check_order(low, high, among.span);
    if (counts)
        return searched(Op::NextNumber, 0, span,
                        items_of(std::move(low), std::move(high), place(&item, kNumber)), 0);

    sought = convert(std::move(sought), type);
    Typed above = compare({">=", span}, sought, std::move(low), span);
    Typed result = both(std::move(above),
                        compare({"<=", span}, std::move(sought), std::move(high), span), span);
    return saved.empty() ? result : both(std::move(saved[0]), std::move(result), span);
}

Typed Checker::kind_test(const Expression& expression) {
    const Expression& subject = expression.items[0];
    Typed entity = value(subject);
    if (!expression.name) return broken(expression.span);
    if (!compilation_.is_assignable(entity.type, entity_type(kAnyKind))) {
        return error(Code::Type, expression.span,
                     fmt::format("'is' asks the kind of an entity, but this is {}",
                                 compilation_.describe(entity.type)),
                     "to compare two values, write '=='");
    }
    const Type type = compilation_.resolve({expression.name}, *origin_.module);
    if (!type.is(Type::Base::Entity)) {
        return type == kAny ? broken(expression.span)
                            : error(Code::Type, expression.name.span, "expected a kind or a role");
    }
    if (const Local* local = subject.has_brackets ? nullptr : find_local(subject.name.text);
        local && (subject.kind == Written::Call || subject.kind == Written::Pattern) &&
        !compilation_.is_assignable(local->type, type)) {
        declare({local->name, type, Local::Kind::Narrowed, local->in_frame, local->index});
    }
    return applied(
        Builtin::IsKind, kBoolean, expression.span,
        items_of(std::move(entity), constant(Value::index(type.id), kAny, expression.name.span)),
        effect::kState);
}

Typed Checker::held(const Expression& expression) {
    const Id first_own = temporaries_;
    Typed inner = condition(expression.items[0]);
    std::vector<Typed> items = items_of(std::move(inner), value(expression.items[1], kTime));
    if (!watched) {
        return error(Code::Misplaced, expression.items[1].span,
                     "how long a condition has held is known only while it is watched",
                     in_test ? "write 'for 2s expect ...'"
                     : in_rule
                         ? "have a reaction 'believe' something once it has, and use that"
                         : "use it after 'whenever', 'when' or 'until'; to limit a loop, write "
                           "'repeat for 2s until c:'");
    }

    // It has a clock for each set of values of the patterns that it mentions.
    std::set<Id> mentioned;
    items[0].for_each([&](const Typed& node) {
        if (node.kind == Kind::Temporary || node.kind == Kind::Bind) mentioned.insert(node.id);
        if (node.op == Op::NextEvent)
            error(Code::Misplaced, node.span, "an event takes no time, so it cannot be held",
                  "react to it, and then 'wait'");
    });
    items[1].for_each([&](const Typed& node) {
        if (node.kind == Kind::Temporary) mentioned.insert(node.id);
    });
    for (const Local& local : locals) {
        if (!local.in_frame && local.kind == Local::Kind::Pattern &&
            mentioned.contains(local.index))
            items.push_back(read(local, expression.span));
    }
    Typed result = logic(Kind::Held, expression.span, std::move(items));
    result.id = next_clock++;
    result.flag = mentioned.empty() || *mentioned.begin() >= first_own;
    result.effects |= effect::kHeld;
    return result;
}

Typed Checker::inspection(const Expression& expression) {
    using enum Found::Kind;
    const Inspection what = expression.inspection;
    const Expression& subject = expression.items[0];
    if (what >= Inspection::Sensing && !in_test) {
        return error(Code::Misplaced, expression.name.span,
                     fmt::format("only a test can ask '{}'", expression.name.text),
                     "a script can ask 'pursuing', 'suspended', 'adopted' and 'doing'");
    }
    if (what == Inspection::InState) return state_test(expression);
    if (what == Inspection::Said) {
        return searched(Op::NextSeen, static_cast<Id>(what), expression.span,
                        items_of(place(&subject, kText)), effect::kState);
    }
    const bool is_value = subject.kind == Written::Pattern ||
                          (!subject.has_brackets && find_local(subject.name.text));
    if (is_value && what <= Inspection::Adopted) {
        return searched(Op::NextSeen, static_cast<Id>(what), expression.span,
                        items_of(place(&subject, kGoal)), effect::kState);
    }
    const bool of_action =
        what == Inspection::Doing || what == Inspection::Announced || what == Inspection::Withdrew;
    const Found found = what <= Inspection::Following ? find(subject.name, {Goal}, "a goal")
                        : of_action                   ? find(subject.name, {Action}, "an action")
                        : what == Inspection::Sensing ? find(subject.name, {Sensor}, "a sensor")
                        : what == Inspection::Raised
                            ? find(subject.name, {Event}, "an event")
                            : find(subject.name, {Goal, Action}, "a goal or action");
    if (found.kind == Broken) return broken(expression.span);
    if (what == Inspection::Adopted && found.description != "a policy") {
        return error(Code::Type, subject.name.span,
                     fmt::format("'{}' is {}, not a policy", subject.name.text, found.description),
                     "write 'pursuing'");
    }
    std::vector<Typed> sought = places(subject, found.callee, true);
    if (what == Inspection::Following) sought.push_back(place(&expression.items[1], kText));
    Typed result = searched(Op::NextSeen, static_cast<Id>(what), expression.span, std::move(sought),
                            effect::kState);
    result.name = compilation_.symbol(subject.name.text);
    return result;
}

Typed Checker::state_test(const Expression& expression) {
    const Expression& state = expression.items[0];
    Typed sought = constant(Value::symbol(compilation_.symbol(state.name.text)), kText, state.span);
    if (state.kind == Written::Pattern) {
        sought = place(&state, kText);
    } else {
        std::vector<std::string_view> states;
        for (const Module& module : compilation_.modules())
            states.insert(states.end(), module.script.states.begin(), module.script.states.end());
        for (const std::string_view each : states) {
            if (each == state.name.text) compilation_.note(state.name, {each});
        }
        if (state.has_brackets || std::ranges::count(states, state.name.text) == 0) {
            return error(Code::UnknownName, state.span,
                         fmt::format("no state is called '{}'", state.span.text()),
                         suggest(state.name.text, states, "states are named under 'states:'"));
        }
    }
    return searched(Op::NextSeen, static_cast<Id>(Inspection::InState), expression.span,
                    items_of(std::move(sought)), effect::kState);
}

Typed Checker::event(const Expression& call, const Found& found) {
    Typed result = occurrence(Op::NextEvent, found.id, call, found.callee, {});
    if (watched) return result;
    return error(
        Code::Misplaced, call.name.span,
        fmt::format("the event '{}' is seen only by what is watching for it", call.name.text),
        in_test   ? fmt::format("write 'raised {}(...)'", call.name.text)
        : in_rule ? "have a reaction 'believe' something when it happens, and use that"
                  : std::string(kWatchedOnly));
}

bool Checker::is_unbound(const Expression& expression) const {
    return expression.kind == Written::Pattern && !find_local(expression.name.text);
}

// One place in a search: it matches anything, binds a pattern, or must equal a value.
Typed Checker::place(const Expression* expression, Type type) {
    if (!expression || expression->name.text == "?") return {.kind = Kind::Anything, .type = type};
    if (!is_unbound(*expression)) return value(*expression, type);
    if (locals.size() > limits::kNames)
        return error(Code::Limit, expression->span, "there are too many names here");
    if (pattern_types && pattern_types->contains(expression->name.text))
        type = pattern_types->at(expression->name.text);
    locals.push_back({expression->name, type, Local::Kind::Pattern, false, new_temporary()});
    return binding(locals.back().index, expression->span);
}

std::vector<Typed> Checker::places(const Expression& call, const Callee& callee,
                                   bool may_leave_out) {
    const std::vector<const Expression*> given = match(call, callee, !may_leave_out);
    // A search inside an argument would run before this one, which may bind what it needs.
    std::vector<Typed>* const searches = std::exchange(searches_, nullptr);
    std::vector<Typed> result;
    for (size_t i = 0; i < given.size(); ++i) {
        const Type type = callee.parameters[i].type;
        if (callee.is_of_senses && type == kText && given[i] && !is_unbound(*given[i])) {
            result.push_back(argument(*given[i], callee, i));
            continue;
        }
        // What is sought may be of a wider kind than what is stored; it then just does not match.
        const bool is_entity = type.is(Type::Base::Entity) && given[i] && !is_unbound(*given[i]);
        result.push_back(place(given[i], is_entity ? entity_type(kAnyKind) : type));
    }
    for (const Expression& argument : call.items) {
        if (is_unbound(argument)) place(&argument, kAny);
    }
    searches_ = searches;
    return result;
}

Typed Checker::search_keys(const Expression& call, const Found& fact, std::vector<Id>& key) {
    const Program& program = compilation_.program;
    const Id first_own = temporaries_;
    std::vector<Typed> sought = places(call, fact.callee, false);
    // A part that is simply named is copied beforehand, so that an index can be used. Every other
    // is bound, and those that were given a value are then compared with it.
    std::vector<Typed> copies;
    std::vector<Typed> checks;
    for (Typed& part : sought) {
        if (part.kind < Kind::Temporary || (part.kind == Kind::Temporary && part.id < first_own)) {
            part = keep(std::move(part), copies);
        } else if (part.kind != Kind::Bind || !part.items.empty()) {
            Typed bound = binding(new_temporary(), call.span);
            if (part.kind != Kind::Anything) {
                const Typed found{
                    .kind = Kind::Temporary, .type = part.type, .span = part.span, .id = bound.id};
                checks.push_back(compare({"==", call.span}, found, std::move(part), call.span));
            }
            part = std::move(bound);
        }
        key.push_back(part.id);
    }
    sought.push_back({.kind = Kind::Anything});
    const Id relation =
        fact.kind == Found::Kind::Variable ? program.variables[fact.id].relation : fact.id;
    Typed result = searched(Op::NextFact, relation, call.span, std::move(sought), effect::kState);
    for (Typed& check : checks) result = both(std::move(result), std::move(check), call.span);
    for (Typed& copy : copies) result = both(std::move(copy), std::move(result), call.span);
    return result;
}

}  // namespace gr::compiler
