// Names used as values, and the arguments of calls.
#include "compiler/checker.h"

namespace gr::compiler {
namespace {

std::string written_out(const Callee& callee, const Program& program) {
    std::string result;
    for (const Parameter& parameter : callee.parameters) {
        result += fmt::format("{}{}", result.empty() ? "" : ", ", program.symbols[parameter.name]);
        if (parameter.type != kAny) result += ": " + program.type_name(parameter.type);
    }
    return fmt::format("it is {}({})", callee.name, result);
}

}  // namespace

std::vector<const syntax::Expression*> Checker::match(const Expression& call, const Callee& callee,
                                                      bool needs_all) {
    const Program& program = compilation_.program;
    const std::vector<Parameter>& parameters = callee.parameters;
    std::vector<const Expression*> given(parameters.size());
    // A declaration that could not be read may have lost some of its parameters.
    bool reported = compilation_.diagnostics.is_excused(callee.name);
    const auto complain = [&](Span span, std::string message, std::string help) {
        if (!std::exchange(reported, true))
            error(Code::Arguments, span, std::move(message), std::move(help));
    };
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters)
        names.emplace_back(program.symbols[parameter.name]);

    bool named = false;
    for (size_t i = 0; i < call.items.size(); ++i) {
        const Expression& argument = call.items[i];
        const size_t index =
            argument.label ? std::ranges::find(names, argument.label.text) - names.begin() : i;
        if (argument.tight_comma &&
            (call.items.size() > parameters.size() || parameters[i].optional)) {
            if (!std::exchange(reported, true)) refuse_decimal_comma(*argument.tight_comma);
        } else if (argument.label && index == names.size()) {
            complain(argument.label.span,
                     fmt::format("'{}' has no parameter '{}'", callee.name, argument.label.text),
                     suggest(argument.label.text, names, written_out(callee, program)));
        } else if (index >= names.size()) {
            complain(argument.span,
                     fmt::format("'{}' takes {}, but is given {}", callee.name,
                                 counted(names.size(), "argument"), call.items.size()),
                     written_out(callee, program));
        } else if (named && !argument.label) {
            complain(argument.span, "an argument without a name follows one with a name",
                     "name this one too");
        } else if (given[index]) {
            complain(argument.label.span, fmt::format("'{}' is given twice", names[index]),
                     "remove one");
        } else {
            given[index] = &argument;
            if (argument.label && compilation_.concordance)
                note_label(argument.label, callee, index);
        }
        named |= static_cast<bool>(argument.label);
    }
    for (size_t i = 0; needs_all && i < given.size(); ++i) {
        if (given[i] || parameters[i].optional) continue;
        complain(call.span, fmt::format("'{}' needs an argument for '{}'", callee.name, names[i]),
                 written_out(callee, program));
    }
    return given;
}

void Checker::note_label(syntax::Name label, const Callee& callee, size_t index) {
    if (callee.written && index < callee.written->size())
        return compilation_.note(label, (*callee.written)[index].name);
    for (const RoleSource& role : compilation_.roles()) {
        if (role.syntax->name.text != callee.name) continue;
        for (const RoleSource* part : role.lineage) {
            for (const syntax::Variable& variable : part->syntax->variables) {
                if (variable.name.text == label.text) compilation_.note(label, variable.name);
            }
        }
    }
}

std::vector<Typed> Checker::arguments(const Expression& call, const Callee& callee) {
    const std::vector<const Expression*> given = match(call, callee, true);
    std::vector<Typed> result;
    for (size_t i = 0; i < given.size(); ++i) {
        result.push_back(given[i] ? argument(*given[i], callee, i)
                                  : fallback(callee, i, call.span));
    }
    return result;
}

std::vector<Typed> Checker::key_and_value(const Expression& call, const Found& found,
                                          const std::optional<Expression>& written) {
    const Program& program = compilation_.program;
    const Type type = found.kind == Found::Kind::Variable ? program.variables[found.id].result
                                                          : program.relations[found.id].result;
    std::vector<Typed> result = arguments(call, found.callee);
    const bool is_bare = !written || (written->kind == Expression::Kind::Boolean && !written->name);
    if (is_bare && !compilation_.is_assignable(kBoolean, type)) {
        result.push_back(error(Code::Type, call.span,
                               fmt::format("'{}' is {}, so it needs a value",
                                           spelling_of(call.name), compilation_.describe(type)),
                               written ? "only a true-or-false fact can be denied; another is "
                                         "forgotten, or given a new value"
                                       : "add '=' and the value"));
    } else {
        result.push_back(written ? value(*written, type)
                                 : constant(Value::boolean(true), kBoolean, call.span));
    }
    return result;
}

// A default value is worked out at each call, with the names of the place where it was written.
Typed Checker::fallback(const Callee& callee, size_t index, Span span) {
    if (!callee.parameters[index].optional) return broken(span);
    Checker there(scope_, callee.origin, temporaries_);
    Typed result = there.value(*(*callee.written)[index].fallback, callee.parameters[index].type);
    temporaries_ = there.temporaries_;
    return result;
}

Typed Checker::call(const Expression& expression, Type hint) {
    const syntax::Name name = expression.name;
    const Local* local = find_local(name.text);
    if (expression.is_disputed) return dispute(expression);
    if (local && !expression.has_brackets) return read(*local, expression.span);
    if (std::optional<Typed> result = field_of_another_seen(expression)) return *result;
    const Found found = look_up(name);
    const bool is_value =
        found.kind == Found::Kind::Variable || found.kind == Found::Kind::Function;
    if (!expression.has_brackets && !is_value &&
        (hint.is(Type::Base::Enumeration) || found.callee.name.empty() ||
         !found.callee.parameters.empty() || found.kind == Found::Kind::Action ||
         found.kind == Found::Kind::Goal)) {
        if (std::optional<Typed> member = enumeration_member(name, hint)) return *member;
    }

    switch (found.kind) {
        case Found::Kind::Broken: return broken(expression.span);
        case Found::Kind::Function: return call_function(expression, found);
        case Found::Kind::Variable: return look_up_key(expression, found);
        case Found::Kind::Fact: return look_up_fact(expression, found);
        case Found::Kind::Sensor: return sensor(expression, found);
        case Found::Kind::Action:
            // Its name, as `did` and `stopped` give it.
            if (hint != kText || expression.has_brackets) break;
            return constant(Value::symbol(compilation_.symbol(name.text)), kText, expression.span);
        case Found::Kind::Event: {
            const size_t outer = locals.size();
            Typed result = event(expression, found);
            locals.resize(outer);
            return result;
        }
        default: break;
    }
    if (std::optional<Typed> sense = hint == kText ? sense_named(expression) : std::nullopt)
        return *sense;
    if (std::optional<Typed> result = builtin(expression)) return *result;
    // Patterns among its arguments would otherwise be reported wherever they are used.
    for (const Expression& argument : expression.items) {
        if (is_unbound(argument)) place(&argument, kAny);
    }
    if (local)
        return error(Code::Type, name.span,
                     fmt::format("'{}' is a value, and takes no arguments", name.text),
                     "leave out the brackets");
    if (found.kind == Found::Kind::Nothing && hint == kText && !expression.has_brackets) {
        return unknown_name(
            name, "", {Global::Kind::Relation, Global::Kind::Function, Global::Kind::Action},
            fmt::format("put text in quotes; to match whatever is there, write '?{}'", name.text));
    }
    if (found.kind == Found::Kind::Nothing && hint.is(Type::Base::Enumeration) &&
        !expression.has_brackets) {
        const Program& program = compilation_.program;
        std::string advice = "it is one of";
        const char* separator = " ";
        for (const Symbol member : program.enumerations[hint.id].members)
            advice += fmt::format("{}{}", std::exchange(separator, ", "), program.symbols[member]);
        return unknown_name(name, "",
                            {Global::Kind::Relation, Global::Kind::Function, Global::Kind::Member},
                            std::move(advice));
    }
    if (found.kind == Found::Kind::Nothing) {
        return unknown_name(name, "",
                            {Global::Kind::Relation, Global::Kind::Function, Global::Kind::Member},
                            !expression.has_brackets && (watched || searches_)
                                ? fmt::format("to match whatever is there, write '?{}'", name.text)
                                : "");
    }
    std::string help = fmt::format("to test for it, write 'x is {}'", name.text);
    if (found.kind == Found::Kind::Claim)
        help = fmt::format("write 'claim {}(...):' and the steps that need it", name.text);
    if (found.kind == Found::Kind::Goal)
        help = fmt::format(
            "write 'pursuing {0}(...)' to test for it, or 'goal {0}(...)' for a value", name.text);
    if (found.kind == Found::Kind::Action)
        help = fmt::format(
            "write 'doing {0}(...)' to test for it, or 'let x = {0}(...)' on a line of its own",
            name.text);
    return error(Code::Type, name.span,
                 fmt::format("'{}' is {}, not a value", name.text, found.description), help);
}

std::optional<Typed> Checker::enumeration_member(syntax::Name name, Type hint) {
    const std::vector<const Global*> members =
        compilation_.find_all(name.text, *origin_.module, Global::Kind::Member);
    if (members.empty()) return std::nullopt;
    const auto typed = [&](const Global* member) {
        return constant(Value::symbol(compilation_.symbol(name.text)),
                        {Type::Base::Enumeration, 0, member->id}, name.span);
    };
    for (const Global* member : members) {
        if (members.size() > 1 && typed(member).type != hint) continue;
        compilation_.note(name, member->name);
        return typed(member);
    }
    return error(Code::Ambiguous, name.span,
                 fmt::format("more than one enumeration has a '{}'", name.text),
                 fmt::format("write {}.{}", compilation_.program.type_name(typed(members[0]).type),
                             name.text));
}

Typed Checker::call_function(const Expression& expression, const Found& found) {
    const Function& function = *found.function;
    if (function.signature.result.is(Type::Base::Nothing)) {
        return error(Code::Cycle, expression.name.span,
                     fmt::format("'{}' depends on itself", expression.name.text),
                     found.description == "a constant"
                         ? ""
                         : "a function that calls itself states its result, as in '-> Number'");
    }
    std::vector<Typed> given = arguments(expression, found.callee);
    // A plain constant costs nothing, and its value is there for the checks that want one.
    const Typed& body = function.body;
    if (function.finished && given.empty() && body.items.size() == 1 &&
        body.items[0].kind == Typed::Kind::Return &&
        body.items[0].items[0].kind == Typed::Kind::Constant && !body.is_broken()) {
        return constant(body.items[0].items[0].constant, function.signature.result,
                        expression.span);
    }
    return made({.kind = Typed::Kind::Call,
                 .type = function.signature.result,
                 .span = expression.span,
                 .items = std::move(given),
                 .function = &function,
                 .effects = function.finished ? function.effects : effect::kClock});
}

Typed Checker::variable(Id id, std::vector<Typed> key, Span span) {
    const Variable& declared = compilation_.program.variables[id];
    Effects effects = effect::kState;
    if (declared.drift != Drift::None) effects |= effect::kClock;
    if (declared.result == kAny) effects |= effect::kBroken;
    return made({.kind = Typed::Kind::Variable,
                 .type = declared.result,
                 .span = span,
                 .items = std::move(key),
                 .id = id,
                 .effects = effects});
}

// Patterns in a variable's key are bound by a search, which is put before the comparison that it
// stands in.
Typed Checker::look_up_key(const Expression& expression, const Found& found) {
    const bool has_patterns = std::ranges::any_of(
        expression.items, [this](const Expression& item) { return is_unbound(item); });
    if (!has_patterns || !searches_ || found.callee.parameters.empty())
        return variable(found.id, arguments(expression, found.callee), expression.span);

    std::vector<Id> parts;
    Typed search = search_keys(expression, found, parts);
    searches_->push_back(std::move(search));
    std::vector<Typed> key;
    for (const Id part : parts)
        key.push_back({.kind = Typed::Kind::Temporary, .span = expression.span, .id = part});
    return variable(found.id, std::move(key), expression.span);
}

// Likewise, but a plain fact can be searched for wherever it stands.
Typed Checker::look_up_fact(const Expression& expression, Found found) {
    const Span span = expression.span;
    const Type type = compilation_.program.relations[found.id].result;
    const bool has_patterns = std::ranges::any_of(
        expression.items, [this](const Expression& item) { return is_unbound(item); });
    if (!has_patterns || !(searches_ || type == kBoolean) || found.callee.parameters.empty()) {
        // A rule may look up in one order what it searches for in another.
        for (Parameter& parameter : found.callee.parameters) {
            if (in_rule && parameter.type.is(Type::Base::Entity)) parameter.type.id = kAnyKind;
        }
        return made({.kind = Typed::Kind::Read,
                     .type = type,
                     .span = span,
                     .items = arguments(expression, found.callee),
                     .id = found.id,
                     .op = Op::Fact,
                     .effects = effect::kState});
    }

    const size_t outer = locals.size();
    Typed search = made({.kind = Typed::Kind::Search,
                         .type = kBoolean,
                         .span = span,
                         .items = places(expression, found.callee, false),
                         .id = found.id,
                         .op = Op::NextFact,
                         .flag = true,
                         .effects = effect::kState});
    const std::vector<const Expression*> given = match(expression, found.callee, false);
    for (size_t i = 0; in_rule && i < given.size(); ++i) {
        if (!given[i]) search.items[i] = fallback(found.callee, i, span);
    }
    if (!searches_) {
        locals.resize(outer);
        search.items.push_back(constant(Value::boolean(true), kBoolean, span));
        return search;
    }
    const Id value = new_temporary();
    search.items.push_back({.kind = Typed::Kind::Bind, .span = span, .id = value});
    searches_->push_back(std::move(search));
    return {.kind = Typed::Kind::Temporary, .type = type, .span = span, .id = value};
}

Typed Checker::dispute(const Expression& expression) {
    Found found = find(expression.name, {Found::Kind::Fact}, "a fact");
    if (found.kind != Found::Kind::Fact) return broken(expression.span);
    found.id = compilation_.dispute_of(found.id);
    return look_up_fact(expression, found);
}

Typed Checker::keep(Typed value, std::vector<Typed>& saved) {
    Typed kept{.kind = Typed::Kind::Temporary,
               .type = value.type,
               .span = value.span,
               .id = new_temporary()};
    saved.push_back(
        made({Typed::Kind::Store, kept.type, kept.span, items_of(std::move(value)), kept.id}));
    return kept;
}

}  // namespace gr::compiler
