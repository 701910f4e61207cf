// Entering what each script declares at its top level.
#include "compiler/compilation.h"
#include "compiler/limits.h"
#include "compiler/quoter.h"
#include "program/innates.h"

namespace gr::compiler {
namespace {

using Kind = Global::Kind;

// The game finds these by name alone, so each is unique in a production.
bool is_known_to_game(Kind kind) { return kind <= Kind::Relation; }

bool is_built_in_type(std::string_view name) {
    for (const std::string_view type :
         {"Number", "Boolean", "Text", "Time", "Vector", "Goal", "Formula", "Entity", "List"}) {
        if (name == type) return true;
    }
    return false;
}

}  // namespace

void Compilation::declare_names(Module& module) {
    const syntax::Script& script = module.script;
    for (const syntax::Kind& kind : script.kinds)
        kinds_[declare_kind(kind.name, module)].syntax = &kind;
    for (const syntax::Role& role : script.roles) {
        const Id kind = declare_kind(role.name, module);
        program.kinds[kind].role = static_cast<Id>(roles_.size());
        roles_.push_back({&role, &module, kind});
        program.roles.emplace_back();
    }
    declare_enumerations(module, false);
    for (const syntax::Name& channel : script.channels) {
        const auto count = static_cast<Id>(program.channels.size());
        if (count == limits::kChannels) {
            diagnostics.report(Code::Limit, channel.span,
                               fmt::format("there can be at most {} channels", count),
                               "use 'conflict' for the rest");
            diagnostics.excuse(channel.text);
            break;
        }
        program.channels.push_back(symbol(channel.text));
        declare({Kind::Channel, channel, &module, count});
    }
    for (const syntax::Primitive& primitive : script.primitives)
        declare_primitive(primitive, module);
    for (const syntax::Function& function : script.functions) {
        declare({Kind::Function, function.name, &module}).function = &function;
    }
    for (const syntax::Plan& plan : script.plans)
        declare({Kind::Plan, plan.name, &module}).plan = &plan;
}

Global& Compilation::declare(Global global) {
    Global& added = globals_.emplace_back(global);
    if (!global.name) return added;
    warn_if_reserved(global.name);
    if (global.kind <= Kind::Enumeration && is_built_in_type(global.name.text)) {
        diagnostics.report(Code::Duplicate, global.name.span,
                           fmt::format("'{}' is a built-in type", global.name.text),
                           "choose another name");
    }
    std::vector<const Global*>& namesakes = by_name_[global.name.text];
    for (const Global* other : namesakes) {
        const bool members = global.kind == Kind::Member || other->kind == Kind::Member;
        if (global.kind == Kind::Plan && other->kind == Kind::Plan) break;
        const bool clash =
            members ? global.kind == other->kind && global.id == other->id
                    : global.module == other->module ||
                          (is_known_to_game(global.kind) && is_known_to_game(other->kind));
        if (!clash) continue;
        // The standard library is not the author's to change, so the blame goes to their script.
        const bool standard = global.module->source.is_standard() && global.module != other->module;
        const bool earlier =
            global.module == other->module && global.name.span.begin < other->name.span.begin;
        standard || earlier ? report_duplicate(other->name, global.name.span)
                            : report_duplicate(global.name, other->name.span);
        diagnostics.excuse(global.name.text);
        return added;
    }
    namesakes.push_back(&added);
    return added;
}

Id Compilation::declare_kind(syntax::Name name, Module& module) {
    const auto id = static_cast<Id>(program.kinds.size());
    program.kinds.push_back({.name = symbol(name.text), .place = place(name.span)});
    kinds_.push_back({&module, name});
    declare({Kind::EntityKind, name, &module, id});
    return id;
}

void Compilation::declare_enumerations(Module& module, bool are_open) {
    for (const syntax::Enumeration& enumeration : module.script.enumerations) {
        if (enumeration.is_open != are_open) continue;
        const syntax::Name name = enumeration.name;
        Id id = are_open ? kNone : open_enumeration_named(name.text);
        if (id == kNone) {
            id = static_cast<Id>(program.enumerations.size());
            program.enumerations.push_back({symbol(name.text), place(name.span)});
            declare({Kind::Enumeration, name, &module, id});
        } else {
            note(name, by_name_.at(name.text).front()->name);
        }
        for (const syntax::Name& member : enumeration.members) {
            program.enumerations[id].members.push_back(symbol(member.text));
            declare({Kind::Member, member, &module, id});
        }
    }
}

Id Compilation::open_enumeration_named(std::string_view name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return kNone;
    const auto is_it = [name](const syntax::Enumeration& each) {
        return each.is_open && each.name.text == name;
    };
    for (const Global* global : found->second) {
        if (global->kind == Kind::Enumeration &&
            std::ranges::any_of(global->module->script.enumerations, is_it))
            return global->id;
    }
    return kNone;
}

void Compilation::declare_primitive(const syntax::Primitive& primitive, Module& module) {
    using Which = syntax::Primitive::Kind;
    const Signature signature{.name = symbol(primitive.name.text),
                              .place = place(primitive.name.span)};
    Global global{Kind::Action, primitive.name, &module, static_cast<Id>(program.actions.size()),
                  &primitive};
    const Innate innate = primitive.is_innate ? innate_named(primitive.name.text) : Innate::None;
    if (primitive.kind == Which::Action) {
        program.actions.push_back(
            {signature, 0, primitive.committed, innate, primitive.description.has_value()});
    } else {
        global.kind = Kind::Relation;
        global.id = static_cast<Id>(program.relations.size());
        program.relations.push_back({signature, primitive.kind == Which::Fact ? Relation::Form::Fact
                                                : primitive.kind == Which::Event
                                                    ? Relation::Form::Event
                                                    : Relation::Form::Sensor});
        program.relations.back().capacity = primitive.holders;
        program.relations.back().innate = innate;
        program.relations.back().keeps_history = primitive.keeps_history;
        program.relations.back().mutability = primitive.mutability;
        program.relations.back().is_assumable = primitive.is_assumable;
    }
    declare(global);
}

void Compilation::settle_primitive(const Global& global) {
    using Which = syntax::Primitive::Kind;
    const syntax::Primitive& primitive = *global.primitive;
    if (primitive.keeps_history || primitive.mutability != Mutability::Free ||
        primitive.is_assumable)
        Quoter::require_logic(*this, primitive.name.span, "such a fact");
    if (primitive.is_percept) settle_carriers(global);
    Signature& signature = global.kind == Kind::Action
                               ? static_cast<Signature&>(program.actions[global.id])
                               : program.relations[global.id];
    for (const syntax::Parameter& parameter : primitive.parameters) {
        signature.parameters.push_back(
            {symbol(parameter.name.text),
             parameter.type ? resolve(*parameter.type, *global.module) : kAny,
             parameter.fallback.has_value()});
    }
    if (primitive.result) {
        signature.result = resolve(*primitive.result, *global.module);
        if (primitive.kind == Which::Event || primitive.kind == Which::Claim) {
            diagnostics.report(Code::Misplaced, primitive.result->name.span,
                               fmt::format("{} has no result", describe(global)),
                               "give it another parameter instead");
        }
    } else if (primitive.kind == Which::Sensor || primitive.kind == Which::Fact) {
        signature.result = kBoolean;
    } else if (primitive.kind == Which::Claim) {
        signature.result = kAny;
    }
    if (primitive.sense)
        settle_queue(program.relations[global.id], primitive.sense, *global.module);

    for (const syntax::Name& name : primitive.channels) {
        program.actions[global.id].channels |= channel(name, *global.module);
    }
}

}  // namespace gr::compiler
