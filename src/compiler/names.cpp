// Finding top-level names from a module, and explaining when they are not there.
#include "compiler/compilation.h"
#include "program/standard.h"

namespace gr::compiler {
namespace {

// The first role of the standard library, among those in use, that has a member of that name.
std::string_view std_role_with(const std::deque<Module>& modules, std::string_view name) {
    const auto is_it = [name](const auto& member) { return member.name.text == name; };
    for (const Module& module : modules) {
        if (!module.source.is_standard()) continue;
        for (const syntax::Role& role : module.script.roles) {
            if (std::ranges::any_of(role.functions, is_it) ||
                std::ranges::any_of(role.plans, is_it) ||
                std::ranges::any_of(role.variables, is_it))
                return role.name.text;
        }
    }
    return {};
}

}  // namespace

std::string where(Span span) {
    return fmt::format("{}:{}", span.source->path(), span.source->line_of(span.begin));
}

void Compilation::note(syntax::Name use, syntax::Name meant, Concordance::Tie tie) {
    if (!concordance) return;
    // A name that the compiler has made up may be where another was a moment ago.
    const auto is_written = [this](syntax::Name name) {
        const Concordance::Word word = Concordance::word_of(name);
        return std::ranges::any_of(modules_, [word](const Module& module) {
            const std::string_view text = module.source.text();
            return !std::less<>()(word, text.data()) && std::less<>()(word, &text.back());
        });
    };
    if (is_written(use) && is_written(meant)) concordance->tie(use, meant, tie);
}

void Compilation::note_type(syntax::Name declared, Type type) {
    if (concordance && type != kAny && !type.is(Type::Base::Nothing))
        concordance->note_type(declared, program.type_name(type));
}

void Compilation::note_deed(syntax::Name use) {
    if (!concordance) return;
    for (const Global& global : globals_) {
        if (global.name.text == use.text && (global.plan || global.kind == Global::Kind::Action))
            note(use, global.name);
    }
    for (const RoleSource& role : roles_) {
        for (const syntax::Plan& plan : role.syntax->plans) {
            if (plan.name.text == use.text) note(use, plan.name);
        }
    }
}

void Compilation::note_sense(syntax::Name use) {
    if (!concordance) return;
    for (const Module& module : modules_) {
        for (const syntax::Sense& sense : module.script.senses) {
            if (sense.name.text == use.text) note(use, sense.name);
        }
    }
}

const Global* Compilation::find(syntax::Name name, Module& from) {
    const Global* found = find_namesake(name, from);
    if (found) note(name, found->name, Concordance::Tie::Loose);
    return found;
}

const Global* Compilation::find_namesake(syntax::Name name, Module& from) {
    const auto namesakes = by_name_.find(name.text);
    if (namesakes == by_name_.end()) return nullptr;
    const Global* nearest = nullptr;
    const Global* rival = nullptr;
    int nearest_distance = 0;
    for (const Global* global : namesakes->second) {
        const int distance = from.distance_to(*global->module);
        if (distance < 0 || global->kind == Global::Kind::Member) continue;
        if (!nearest || distance < nearest_distance) {
            nearest = global;
            nearest_distance = distance;
            rival = nullptr;
        } else if (distance == nearest_distance && !(global->plan && nearest->plan)) {
            rival = global;
        }
    }
    if (rival) {
        diagnostics.report(Code::Ambiguous, name.span,
                           fmt::format("'{}' could be the one at {} or the one at {}", name.text,
                                       where(nearest->name.span), where(rival->name.span)),
                           "rename one of them");
    }
    return nearest;
}

std::vector<const Global*> Compilation::find_all(std::string_view name, Module& from,
                                                 Global::Kind kind) {
    std::vector<const Global*> result;
    if (const auto namesakes = by_name_.find(name); namesakes != by_name_.end()) {
        for (const Global* global : namesakes->second) {
            if (global->kind == kind && from.distance_to(*global->module) >= 0)
                result.push_back(global);
        }
    }
    return result;
}

uint64_t Compilation::channel(syntax::Name name, Module& from) {
    const Global* found = find(name, from);
    if (found && found->kind == Global::Kind::Channel) return uint64_t{1} << found->id;
    report_unknown(name, from, "channel", {Global::Kind::Channel}, {},
                   fmt::format("declare it with 'channel {}'", name.text));
    return 0;
}

void Compilation::report_unknown(syntax::Name name, Module& from, std::string_view what,
                                 std::initializer_list<Global::Kind> kinds,
                                 std::vector<std::string_view> also, std::string advice) {
    if (!name || diagnostics.is_full() || diagnostics.is_excused(name.text)) return;
    std::string message = what.empty() ? fmt::format("nothing is called '{}'", name.text)
                                       : fmt::format("no {} is called '{}'", what, name.text);
    std::string help;
    for (const Global& global : globals_) {
        const bool wanted = std::ranges::find(kinds, global.kind) != kinds.end();
        const bool visible = from.distance_to(*global.module) >= 0;
        if (global.name.text != name.text) {
            if (wanted && visible) also.push_back(global.name.text);
        } else if (visible) {
            message += fmt::format("; that is {}", describe(global));
            break;
        } else if (wanted) {
            help = fmt::format("add 'use {}' at the top of this script",
                               global.module->source.module());
        }
    }
    if (const std::string_view standard = standard_module_with(name.text);
        !standard.empty() && !by_name_.contains(name.text)) {
        advice = fmt::format("add 'use {}' at the top of this script", standard);
        also.clear();
    }
    if (const std::string_view role = std_role_with(modules_, name.text);
        !role.empty() && std::ranges::count(kinds, Global::Kind::Function) +
                                 std::ranges::count(kinds, Global::Kind::Plan) >
                             0) {
        advice = fmt::format("it belongs to a role that 'extends {}'", role);
        also.clear();
    }
    if (help.empty()) help = suggest(name.text, also, std::move(advice));
    diagnostics.report(Code::UnknownName, name.span, std::move(message), std::move(help));
}

void Compilation::report_duplicate(syntax::Name name, Span earlier) {
    diagnostics.report(Code::Duplicate, name.span,
                       fmt::format("'{}' is already declared, at {}", name.text, where(earlier)),
                       "rename or remove one of them");
}

void Compilation::warn_if_reserved(syntax::Name declared) {
    const Source* source = declared.span.source;
    // A percept's field is declared as a fact, with "seen." before it.
    const std::string_view own = declared.text.substr(declared.text.find('.') + 1);
    if (!own.starts_with(kLibraryPrefix) || !source || source->is_standard()) return;
    diagnostics.report(
        Code::Reserved, declared.span,
        fmt::format("names that begin '{}' are kept for the standard library", kLibraryPrefix),
        "choose another, or a later release may clash with it");
}

std::vector<std::string_view> Compilation::plan_labels(std::string_view goal) const {
    std::vector<std::string_view> labels;
    const auto add = [&](const std::vector<syntax::Plan>& plans) {
        for (const syntax::Plan& plan : plans) {
            if (plan.name.text == goal) labels.emplace_back(plan.label);
        }
    };
    for (const Module& module : modules_) {
        add(module.script.plans);
        for (const syntax::Role& role : module.script.roles) add(role.plans);
    }
    return labels;
}

std::string_view Compilation::describe(Goal::Form form) {
    return form == Goal::Form::Plain    ? "a goal"
           : form == Goal::Form::Policy ? "a policy"
                                        : "a scene";
}

std::string_view Compilation::describe(const Global& global) const {
    switch (global.kind) {
        case Global::Kind::EntityKind:
            return program.kinds[global.id].role == kNone ? "a kind" : "a role";
        case Global::Kind::Enumeration: return "an enumeration";
        case Global::Kind::Channel: return "a channel";
        case Global::Kind::Action: return "an action";
        case Global::Kind::Function:
            return global.function->is_constant ? "a constant" : "a function";
        case Global::Kind::Plan: return describe(global.plan->form);
        case Global::Kind::Member: return "a member of an enumeration";
        case Global::Kind::Relation: break;
    }
    if (program.relations[global.id].is_claim()) return "a claim";
    const Relation::Form form = program.relations[global.id].form;
    return form == Relation::Form::Fact    ? "a fact"
           : form == Relation::Form::Event ? "an event"
                                           : "a sensor";
}

}  // namespace gr::compiler
