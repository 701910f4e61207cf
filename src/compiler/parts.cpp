// The parts of scenes. Each is a goal of every role that can act, with a plan in those that can
// play it.
#include <algorithm>

#include "base/hash.h"
#include "compiler/checker.h"
#include "compiler/limits.h"
#include "compiler/scenes.h"

namespace gr::compiler {
namespace {

std::span<const std::string_view> words_of(const syntax::Part& part, const Module& module) {
    return std::span(module.script.words)
        .subspan(part.extent.first, part.extent.end - part.extent.first);
}

}  // namespace

const RoleSource* Compilation::actor_role() {
    const auto found = by_name_.find(kActorRole);
    if (found == by_name_.end()) return nullptr;
    for (const Global* global : found->second) {
        if (global->kind == Global::Kind::EntityKind && program.kinds[global->id].role != kNone &&
            global->module->source.module() == "std.drama") {
            return &roles_[program.kinds[global->id].role];
        }
    }
    return nullptr;
}

// A save knows a goal by its name, so a turn's is made from its words: an edit to another turn
// must not put other words in the mouth of someone who is speaking.
const PartSource& Compilation::part(const syntax::Part& written, Module& module,
                                    const std::vector<std::pair<syntax::Name, Type>>& names,
                                    Type actor) {
    const PartSource*& known = parts_by_syntax_[&written];
    if (known) return *known;
    PartSource& part = parts_.emplace_back();
    part.name = fmt::format("{:.100}.{:.100}", written.scene.text, written.label);
    if (written.label != "script" && written.label != "broken") {
        uint64_t print = 0;
        for (const std::string_view word : words_of(written, module))
            print = combine(print, hash_text(word));
        part.name += fmt::format(".{:04x}", print & 0xffff);
    }
    if (const uint32_t earlier = part_names_[part.name]++; earlier > 0)
        part.name += fmt::format(".{}", earlier + 1);

    part.plan.name = {part.name, written.body.empty() || written.label == "script"
                                     ? written.scene.span
                                     : written.body[0].span};
    part.plan.form = Goal::Form::Scene;
    part.plan.body = written.body;
    part.plan.extent = written.extent;
    for (const auto& [name, type] : names) {
        part.plan.parameters.push_back({name});
        part.parameters.push_back({symbol(name.text), type});
    }
    if (names.size() > gr::limits::kParameters) {
        diagnostics.report(
            Code::Limit, part.plan.name.span,
            fmt::format("a turn can use at most {} of its scene's names", gr::limits::kParameters));
    }
    part.module = &module;
    part.role = actor_role();
    if (const Id role = actor.is(Type::Base::Entity) ? program.kinds[actor.id].role : kNone;
        role != kNone && roles_[role].includes(part.role)) {
        part.role = &roles_[role];
    }
    return *(known = &part);
}

void Compilation::compile_parts() {
    for (const Global& global : globals_) {
        if (!global.plan || global.plan->form != Goal::Form::Scene ||
            (actor_role() && global.module->distance_to(*actor_role()->module) >= 0))
            continue;
        diagnostics.report(Code::Module, global.name.span,
                           "a scene needs the standard library's actors",
                           "add 'use std.drama' at the top of this script");
    }
    // NOLINTNEXTLINE(modernize-loop-convert): compiling a script adds its turns.
    for (size_t i = 0; i < parts_.size() && !diagnostics.is_full(); ++i) {
        for (const std::unique_ptr<Scope>& scope : role_scopes_) {
            if (scope->can_act() && !is_too_large(parts_[i].plan.name.span))
                scope->add_part(parts_[i]);
        }
    }
}

bool Scope::can_act() { return role_ && role_->includes(compilation_.actor_role()); }

bool Scope::is_seen_by_a_scene(const Module& module) {
    return can_act() && std::ranges::any_of(compilation_.globals(), [&](const Global& global) {
               return global.plan && global.plan->form == Goal::Form::Scene &&
                      global.module->distance_to(module) >= 0;
           });
}

// The role need not be able to see the scene, and so may have used its name for something else.
void Scope::add_scene(const Global& scene) {
    const auto member = members_by_name_.find(scene.name.text);
    syntax::Name namesake =
        member == members_by_name_.end() ? syntax::Name{} : member->second->name;
    if (!namesake && goal(scene.name, scene.module).kind == Found::Kind::Goal) {
        const syntax::Plan* first = goals_.at(scene.name.text).plans.front().syntax;
        if (first != scene.plan) namesake = first->name;
    }
    if (!namesake) return;
    compilation_.report_duplicate(scene.name, namesake.span);
    compilation_.diagnostics.excuse(scene.name.text);
}

void Scope::add_part(const PartSource& part) {
    GoalEntry& entry = goals_[part.name];
    entry.callee = {part.name, part.parameters, &part.plan.parameters, {part.module, part.role}};
    if (role_->includes(part.role)) entry.plans.push_back({&part.plan, entry.callee.origin});
    enter_goal(entry, part.plan.name, Goal::Form::Scene);
    compile_goals();
}

Typed Checker::part(const Expression& expression) {
    const syntax::Part& written = *expression.part;
    const std::span<const std::string_view> words = words_of(written, *origin_.module);
    std::vector<std::pair<syntax::Name, Type>> names;
    std::vector<Typed> items(1);
    for (const Local& each : locals) {
        if (each.kind == Local::Kind::Narrowed ||
            !(written.sees_all || std::ranges::count(words, each.name.text) > 0))
            continue;
        const Local& local = *find_local(each.name.text);
        names.emplace_back(local.name, local.type);
        items.push_back(read(local, expression.span));
    }
    const Local* actor = find_local(written.actor.text);
    const Type type = actor ? actor->type : kAny;
    if (const Id role =
            type.is(Type::Base::Entity) ? compilation_.program.kinds[type.id].role : kNone;
        role != kNone &&
        !compilation_.program.is_kind_of(type.id, compilation_.actor_role()->kind)) {
        const std::string name = compilation_.program.type_name(type);
        // Where it is declared, or every turn of its would be a mistake.
        error(Code::Type, actor->name.span,
              fmt::format("'{}' is a {}, which cannot act in a scene", written.actor.text, name),
              fmt::format("write 'role {} extends Actor'", name));
    }
    if (written.label == "script" && actor &&
        !compilation_.is_assignable(type, entity_type(kAnyKind))) {
        error(Code::Type, written.actor.span, "a scene's first parameter is the actor who leads it",
              "put an actor first");
    }
    const PartSource& source = compilation_.part(written, *origin_.module, names, type);
    items[0] = constant(Value::symbol(compilation_.symbol(source.name)), kText, expression.span);
    return applied(Builtin::MakeGoal, kGoal, expression.span, std::move(items));
}

Typed Checker::cast(Span span) {
    const Type type = entity_type(kAnyKind).list();
    Typed all = applied(Builtin::MakeList, type, span, {});
    for (const Local& local : locals) {
        if (local.kind != Local::Kind::Parameter || local.type.base != Type::Base::Entity ||
            local.type.lists > 1)
            continue;
        Typed more = local.type.lists == 1
                         ? read(local, span)
                         : applied(Builtin::MakeList, type, span, items_of(read(local, span)));
        all = applied(Builtin::JoinLists, type, span, items_of(std::move(all), std::move(more)));
    }
    return all;
}

}  // namespace gr::compiler
