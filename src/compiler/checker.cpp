// Local names, and the reports that all of the checker shares.
#include "compiler/checker.h"

#include <cmath>

#include "base/limits.h"
#include "program/innates.h"

namespace gr::compiler {
namespace {

const Typed& innermost_with(const Typed& typed, Effects effects) {
    for (const Typed& item : typed.items) {
        if (item.effects & effects) return innermost_with(item, effects);
    }
    return typed;
}

std::string advice_for(std::string_view name) {
    if (name == "True" || name == "False") return "it is written in lower case";
    if (name == "null" || name == "nil" || name == "None" || name == "none")
        return "no value is written 'unknown'";
    if (name == "break" || name == "continue")
        return "end a loop with 'repeat until c:', 'repeat while c:' or 'succeed'";
    if (name == "pass") return "a plan that does nothing is written 'succeed'";
    if (name == "this" || name == "me") return "a character is 'self' to itself";
    return {};
}

}  // namespace

Typed Checker::error(Code code, Span span, std::string message, std::string help) {
    compilation_.diagnostics.report(code, span, std::move(message), std::move(help));
    return broken(span);
}

Typed Checker::refuse_decimal_comma(Span comma) {
    return error(Code::Number, comma, "this looks like a decimal comma",
                 "write a point, as in 1.5; for two numbers, put a space after the comma");
}

void Checker::forbid(const Typed& typed, Effects forbidden, std::string_view where) {
    if ((typed.effects & forbidden) == 0) return;
    const Typed& culprit = innermost_with(typed, forbidden);
    const Effects found = culprit.effects & forbidden;
    const std::string_view what = culprit.span.text().substr(0, 60);
    if (found & effect::kRandom) {
        error(Code::Misplaced, culprit.span,
              fmt::format("'{}' is random, which cannot be {}", what, where),
              "draw it beforehand, with 'let' or into a variable");
    } else if (found & effect::kSensor) {
        error(Code::Misplaced, culprit.span,
              fmt::format("'{}' reads a sensor, which cannot be done {}", what, where),
              "read it in a plan first, with 'let' or into a variable");
    } else {
        error(Code::Misplaced, culprit.span,
              fmt::format("'{}' can change, so it cannot be {}", what, where),
              "use a function or a variable instead");
    }
}

void Checker::warn_if_changing(const Typed& typed, std::string_view help) {
    typed.for_each([&](const Typed& node) {
        if (node.kind != Typed::Kind::Variable ||
            compilation_.program.variables[node.id].is_parameter)
            return;
        error(
            Code::NoEffect, node.span,
            fmt::format("'{}' is read here only once, when the character starts", node.span.text()),
            std::string(help));
    });
}

void Checker::check_order(const Typed& low, const Typed& high, Span span) {
    const Value a = low.constant;
    const Value b = high.constant;
    if (a.is_time() && b.is_time() ? a.as_time() > b.as_time() : a.as_number() > b.as_number()) {
        error(Code::Type, span, "this range is the wrong way round",
              "put the smaller end first; for what lies outside a range, write 'not in'");
    }
}

void Checker::check_rank(const Typed& rank) {
    if (std::fabs(rank.constant.as_number()) > gr::limits::kRank) {
        error(Code::Limit, rank.span,
              fmt::format("a priority or importance must be within {} of zero", gr::limits::kRank));
    }
}

void Checker::declare(Local local) {
    if (const Local* other = find_namesake(local.name.text, false);
        other && local.kind != Local::Kind::Narrowed) {
        compilation_.report_duplicate(local.name, other->name.span);
    }
    if (compilation_.concordance && local.kind != Local::Kind::Narrowed) {
        compilation_.concordance->note_local(local.name);
        compilation_.note_type(local.name, local.type);
    }
    locals.push_back(local);
}

const Local* Checker::find_local(std::string_view name, bool narrowed) const {
    const Local* local = find_namesake(name, narrowed);
    if (local) compilation_.note({name}, local->name, Concordance::Tie::Local);
    return local;
}

const Local* Checker::find_namesake(std::string_view name, bool narrowed) const {
    for (auto local = locals.rbegin(); !name.empty() && local != locals.rend(); ++local) {
        if (local->name.text == name && (narrowed || local->kind != Local::Kind::Narrowed))
            return &*local;
    }
    return nullptr;
}

Typed Checker::read(const Local& local, Span span) const {
    return {.kind = local.in_frame ? Typed::Kind::Local : Typed::Kind::Temporary,
            .type = local.type,
            .span = span,
            .id = local.index,
            .effects = local.type == kAny ? effect::kBroken : Effects{0}};
}

Found Checker::find(syntax::Name name, std::initializer_list<Found::Kind> wanted,
                    std::string_view what) {
    Found found = look_up(name);
    if (std::ranges::find(wanted, found.kind) != wanted.end()) return found;
    const std::string_view word = name.span.text();
    if (found.kind == Found::Kind::Nothing && word != name.text &&
        (word == "achieve" || word == "maintain")) {
        error(Code::UnknownName, name.span,
              "what is to be achieved has no name, by which plans could be found",
              "make the comparison a function, and write plans to achieve that; or add "
              "'use std.reasoning', for the character to find one");
    } else if (found.kind == Found::Kind::Nothing && !find_local(name.text)) {
        const bool is_step = *wanted.begin() == Found::Kind::Goal;
        std::string advice = is_step ? fmt::format("write a plan, 'to {}():'", name.text) : "";
        // Only what is achieved or maintained has a space in its name.
        if (is_step) {
            advice += name.text.find(' ') == std::string_view::npos
                          ? fmt::format(", or declare 'action {}()'", name.text)
                          : ", or add 'use std.reasoning', for the character to find one";
        }
        unknown_name(name, what.substr(what.find(' ') + 1),
                     {Global::Kind::Action, Global::Kind::Plan, Global::Kind::Relation}, advice);
    } else if (found.kind != Found::Kind::Broken &&
               !compilation_.diagnostics.is_excused(name.text)) {
        std::string help;
        if (found.kind == Found::Kind::Fact)
            help = fmt::format("to change it, write 'believe {}{}'", spelling_of(name),
                               name.text.starts_with(kSeenPrefix) ? " = ..." : "(...)");
        if (found.kind == Found::Kind::Event)
            help = fmt::format("write 'raise {0}(...)' or 'wait for {0}(...)'", name.text);
        if (found.kind == Found::Kind::Variable)
            help = fmt::format("to change it, write '{} = ...'", name.text);
        if (found.kind == Found::Kind::Sensor)
            help = fmt::format("only the {} sets a sensor; a script reads it in a condition",
                               found.callee.is_of_senses ? "engine" : "game");
        if (found.kind == Found::Kind::Function) help = "use its value, as with 'let'";
        if (found.kind == Found::Kind::Claim)
            help = fmt::format("write 'claim {}(...):' and the steps that need it", name.text);
        error(Code::Type, name.span,
              fmt::format("'{}' is {}, not {}", spelling_of(name),
                          found.kind == Found::Kind::Nothing ? "a value" : found.description, what),
              help);
    }
    return {Found::Kind::Broken};
}

Typed Checker::unknown_name(syntax::Name name, std::string_view what,
                            std::initializer_list<Global::Kind> kinds, std::string advice) {
    if (name.text.starts_with(kSeenPrefix)) return unknown_field(name);
    const std::string as_pattern = fmt::format("?{}", name.text);
    const std::string certain = find_local(as_pattern)
                                    ? fmt::format("did you mean '{}'?", as_pattern)
                                    : advice_for(name.text);
    if (!certain.empty())
        return error(Code::UnknownName, name.span, fmt::format("nothing is called '{}'", name.text),
                     certain);

    std::vector<std::string_view> nearby = scope_.member_names(origin_);
    for (const Local& local : locals) nearby.push_back(local.name.text);
    if (what.empty() && advice.empty()) {
        for (const std::string_view builtin : builtin_names()) nearby.push_back(builtin);
    }
    compilation_.report_unknown(name, *origin_.module, what, kinds, nearby, std::move(advice));
    return broken(name.span);
}

Typed Checker::convert(Typed typed, Type wanted) {
    if (compilation_.is_assignable(typed.type, wanted)) return typed;
    // What `is` has shown to be one thing is still whatever it was before.
    const auto was_so = [&](const Local& local) {
        return read(local, {}).kind == typed.kind && local.index == typed.id &&
               local.type.is(Type::Base::Entity) && compilation_.is_assignable(local.type, wanted);
    };
    if (typed.type.is(Type::Base::Entity) && std::ranges::any_of(locals, was_so)) {
        typed.type = wanted;
        return typed;
    }
    if (typed.type == kTimer && wanted == kBoolean) return has_run_out(typed);
    if (typed.function && typed.function->fuzzy && wanted == kBoolean)
        return compare({">", typed.span}, typed, number(0.5, typed.span), typed.span);
    const std::string_view source = typed.span.text().substr(0, 40);
    std::string help;
    if (wanted == kTime && typed.type == kNumber) {
        help = typed.kind == Typed::Kind::Constant && source.find_first_of("0123456789") == 0
                   ? fmt::format("a time has a unit, as in {}s", source)
                   : "multiply it by a time, such as 1s";
    } else if (wanted == kNumber && typed.type == kTime) {
        help = "divide it by a time, such as 1s";
    } else if (wanted == kText) {
        help = fmt::format("put it in text: \"{{{}}}\"", source);
    } else if (wanted == kFormula) {
        help = "put 'that' before it";
    } else if (wanted == kBoolean && typed.type == kFormula) {
        help = fmt::format("to ask whether it is so, write holds({})", source);
    } else if (wanted == kBoolean) {
        help = "compare it with something, or ask whether it is 'known'";
    } else if (wanted.is(Type::Base::Entity) && (compilation_.is_assignable(wanted, typed.type) ||
                                                 (source == "self" && origin_.role))) {
        help = typed.kind == Typed::Kind::Variable
                   ? fmt::format("name it with 'let', and test that with 'is {}'",
                                 compilation_.program.type_name(wanted))
               : source == "self" ? fmt::format("add 'plays {}' to the role",
                                                compilation_.program.type_name(wanted))
                                  : fmt::format("test it first, with 'if {} is {}'", source,
                                                compilation_.program.type_name(wanted));
    }
    return error(Code::Type, typed.span,
                 fmt::format("expected {}, but this is {}", compilation_.describe(wanted),
                             compilation_.describe(typed.type)),
                 help);
}

std::string read_only_reason(const Local& local) {
    return fmt::format(
        "'{}' is {}, which cannot be changed", local.name.text,
        local.kind == Local::Kind::Parameter ? "a parameter" : "what a search found");
}

}  // namespace gr::compiler
